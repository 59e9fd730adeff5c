import fc from "fast-check";
import { expect, test } from "vitest";

import { NODE_HEIGHT, NODE_WIDTH, layOut } from "./graph";

const name = (key) => ({ key, text: key });

test("however names are opened, each is drawn once for each way to it, and none covers another", () => {
  const steps = fc.array(fc.record({ node: fc.nat(), incoming: fc.array(fc.boolean(), { maxLength: 6 }) }));
  const property = fc.property(steps, (steps) => {
    const opened = new Map();
    let nodes = layOut(name("centre"), opened);
    for (const [step, { node, incoming }] of steps.entries()) {
      const { path } = nodes[node % nodes.length];
      const edges = incoming.map((is_incoming, index) => ({ other: name(`${step}.${index}`), is_incoming }));
      if (!opened.has(path)) opened.set(path, { edges, total: edges.length });
      nodes = layOut(name("centre"), opened);
    }
    expect(nodes.length).toBe(1 + [...opened.values()].flatMap(({ edges }) => edges).length);
    const covers = (one, other) => Math.abs(one.x - other.x) < NODE_WIDTH && Math.abs(one.y - other.y) < NODE_HEIGHT;
    expect(nodes.filter((one) => nodes.some((other) => one !== other && covers(one, other)))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
