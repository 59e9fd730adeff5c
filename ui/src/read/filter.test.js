import { expect, test } from "vitest";

import { NO_FILTER, passes, withEnds } from "./filter";
import { keyOf } from "./marks";

const [steel, hardness, film] = ["Material", "Property", "Form"].map((label, start) => ({
  kind: "mention",
  span: { start, end: start + 1 },
  label,
}));
const items = [
  { mark: steel, status: "suggested", score: 0.4, distance: null },
  { mark: hardness, status: "accepted", score: 0.4, distance: null },
  { mark: film, status: "suggested", score: 0.5, distance: null },
  {
    mark: { kind: "relation", head: steel, tail: hardness, label: "has" },
    status: "suggested",
    score: 0.9,
    distance: 20,
  },
].map((item) => ({ ...item, key: keyOf(item.mark) }));

test.each([
  [{ leastScore: 0.6 }, "Material Property has"],
  [{ leastScore: 0.95 }, "Property"],
  [{ leastDistance: 20 }, "Material Property has"],
  [{ leastDistance: 21 }, ""],
  [{ hiddenLabels: ["Material"] }, "Property Form"],
  [{ hiddenStatuses: ["suggested"] }, "Property"],
])("%j leaves %s", (filter, left) => {
  const shown = withEnds(items, (item) => passes({ ...NO_FILTER, ...filter }, item));
  expect(shown.map(({ mark }) => mark.label).join(" ")).toBe(left);
});
