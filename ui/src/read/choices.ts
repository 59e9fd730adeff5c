import type { Edit, Mark, Schema } from "../bindings";
import { colourOf, keyOfLabel, labelOf, nameOf, relationsFrom } from "./schema";

export interface Choice {
  name: string;
  key?: string;
  /** The label's guideline. */
  hint?: string;
  colour?: string;
  isCurrent?: boolean;
  run: () => Promise<void>;
}

export function choiceOf(schema: Schema, result: Mark, run: Choice["run"]): Choice {
  const label = labelOf(schema, result);
  const [name, colour] = [nameOf(schema, result), colourOf(schema, result)];
  return { name, colour, key: keyOfLabel(label), hint: label?.custom.guideline, run };
}

/** The labels that a mark can take. Choosing its own accepts it. */
export function relabellings(schema: Schema, mark: Mark, edit: (edit: Edit) => Promise<void>): Choice[] {
  const options =
    mark.kind === "relation"
      ? relationsFrom(schema, mark.head, mark.tail)
      : schema.entities.map(({ id }) => ({ ...mark, label: id }));
  return options.map((option) => {
    const isCurrent = option.label === mark.label;
    const run = () => edit(isCurrent ? { kind: "accept", mark } : { kind: "relabel", mark, label: option.label });
    return { ...choiceOf(schema, option, run), isCurrent };
  });
}

/** Choices that are no labels go by number. */
export const numbered = (choices: Choice[]) =>
  choices.map((choice, index) => ({ ...choice, key: index < 9 ? String(index + 1) : undefined }));
