// Raised and lowered characters. For layout each is its plain form after a sign that no text holds, so that it stays
// one entry among the characters, and is set in the paper's own type.

import type { Span } from "../bindings";
import { overlapped } from "./spans";

const RAISE = "\ufdd0";
const LOWER = "\ufdd1";
const RUNS = /(?:\ufdd0.)+|(?:\ufdd1.)+|\ufffd+|[^\ufdd0\ufdd1\ufffd]+/gsu;

export interface Run {
  text: string;
  /** A doubtful character is one that could not be read from the file. */
  kind?: "raised" | "lowered" | "doubtful";
}

const KINDS: Record<string, Run["kind"]> = { [RAISE]: "raised", [LOWER]: "lowered", "\ufffd": "doubtful" };

/** The glyphs of a span of text. `lowered` are the places that the file set low, in order. */
export function glyphsOf(characters: readonly string[], span: Span, lowered: readonly { span: Span }[]): string[] {
  const low = overlapped(lowered, span);
  return characters.slice(span.start, span.end).map((character, index) => {
    if (/[²³¹⁰ⁱ⁴-ⁿ]/.test(character)) return RAISE + character.normalize("NFKC");
    const offset = span.start + index;
    const isLow = low.some(({ span }) => span.start <= offset && offset < span.end);
    if (/[₀-ₜ]/.test(character)) return LOWER + character.normalize("NFKC");
    return isLow && character.trim() ? LOWER + character : character;
  });
}

export function runsOf(glyphs: string): Run[] {
  return (glyphs.match(RUNS) ?? []).map((source) => {
    const kind = KINDS[source.charAt(0)];
    return { kind, text: source.replaceAll(RAISE, "").replaceAll(LOWER, "") };
  });
}
