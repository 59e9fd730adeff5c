// Lays out one passage, as a pure function of its text, its marks and a way to measure text.
// Around each line stand, from the top: relation arcs, the text, underlines, tags, and the dependency tree.

import type { Span } from "../../bindings";
import { between, grown, type Interval, length, overlap, type Point, type Rect, stack } from "./geometry";
import { type Run, type Seat, seatRuns } from "./lanes";
import { type Line, type Measure, wrap, type Wrapping } from "./lines";
import { type Link, type Route, route, type Spot } from "./routes";
import { type Piece, underline } from "./underlines";

export interface Setting extends Wrapping {
  /** The height of a line's text. */
  height: number;
  /** The least space under a line. Where it holds a row of tags, marking an entity moves no text. */
  leading: number;
  spaceAbove: number;
  spaceBelow: number;
  measureLabel: Measure;
}

export interface Content {
  characters: readonly string[];
  span: Span;
  mentions: readonly { key: string; span: Span; tag: string }[];
  arcs: readonly Link[];
  branches: readonly Link[];
}

export interface Label extends Rect {
  text: string;
}

export interface DrawnMention {
  key: string;
  /** One for each line that it is on: the box of the text, and the height of the underline. */
  pieces: (Rect & { underline: number })[];
  tag?: Label;
}

export interface DrawnLink {
  key: string;
  points: Point[];
  /** Whether the last point is the link's own end, rather than the edge of the passage. */
  arrives: boolean;
  label?: Label;
  /** Ties a label to its link where there was no room on it. */
  leader?: Point[];
}

export interface Layout {
  height: number;
  lines: { line: Line; y: number; height: number }[];
  mentions: DrawnMention[];
  arcs: DrawnLink[];
  branches: DrawnLink[];
}

const LABEL_HEIGHT = 13;
const LABEL_PADDING = 3;
const LANE = 15;
/** From the text to the middle of the first lane. */
const STEM = 13;
const UNDERLINE_STEP = 4;
const TAG_ROW = 12;
const TREE_GAP = 8;
/** Distances from the column: tracks for links within the passage, then for those that leave it. */
const NEAR_TRACKS = { start: 12, end: 48 };
const FAR_TRACKS = { start: 56, count: 5 };
const TRACK_SPACING = 6;

export function layOut(content: Content, setting: Setting): Layout {
  const { width, measureLabel } = setting;
  const lines = wrap(content.characters, content.span, setting);
  const column = grown({ start: 0, end: width }, NEAR_TRACKS.start - 4);
  const room = { column, spill: width + NEAR_TRACKS.end + 4 };

  const spots = (span: Span): Spot[] =>
    lines.flatMap((line, index) => {
      const extent = line.extent(span);
      return extent ? [{ line: index, extent }] : [];
    });
  const holdsStart = (span: Span) => content.span.start <= span.start && span.start < content.span.end;
  const locate = (span: Span) => (holdsStart(span) ? spots(span) : []);
  const word = (text: string) => ({ text, width: measureLabel(text) + 2 * LABEL_PADDING });
  const arcs = route(content.arcs, { width, locate, word, branching: false });
  const branches = route(content.branches, { width, locate, word, branching: true });

  const mentions: DrawnMention[] = [];
  const pieces = content.mentions.flatMap(({ key, span, tag }) => {
    const drawn: DrawnMention = { key, pieces: [] };
    const found = spots(span);
    const home = widest(found);
    mentions.push(drawn);
    return found.map((spot): Piece & Spot & { drawn: DrawnMention; text: string } => {
      return { ...spot, drawn, text: tag, tagWidth: spot === home ? measureLabel(tag) : undefined };
    });
  });

  const placed = new Map<Run, PlacedRun>();
  let y = setting.spaceAbove;
  const rows = lines.map((line, index) => {
    const seat = (routes: Route[]) => {
      const runs = routes.flatMap((found) => found.runs).filter((run) => run.line === index);
      return seatRuns(runs, room);
    };
    const [above, below] = [seat(arcs), seat(branches)];
    const top = y + depthOf(above);
    for (const [run, { lane, label }] of above)
      placed.set(run, { label, foot: () => top, y: top - STEM - lane * LANE });

    const bottom = top + setting.height;
    const onLine = pieces.filter((piece) => piece.line === index);
    const underlines = underline(onLine, column);
    const tagsTop = bottom + Math.max(0, ...underlines.map(({ depth }) => depth * UNDERLINE_STEP + 2));
    const hanging: { extent: Interval; bottom: number }[] = [];
    for (const { piece, depth, tag } of underlines) {
      const box = rect(piece.extent, top, setting.height);
      piece.drawn.pieces.push({ ...box, underline: bottom + depth * UNDERLINE_STEP });
      hanging.push({ extent: piece.extent, bottom: tagsTop });
      if (!tag) continue;
      piece.drawn.tag = { ...rect(tag, tagsTop + tag.row * TAG_ROW, TAG_ROW), text: piece.text };
      hanging.push({ extent: tag, bottom: piece.drawn.tag.y + TAG_ROW });
    }
    const clearOf = (things: typeof hanging) => Math.max(bottom, ...things.map((thing) => thing.bottom));
    y = clearOf(hanging);

    // A branch reaches right up to its word, unless a tag or an underline is in the way.
    const foot = (x: number) => clearOf(hanging.filter(({ extent }) => overlap(grown(extent, 3), between(x, x))));
    for (const [run, { lane, label }] of below) placed.set(run, { label, foot, y: y + STEM + lane * LANE });
    y = Math.max(y + depthOf(below) + (below.size > 0 ? TREE_GAP : 0), bottom + setting.leading);
    return { line, y: top, height: setting.height };
  });
  const height = y + setting.spaceBelow;

  const runsOf = (found: Route) => found.runs.flatMap((run) => placed.get(run) ?? []);
  const margins = marginTracks([...arcs, ...branches], runsOf, width);
  const draw = (found: Route) => drawLink(found, runsOf(found), margins.get(found), height);
  return { height, lines: rows, mentions, arcs: arcs.map(draw), branches: branches.map(draw) };
}

interface PlacedRun {
  y: number;
  /** Where a leg at `x` ends. */
  foot: (x: number) => number;
  label: Seat["label"];
}

function widest(spots: Spot[]): Spot | undefined {
  return spots.toSorted((one, other) => length(other.extent) - length(one.extent))[0];
}

function rect(extent: Interval, y: number, height: number): Rect {
  return { x: extent.start, y, width: length(extent), height };
}

function depthOf(seats: Map<Run, Seat>): number {
  return Math.max(0, ...[...seats.values()].map(({ lane }) => STEM + lane * LANE + Math.ceil(LABEL_HEIGHT / 2)));
}

/** Where each route that needs a margin runs down it. */
function marginTracks(routes: Route[], runsOf: (route: Route) => PlacedRun[], width: number): Map<Route, number> {
  const tracks = new Map<Route, number>();
  for (const side of ["left", "right"]) {
    const near = routes.filter((found) => found.side === side && found.from && found.to);
    const levels = stack(near, (found) => {
      const [from, to] = runsOf(found);
      return grown(between(from?.y ?? 0, to?.y ?? 0), 2);
    });
    const spacing = Math.min(TRACK_SPACING, length(NEAR_TRACKS) / Math.max(1, ...levels.map(([, level]) => level)));
    for (const [found, level] of levels) {
      const distance = NEAR_TRACKS.start + level * spacing;
      tracks.set(found, side === "left" ? -distance : width + distance);
    }
  }
  for (const found of routes.filter(({ from, to }) => !from || !to)) {
    tracks.set(found, -FAR_TRACKS.start - ((found.link.track ?? 0) % FAR_TRACKS.count) * TRACK_SPACING);
  }
  return tracks;
}

function drawLink({ link, from, to }: Route, runs: PlacedRun[], margin: number | undefined, height: number): DrawnLink {
  const [entry, exit] = link.from.start < link.to.start ? [0, height] : [height, 0];
  const half = (x: number | undefined, run: PlacedRun | undefined, edge: number): Point[] => {
    if (x === undefined || !run) return [{ x: margin ?? 0, y: edge }];
    const leg = [run.foot(x), run.y].map((y) => ({ x, y }));
    return margin === undefined ? leg : [...leg, { x: margin, y: run.y }];
  };
  const points = [...half(from?.x, runs[0], entry), ...half(to?.x, runs.at(-1), exit).reverse()];
  const drawn: DrawnLink = { key: link.key, points, arrives: to !== undefined };

  for (const { label, y } of runs) {
    if (!label) continue;
    drawn.label = { ...rect(label, y - LABEL_HEIGHT / 2, LABEL_HEIGHT), text: label.text };
    const xs = points.filter((point) => point.y === y).map((point) => point.x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    if (label.start > right) drawn.leader = [right, label.start].map((x) => ({ x, y }));
    if (label.end < left) drawn.leader = [left, label.end].map((x) => ({ x, y }));
  }
  return drawn;
}
