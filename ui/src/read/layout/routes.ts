// Decides, for each link between two spans, where it meets the text and which runs it needs beside which lines.

import type { Span } from "../../bindings";
import { between, common, type Interval, length, middle, overlap } from "./geometry";
import type { Run, Wording } from "./lanes";

/** A relation's arc, or an edge of a dependency tree. */
export interface Link {
  key: string;
  from: Span;
  to: Span;
  /** From the fullest to the shortest. */
  wordings: string[];
  /** For a link that leaves its passage: the track in the outer margin, on which all passages agree. */
  track?: number;
}

export interface Spot {
  line: number;
  extent: Interval;
}

export interface End {
  line: number;
  x: number;
}

export interface Route {
  link: Link;
  /** An end that lies in another passage is missing. */
  from?: End;
  to?: End;
  /** The margin that it runs through, unless it stays on one line. */
  side?: "left" | "right";
  runs: (Run & { line: number })[];
}

export interface Routing {
  width: number;
  /** Where a span stands, line by line; nowhere, if it belongs to another passage. */
  locate: (span: Span) => Spot[];
  word: (text: string) => Wording;
  /** Whether the links that leave a span in one direction share a leg, as the branches of a tree do. */
  branching: boolean;
}

const LEG_SPACING = 8;

export function route(links: readonly Link[], { width, locate, word, branching }: Routing): Route[] {
  const legs = new Map<string, { extent: Interval; ends: { end: End; order: number }[] }>();

  function attach(spot: Spot, towards: number, arrives: boolean): End {
    const end = { line: spot.line, x: middle(spot.extent) };
    const reach = towards - end.x;
    // Legs that head left stand to the left, the nearest outermost, so that arcs from one span do not cross.
    const order = branching ? Math.sign(reach) * (arrives ? 1 : 2) : 1 / reach;
    const key = `${spot.line} ${end.x}`;
    const shared = legs.get(key) ?? { extent: spot.extent, ends: [] };
    legs.set(key, shared);
    shared.extent = common(shared.extent, spot.extent);
    shared.ends.push({ end, order });
    return end;
  }

  const routes = links.map((link, index): Omit<Route, "runs"> => {
    const [from, to] = nearest(locate(link.from), locate(link.to));
    if (from && from.line === to?.line) {
      const [start, end] = overlap(from.extent, to.extent) ? apart(from, to) : [from, to];
      return { link, from: attach(start, middle(end.extent), false), to: attach(end, middle(start.extent), true) };
    }
    const side = from && to && middle(from.extent) + middle(to.extent) > width ? "right" : "left";
    const margin = (side === "left" ? -1 : 2) * (width + index);
    return { link, side, from: from && attach(from, margin, false), to: to && attach(to, margin, true) };
  });

  for (const { extent, ends } of legs.values()) {
    const orders = [...new Set(ends.map(({ order }) => order))].sort((one, other) => one - other);
    const spacing = Math.min(LEG_SPACING, length(extent) / orders.length);
    for (const { end, order } of ends) end.x += (orders.indexOf(order) - (orders.length - 1) / 2) * spacing;
  }

  return routes.map((found) => ({ ...found, runs: runsOf(found, found.link.wordings.map(word)) }));
}

/** Of a span that is broken over lines, a link takes the part that is nearest to its other end. */
function nearest(froms: Spot[], tos: Spot[]): [Spot?, Spot?] {
  const pairs = froms.flatMap((from) => tos.map((to): [Spot, Spot] => [from, to]));
  const linesApart = ([from, to]: [Spot, Spot]) => Math.abs(from.line - to.line);
  return pairs.sort((one, other) => linesApart(one) - linesApart(other))[0] ?? [froms[0], tos[0]];
}

/** Nested spans have nearly the same middle, so a link between them stands on their outer halves. */
function apart(one: Spot, other: Spot): [Spot, Spot] {
  const half = (spot: Spot, edge: keyof Interval) => ({
    ...spot,
    extent: between(spot.extent[edge], middle(spot.extent)),
  });
  const isInOrder = middle(one.extent) <= middle(other.extent);
  return isInOrder ? [half(one, "start"), half(other, "end")] : [half(one, "end"), half(other, "start")];
}

function runsOf({ from, to, side }: Omit<Route, "runs">, wordings: Wording[]): Route["runs"] {
  if (from && to && !side) return [{ line: from.line, extent: between(from.x, to.x), legs: [from.x, to.x], wordings }];
  const margin = side === "left" ? -Infinity : Infinity;
  const ends = [from, to].filter((end) => end !== undefined);
  const farthest = (side === "left" ? Math.max : Math.min)(...ends.map((end) => end.x));
  const labelled = ends.findLast((end) => end.x === farthest);
  return ends.map((end) => ({
    line: end.line,
    extent: between(end.x, margin),
    legs: [end.x],
    wordings: end === labelled ? wordings : [],
  }));
}
