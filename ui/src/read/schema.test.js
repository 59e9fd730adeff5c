import { expect, test } from "vitest";

import { relationsBetween } from "./schema";

const schema = { entities: [], relations: [{ id: "has_value", joins: [["Property", "Value"]] }] };
const [hardness, value, steel] = ["Property", "Value", "Material"].map((label, start) => ({
  span: { start, end: start + 1 },
  label,
}));

test("a relation drawn backwards is turned round", () => {
  const relation = { kind: "relation", head: hardness, tail: value, label: "has_value" };
  expect(relationsBetween(schema, value, hardness)).toEqual([relation]);
});

test("a pair that the schema does not join is offered nothing", () => {
  expect(relationsBetween(schema, steel, value)).toEqual([]);
});
