import type { LabelId, Mark, Mention, Schema } from "../bindings";
import { mentionKey } from "./marks";

const HUES = 8;

export function nameOf(schema: Schema, mark: Mark): string {
  const labels: { id: LabelId; name: string }[] = mark.kind === "mention" ? schema.entities : schema.relations;
  return (labels.find(({ id }) => id === mark.label)?.name ?? mark.label).replaceAll("_", " ");
}

/** An arc takes the colour of the entity that it points to. */
export function colourOf(schema: Schema, mark: Mark): string {
  const { label } = mark.kind === "mention" ? mark : mark.tail;
  const index = schema.entities.findIndex(({ id }) => id === label);
  return index < 0 ? "var(--muted)" : `var(--hue-${index % HUES})`;
}

/** The relations that the schema allows from one mention to another. */
export function relationsFrom(schema: Schema, head: Mention, tail: Mention): Mark[] {
  if (mentionKey(head) === mentionKey(tail)) return [];
  return schema.relations
    .filter(({ joins }) => joins.some(([from, to]) => from === head.label && to === tail.label))
    .map(({ id }) => ({ kind: "relation", head, tail, label: id }));
}

/** Either way round, so that nobody need remember which end is the head. */
export function relationsBetween(schema: Schema, one: Mention, other: Mention): Mark[] {
  return [...relationsFrom(schema, one, other), ...relationsFrom(schema, other, one)];
}
