// Cuts an excerpt into the pieces that a card shows: its mark's ends with some words around each, the rest folded.

import type { Mention, Span, Stretch } from "../bindings";
import type { UnitAt } from "../read/edges";
import { wordAround } from "../read/words";

export type Piece =
  | { kind: "text"; text: string; ends: Mention[] }
  /** Without a count, the excerpt itself leaves the text out. */
  | { kind: "fold"; words?: number };

/** Folding fewer words would take more reading than they do. */
const LEAST_FOLDED = 4;

/** Between the ends, `kept` words stay beside each. On their outer sides, twice as many do. */
export function folded(stretches: readonly Stretch[], ends: readonly Mention[], kept: number): Piece[] {
  return stretches.flatMap(({ start, text }, index): Piece[] => {
    const characters = Array.from(text);
    const end = start + characters.length;
    const edges = ends.flatMap(({ span }) => [span.start, span.end]).filter((edge) => start < edge && edge < end);
    const cuts = [...new Set([start, ...edges.sort((one, other) => one - other), end])];
    const pieces = cuts.slice(1).flatMap((to, place): Piece[] => {
      const from = cuts[place] ?? start;
      const words = characters.slice(from - start, to - start).join("");
      const own = ends.filter(({ span }) => span.start <= from && to <= span.end);
      if (own.length > 0) return [{ kind: "text", text: words, ends: own }];
      const isOuter = from === start || to === end;
      const [first, last] = isOuter ? [from === start ? 0 : 2 * kept, to === end ? 0 : 2 * kept] : [kept, kept];
      return foldedBetween(words, first, last);
    });
    return index > 0 ? [{ kind: "fold" }, ...pieces] : pieces;
  });
}

function foldedBetween(text: string, first: number, last: number): Piece[] {
  const words = text.match(/\s*\S+\s*/g) ?? [];
  const hidden = words.length - first - last;
  const plain = (text: string): Piece[] => (text ? [{ kind: "text", text, ends: [] }] : []);
  if (!(hidden >= LEAST_FOLDED)) return plain(text);
  const [before, after] = [words.slice(0, first), words.slice(first + hidden)];
  return [...plain(before.join("")), { kind: "fold", words: hidden }, ...plain(after.join(""))];
}

export function wordsIn(stretches: readonly Stretch[], span: Span): string {
  const { start, characters } = holding(stretches, span);
  return characters.slice(span.start - start, span.end - start).join("");
}

/** Finds the words of the stretch that holds a span. */
export function wordsAround(stretches: readonly Stretch[], span: Span): UnitAt {
  const { start, characters } = holding(stretches, span);
  return (offset, direction) => {
    let at = offset - start;
    while (characters[at]?.trim() === "") at += direction;
    const word = characters[at] === undefined ? undefined : wordAround(characters, at);
    return word && { start: start + word.start, end: start + word.end };
  };
}

function holding(stretches: readonly Stretch[], span: Span) {
  const { start = 0, text = "" } = stretches.findLast((stretch) => stretch.start <= span.start) ?? {};
  return { start, characters: Array.from(text) };
}
