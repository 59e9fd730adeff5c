import { SvelteMap, SvelteSet } from "svelte/reactivity";

import type { Block, Changes, ContentHash, Mark, Note, Paper, Span } from "../bindings";
import { engine } from "../engine";
import { attempt } from "../messages.svelte";
import type { Selection } from "./editor.svelte";
import { endsOf, MarkIndex } from "./marks";
import { type Passage, passageAt, passagesOf } from "./passages";
import { characterAt, overlapped, spanKey } from "./spans";
import { type Sentence, sentencesOf } from "./trees";
import { wordAround } from "./words";

const placeKey = (spans: readonly Span[]) => spans.map(spanKey).sort().join();

/** The open paper, as the engine last told it. */
export class OpenPaper {
  readonly id: ContentHash;
  readonly title: string;
  readonly text: string;
  /** Code points, which is what offsets count. */
  readonly characters: readonly string[];
  readonly blocks: readonly Block[];
  readonly lowered: readonly { span: Span }[];
  readonly passages: readonly Passage[];
  /** The mark on which a decision was last made or taken back. */
  lastDecided?: { mark: Mark; revision: number };
  /** Settles once a paper that began as a glimpse has all its marks. */
  whole?: Promise<void>;

  /** The index changes in place, so it is the new revision that tells its readers. */
  #state: { marks: MarkIndex; revision: number };
  readonly #finishedStarts = new SvelteSet<number>();
  readonly #notes = new SvelteMap<string, Note>();
  readonly #trees = new SvelteMap<Passage, Sentence[]>();
  readonly #askedForTrees = new WeakSet<Passage>();
  #onChange?: () => void;

  constructor(paper: Paper) {
    this.id = paper.id;
    this.title = paper.title;
    this.text = paper.text;
    // Splitting is several times as quick, and the same where no character takes two units.
    this.characters = /[\ud800-\udfff]/.test(paper.text) ? Array.from(paper.text) : paper.text.split("");
    this.lowered = paper.lowered.map((span) => ({ span }));
    this.blocks = paper.blocks;
    this.passages = passagesOf(this.characters, paper.blocks, paper.sentences);
    this.#state = $state.raw({ marks: new MarkIndex(this.passages), revision: 0 });
    this.replaceMarks(paper);
  }

  /** Takes all that was said about the text anew, as when the whole paper follows a glimpse of it. */
  replaceMarks({ marks, finished, notes, revision }: Paper) {
    this.#state = { marks: new MarkIndex(this.passages), revision };
    this.marks.apply(marks, []);
    this.#finishedStarts.clear();
    this.#notes.clear();
    for (const span of finished) this.#finishedStarts.add(span.start);
    for (const note of notes) this.#notes.set(placeKey(note.spans), note);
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

  apply({ paper, revision, marks, removed, finished, reopened, notes }: Changes) {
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
    for (const note of notes) {
      if (note.text) this.#notes.set(placeKey(note.spans), note);
      else this.#notes.delete(placeKey(note.spans));
    }
    this.#state = { marks: this.marks, revision };
    this.#onChange?.();
  }

  /** Waits for the notice of an edit's changes, which can be overtaken by the edit's own answer. */
  async caughtUp({ revision, marks, removed, finished, reopened, notes }: Changes) {
    if ([marks, removed, finished, reopened, notes].every((list) => list.length === 0)) return;
    while (this.revision < revision) await new Promise<void>((resolve) => (this.#onChange = resolve));
  }

  isFinished(block: Block): boolean {
    return this.#finishedStarts.has(block.span.start);
  }

  textOf(span: Span): string {
    return this.characters.slice(span.start, span.end).join("");
  }

  /** In the order of the text. */
  readonly notes = $derived(
    [...this.#notes.values()].sort((one, other) => (one.spans[0]?.start ?? 0) - (other.spans[0]?.start ?? 0)),
  );

  noteOn(spans: readonly Span[]): string {
    return this.#notes.get(placeKey(spans))?.text ?? "";
  }

  /** The mark that a note stands on or, without one, its first words. */
  subjectOf({ spans }: Note): Selection {
    const [first = characterAt(0)] = spans;
    const isOn = ({ mark }: { mark: Mark }) => placeKey(endsOf(mark).map(({ span }) => span)) === placeKey(spans);
    return this.marks.near(first).find(isOn)?.mark ?? { kind: "words", anchor: first, reach: first };
  }

  /** The places that have some words, in capitals or not. */
  find(words: string): Span[] {
    if (!words) return [];
    const pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
    let [unit, point] = [0, 0];
    const pointAt = (next: number) => {
      for (; unit < next; point++) unit += this.characters[point]?.length ?? 1;
      return point;
    };
    return Array.from(this.text.matchAll(pattern), (match) => ({
      start: pointAt(match.index),
      end: pointAt(match.index + match[0].length),
    }));
  }

  sentenceAt(offset: number): Sentence | undefined {
    const passage = passageAt(this.passages, offset);
    return passage && overlapped(this.treesIn(passage), characterAt(offset))[0];
  }

  /** The character at an offset or, from white space, the next one in the given direction. */
  characterAt(offset: number, direction: 1 | -1): Span | undefined {
    while (this.characters[offset]?.trim() === "") offset += direction;
    return this.characters[offset] === undefined ? undefined : characterAt(offset);
  }

  /** The word of that character. */
  wordAt(from: number, direction: 1 | -1): Span | undefined {
    const offset = this.characterAt(from, direction)?.start;
    if (offset === undefined) return undefined;
    const [parsed] = overlapped(this.sentenceAt(offset)?.words ?? [], characterAt(offset));
    return parsed?.span ?? wordAround(this.characters, offset);
  }
}
