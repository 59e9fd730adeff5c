import type { Span } from "../bindings";

/** The number of leading items for which `holds` is true. It must be false for all that follow them. */
export function partitionPoint<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items that `span` overlaps. They must be in order and disjoint. */
export function overlapped<T extends { span: Span }>(items: readonly T[], span: Span): T[] {
  const first = partitionPoint(items, (item) => item.span.end <= span.start);
  const end = partitionPoint(items, (item) => item.span.start < span.end);
  return items.slice(first, end);
}

export const characterAt = (offset: number): Span => ({ start: offset, end: offset + 1 });
export const spanKey = (span: Span) => `${span.start}-${span.end}`;
