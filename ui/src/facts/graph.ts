// The graph around one name, as two trees: what leads to it on the left, and what it leads to on the right.

import type { GraphEdge, NameClass, Neighbours } from "../bindings";

export const [NODE_WIDTH, NODE_HEIGHT, ROW, COLUMN] = [184, 28, 36, 372];

export interface Node {
  /** The keys on the way from the centre, since one name can be reached in several ways. */
  path: string;
  name: NameClass;
  x: number;
  y: number;
  /** The edges of an opened name that are not drawn. */
  hidden?: number;
  from?: { node: Node; edge: GraphEdge };
}

/** `opened` has the neighbours of each name that was opened, by its path. No two nodes overlap. */
export function layOut(centre: NameClass, opened: ReadonlyMap<string, Neighbours>): Node[] {
  const root: Node = { path: centre.key, name: centre, x: 0, y: 0 };
  const nodes = [root];

  /** Places a node's children from `top` down, and gives the height that they take. */
  function grow(node: Node, side: number, top: number, fits: (edge: GraphEdge) => boolean): number {
    const neighbours = opened.get(node.path);
    node.hidden = neighbours && neighbours.total - neighbours.edges.length;
    let bottom = top;
    for (const edge of neighbours?.edges.filter(fits) ?? []) {
      const path = `${node.path}\n${edge.relation} ${String(edge.is_incoming)}\t${edge.other.key}`;
      const child: Node = { path, name: edge.other, x: node.x + side * COLUMN, y: 0, from: { node, edge } };
      nodes.push(child);
      const height = Math.max(
        ROW,
        grow(child, side, bottom, ({ other }) => other.key !== node.name.key),
      );
      child.y = bottom + height / 2;
      bottom += height;
    }
    return bottom - top;
  }

  for (const side of [-1, 1]) {
    const first = nodes.length;
    const height = grow(root, side, 0, (edge) => edge.is_incoming === side < 0);
    for (const node of nodes.slice(first)) node.y -= height / 2;
  }
  return nodes;
}

export const keyAt = (path: string) => path.slice(path.lastIndexOf("\t") + 1);
