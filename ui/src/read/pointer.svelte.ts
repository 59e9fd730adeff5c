import type { Span } from "../bindings";
import type { Editor } from "./editor.svelte";
import type { Point } from "./layout/geometry";
import type { Item } from "./marks";

/** How far the pointer must move before a press is a drag. */
const SLOP = 4;

interface Press {
  at: Point;
  offset?: number;
  item?: Item;
  isOnTag: boolean;
  word?: Span;
}

/** Turns presses on the sheet into selections: a click picks, a drag over text selects, a drag from a tag links. */
export class Pointer {
  /** Where the pointer is, from the top left of the column, while it drags. */
  dragging = $state.raw<{ from: Point; to: Point }>();
  #press?: Press;

  constructor(
    private readonly editor: Editor,
    private readonly act: (action: () => unknown) => void,
  ) {}

  #itemAt(target: Element | null): Item | undefined {
    const key = target?.closest("[data-key]")?.getAttribute("data-key");
    return key ? this.editor.paper.marks.withKey(key) : undefined;
  }

  down(at: Point, target: Element | null) {
    const { viewport, paper } = this.editor;
    const found = viewport.offsetAt(at.x, at.y);
    const word = found?.isOnLine ? paper.wordAt(found.offset, 1) : undefined;
    this.#press = { at, offset: found?.offset, item: this.#itemAt(target), isOnTag: !!target?.closest(".tag"), word };
  }

  move(at: Point, target: Element | null) {
    const { editor } = this;
    const press = this.#press;
    if (!press) return;
    if (!this.dragging) {
      if (Math.hypot(at.x - press.at.x, at.y - press.at.y) < SLOP) return;
      if (press.isOnTag && press.item) {
        editor.select(press.item.mark, press.offset);
        editor.startLink();
      }
    }
    this.dragging = { from: press.at, to: at };

    if (editor.linking) {
      editor.linking = { from: editor.linking.from, to: this.#linkEnd(this.#itemAt(target)) };
    } else if (press.word && !press.isOnTag) {
      const offset = editor.viewport.offsetAt(at.x, at.y)?.offset ?? press.word.start;
      const reach = editor.paper.wordAt(offset, offset < press.word.start ? 1 : -1);
      if (!reach || editor.blockAt(reach.start) !== editor.blockAt(press.word.start)) return;
      editor.select({ kind: "words", anchor: press.word, reach }, reach.start);
    }
  }

  up(target: Element | null) {
    const { editor } = this;
    const [press, dragged] = [this.#press, this.dragging];
    this.#press = this.dragging = undefined;
    if (!press) return;

    if (editor.linking) {
      const end = this.#linkEnd(this.#itemAt(target));
      if (end) this.act(() => editor.finishLink(end));
      else editor.escape();
    } else if (dragged && press.word && !press.isOnTag) editor.offerLabels();
    else if (press.item) editor.select(press.item.mark, press.offset);
    else editor.select(press.word && { kind: "words", anchor: press.word, reach: press.word }, press.offset);
  }

  /** Selects the word under the pointer, even inside an entity, and offers to label it. */
  doubleClick(at: Point) {
    const found = this.editor.viewport.offsetAt(at.x, at.y);
    const word = found?.isOnLine ? this.editor.paper.wordAt(found.offset, 1) : undefined;
    if (!word) return;
    this.editor.select({ kind: "words", anchor: word, reach: word }, word.start);
    this.editor.offerLabels();
  }

  #linkEnd(item: Item | undefined) {
    return item?.mark.kind === "mention" && this.editor.canLinkTo(item) ? item.mark : undefined;
  }
}
