// Cuts an excerpt into the pieces that a card shows: its mark's ends with some words around each, the rest folded.

import type { Mention, Span, Stretch } from "../bindings";

export type Piece =
  | { kind: "text"; text: string; ends: Mention[] }
  /** Without a count, the excerpt itself leaves the text out. */
  | { kind: "fold"; words?: number };

/** Folding fewer words would take more reading than they do. */
const LEAST_FOLDED = 4;

/** `kept` words stay beside each end. */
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
      return foldedBetween(words, from === start ? 0 : kept, to === end ? 0 : kept);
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
  const { start = 0, text = "" } = stretches.findLast((stretch) => stretch.start <= span.start) ?? {};
  return Array.from(text)
    .slice(span.start - start, span.end - start)
    .join("");
}
