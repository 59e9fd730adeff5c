import type { Span } from "../../bindings";
import { common, type Interval, length } from "./geometry";

export type Measure = (text: string) => number;

/** One line of wrapped text. */
export class Line {
  constructor(
    readonly span: Span,
    private readonly characters: readonly string[],
    private readonly measure: Measure,
  ) {}

  /** The stretches of text between tabs. Outside tables, a line has one. */
  get cells(): { x: number; text: string }[] {
    const texts = shown(this.characters, this.span.start, this.span.end).split("\t");
    return texts.map((text, index) => ({ x: this.measure([...texts.slice(0, index), ""].join("\t")), text }));
  }

  /** Where the part of `span` that is on this line stands, if any is. */
  extent(span: Span): Interval | undefined {
    const part = common(span, this.span);
    return length(part) > 0 ? { start: this.#x(part.start), end: this.#x(part.end) } : undefined;
  }

  /** The offset of the character under `x`, or of the nearest one. */
  offsetAt(x: number): number {
    let offset = this.span.start;
    while (offset < this.span.end - 1 && this.#x(offset + 1) <= x) offset++;
    return offset;
  }

  #x(offset: number): number {
    return this.measure(shown(this.characters, this.span.start, offset));
  }
}

/** A no-break space is not a place to wrap. */
const isBreak = (character = " ") => /[^\S\u00a0\u202f]/.test(character);

function shown(characters: readonly string[], start: number, end: number): string {
  const text = characters.slice(start, end).join("");
  return text.replace(/[\n\r\f\v\u2028\u2029]/g, " ");
}

export interface Wrapping {
  width: number;
  measure: Measure;
  /** Whether a line break in the text starts a new line, as between the rows of a table. */
  keepsBreaks: boolean;
}

/** Breaks text into lines. Marks play no part in it, so no word moves sideways when they change. */
export function wrap(characters: readonly string[], span: Span, { width, measure, keepsBreaks }: Wrapping): Line[] {
  const widthOf = (start: number, end: number) => measure(shown(characters, start, end));
  const lines: Line[] = [];
  let start = span.start;
  for (;;) {
    while (start < span.end && isBreak(characters[start]) && !(keepsBreaks && characters[start] === "\t")) start++;
    if (start >= span.end) return lines;

    let [before, end] = [start, start];
    for (let next = start + 1; next <= span.end; next++) {
      const endsWord = !isBreak(characters[next - 1]) && (next === span.end || isBreak(characters[next]));
      if (endsWord) {
        if (widthOf(start, next) > width) {
          // A number goes to the next line with its unit.
          if (before > start && /\d/.test(characters[end - 1] ?? "")) end = before;
          break;
        }
        before = end;
        end = next;
      }
      // No character is narrower than a pixel, so this stops the search early in a text without spaces.
      if ((keepsBreaks && characters[next] === "\n") || next - start > width) break;
    }
    if (end === start) {
      do end++;
      while (end < span.end && !isBreak(characters[end]) && widthOf(start, end + 1) <= width);
    }
    lines.push(new Line({ start, end }, characters, measure));
    start = end;
  }
}

const CELL_GAP = 20;

/** A measure under which tabs line the cells of `rows` up in columns or, if those are too wide, just part them. */
export function withColumns(measure: Measure, rows: readonly string[], width: number): Measure {
  const widths: number[] = [];
  for (const cells of rows.map((row) => row.split("\t")).filter((cells) => cells.length > 1)) {
    cells.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, measure(cell))));
  }
  const fits = widths.reduce((sum, cell) => sum + cell + CELL_GAP, 0) - CELL_GAP <= width;
  return (text) =>
    text.split("\t").reduce((x, cell, column, cells) => {
      if (column === cells.length - 1) return x + measure(cell);
      return x + Math.max(measure(cell), (fits && widths[column]) || 0) + CELL_GAP;
    }, 0);
}
