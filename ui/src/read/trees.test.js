import { expect, test } from "vitest";

import { pathBetween } from "./trees";

/** A tree whose words are one character each, from `start` on. */
const treeOf = (start, heads) => ({
  words: heads.map((head, index) => ({ span: { start: start + index, end: start + index + 1 }, head })),
});
const starts = (words) => words.map(({ span }) => span.start);

// "hardened steel has high hardness", then "it cracked".
const first = treeOf(0, [1, 2, null, 4, 2]);
const second = treeOf(5, [1, null]);

test("a path runs between the words that govern the two spans", () => {
  const { words, dependents } = pathBetween(first, { start: 0, end: 2 }, first, { start: 3, end: 5 });
  expect(starts(words)).toEqual([1, 2, 4]);
  expect(starts(dependents)).toEqual([1, 4]);
});

test("a path goes no higher than it must", () => {
  const { words, dependents } = pathBetween(first, { start: 4, end: 5 }, first, { start: 3, end: 4 });
  expect(starts(words)).toEqual([4, 3]);
  expect(starts(dependents)).toEqual([3]);
});

test("a path between sentences leads over both roots", () => {
  const { words, dependents } = pathBetween(first, { start: 0, end: 1 }, second, { start: 5, end: 6 });
  expect(starts(words)).toEqual([0, 1, 2, 6, 5]);
  expect(starts(dependents)).toEqual([0, 1, 5]);
});
