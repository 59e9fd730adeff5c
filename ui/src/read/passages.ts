import type { Block, Span } from "../bindings";
import { partitionPoint } from "./spans";

/** The unit of layout: a block, or a part of one that is too long to lay out at once. */
export interface Passage {
  index: number;
  span: Span;
  block: Block;
  /** Whether it begins a run of references, tables or the like. */
  opensKind: boolean;
}

const LONGEST = 1800;

export function passagesOf(characters: readonly string[], blocks: readonly Block[], sentences: readonly Span[]) {
  /** The best place to cut at or before `limit`: before a sentence, else a row, else a word. */
  function cut(start: number, limit: number): number {
    const sentence = sentences[partitionPoint(sentences, (span) => span.start <= limit) - 1];
    if (sentence && sentence.start > start) return sentence.start;
    const before = characters.slice(start, limit);
    return start + (before.lastIndexOf("\n") + 1 || before.lastIndexOf(" ") + 1 || before.length);
  }

  const passages: Passage[] = [];
  for (const block of blocks) {
    for (let start = block.span.start, end; start < block.span.end; start = end) {
      end = block.span.end - start > LONGEST ? cut(start, start + LONGEST) : block.span.end;
      const opensKind = passages.at(-1)?.block.kind !== block.kind;
      passages.push({ index: passages.length, span: { start, end }, block, opensKind });
    }
  }
  return passages;
}

/** The passage that holds an offset, or the last one before it. */
export function passageAt(passages: readonly Passage[], offset: number): Passage | undefined {
  return passages[Math.max(0, partitionPoint(passages, ({ span }) => span.start <= offset) - 1)];
}
