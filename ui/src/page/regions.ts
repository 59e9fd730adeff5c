// Which parts of which pages show some words. All lengths are in points.

import type { WordBox } from "../bindings";

export type Rect = WordBox["rect"];

export interface Region {
  page: number;
  rect: Rect;
}

/** A journal's column, and a good two lines above and below. */
const LEAST_WIDTH = 260;
const MARGIN = 26;

const join = (one: Rect, other: Rect): Rect => [
  Math.min(one[0], other[0]),
  Math.min(one[1], other[1]),
  Math.max(one[2], other[2]),
  Math.max(one[3], other[3]),
];

/** Joins each word to the region before it, if `isNear` holds. The words are in reading order. */
function gather(words: readonly Region[], isNear: (last: Rect, next: Rect) => boolean): Region[] {
  const regions: Region[] = [];
  for (const { page, rect } of words) {
    const last = regions.at(-1);
    if (last?.page === page && isNear(last.rect, rect)) last.rect = join(last.rect, rect);
    else regions.push({ page, rect });
  }
  return regions;
}

/** A strip for each run of words on one line. */
export const strips = (words: readonly Region[]) =>
  gather(words, (last, [left, top, , bottom]) => {
    const middle = (top + bottom) / 2;
    return last[1] < middle && middle < last[3] && last[0] < left && left - last[2] < bottom - top;
  });

/** Words that stand within a few lines of each other share a crop. */
export const crops = (words: readonly Region[]) =>
  gather(words, (last, next) => next[1] - last[3] < 2 * MARGIN && last[1] - next[3] < MARGIN);

/** The rectangle with its surroundings, moved to lie on the page. */
export function framed([left, top, right, bottom]: Rect, pageWidth: number, pageHeight: number): Rect {
  const width = Math.min(pageWidth, Math.max(LEAST_WIDTH, right - left + MARGIN));
  const start = Math.max(0, Math.min((left + right - width) / 2, pageWidth - width));
  return [start, Math.max(0, top - MARGIN), start + width, Math.min(pageHeight, bottom + MARGIN)];
}
