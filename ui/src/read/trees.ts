import type { Span, Tree, TreeWord } from "../bindings";
import { joined, overlap } from "./layout/geometry";

export interface Sentence extends Tree {
  span: Span;
}

export function sentencesOf(trees: readonly Tree[]): Sentence[] {
  return trees.flatMap(({ words }) => {
    const [first, last] = [words[0], words.at(-1)];
    return first && last ? [{ words, span: joined(first.span, last.span) }] : [];
  });
}

export const headOf = (tree: Tree, word: TreeWord) => (word.head === null ? undefined : tree.words[word.head]);

/** From the word that governs the rest of a span up to the root. */
function ancestry(tree: Tree, span: Span): TreeWord[] {
  const lines = tree.words
    .filter((word) => overlap(word.span, span))
    .map((word) => {
      const line = [];
      for (let next: TreeWord | undefined = word; next; next = headOf(tree, next)) line.push(next);
      return line;
    });
  return lines.reduce((best, line) => (line.length <= best.length ? line : best), lines[0] ?? []);
}

export interface TreePath {
  /** From one end to the other. */
  words: TreeWord[];
  /** The words whose edge to their head is on the path. */
  dependents: TreeWord[];
}

/** The way from one span to another through the tree. Between sentences, it leads over both roots. */
export function pathBetween(fromTree: Tree, from: Span, toTree: Tree, to: Span): TreePath {
  const [up, down] = [ancestry(fromTree, from), ancestry(toTree, to)];
  const meeting = up.filter((word) => down.includes(word)).slice(0, 1);
  const rising = up.filter((word) => !down.includes(word));
  const falling = down.filter((word) => !up.includes(word)).reverse();
  return {
    words: [...rising, ...meeting, ...falling],
    dependents: [...rising, ...falling].filter((word) => word.head !== null),
  };
}
