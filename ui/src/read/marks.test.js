import fc from "fast-check";
import { expect, test } from "vitest";

import { extentOf, keyOf, MarkIndex } from "./marks";
import { passagesOf } from "./passages";

fc.configureGlobal({ seed: 1 });

const blocks = [0, 10, 20, 30].map((start) => ({ span: { start, end: start + 8 }, kind: "paragraph" }));
const passages = passagesOf([..."x".repeat(38)], blocks, []);

const mention = fc
  .tuple(fc.nat(3), fc.nat(5), fc.constantFrom("Material", "Value"))
  .map(([block, offset, label]) => ({ span: { start: block * 10 + offset, end: block * 10 + offset + 2 }, label }));
const mark = fc.oneof(
  mention.map((found) => ({ kind: "mention", ...found })),
  fc.record({ kind: fc.constant("relation"), head: mention, tail: mention, label: fc.constant("reaches") }),
);
const marks = fc.uniqueArray(mark, { selector: keyOf, maxLength: 40, size: "max" });
const shown = (mark) => ({ mark, status: "suggested", score: 0.5, distance: null });

function indexOf(marks) {
  const index = new MarkIndex(passages);
  index.apply(marks.map(shown), []);
  return index;
}

function walk(index, from, direction) {
  const keys = [];
  for (let item; (item = index.step(from, direction, () => true)); from = item.mark) keys.push(item.key);
  return keys;
}

test("stepping meets every mark once, in the same order both ways", () => {
  fc.assert(
    fc.property(marks, (all) => {
      const index = indexOf(all);
      const forwards = walk(index, 0, 1);
      expect(forwards.toSorted()).toEqual(all.map(keyOf).toSorted());
      expect(walk(index, 38, -1)).toEqual(forwards.toReversed());
    }),
  );
});

test("removing marks leaves what never adding them would, and leaves other passages alone", () => {
  fc.assert(
    fc.property(marks, fc.nat(5), (all, amount) => {
      const [removed, kept] = [all.slice(0, amount), all.slice(amount)];
      const index = indexOf(all);
      const before = passages.map((passage) => index.in(passage));
      index.apply([], removed);
      for (const passage of passages) {
        const keysIn = (index) => index.in(passage).map(({ key }) => key);
        expect(keysIn(index)).toEqual(keysIn(indexOf(kept)));
        const touched = removed
          .map(extentOf)
          .some(({ start, end }) => start < passage.span.end && end > passage.span.start);
        expect(index.in(passage) === before[passage.index]).toBe(!touched);
      }
    }),
  );
});

test("arcs that pass the same passage have different tracks", () => {
  fc.assert(
    fc.property(marks, (all) => {
      const index = indexOf(all);
      for (const passage of passages) {
        const leaving = index.in(passage).filter((item) => !index.within(passage.span).includes(item));
        expect(new Set(leaving.map(({ track }) => track)).size).toBe(leaving.length);
      }
    }),
  );
});
