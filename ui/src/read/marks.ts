import type { Mark, Mention, ShownMark, Span } from "../bindings";
import { contains, joined } from "./layout/geometry";
import { type Passage, passageAt } from "./passages";
import { overlapped, spanKey } from "./spans";

export interface Item extends ShownMark {
  key: string;
  /** For an arc between passages, its track in the margin. */
  track?: number;
}

export const isOpen = ({ status }: ShownMark) => status === "suggested" || status === "conflict";
export const mentionMark = ({ span, label }: Mention) => ({ kind: "mention" as const, span, label });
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
  const byKey = () => Number(keyOf(one) > keyOf(other)) - Number(keyOf(one) < keyOf(other));
  return first.start - second.start || rank(one) - rank(other) || first.end - second.end || byKey();
}

/**
 * A paper's marks, filed under each passage that they touch or pass. A change costs only its own passages, and a
 * passage is put in order only when it is looked at.
 */
export class MarkIndex {
  readonly #byPassage = new Map<Passage, readonly Item[]>();
  /** The changes that each passage has yet to take in. A mark alone was removed. */
  readonly #pending = new Map<Passage, (Item | ShownMark | Mark)[]>();
  /** For each passage, the tracks of the arcs that leave or pass it, by their keys. */
  readonly #tracks = new Map<Passage, Map<string, number>>();

  constructor(private readonly passages: readonly Passage[]) {}

  get(mark: Mark): Item | undefined {
    const [key, [home]] = [keyOf(mark), overlapped(this.passages, extentOf(mark))];
    return home && this.in(home).find((item) => item.key === key);
  }

  /** In reading order. It stays the same array until one of them changes. */
  in(passage: Passage): readonly Item[] {
    const [known, changes] = [this.#byPassage.get(passage) ?? NONE, this.#pending.get(passage)];
    if (!changes) return known;
    const byKey = new Map(known.map((item) => [item.key, item]));
    for (const change of changes) {
      const key = keyOf("kind" in change ? change : change.mark);
      if ("kind" in change) byKey.delete(key);
      else byKey.set(key, "key" in change ? change : { ...change, key });
    }
    const items = [...byKey.values()].sort((one, other) => readingOrder(one.mark, other.mark));
    this.#pending.delete(passage);
    this.#byPassage.set(passage, items);
    return items;
  }

  /** Those that touch or pass a span. */
  near(span: Span): Item[] {
    return [...new Set(overlapped(this.passages, span).flatMap((passage) => this.in(passage)))];
  }

  within(span: Span): Item[] {
    return this.near(span).filter(({ mark }) => contains(span, extentOf(mark)));
  }

  all(): Item[] {
    return this.near({ start: 0, end: Infinity });
  }

  apply(changed: readonly ShownMark[], removed: readonly Mark[]) {
    for (const change of [...removed, ...changed]) {
      const mark = "kind" in change ? change : change.mark;
      const homes = overlapped(this.passages, extentOf(mark));
      const filed = homes.length > 1 ? this.#tracked(change, homes) : change;
      for (const passage of homes) {
        const pending = this.#pending.get(passage);
        if (pending) pending.push(filed);
        else this.#pending.set(passage, [filed]);
      }
    }
  }

  /** All passages share one item for such a mark, and so agree on its track. */
  #tracked(change: ShownMark | Mark, homes: Passage[]): Item | Mark {
    const tracks = homes.map((passage) => {
      const own = this.#tracks.get(passage) ?? new Map<string, number>();
      this.#tracks.set(passage, own);
      return own;
    });
    if ("kind" in change) {
      for (const own of tracks) own.delete(keyOf(change));
      return change;
    }
    const key = keyOf(change.mark);
    const track = tracks[0]?.get(key) ?? freeTrack(tracks);
    for (const own of tracks) own.set(key, track);
    return { ...change, key, track };
  }

  /** The nearest wanted mark after or before an offset or a mark, which need not be shown any more. */
  step(from: Mark | number, direction: 1 | -1, wanted: (shown: ShownMark) => boolean): Item | undefined {
    const start = typeof from === "number" ? from : extentOf(from).start;
    const order = (mark: Mark) =>
      typeof from === "number" ? extentOf(mark).start - from || 1 : readingOrder(mark, from);
    let passage = passageAt(this.passages, start);
    for (; passage; passage = this.passages[passage.index + direction]) {
      // Looking for a mark that is not there must not put the whole paper in order.
      const filed = [this.#byPassage.get(passage), this.#pending.get(passage)];
      if (!filed.some((some) => some?.some((it) => !("kind" in it) && wanted(it)))) continue;
      const { span } = passage;
      const matches = (item: Item) =>
        wanted(item) && extentOf(item.mark).start >= span.start && order(item.mark) * direction > 0;
      const found = direction > 0 ? this.in(passage).find(matches) : this.in(passage).findLast(matches);
      if (found) return found;
    }
    return undefined;
  }
}

const NONE: readonly Item[] = [];

function freeTrack(passages: Map<string, number>[]): number {
  const taken = new Set(passages.flatMap((tracks) => [...tracks.values()]));
  let track = 0;
  while (taken.has(track)) track++;
  return track;
}
