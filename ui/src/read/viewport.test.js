import fc from "fast-check";
import { expect, test } from "vitest";

import { layOut } from "./layout/passage";
import { passagesOf } from "./passages";
import { Viewport } from "./viewport";

fc.configureGlobal({ seed: 1, numRuns: 30 });

// A corpus holds a whole paper as one paragraph.
const SENTENCE = "The steel was quenched in oil and then tempered twice. ";
const characters = [...SENTENCE.repeat(2000)];
const sentences = Array.from({ length: 2000 }, (_, index) => index * SENTENCE.length).map((start) => ({
  start,
  end: start + SENTENCE.length - 1,
}));
const passages = passagesOf(characters, [{ span: { start: 0, end: characters.length }, kind: "paragraph" }], sentences);
const screen = 700;

function layoutWith(leading) {
  const measure = (text) => text.length * 8;
  const setting = { width: 700, measure, measureLabel: measure, height: 24, leading, spaceAbove: 0, spaceBelow: 0 };
  return ({ span }) => layOut({ characters, span, mentions: [], arcs: [], branches: [] }, setting);
}

const screenY = (viewport, offset) => viewport.locate(offset).top - viewport.frame.scroll;

test("a long block is cut between sentences, and nothing of it is lost", () => {
  expect(passages.length).toBeGreaterThan(30);
  expect(passages.map(({ span }) => span.start)).toEqual([0, ...passages.slice(0, -1).map(({ span }) => span.end)]);
  expect(passages.at(-1).span.end).toBe(characters.length);
  expect(passages.filter(({ span }) => span.start % SENTENCE.length !== 0)).toEqual([]);
});

test("the screen is covered by laying out only a few passages", () => {
  fc.assert(
    fc.property(fc.nat(30_000), (scroll) => {
      const frame = new Viewport(passages).arrange({ scroll, screen, layoutOf: layoutWith(4) });
      const last = frame.placed.at(-1);
      expect(frame.placed.length).toBeLessThanOrEqual(4);
      expect(frame.placed[0].top).toBeLessThanOrEqual(frame.scroll);
      expect(last.top + last.layout.height).toBeGreaterThanOrEqual(frame.scroll + screen);
    }),
  );
});

test("when lines grow, the held line stays where it is on screen, or else the top line does", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 30_000 }), fc.boolean(), (start, isHeld) => {
      const viewport = new Viewport(passages);
      const { scroll } = viewport.arrange({ scroll: start, screen, layoutOf: layoutWith(4) });
      const held = isHeld ? viewport.firstOffset + 800 : undefined;
      const watched = held ?? viewport.firstOffset;
      const before = screenY(viewport, watched);
      viewport.arrange({ scroll, screen, layoutOf: layoutWith(40), held });
      expect(screenY(viewport, watched)).toBe(before);
    }),
  );
});

test("revealing a span brings it on screen, and does not scroll again once it is", () => {
  fc.assert(
    fc.property(fc.nat(characters.length - 5), (start) => {
      const viewport = new Viewport(passages);
      const reveal = (scroll) =>
        viewport.reveal({ span: { start, end: start + 5 } }, { scroll, screen, layoutOf: layoutWith(4) });
      const { scroll } = reveal(0);
      expect(viewport.shows(start)).toBe(true);
      expect(reveal(scroll).scroll).toBe(scroll);
    }),
  );
});
