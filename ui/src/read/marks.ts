import type { Mark, Mention, ShownMark, Span } from "../bindings";
import { contains, joined } from "./layout/geometry";
import type { Passage } from "./passages";
import { overlapped, spanKey } from "./spans";

export interface Item extends ShownMark {
  key: string;
  /** For an arc between passages, its track in the margin. */
  track?: number;
}

export const mentionMark = ({ span, label }: Mention): Mark => ({ kind: "mention", span, label });
export const endsOf = (mark: Mark): Mention[] => (mark.kind === "mention" ? [mark] : [mark.head, mark.tail]);
export const extentOf = (mark: Mark): Span =>
  mark.kind === "mention" ? mark.span : joined(mark.head.span, mark.tail.span);

export const mentionKey = ({ span, label }: Mention) => `${spanKey(span)} ${label}`;

export function keyOf(mark: Mark): string {
  return mark.kind === "mention"
    ? mentionKey(mark)
    : [mentionKey(mark.head), mark.label, mentionKey(mark.tail)].join("\n");
}

/** An arc comes just before the first of its ends, since accepting it decides them too. */
function readingOrder(one: Mark, other: Mark): number {
  const [first, second] = [extentOf(one), extentOf(other)];
  const rank = (mark: Mark) => (mark.kind === "relation" ? 0 : 1);
  return (
    first.start - second.start ||
    rank(one) - rank(other) ||
    first.end - second.end ||
    keyOf(one).localeCompare(keyOf(other), "en")
  );
}

/** A paper's marks, filed under each passage that they touch or pass, so that a change costs only its own passages. */
export class MarkIndex {
  readonly #byKey = new Map<string, Item>();
  readonly #byPassage = new Map<Passage, readonly Item[]>();

  constructor(private readonly passages: readonly Passage[]) {}

  get(mark: Mark): Item | undefined {
    return this.withKey(keyOf(mark));
  }

  withKey(key: string): Item | undefined {
    return this.#byKey.get(key);
  }

  /** In reading order. It stays the same array until one of them changes. */
  in(passage: Passage): readonly Item[] {
    return this.#byPassage.get(passage) ?? NONE;
  }

  within(span: Span): Item[] {
    const near = new Set(overlapped(this.passages, span).flatMap((passage) => this.in(passage)));
    return [...near].filter(({ mark }) => contains(span, extentOf(mark)));
  }

  apply(changed: readonly ShownMark[], removed: readonly Mark[]) {
    const drafts = new Map<Passage, Map<string, Item>>();
    const draftsOf = (mark: Mark) =>
      overlapped(this.passages, extentOf(mark)).map((passage) => {
        const draft = drafts.get(passage) ?? new Map(this.in(passage).map((item) => [item.key, item]));
        drafts.set(passage, draft);
        return draft;
      });

    for (const mark of removed) {
      for (const items of [this.#byKey, ...draftsOf(mark)]) items.delete(keyOf(mark));
    }
    for (const shown of changed) {
      const homes = draftsOf(shown.mark);
      const leavesPassage = shown.mark.kind === "relation" && homes.length > 1;
      const track = leavesPassage ? (this.get(shown.mark)?.track ?? freeTrack(homes)) : undefined;
      const item = { ...shown, key: keyOf(shown.mark), track };
      for (const items of [this.#byKey, ...homes]) items.set(item.key, item);
    }
    for (const [passage, draft] of drafts) {
      const items = [...draft.values()].sort((one, other) => readingOrder(one.mark, other.mark));
      this.#byPassage.set(passage, items);
    }
  }

  /** The nearest wanted mark after or before an offset or a mark, which need not be shown any more. */
  step(from: Mark | number, direction: 1 | -1, wanted: (item: Item) => boolean): Item | undefined {
    const start = typeof from === "number" ? from : extentOf(from).start;
    const order = (mark: Mark) =>
      typeof from === "number" ? extentOf(mark).start - from || 1 : readingOrder(mark, from);
    const passages = this.passages.filter(({ span }) => (direction > 0 ? span.end > start : span.start <= start));
    for (const passage of direction > 0 ? passages : passages.reverse()) {
      const matches = (item: Item) =>
        extentOf(item.mark).start >= passage.span.start && order(item.mark) * direction > 0 && wanted(item);
      const found = direction > 0 ? this.in(passage).find(matches) : this.in(passage).findLast(matches);
      if (found) return found;
    }
    return undefined;
  }
}

const NONE: readonly Item[] = [];

function freeTrack(passages: Map<string, Item>[]): number {
  const taken = new Set(passages.flatMap((items) => [...items.values()].map((item) => item.track)));
  let track = 0;
  while (taken.has(track)) track++;
  return track;
}
