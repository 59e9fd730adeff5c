import { SvelteMap, SvelteSet } from "svelte/reactivity";

import type { Block, Changes, ContentHash, Mark, Paper, Span } from "../bindings";
import { engine } from "../engine";
import { attempt } from "../messages.svelte";
import { MarkIndex } from "./marks";
import { type Passage, passageAt, passagesOf } from "./passages";
import { characterAt, overlapped } from "./spans";
import { type Sentence, sentencesOf } from "./trees";
import { wordAround } from "./words";

/** The open paper, as the engine last told it. */
export class OpenPaper {
  readonly id: ContentHash;
  readonly title: string;
  /** Code points, which is what offsets count. */
  readonly characters: readonly string[];
  readonly blocks: readonly Block[];
  readonly passages: readonly Passage[];
  /** The mark on which a decision was last made or taken back. */
  lastDecided?: { mark: Mark; revision: number };

  /** The index changes in place, so it is the new revision that tells its readers. */
  #state: { marks: MarkIndex; revision: number };
  readonly #finishedStarts = new SvelteSet<number>();
  readonly #trees = new SvelteMap<Passage, Sentence[]>();
  readonly #askedForTrees = new WeakSet<Passage>();
  #onChange?: () => void;

  constructor(paper: Paper) {
    this.id = paper.id;
    this.title = paper.title;
    this.characters = Array.from(paper.text);
    this.blocks = paper.blocks;
    this.passages = passagesOf(this.characters, paper.blocks, paper.sentences);
    this.#state = $state.raw({ marks: new MarkIndex(this.passages), revision: paper.revision });
    this.marks.apply(paper.marks, []);
    for (const span of paper.finished) this.#finishedStarts.add(span.start);
  }

  /** The sentences of a passage, with their trees. The first call asks the engine, and gets none until it answers. */
  treesIn(passage: Passage): Sentence[] {
    if (!this.#askedForTrees.has(passage)) {
      this.#askedForTrees.add(passage);
      attempt(engine.trees(this.id, passage.span).then((trees) => this.#trees.set(passage, sentencesOf(trees))));
    }
    return this.#trees.get(passage) ?? [];
  }

  get marks(): MarkIndex {
    return this.#state.marks;
  }

  get revision(): number {
    return this.#state.revision;
  }

  apply({ paper, revision, marks, removed, finished, reopened }: Changes) {
    if (paper !== this.id || revision <= this.revision) return;
    const wasDecided = (mark: Mark) => (this.marks.get(mark)?.status ?? "suggested") !== "suggested";
    const decided = [
      ...marks.filter(({ mark, status }) => status !== "suggested" || wasDecided(mark)).map(({ mark }) => mark),
      ...removed.filter(wasDecided),
    ];
    const mark = decided.find(({ kind }) => kind === "relation") ?? decided[0];
    if (mark) this.lastDecided = { mark, revision };

    this.marks.apply(marks, removed);
    for (const span of finished) this.#finishedStarts.add(span.start);
    for (const span of reopened) this.#finishedStarts.delete(span.start);
    this.#state = { marks: this.marks, revision };
    this.#onChange?.();
  }

  /** Waits for the notice of an edit's changes, which can be overtaken by the edit's own answer. */
  async caughtUp({ revision, marks, removed, finished, reopened }: Changes) {
    if ([marks, removed, finished, reopened].every((list) => list.length === 0)) return;
    while (this.revision < revision) await new Promise<void>((resolve) => (this.#onChange = resolve));
  }

  isFinished(block: Block): boolean {
    return this.#finishedStarts.has(block.span.start);
  }

  textOf(span: Span): string {
    return this.characters.slice(span.start, span.end).join("");
  }

  sentenceAt(offset: number): Sentence | undefined {
    const passage = passageAt(this.passages, offset);
    return passage && overlapped(this.treesIn(passage), characterAt(offset))[0];
  }

  /** The word at an offset or, from white space, the next one in the given direction. */
  wordAt(offset: number, direction: 1 | -1): Span | undefined {
    while (this.characters[offset]?.trim() === "") offset += direction;
    if (this.characters[offset] === undefined) return undefined;
    const [parsed] = overlapped(this.sentenceAt(offset)?.words ?? [], characterAt(offset));
    return parsed?.span ?? wordAround(this.characters, offset);
  }
}
