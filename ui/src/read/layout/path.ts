import type { Point } from "./geometry";

const RADIUS = 7;

/** An SVG path through the points, with rounded corners. */
export function roundedPath(points: readonly Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    if (!after) return `L${at(point)}`;
    const radius = Math.min(RADIUS, distance(point, before) / 2, distance(point, after) / 2);
    return `L${at(towards(point, before, radius))}Q${at(point)} ${at(towards(point, after, radius))}`;
  });
  return steps.join("");
}

/** An SVG path for the arrowhead at the last point. The last stretch of a link is always upright. */
export function arrowhead(points: readonly Point[], size: number): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const back = Math.sign(before.y - tip.y) * size;
  return `M${at(tip)}l${-size * 0.6} ${back}h${size * 1.2}z`;
}

const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

/** A thin line is sharp when it runs through the middle of a pixel. */
const at = ({ x, y }: Point) => `${Math.floor(x) + 0.5} ${Math.floor(y) + 0.5}`;

function towards(from: Point, to: Point, by: number): Point {
  const share = by / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
