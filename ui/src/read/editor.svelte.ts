import type { Block, Edit, Mark, Schema, Span } from "../bindings";
import { engine } from "../engine";
import { messages } from "../messages.svelte";
import { type Choice, choiceOf, relabellings } from "./choices";
import type { UnitAt } from "./edges";
import { isFiltering, passes, withEnds } from "./filter";
import { joined, overlap } from "./layout/geometry";
import { Linking } from "./linking.svelte";
import { endsOf, extentOf, isOpen, type Item, keyOf, mentionMark } from "./marks";
import type { Options } from "./options.svelte";
import type { OpenPaper } from "./paper.svelte";
import { type Passage, passageAt } from "./passages";
import { isGrouped } from "./schema";
import { characterAt } from "./spans";
import { pathBetween } from "./trees";
import { type Destination, Viewport } from "./viewport";

/** A mark, or the words from where a selection began to where it has got. */
export type Selection = Mark | { kind: "words"; anchor: Span; reach: Span };

export interface Menu {
  title: string;
  /** The offset under which it opens. */
  at: number;
  choices: Choice[];
  /** The choice that Enter takes. */
  active: number;
}

export const wordsOf = (span: Span): Selection => ({ kind: "words", anchor: span, reach: span });

/** What the reader has selected in the open paper, and how they move in it. Mouse and keys both come here. */
export class Editor {
  readonly paper: OpenPaper;
  readonly options: Options;
  readonly viewport: Viewport;
  readonly #schema: () => Schema;

  selection = $state.raw<Selection>();
  /** The offset whose line stays put while the text around it shifts. */
  held = $state<number>();
  /** The text that was last asked to be scrolled into view. */
  wanted = $state.raw<Destination>();
  /** From the first line on screen to the last. */
  onScreen = $state.raw<Span>({ start: 0, end: 0 });
  linking = $state.raw<Linking>();
  menu = $state.raw<Menu>();
  /** Where the selected mention will stand when its edge is dropped. */
  resized = $state.raw<Span>();
  /** What has the keyboard, if the text has not. */
  focus = $state<"note" | "find" | "end">();
  /** The places that have the words that are being looked for. */
  found = $state.raw<{ span: Span }[]>([]);
  /** Grows with each edit, undo and redo, since merging entities changes no mark. */
  actions = $state(0);
  /** The mark whose like are being previewed. */
  applying = $state.raw<Item>();

  constructor(paper: OpenPaper, options: Options, schema: () => Schema) {
    this.paper = paper;
    this.options = options;
    this.viewport = new Viewport(paper.passages);
    this.#schema = schema;
  }

  get schema(): Schema {
    return this.#schema();
  }

  readonly item = $derived.by(() =>
    this.selection && this.selection.kind !== "words" ? this.paper.marks.get(this.selection) : undefined,
  );

  readonly mention = $derived(this.item?.mark.kind === "mention" ? this.item.mark : undefined);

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
    const { item, words: span, schema } = this;
    if (item) return relabellings(schema, item.mark, (edit) => this.edit(edit));
    if (!span) return [];
    return schema.entities.map(({ id }) => {
      const mark = mentionMark({ span, label: id });
      const add = () =>
        this.edit(this.options.isExact ? { kind: "add_exactly", mention: mark } : { kind: "add", mark });
      return choiceOf(schema, mark, add);
    });
  });

  /** The keys of the marks that stand out: the selected one with its ends, and the free end of a link. */
  readonly litKeys = $derived.by(() => {
    const marks = this.item ? [this.item.mark, ...endsOf(this.item.mark).map(mentionMark)] : [];
    return [...marks, ...(this.linking?.to ? [mentionMark(this.linking.to)] : [])].map(keyOf);
  });

  /** No filter hides what is selected, or what a link may end on. */
  #shown(items: readonly Item[]): readonly Item[] {
    const { filter } = this.options;
    if (!isFiltering(filter)) return items;
    return withEnds(items, (item) => passes(filter, item) || item === this.item || !!this.linking?.admits(item));
  }

  shownIn(passage: Passage): readonly Item[] {
    return this.#shown(this.paper.marks.in(passage));
  }

  readonly unitAt: UnitAt = (offset, direction) =>
    this.options.isExact ? this.paper.characterAt(offset, direction) : this.paper.wordAt(offset, direction);

  blockAt(offset: number): Block | undefined {
    return passageAt(this.paper.passages, offset)?.block;
  }

  async edit(edit: Edit) {
    this.menu = this.linking = undefined;
    const { made, changes } = await engine.edit(this.paper.id, edit);
    await this.paper.caughtUp(changes);
    this.actions++;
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

  showFrom(offset: number) {
    this.select(undefined, offset);
    this.wanted = { span: characterAt(offset), atTop: true };
  }

  showDecisionSince(revision: number) {
    const { lastDecided } = this.paper;
    this.actions++;
    if (lastDecided && lastDecided.revision > revision) this.goTo(lastDecided.mark);
  }

  /** The arcs that have one end on screen, each with its other end. */
  readonly leaving = $derived.by(() => {
    const isSeen = ({ span }: { span: Span }) => overlap(span, this.onScreen);
    return this.#shown(this.paper.marks.near(this.onScreen)).flatMap((item) => {
      const [end, ...others] = endsOf(item.mark).filter((end) => !isSeen(end));
      return item.mark.kind === "relation" && end && others.length === 0 ? [{ item, end }] : [];
    });
  });

  /** The arc that leaves the screen from the selection or, with nothing selected, the first that does. */
  readonly followed = $derived.by(() => {
    const { item, leaving } = this;
    const isOwn = (arc: Item) => arc === item || endsOf(arc.mark).some((end) => keyOf(mentionMark(end)) === item?.key);
    return leaving.find((arc) => isOwn(arc.item)) ?? (item?.mark.kind === "relation" ? undefined : leaving[0]);
  });

  showOtherEnd(arc = this.followed) {
    if (arc) this.select(arc.item.mark);
    const other = arc?.end.span ?? this.spans.find((span) => span.start !== this.held) ?? this.spans[0];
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
  get place(): Mark | number {
    const selection = this.visibleSelection;
    if (!selection) return this.viewport.firstOffset;
    return selection.kind === "words" ? selection.reach.start : selection;
  }

  async stepMark(direction: 1 | -1) {
    const find = () => this.paper.marks.step(this.place, direction, (item) => passes(this.options.filter, item));
    const next = find() ?? (await this.paper.whole?.then(find));
    if (next) this.goTo(next.mark);
  }

  nextSuggestion(from = this.place) {
    const { filter } = this.options;
    const after = (place: Mark | number) =>
      this.paper.marks.step(place, 1, (item) => isOpen(item) && passes(filter, item));
    const next = after(from);
    if (next) this.goTo(next.mark);
    else if (after(0)) messages.say("That was the last suggestion. Some are open further up.");
    else messages.say(`This paper has no open suggestions${isFiltering(filter) ? " that pass the filters" : ""}.`);
  }

  /** From an arc a step lands on an end, and from an entity on its first word, so that a part of it can be selected. */
  stepWord(direction: 1 | -1, extend: boolean) {
    const selection = this.visibleSelection;
    if (selection?.kind === "relation") {
      const [end] = endsOf(selection).sort((one, other) => direction * (other.span.start - one.span.start));
      if (end) this.goTo(mentionMark(end));
      return;
    }
    let words = selection?.kind === "words" ? selection : undefined;
    if (words && this.options.isExact && this.words && words.reach.end - words.reach.start > 1) {
      words = { kind: "words", anchor: characterAt(this.words.start), reach: characterAt(this.words.end - 1) };
    }
    const beyond = words && (direction > 0 ? words.reach.end : words.reach.start - 1);
    const own = selection?.kind === "mention" ? selection.span.start : this.viewport.firstOffset;
    const reach = this.unitAt(beyond ?? own, direction);
    if (!reach) return;
    const anchor = extend && words ? words.anchor : reach;
    if (this.blockAt(anchor.start) === this.blockAt(reach.start)) this.goTo({ kind: "words", anchor, reach });
  }

  offer(title: string, at: number, choices: Choice[]) {
    const current = choices.findIndex(({ isCurrent }) => isCurrent);
    this.menu = { title, at, choices, active: Math.max(0, current) };
  }

  offerLabels() {
    const at = this.words ? this.words.end - 1 : this.held;
    if (this.words && this.labels.length === 0) messages.say("This project has no labels yet. Add some under Labels.");
    else if (this.labels.length > 0 && at !== undefined) {
      this.offer(this.words ? "Mark as" : "Relabel as", at, this.labels);
    }
  }

  startLink(purpose: Linking["purpose"]) {
    const { mention, item } = this;
    this.menu = undefined;
    if (!mention || item?.status === "rejected") messages.say("First select an entity that is not rejected.");
    else if (purpose === "merge" && !isGrouped(this.schema, mention)) {
      messages.say("Each mention with this label stands alone, so it cannot be merged.");
    } else {
      const linking = new Linking(this, purpose, mention);
      if (linking.isPossible) this.linking = linking;
      else messages.say("The paper has no other entity that this one may be joined to.");
    }
  }

  /** Backs out of a menu, a link half drawn, the filters, or the selection. */
  escape() {
    if (this.menu || this.linking) this.menu = this.linking = undefined;
    else if (this.options.showsFilters) this.options.showsFilters = false;
    else this.selection = undefined;
  }
}
