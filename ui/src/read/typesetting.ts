// The type of each kind of block, and the step from a passage's marks and trees to its layout.

import type { BlockKind, Schema } from "../bindings";
import { count } from "../wording";
import { glyphsOf, type Run, runsOf } from "./glyphs";
import { contains } from "./layout/geometry";
import { type Measure, withColumns } from "./layout/lines";
import { type Content, type Layout, layOut } from "./layout/passage";
import type { Link } from "./layout/routes";
import type { Item } from "./marks";
import type { OpenPaper } from "./paper.svelte";
import type { Passage } from "./passages";
import { nameOf } from "./schema";
import { spanKey } from "./spans";
import { headOf, type Sentence } from "./trees";

const SERIF = '"Source Serif 4 Variable", serif';
const SANS = '"Inter Variable", sans-serif';

export const LABEL_FONT = `500 10.5px ${SANS}`;

export const TYPE: Record<BlockKind, { font: string; height: number; leading: number; above: number; below: number }> =
  {
    title: { font: `600 28px ${SERIF}`, height: 35, leading: 2, above: 8, below: 14 },
    heading: { font: `650 20px ${SERIF}`, height: 26, leading: 2, above: 18, below: 8 },
    paragraph: { font: `400 17.5px ${SERIF}`, height: 23, leading: 15, above: 2, below: 22 },
    caption: { font: `400 14px ${SANS}`, height: 19, leading: 15, above: 8, below: 16 },
    table: { font: `400 13px ${SANS}`, height: 19, leading: 4, above: 8, below: 20 },
    reference: { font: `400 14px ${SERIF}`, height: 18, leading: 1, above: 2, below: 6 },
    boilerplate: { font: `400 12.5px ${SANS}`, height: 17, leading: 2, above: 2, below: 22 },
  };

/** Above the first passage, and above the first of a run of references. */
const OPENING_SPACE = 28;

/** Text can be measured only once its fonts have loaded, and each alphabet has a file of its own. */
export async function loadFonts(text: string) {
  const used = `a·−→${[...new Set(text.match(/[^ -~]/gu))].join("")}`;
  await Promise.all([SERIF, SANS].map((family) => document.fonts.load(`1em ${family}`, used)));
}

const measures = new Map<string, Measure>();

function measureIn(font: string): Measure {
  const known = measures.get(font);
  if (known) return known;
  const context = document.createElement("canvas").getContext("2d");
  if (!context) throw new Error("Text cannot be measured in this window.");
  context.font = font;
  const measure: Measure = (text) => context.measureText(text).width;
  measures.set(font, measure);
  return measure;
}

/** The size of raised and lowered characters. */
export const SMALL = 0.7;

const widthOf = ({ text, kind }: Run, font: string) =>
  measureIn(kind === "raised" || kind === "lowered" ? smaller(font) : font)(text);
const smaller = (font: string) => font.replace(/[\d.]+(?=px)/, (size) => String(Number(size) * SMALL));

/** The runs of a cell's glyphs, each with its distance from the cell's start. */
export function placedRuns(glyphs: string, font: string): (Run & { x: number })[] {
  let reached = 0;
  return runsOf(glyphs).map((run) => {
    const x = reached;
    reached += widthOf(run, font);
    return { ...run, x };
  });
}

/** A measure of glyphs that measures nothing twice. */
function rememberingMeasure(font: string): Measure {
  const widths = new Map<string, number>();
  return (glyphs) => {
    const width = widths.get(glyphs) ?? runsOf(glyphs).reduce((sum, run) => sum + widthOf(run, font), 0);
    widths.set(glyphs, width);
    return width;
  };
}

export interface Shown {
  items: readonly Item[];
  /** The sentences whose trees are open. */
  trees: readonly Sentence[];
  schema: Schema;
  width: number;
}

function typeset(characters: readonly string[], passage: Passage, shown: Shown, measure: Measure): Layout {
  const { span, block, index, opensKind } = passage;
  const { height, leading, above, below } = TYPE[block.kind];
  const isTable = block.kind === "table";
  const rows = isTable ? characters.slice(span.start, span.end).join("").split("\n") : [];
  const opening = index === 0 || (opensKind && block.kind === "reference") ? OPENING_SPACE : 0;
  return layOut(contentOf(characters, passage, shown), {
    width: shown.width,
    measure: withColumns(measure, rows, shown.width),
    measureLabel: measureIn(LABEL_FONT),
    keepsBreaks: isTable,
    height,
    leading,
    spaceAbove: opening + (span.start === block.span.start ? above : 0),
    spaceBelow: span.end === block.span.end ? below : 0,
  });
}

function contentOf(characters: readonly string[], { span }: Passage, { items, trees, schema }: Shown): Content {
  const mentions = items.flatMap(({ key, mark }) =>
    mark.kind === "mention" ? [{ key, span: mark.span, tag: nameOf(schema, mark) }] : [],
  );
  const arcs = items.flatMap(({ key, mark, distance, track }): Link[] => {
    if (mark.kind !== "relation") return [];
    const name = nameOf(schema, mark);
    // An arc with no room for its length is so short that its length is plain to see.
    const wordings = distance ? [`${name} · ${count(distance, "word")}`, ...(distance < 5 ? [name] : [])] : [name];
    return [{ key, from: mark.head.span, to: mark.tail.span, wordings, track }];
  });
  // Punctuation would add a third as many edges, and say nothing.
  const branches = trees.flatMap((tree) =>
    tree.words.flatMap((word): Link[] => {
      const head = headOf(tree, word);
      if (!head || word.dependency === "punct" || !contains(span, word.span)) return [];
      return [{ key: spanKey(word.span), from: head.span, to: word.span, wordings: [word.dependency] }];
    }),
  );
  return { characters, span, mentions, arcs, branches };
}

/** Remembers the layouts of the last frame, so that a change lays out only the passages that it touches. */
export class Typesetter {
  #layouts = new Map<Passage, { inputs: unknown[]; layout: Layout; measure: Measure }>();

  /** Filled in as passages are laid out. */
  readonly #glyphs: string[];

  constructor(private readonly paper: OpenPaper) {
    this.#glyphs = new Array<string>(paper.characters.length);
  }

  layoutOf(passage: Passage, shown: Shown): Layout {
    // Deciding on a mark changes how it is drawn, and not where.
    const inputs = [shown.schema, shown.width, ...shown.items.map(({ key }) => key), ...shown.trees];
    const known = this.#layouts.get(passage);
    if (known?.inputs.length === inputs.length && known.inputs.every((input, index) => input === inputs[index])) {
      return known.layout;
    }
    const { span } = passage;
    const glyphs = known ? [] : glyphsOf(this.paper.characters, span, this.paper.lowered);
    glyphs.forEach((glyph, index) => (this.#glyphs[span.start + index] = glyph));
    const measure = known?.measure ?? rememberingMeasure(TYPE[passage.block.kind].font);
    const layout = typeset(this.#glyphs, passage, shown, measure);
    this.#layouts.set(passage, { inputs, layout, measure });
    return layout;
  }

  keepOnly(passages: readonly Passage[]) {
    this.#layouts = new Map([...this.#layouts].filter(([passage]) => passages.includes(passage)));
  }
}
