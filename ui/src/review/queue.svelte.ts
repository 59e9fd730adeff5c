import type { ReviewCard, ContentHash, Deal, Edit, Mark, Span } from "../bindings";
import { engine } from "../engine";
import { attempt } from "../messages.svelte";
import { endsOf, isOpen, keyOf } from "../read/marks";
import { ask } from "../read/requests";
import { cardKey, distinct, stillOpen } from "./cards";

export type Scope = Pick<Deal, "paper" | "order" | "labels">;

/** With this few cards in hand, the next are fetched, so that nobody waits for them. */
const LOW = 10;
/** How many decisions back undo puts a card in front again. */
const REMEMBERED = 200;

/** The cards that await a decision. The first is the one on show. */
export class Queue {
  cards = $state.raw<ReviewCard[]>([]);
  skipped = $state.raw<ReviewCard[]>([]);
  /** Undefined until the first cards come. */
  left = $state<number>();
  /** The end of the first card that the keys act on, if not on the card itself. */
  end = $state<0 | 1>();
  /** Where that mention is to stand once it is accepted, if its edges were moved. */
  moved = $state.raw<Span>();
  isUnfolded = $state(false);
  /** Whether all that is like it is being previewed. */
  isApplying = $state(false);

  /** The cards that decisions took away, the latest first. */
  #decided: ReviewCard[] = [];
  #from = 0;
  #edits = 0;
  #dealing?: Promise<void>;

  constructor(private readonly scope: Scope) {}

  /** What the keys act on. */
  readonly mark = $derived.by((): Mark | undefined => {
    const mark = this.cards[0]?.shown.mark;
    const end = mark && this.end !== undefined ? endsOf(mark)[this.end] : undefined;
    return end ? { ...end, kind: "mention" } : mark;
  });

  #hold(cards: ReviewCard[]) {
    const [before, now] = [this.cards[0], cards[0]];
    if (!before || !now || cardKey(before) !== cardKey(now)) {
      this.turnTo(undefined);
      this.isUnfolded = false;
    }
    this.cards = cards;
  }

  turnTo(end: Queue["end"]) {
    [this.end, this.moved] = [end, undefined];
  }

  /** Adds cards to the hand. */
  deal(): Promise<void> {
    return (this.#dealing ??= this.#fetch().finally(() => (this.#dealing = undefined)));
  }

  async #fetch(): Promise<void> {
    const edits = this.#edits;
    const except = [...this.cards, ...this.skipped].map(({ excerpt, shown }): [ContentHash, Mark] => [
      excerpt.paper,
      shown.mark,
    ]);
    const hand = await ask.deal({ ...this.scope, except, from: this.#from });
    // A decision that was made meanwhile may have settled some of these.
    const cards = edits === this.#edits ? hand.cards : await stillOpen(hand.cards);
    if (edits === this.#edits || this.left === undefined) this.left = hand.left;
    this.#from = hand.next;
    this.#hold(distinct([...this.cards, ...cards]));
  }

  /** After anything but a decision on a card: drops what is settled in these papers, and brings back what is undone. */
  async revisit(papers = this.cards.map(({ excerpt }) => excerpt.paper)) {
    await this.#dealing;
    const undone = this.#decided.filter(({ excerpt }) => papers.includes(excerpt.paper));
    this.#hold(await stillOpen(distinct([...undone, ...this.cards]), papers));
    this.skipped = await stillOpen(this.skipped, papers);
    if (this.cards.length < LOW) await this.deal();
    else this.left = (await ask.deal({ ...this.scope, except: [], from: 0 })).left;
  }

  async edit(edit: Edit) {
    const [card] = this.cards;
    if (!card) return;
    const { paper } = card.excerpt;
    const { changes } = await engine.edit(paper, edit).catch(async (error: unknown) => {
      await this.revisit([paper]);
      throw error;
    });
    this.#edits++;
    const settled = [...changes.removed, ...changes.marks.filter((shown) => !isOpen(shown)).map(({ mark }) => mark)];
    const keys = settled.map(keyOf);
    const isGone = ({ excerpt, shown }: ReviewCard) => excerpt.paper === paper && keys.includes(keyOf(shown.mark));
    this.#decided = [...this.cards.filter(isGone), ...this.#decided].slice(0, REMEMBERED);
    this.skipped = this.skipped.filter((other) => !isGone(other));

    // The arcs of a relabelled end are new marks, and come next.
    const isWanted = ({ label }: Mark) => this.scope.labels.length === 0 || this.scope.labels.includes(label);
    const opened = changes.marks.flatMap((shown) => (isOpen(shown) && isWanted(shown.mark) ? shown.mark : []));
    const heirs = opened.length > 0 ? (await ask.cards(paper, opened)).filter((heir) => heir !== null) : [];
    // A mark that the edit made was never among those left.
    const made = edit.kind === "accept" || edit.kind === "reject" ? 0 : 1;
    this.left = Math.max(0, (this.left ?? 0) - Math.max(1, settled.filter(isWanted).length - made) + heirs.length);
    this.turnTo(undefined);
    this.#hold(distinct([...heirs, ...this.cards.filter((other) => !isGone(other))]));
    await this.#fill();
  }

  async skip() {
    this.skipped = [...this.skipped, ...this.cards.slice(0, 1)];
    this.#hold(this.cards.slice(1));
    await this.#fill();
  }

  /** Puts the card that was skipped last, or all of them, in front again. */
  takeBack(count = this.skipped.length) {
    this.#hold([...this.skipped.slice(-count), ...this.cards]);
    this.skipped = this.skipped.slice(0, -count);
  }

  async #fill() {
    if (this.cards.length === 0) await this.deal();
    else if (this.cards.length < LOW) attempt(this.deal());
  }
}
