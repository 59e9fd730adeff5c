export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Interval {
  start: number;
  end: number;
}

export const length = (interval: Interval) => interval.end - interval.start;
export const middle = (interval: Interval) => (interval.start + interval.end) / 2;
export const overlap = (one: Interval, other: Interval) => one.start < other.end && other.start < one.end;
export const contains = (outer: Interval, inner: Interval) => outer.start <= inner.start && inner.end <= outer.end;
export const grown = (interval: Interval, by: number) => ({ start: interval.start - by, end: interval.end + by });
export const between = (one: number, other: number) => ({ start: Math.min(one, other), end: Math.max(one, other) });
export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export function joined(one: Interval, other: Interval): Interval {
  return { start: Math.min(one.start, other.start), end: Math.max(one.end, other.end) };
}

export function common(one: Interval, other: Interval): Interval {
  return { start: Math.max(one.start, other.start), end: Math.min(one.end, other.end) };
}

/** The place nearest to `wanted` that lies within `bounds` and clear of all that is `taken`. */
export function freePlace(wanted: Interval, bounds: Interval, taken: readonly Interval[]): Interval | undefined {
  const size = length(wanted);
  const walls = taken.filter((wall) => overlap(wall, bounds)).sort((one, other) => one.start - other.start);
  let best = Infinity;
  let gapStart = bounds.start;
  for (const wall of [...walls, { start: bounds.end, end: bounds.end }]) {
    if (wall.start - gapStart >= size) {
      const start = clamp(wanted.start, gapStart, wall.start - size);
      if (Math.abs(start - wanted.start) < Math.abs(best - wanted.start)) best = start;
    }
    gapStart = Math.max(gapStart, wall.end);
  }
  return best === Infinity ? undefined : { start: best, end: best + size };
}

/** Gives each item the lowest level at which it meets no other. Short ones go first, so they end up innermost. */
export function stack<T>(items: readonly T[], extent: (item: T) => Interval): [T, number][] {
  const levels: Interval[][] = [];
  return items
    .toSorted((one, other) => length(extent(one)) - length(extent(other)))
    .map((item) => {
      const own = extent(item);
      let level = 0;
      while (levels[level]?.some((other) => overlap(own, other))) level++;
      (levels[level] ??= []).push(own);
      return [item, level];
    });
}
