import { expect, test } from "vitest";

import { crops, framed, strips } from "./regions";

const word = (page, left, top) => ({ page, rect: [left, top, left + 30, top + 10] });

test("neighbours on a line are lit as one strip, and words apart as two", () => {
  const lit = strips([word(1, 50, 100), word(1, 83, 100), word(1, 200, 100), word(1, 50, 112)]);
  expect(lit.map(({ rect }) => rect)).toEqual([
    [50, 100, 113, 110],
    [200, 100, 230, 110],
    [50, 112, 80, 122],
  ]);
});

test("another page, column or far line gets a crop of its own", () => {
  const words = [word(1, 200, 100), word(1, 50, 124), word(1, 50, 700), word(1, 320, 60), word(2, 320, 60)];
  expect(crops(words).map(({ page, rect }) => [page, rect[1], rect[3]])).toEqual([
    [1, 100, 134],
    [1, 700, 710],
    [1, 60, 70],
    [2, 60, 70],
  ]);
});

test("a crop at the corner stays on the page", () => {
  expect(framed([560, 2, 590, 12], 600, 800)).toEqual([340, 0, 600, 38]);
});
