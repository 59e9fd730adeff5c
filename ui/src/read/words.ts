import type { Span } from "../bindings";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const REACH = 80;

/** A word of text that has no tree, such as a table's. The engine has the last say on where a new mention ends. */
export function wordAround(characters: readonly string[], offset: number): Span {
  const from = Math.max(0, offset - REACH);
  let start = from;
  for (const { segment } of segmenter.segment(characters.slice(from, offset + REACH).join(""))) {
    const end = start + Array.from(segment).length;
    if (end > offset) return { start, end };
    start = end;
  }
  return { start: offset, end: offset + 1 };
}
