import fc from "fast-check";
import { expect, test } from "vitest";

import { folded, wordsIn } from "./folding";

fc.configureGlobal({ seed: 1 });

const cases = fc
  .tuple(
    fc.array(fc.constantFrom("a", "𝜎", "steel", "10⁻³,"), { minLength: 1, size: "medium" }),
    fc.array(fc.nat(), { minLength: 4, maxLength: 4 }),
  )
  .map(([words, numbers]) => {
    const text = words.join(" ");
    const length = [...text].length;
    const end = (from, more) => {
      const start = 100 + (from % length);
      return { span: { start, end: Math.min(100 + length, start + 1 + (more % 12)) }, label: "Material" };
    };
    return { stretches: [{ start: 100, text }], ends: [end(...numbers), end(...numbers.slice(2))] };
  });

test("unfolded, the pieces are the text", () => {
  fc.assert(
    fc.property(cases, ({ stretches, ends }) => {
      const pieces = folded(stretches, ends, Infinity);
      expect(pieces.map(({ text }) => text).join("")).toBe(stretches[0].text);
    }),
  );
});

test("no fold hides any of an end, however the two overlap", () => {
  fc.assert(
    fc.property(cases, fc.nat(5), ({ stretches, ends }, kept) => {
      const pieces = folded(stretches, ends, kept);
      for (const end of ends) {
        const own = pieces.filter((piece) => piece.ends?.includes(end));
        expect(own.map(({ text }) => text).join("")).toBe(wordsIn(stretches, end.span));
      }
    }),
  );
});
