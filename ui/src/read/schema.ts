import type { EntityLabel, Mark, Mention, Relation, RelationLabel, Schema } from "../bindings";
import { mentionKey } from "./marks";

export type Label = EntityLabel | RelationLabel;

export const HUES = 8;
export const hue = (index: number) => `var(--hue-${index % HUES})`;
export const shownName = ({ name }: Label) => name.replaceAll("_", " ");

export function labelOf(schema: Schema, mark: Mark): Label | undefined {
  const labels: Label[] = mark.kind === "mention" ? schema.entities : schema.relations;
  return labels.find(({ id }) => id === mark.label);
}

export function nameOf(schema: Schema, mark: Mark): string {
  const label = labelOf(schema, mark);
  return label ? shownName(label) : mark.label;
}

export function colourOfLabel({ custom }: Label): string | undefined {
  return custom.colour === null ? undefined : hue(custom.colour);
}

/** An arc without a colour of its own takes that of the entity that it points to. */
export function colourOf(schema: Schema, mark: Mark): string {
  const label = labelOf(schema, mark);
  const own = label && colourOfLabel(label);
  return own ?? (mark.kind === "relation" ? colourOf(schema, { kind: "mention", ...mark.tail }) : "var(--muted)");
}

/** A label's key as `keyName` gives it. Letters go with Shift, since the plain ones are commands. */
export function keyOfLabel(label: Label | undefined): string | undefined {
  const key = label?.custom.key;
  return key ? (/\d/.test(key) ? key : `Shift+${key}`) : undefined;
}

export const LETTERS = Array.from("ASDFGHJKLQWERTYUIOPZXCVBNM");
export const LABEL_KEYS = [...Array.from("1234567890"), ...LETTERS.map((letter) => `Shift+${letter}`)];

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

/** Whether the relation's own label, or else just one other, can lead the other way. */
export function canFlip(schema: Schema, { head, tail, label }: Relation): boolean {
  const back = relationsFrom(schema, tail, head);
  return back.length === 1 || back.some((other) => other.label === label);
}

/** Whether mentions with this one's label can be merged into entities. */
export const isGrouped = (schema: Schema, { label }: Mention) =>
  schema.entities.some(({ id, groups }) => groups && id === label);
