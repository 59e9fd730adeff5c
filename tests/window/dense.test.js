// The layout's promise, with real type and real marks.

import { afterAll, expect, test } from "vitest";

import { hasShared, importInto, sentencesOf, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

let desktop;
afterAll(() => desktop?.stop());

/** The boxes of the labels and of the lines of text, and points along the arcs and branches. */
const MEASURE = `
  const box = (element, inset) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { name: element.textContent, owner: owners.indexOf(element.parentElement), left: left + 1, right: right - 1, top: top + inset, bottom: bottom - inset };
  };
  const owners = [...document.querySelectorAll("article g")];
  const boxes = [
    ...[...document.querySelectorAll("article text")].map((label) => box(label, 1.5)),
    ...[...document.querySelectorAll("article span:not(.raised, .lowered)")].map((line) => box(line, 4)),
  ];
  const points = [...document.querySelectorAll("article .line")].flatMap((path) => {
    const [owner, toScreen] = [owners.indexOf(path.parentElement), path.getScreenCTM()];
    return Array.from({ length: path.getTotalLength() / 6 }, (_, step) => {
      const { x, y } = path.getPointAtLength(step * 6).matrixTransform(toScreen);
      return { owner, x, y };
    });
  });
  return { boxes, points };`;

test("nothing covers text or a label in the densest sentence of mulms", async ({ skip }) => {
  skip(!hasShared, "there is no ../shared");
  const size = ({ entities, relations }) => entities.length + relations.length;
  const densest = sentencesOf("mulms").reduce((best, sentence) => (size(sentence) > size(best) ? sentence : best));
  desktop = await Desktop.start();
  const project = importInto(desktop, "dense", [densest]);
  const window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop) });
  await window.click("Read");
  await window.click("Tree");
  await expect.poll(async () => (await window.marks(".branch")).length).toBeGreaterThan(20);
  const distinct = (marks) => new Set(marks).size;
  const entities = distinct(densest.entities.map(({ start, end, label }) => `${start} ${end} ${label}`));
  expect(await window.marks(".mention:has(.tag)")).toHaveLength(entities);

  const { boxes, points } = await window.driver.executeScript(MEASURE);
  const meet = (one, other) =>
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  expect(boxes.filter((box, index) => boxes.slice(0, index).some((other) => meet(box, other)))).toEqual([]);
  const isCrossed = (box) =>
    points.some(({ owner, x, y }) => owner !== box.owner && meet(box, { left: x, right: x, top: y, bottom: y }));
  expect(boxes.filter(isCrossed)).toEqual([]);
});
