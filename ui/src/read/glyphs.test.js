import { expect, test } from "vitest";

import { glyphsOf, runsOf } from "./glyphs";

test("only what the file set high or low is drawn so", () => {
  const characters = [..."42CrMo4 Al2O3 10⁻³ \ufffdm"];
  const lowered = [10, 12].map((start) => ({ span: { start, end: start + 1 } }));
  const glyphs = glyphsOf(characters, { start: 0, end: characters.length }, lowered);
  expect(glyphs).toHaveLength(characters.length);
  const runs = runsOf(glyphs.join("")).map(({ kind, text }) => (kind ? `${kind}(${text})` : text));
  expect(runs.join("")).toBe("42CrMo4 Allowered(2)Olowered(3) 10raised(−3) doubtful(\ufffd)m");
});
