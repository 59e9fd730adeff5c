import type { Span } from "../bindings";
import type { Act } from "../keys";
import { withEdgeAt } from "./edges";
import { type Editor, wordsOf } from "./editor.svelte";
import type { Point } from "./layout/geometry";
import type { Item } from "./marks";

/** How far the pointer must move before a press is a drag. */
const SLOP = 4;

interface Press {
  at: Point;
  offset?: number;
  item?: Item;
  /** What a drag from here does. */
  drags: "words" | "link" | keyof Span;
  word?: Span;
}

/**
 * Turns presses on the sheet into selections and edits: a click picks, a drag over text selects, a drag from a tag
 * links, and a drag from a handle moves an edge.
 */
export class Pointer {
  /** Where the pointer is, from the top left of the column, while it drags. */
  dragging = $state.raw<{ from: Point; to: Point }>();
  #press?: Press;

  constructor(
    private readonly editor: Editor,
    private readonly act: Act,
  ) {}

  #itemAt(target: Element | null): Item | undefined {
    const key = target?.closest("[data-key]")?.getAttribute("data-key");
    const drawn = this.editor.viewport.frame.placed.flatMap(({ passage }) => this.editor.paper.marks.in(passage));
    return drawn.find((item) => item.key === key);
  }

  down(at: Point, target: Element | null) {
    const found = this.editor.viewport.offsetAt(at.x, at.y);
    const word = found?.isOnLine ? this.editor.unitAt(found.offset, 1) : undefined;
    const edge = (["start", "end"] as const).find((edge) => target?.closest(`.handle.${edge}`));
    const drags = edge ?? (target?.closest(".tag") ? "link" : "words");
    this.#press = { at, offset: found?.offset, item: this.#itemAt(target), drags, word };
  }

  move(at: Point, target: Element | null) {
    const { editor } = this;
    const press = this.#press;
    if (!press) return;
    if (!this.dragging) {
      if (Math.hypot(at.x - press.at.x, at.y - press.at.y) < SLOP) return;
      if (press.drags === "link" && press.item) {
        editor.select(press.item.mark, press.offset);
        editor.startLink("relate");
      }
    }
    this.dragging = { from: press.at, to: at };
    const offset = editor.viewport.offsetAt(at.x, at.y)?.offset;

    if (editor.linking) editor.linking.to = this.#linkEnd(target);
    else if (offset === undefined || press.drags === "link") return;
    else if (press.drags === "words") this.#selectTo(offset, press.word);
    else this.#moveEdgeTo(offset, press.drags);
  }

  #selectTo(offset: number, anchor: Span | undefined) {
    const { editor } = this;
    const reach = anchor && editor.unitAt(offset, offset < anchor.start ? 1 : -1);
    if (!reach || editor.blockAt(reach.start) !== editor.blockAt(anchor.start)) return;
    editor.select({ kind: "words", anchor, reach }, reach.start);
  }

  #moveEdgeTo(offset: number, edge: keyof Span) {
    const { editor } = this;
    const [span, unit] = [editor.mention?.span, editor.unitAt(offset, edge === "start" ? 1 : -1)];
    if (!span || !unit || editor.blockAt(unit.start) !== editor.blockAt(span.start)) return;
    editor.resized = withEdgeAt(span, edge, unit) ?? editor.resized;
  }

  up(target: Element | null) {
    const { editor } = this;
    const [press, dragged, { linking, mention, resized }] = [this.#press, this.dragging, editor];
    this.#press = this.dragging = editor.resized = undefined;
    if (!press) return;

    if (linking) {
      const end = this.#linkEnd(target);
      if (end) this.act(() => linking.finish(end));
      else editor.escape();
    } else if (press.drags === "start" || press.drags === "end") {
      if (mention && resized) this.act(() => editor.edit({ kind: "resize", mention, span: resized }));
    } else if (dragged && press.word && press.drags === "words") editor.offerLabels();
    else if (press.item) editor.select(press.item.mark, press.offset);
    else editor.select(press.word && wordsOf(press.word), press.offset);
  }

  /** Selects the word under the pointer, even inside an entity, and offers to label it. */
  doubleClick(at: Point) {
    const found = this.editor.viewport.offsetAt(at.x, at.y);
    const word = found?.isOnLine ? this.editor.paper.wordAt(found.offset, 1) : undefined;
    if (!word) return;
    this.editor.select(wordsOf(word), word.start);
    this.editor.offerLabels();
  }

  #linkEnd(target: Element | null) {
    const item = this.#itemAt(target);
    return item?.mark.kind === "mention" && this.editor.linking?.admits(item) ? item.mark : undefined;
  }
}
