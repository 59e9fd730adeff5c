import type { Span } from "../bindings";

/** The word or character at an offset or, from white space, the next one in the given direction. */
export type UnitAt = (offset: number, direction: 1 | -1) => Span | undefined;

/** A span with one edge moved by one unit, unless nothing would be left of it. */
export function withEdgeMoved(span: Span, edge: keyof Span, direction: 1 | -1, unitAt: UnitAt): Span | undefined {
  const outwards = edge === "end" ? 1 : -1;
  const beyond = (from: Span) => unitAt(direction > 0 ? from.end : from.start - 1, direction);
  const outermost = unitAt(edge === "end" ? span.end - 1 : span.start, direction);
  const unit = direction === outwards ? beyond(span) : outermost && beyond(outermost);
  return unit && withEdgeAt(span, edge, unit);
}

/** A span with one edge at that edge of a unit, unless nothing would be left of it. */
export function withEdgeAt(span: Span, edge: keyof Span, unit: Span): Span | undefined {
  const moved = { ...span, [edge]: unit[edge] };
  return moved.start < moved.end ? moved : undefined;
}
