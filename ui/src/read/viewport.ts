import type { Span } from "../bindings";
import { between, clamp, grown, overlap } from "./layout/geometry";
import type { Layout } from "./layout/passage";
import { type Passage, passageAt } from "./passages";
import { partitionPoint } from "./spans";

export interface Placed {
  passage: Passage;
  top: number;
  layout: Layout;
}

/** What is drawn, and where the screen is. All heights count from the top of the paper. */
export interface Frame {
  placed: Placed[];
  height: number;
  scroll: number;
}

export interface View {
  scroll: number;
  screen: number;
  layoutOf: (passage: Passage) => Layout;
  /** An offset whose line should not move, if it is on screen. */
  held?: number;
}

export interface Destination {
  span: Span;
  atTop: boolean;
}

/** A line, or without an offset a passage's top, and how far down the screen it is to stand. */
interface Anchor {
  passage: Passage;
  offset?: number;
  y: number;
}

/** How far beyond the screen passages are laid out. */
const OVERSCAN = 400;
/** The room that a line needs above it for its arcs, and below it for its tree. */
const HEADROOM = 90;
const FOOTROOM = 150;
/** The markers of far ends may cover this much at the top and at the bottom. */
const EDGE = 24;
/** How far down the screen a line is brought when it is scrolled to. */
const READING_LINE = 0.3;

const estimate = ({ span }: Passage) => 20 + Math.ceil((span.end - span.start) / 90) * 42;

function lineAt({ lines }: Layout, offset: number) {
  return lines.find(({ line }) => offset < line.span.end) ?? lines.at(-1);
}

/** Lays out the passages on screen and guesses the height of the rest, without letting the text being read move. */
export class Viewport {
  frame: Frame = { placed: [], height: 0, scroll: 0 };
  /** The destination that was scrolled to last. */
  revealed?: Destination;
  readonly #heights: number[];
  #screen = 0;

  constructor(private readonly passages: readonly Passage[]) {
    this.#heights = passages.map(estimate);
  }

  arrange(view: View): Frame {
    this.frame = { ...this.frame, scroll: view.scroll };
    this.#screen = view.screen;
    const anchor = this.#anchor(view.held);
    return anchor ? this.#arrangeAround(anchor, view) : this.frame;
  }

  /** Arranges, then scrolls if the span is wanted at the top, or is not comfortably in view. */
  reveal(destination: Destination, view: View): Frame {
    const { span, atTop } = (this.revealed = destination);
    this.arrange(view);
    const [top, bottom] = [span.start, span.end - 1].map((offset) => this.#screenY(offset));
    const passage = passageAt(this.passages, span.start);
    const isSeen = top !== undefined && bottom !== undefined && top >= HEADROOM && bottom <= view.screen - FOOTROOM;
    if (passage && atTop) {
      const anchor = span.start > passage.span.start ? { passage, offset: span.start, y: EDGE } : { passage, y: 0 };
      return this.#arrangeAround(anchor, view);
    }
    if (isSeen || !passage) return this.frame;
    const placeAt = (y: number) => this.#arrangeAround({ passage, offset: span.start, y }, view);
    const usual = view.screen * READING_LINE;
    placeAt(usual);
    const overflow = (this.#screenY(span.end - 1) ?? Infinity) - (view.screen - FOOTROOM);
    return overflow > 0 ? placeAt(Math.max(HEADROOM, usual - overflow)) : this.frame;
  }

  /** Where a character stands, if it is laid out: its left edge, and the top and bottom of its line. */
  locate(offset: number): { x: number; top: number; bottom: number } | undefined {
    const passage = passageAt(this.passages, offset);
    const placed = this.frame.placed.find((other) => other.passage === passage);
    const row = placed && lineAt(placed.layout, offset);
    if (!placed || !row) return undefined;
    const top = placed.top + row.y;
    return { x: row.line.extent({ start: offset, end: offset + 1 })?.start ?? 0, top, bottom: top + row.height };
  }

  /** The character nearest to a point, and whether the point is on its line. */
  offsetAt(x: number, y: number): { offset: number; isOnLine: boolean } | undefined {
    const rows = this.#rows().map((row) => ({ ...row, distance: Math.abs(y - clamp(y, row.y, row.y + row.height)) }));
    const [nearest] = rows.sort((one, other) => one.distance - other.distance);
    const extent = nearest?.line.extent(nearest.line.span);
    if (!nearest || !extent) return undefined;
    const isOnLine = nearest.distance <= 3 && overlap(grown(extent, 10), between(x, x));
    return { offset: nearest.line.offsetAt(x), isOnLine };
  }

  shows(offset: number): boolean {
    const y = this.#screenY(offset);
    return y !== undefined && y >= 0 && y < this.#screen;
  }

  /** The start of the first line on screen. */
  get firstOffset(): number {
    return this.#rows().find(({ y }) => y >= this.frame.scroll)?.line.span.start ?? 0;
  }

  /** From the first line that is clear of the screen's edges to the last. */
  get onScreen(): Span {
    const { scroll } = this.frame;
    const rows = this.#rows().filter(
      ({ y, height }) => y >= scroll + EDGE / 2 && y + height <= scroll + this.#screen - EDGE / 2,
    );
    return { start: rows[0]?.line.span.start ?? 0, end: rows.at(-1)?.line.span.end ?? 0 };
  }

  #rows() {
    return this.frame.placed.flatMap(({ top, layout }) => layout.lines.map((row) => ({ ...row, y: top + row.y })));
  }

  #screenY(offset: number): number | undefined {
    const place = this.locate(offset);
    return place && place.top - this.frame.scroll;
  }

  #tops(): number[] {
    let reached = 0;
    return this.#heights.map((height) => (reached += height) - height);
  }

  #anchor(held: number | undefined): Anchor | undefined {
    const { scroll } = this.frame;
    for (const offset of [held, scroll > 0 ? this.firstOffset : undefined]) {
      if (offset === undefined || !this.shows(offset)) continue;
      const passage = passageAt(this.passages, offset);
      if (passage) return { passage, offset, y: this.#screenY(offset) ?? 0 };
    }
    const tops = this.#tops();
    const index = Math.max(0, partitionPoint(tops, (top) => top <= scroll) - 1);
    const passage = this.passages[index];
    return passage && { passage, y: (tops[index] ?? 0) - scroll };
  }

  #arrangeAround(anchor: Anchor, { screen, layoutOf }: View): Frame {
    const lay = (passage: Passage) => {
      const layout = layoutOf(passage);
      this.#heights[passage.index] = layout.height;
      return { passage, layout };
    };
    const own = lay(anchor.passage);
    const above = (anchor.offset === undefined ? 0 : (lineAt(own.layout, anchor.offset)?.y ?? 0)) - anchor.y;

    const laid = [own];
    let uncovered = -above;
    for (
      let index = anchor.passage.index - 1, passage;
      uncovered > -OVERSCAN && (passage = this.passages[index]);
      index--
    ) {
      const before = lay(passage);
      laid.unshift(before);
      uncovered -= before.layout.height;
    }
    // At the top of the paper there may be too little text above the anchor, which then moves up.
    let covered = own.layout.height - above - Math.max(0, uncovered);
    for (
      let index = anchor.passage.index + 1, passage;
      covered < screen + OVERSCAN && (passage = this.passages[index]);
      index++
    ) {
      const after = lay(passage);
      laid.push(after);
      covered += after.layout.height;
    }

    const tops = this.#tops();
    const placed = laid.map((found) => ({ ...found, top: tops[found.passage.index] ?? 0 }));
    const height = this.#heights.reduce((sum, own) => sum + own, 0) + Math.ceil(screen * (1 - READING_LINE));
    const scroll = Math.max(0, Math.round((tops[anchor.passage.index] ?? 0) + above));
    return (this.frame = { placed, height, scroll });
  }
}
