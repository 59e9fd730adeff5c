import type { Mention, ShownMark, Span } from "../bindings";
import { choiceOf, numbered } from "./choices";
import type { Editor } from "./editor.svelte";
import { overlap } from "./layout/geometry";
import { endsOf, mentionKey, mentionMark } from "./marks";
import { LETTERS, relationsBetween } from "./schema";

export interface Candidate {
  mention: Mention;
  letter: string;
  /** For one that is off screen: how often the paper has its name. */
  count?: number;
}

const MOST_FAR = 7;

/** A relation half drawn, or a merge half made. Each entity that it may end on has a letter, near or far. */
export class Linking {
  to = $state.raw<Mention>();
  /** Narrows the entities that are off screen. */
  query = $state("");

  constructor(
    private readonly editor: Editor,
    readonly purpose: "relate" | "merge",
    readonly from: Mention,
  ) {}

  admits({ mark, status }: ShownMark): boolean {
    if (mark.kind !== "mention" || status === "rejected" || mentionKey(mark) === mentionKey(this.from)) return false;
    if (this.purpose === "merge") return mark.label === this.from.label;
    return relationsBetween(this.editor.schema, this.from, mark).length > 0;
  }

  readonly #nearestFirst = $derived.by(() => {
    const distance = ({ span }: { span: Span }) => Math.abs(span.start - this.from.span.start);
    const admitted = this.editor.paper.marks.all().filter((item) => this.admits(item));
    return admitted.flatMap(({ mark }) => endsOf(mark)).sort((one, other) => distance(one) - distance(other));
  });

  readonly near = $derived.by((): Candidate[] => {
    const onScreen = this.#nearestFirst.filter(({ span }) => overlap(span, this.editor.onScreen));
    return lettered(onScreen, LETTERS.slice(0, -MOST_FAR), (mention) => ({ mention }));
  });

  /** The nearest mention of each name, with the names that the paper is about first. */
  readonly far = $derived.by((): Candidate[] => {
    const { paper, onScreen } = this.editor;
    const query = this.query.trim().toLowerCase();
    const offScreen = this.#nearestFirst.filter(({ span }) => !overlap(span, onScreen));
    const byName = Map.groupBy(offScreen, ({ span }) => paper.textOf(span).toLowerCase());
    const names = [...byName].filter(([name]) => name.includes(query)).map(([, mentions]) => mentions);
    const found = names.flatMap(([mention, ...others]) => (mention ? [{ mention, count: others.length + 1 }] : []));
    found.sort((one, other) => other.count - one.count);
    return lettered(found, LETTERS.slice(-MOST_FAR), (candidate) => candidate);
  });

  get isPossible(): boolean {
    return this.#nearestFirst.length > 0;
  }

  async choose(letter: string) {
    const chosen = [...this.near, ...this.far].find((candidate) => candidate.letter === letter);
    if (chosen) await this.finish(chosen.mention);
  }

  /** Moves the free end to the next entity that it may join. */
  step(direction: 1 | -1) {
    const from = mentionMark(this.to ?? this.from);
    const next = this.editor.paper.marks.step(from, direction, (item) => this.admits(item))?.mark;
    if (next?.kind !== "mention") return;
    this.to = next;
    this.editor.show(next.span);
  }

  async finish(to = this.to ?? this.#nearestFirst[0]) {
    const { editor, from } = this;
    if (!to) return;
    this.to = to;
    if (this.purpose === "merge") return editor.edit({ kind: "merge", mention: from, into: to });

    const relations = relationsBetween(editor.schema, from, to);
    const choices = relations.map((mark) => {
      const choice = choiceOf(editor.schema, mark, () => editor.edit({ kind: "add", mark }));
      const ends = endsOf(mark).map(({ span }) => editor.paper.textOf(span));
      return { ...choice, name: ends.join(` · ${choice.name} · `) };
    });
    if (choices.length === 1) return choices[0]?.run();
    // A label that leads either way is there twice, and so cannot go by its own key.
    const isTwice = relations.some(({ label }, index) => relations.findIndex((it) => it.label === label) < index);
    const at = (overlap(to.span, editor.onScreen) ? to : from).span;
    editor.show(at);
    editor.offer("Which relation?", at.start, isTwice ? numbered(choices) : choices);
  }
}

function lettered<T>(items: T[], letters: string[], describe: (item: T) => Omit<Candidate, "letter">): Candidate[] {
  return letters.flatMap((letter, index) => {
    const item = items[index];
    return item ? [{ ...describe(item), letter }] : [];
  });
}
