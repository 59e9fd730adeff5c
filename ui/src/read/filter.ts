import type { LabelId, ShownMark, Status } from "../bindings";
import { endsOf, type Item, mentionKey } from "./marks";

export interface Filter {
  hiddenLabels: readonly LabelId[];
  hiddenStatuses: readonly Status[];
  /** It holds for suggestions only: a decision needs no confidence. */
  leastScore: number;
  /** In words. Above 0, only arcs that long are wanted, with their ends. */
  leastDistance: number;
}

export const NO_FILTER: Filter = { hiddenLabels: [], hiddenStatuses: [], leastScore: 0, leastDistance: 0 };

export const isFiltering = ({ hiddenLabels, hiddenStatuses, leastScore, leastDistance }: Filter) =>
  hiddenLabels.length + hiddenStatuses.length + leastScore + leastDistance > 0;

/** Whether a mark is wanted for its own sake. */
export function passes(filter: Filter, { mark, status, score, distance }: ShownMark): boolean {
  return (
    ![mark, ...endsOf(mark)].some(({ label }) => filter.hiddenLabels.includes(label)) &&
    !filter.hiddenStatuses.includes(status) &&
    (status !== "suggested" || (score ?? 1) >= filter.leastScore) &&
    (distance ?? 0) >= filter.leastDistance
  );
}

/** The items that are wanted, with the ends of the arcs among them. */
export function withEnds(items: readonly Item[], isWanted: (item: Item) => boolean): Item[] {
  const wanted = new Set(items.filter(isWanted).flatMap(({ key, mark }) => [key, ...endsOf(mark).map(mentionKey)]));
  return items.filter(({ key }) => wanted.has(key));
}
