import type { Block, Edit, Mark, Mention, Schema, Settle, Span } from "../bindings";
import { engine } from "../engine";
import { messages } from "../messages.svelte";
import { count } from "../wording";
import { contains, joined } from "./layout/geometry";
import { endsOf, extentOf, type Item, keyOf, mentionMark } from "./marks";
import type { OpenPaper } from "./paper.svelte";
import { passageAt } from "./passages";
import { colourOf, nameOf, relationsBetween, relationsFrom } from "./schema";
import { characterAt } from "./spans";
import { pathBetween } from "./trees";
import { type Destination, Viewport } from "./viewport";

/** A mark, or the words from where a selection began to where it has got. */
export type Selection = Mark | { kind: "words"; anchor: Span; reach: Span };

export interface Choice {
  name: string;
  colour?: string;
  isCurrent?: boolean;
  run: () => Promise<void>;
}

export interface Menu {
  title: string;
  /** The offset under which it opens. */
  at: number;
  choices: Choice[];
}

const isOpen = ({ status }: Item) => status === "suggested" || status === "conflict";

/** What the reader has selected in the open paper, and all that they can do to it. Mouse and keys both come here. */
export class Editor {
  readonly paper: OpenPaper;
  readonly viewport: Viewport;
  readonly #schema: () => Schema;

  selection = $state.raw<Selection>();
  /** The offset whose line stays put while the text around it shifts. */
  held = $state<number>();
  /** The text that was last asked to be scrolled into view. */
  wanted = $state.raw<Destination>();
  /** The relation that is being drawn. */
  linking = $state.raw<{ from: Mention; to?: Mention }>();
  menu = $state.raw<Menu>();
  allTrees = $state(false);

  constructor(paper: OpenPaper, schema: () => Schema) {
    this.paper = paper;
    this.viewport = new Viewport(paper.passages);
    this.#schema = schema;
  }

  get schema(): Schema {
    return this.#schema();
  }

  readonly item = $derived.by(() =>
    this.selection && this.selection.kind !== "words" ? this.paper.marks.get(this.selection) : undefined,
  );

  readonly words = $derived(
    this.selection?.kind === "words" ? joined(this.selection.anchor, this.selection.reach) : undefined,
  );

  /** The selected words, or the ends of the selected mark. */
  readonly spans = $derived.by(() => {
    if (this.words) return [this.words];
    return this.item ? endsOf(this.item.mark).map(({ span }) => span) : [];
  });

  /** Through the tree, between the ends of the selected arc. */
  readonly path = $derived.by(() => {
    const [from, to] = this.spans;
    if (!from || !to) return undefined;
    const [fromTree, toTree] = [this.paper.sentenceAt(from.start), this.paper.sentenceAt(to.start)];
    return fromTree && toTree && pathBetween(fromTree, from, toTree, to);
  });

  /** The labels that the selection can take. */
  readonly labels = $derived.by((): Choice[] => {
    const mark = this.item?.mark;
    const span = mark?.kind === "mention" ? mark.span : this.words;
    const asEntities = span ? this.schema.entities.map(({ id }) => mentionMark({ span, label: id })) : [];
    const options = mark?.kind === "relation" ? relationsFrom(this.schema, mark.head, mark.tail) : asEntities;
    return options.map((option) => {
      const isCurrent = option.label === mark?.label;
      if (!mark) return this.#choice(option, { kind: "add", mark: option });
      const edit: Edit = isCurrent ? { kind: "accept", mark } : { kind: "relabel", mark, label: option.label };
      return { ...this.#choice(option, edit), isCurrent };
    });
  });

  #choice(result: Mark, edit: Edit): Choice {
    return { name: nameOf(this.schema, result), colour: colourOf(this.schema, result), run: () => this.#edit(edit) };
  }

  async #edit(edit: Edit) {
    this.menu = this.linking = undefined;
    const { made, changes } = await engine.edit(this.paper.id, edit);
    await this.paper.caughtUp(changes);
    if (made) this.selection = made;
  }

  /** Selects what the pointer is on, near the offset `at`. Nothing scrolls. */
  select(selection: Selection | undefined, at?: number) {
    this.selection = selection;
    this.held = at;
    this.menu = this.linking = undefined;
  }

  /** Selects something and scrolls to it. */
  goTo(selection: Selection) {
    const span = selection.kind === "words" ? selection.reach : extentOf(selection);
    this.select(selection, span.start);
    this.show(span);
  }

  show(span: Span) {
    this.held = span.start;
    this.wanted = { span, atTop: false };
  }

  showSection(heading: Block) {
    this.select(undefined, heading.span.start);
    this.wanted = { span: heading.span, atTop: true };
  }

  showDecisionSince(revision: number) {
    const { lastDecided } = this.paper;
    if (lastDecided && lastDecided.revision > revision) this.goTo(lastDecided.mark);
  }

  showOtherEnd() {
    const other = this.spans.find((span) => span.start !== this.held) ?? this.spans[0];
    if (other) this.show(other);
  }

  /** The selection, unless the reader has scrolled away from it. */
  get visibleSelection(): Selection | undefined {
    const { selection } = this;
    if (!selection) return undefined;
    const spans = selection.kind === "words" ? [selection.reach] : endsOf(selection).map(({ span }) => span);
    const offsets = [...spans.map(({ start }) => start), this.held];
    return offsets.some((offset) => offset !== undefined && this.viewport.shows(offset)) ? selection : undefined;
  }

  /** Where a step starts: at the selection, or else at the top of the screen. */
  get #place(): Mark | number {
    const selection = this.visibleSelection;
    if (!selection) return this.viewport.firstOffset;
    return selection.kind === "words" ? selection.reach.start : selection;
  }

  stepMark(direction: 1 | -1) {
    const next = this.paper.marks.step(this.#place, direction, () => true);
    if (next) this.goTo(next.mark);
  }

  nextSuggestion(from = this.#place) {
    const next = this.paper.marks.step(from, 1, isOpen);
    if (next) this.goTo(next.mark);
    else if (this.paper.marks.step(0, 1, isOpen))
      messages.say("That was the last suggestion. Some are open further up.");
    else messages.say("This paper has no open suggestions.");
  }

  stepWord(direction: 1 | -1, extend: boolean) {
    const selection = this.visibleSelection;
    const from = selection?.kind === "words" ? selection.reach : selection && this.spans[0];
    const beyond = from && (direction > 0 ? from.end : from.start - 1);
    // From a mark, the first step lands on its own first word, so that a part of it can be selected.
    const offset = (selection?.kind === "words" ? beyond : from?.start) ?? this.viewport.firstOffset;
    const reach = this.paper.wordAt(offset, direction);
    if (!reach) return;
    const anchor = extend && selection?.kind === "words" ? selection.anchor : reach;
    if (this.blockAt(anchor.start) === this.blockAt(reach.start)) this.goTo({ kind: "words", anchor, reach });
  }

  blockAt(offset: number): Block | undefined {
    return passageAt(this.paper.passages, offset)?.block;
  }

  /** Decides on the selected mark and goes on to the next. */
  async decide(kind: "accept" | "reject") {
    const mark = this.item?.mark;
    if (mark) await this.#edit({ kind, mark });
    this.nextSuggestion(mark);
  }

  async delete() {
    if (this.item) await this.#edit({ kind: "delete", mark: this.item.mark });
  }

  offerLabels() {
    const at = this.words ? this.words.end - 1 : this.held;
    if (this.labels.length === 0 || at === undefined) return;
    this.menu = { title: this.words ? "Mark as" : "Relabel as", at, choices: this.labels };
  }

  /** Takes the numbered choice of the open menu, or else that label. */
  async choose(number: number) {
    await (this.menu?.choices ?? this.labels)[number - 1]?.run();
  }

  /** Whether the relation that is being drawn may end on a mark. */
  canLinkTo({ mark, status }: Item): boolean {
    if (!this.linking || mark.kind !== "mention" || status === "rejected") return false;
    return relationsBetween(this.schema, this.linking.from, mark).length > 0;
  }

  startLink() {
    const { item } = this;
    this.menu = undefined;
    if (item?.mark.kind === "mention" && item.status !== "rejected") this.linking = { from: item.mark };
    else messages.say("To draw a relation, first select an entity that is not rejected.");
  }

  /** Moves the free end of the relation to the next entity that it may join. */
  stepLink(direction: 1 | -1): boolean {
    if (!this.linking) return false;
    const { from, to = from } = this.linking;
    const next = this.paper.marks.step(mentionMark(to), direction, (item) => this.canLinkTo(item))?.mark;
    if (next?.kind !== "mention") return false;
    this.linking = { from, to: next };
    this.show(next.span);
    return true;
  }

  async finishLink(to = this.linking?.to) {
    if (!this.linking || !to) return;
    const { from } = this.linking;
    const relations = relationsBetween(this.schema, from, to);
    const choices = relations.map((mark) => {
      const choice = this.#choice(mark, { kind: "add", mark });
      const ends = endsOf(mark).map(({ span }) => this.paper.textOf(span));
      return { ...choice, name: ends.join(` · ${choice.name} · `) };
    });
    this.linking = { from, to };
    this.held = to.span.start;
    if (choices.length === 1) await choices[0]?.run();
    else this.menu = { title: "Which relation?", at: to.span.start, choices };
  }

  /** Marks a block finished, after asking what becomes of its open suggestions, or reopens it. */
  async toggleFinished(block = this.#currentBlock, at = this.held) {
    if (!block) return;
    const passage = block.span;
    const finish = (suggestions: Settle) => this.#edit({ kind: "finish", passage, suggestions });
    const open = this.paper.marks.within(passage).filter(isOpen);
    if (this.paper.isFinished(block)) await this.#edit({ kind: "reopen", passage });
    else if (open.length === 0) await finish("reject");
    else {
      this.menu = {
        title: `This passage has ${count(open.length, "open suggestion")}`,
        at:
          at !== undefined && contains(passage, characterAt(at))
            ? at
            : Math.max(passage.start, this.viewport.firstOffset),
        choices: [
          { name: "Accept all, and finish", run: () => finish("accept") },
          { name: "Reject all, and finish", run: () => finish("reject") },
        ],
      };
    }
  }

  get #currentBlock(): Block | undefined {
    const place = this.#place;
    return this.blockAt(typeof place === "number" ? place : extentOf(place).start);
  }

  /** Backs out of a menu, a relation half drawn, or the selection. */
  escape() {
    if (this.menu || this.linking) this.menu = this.linking = undefined;
    else this.selection = undefined;
  }

  /** The keys of the marks that stand out: the selected one with its ends, and the end of a relation being drawn. */
  readonly litKeys = $derived.by(() => {
    const marks = this.item ? [this.item.mark, ...endsOf(this.item.mark).map(mentionMark)] : [];
    return [...marks, ...(this.linking?.to ? [mentionMark(this.linking.to)] : [])].map(keyOf);
  });
}
