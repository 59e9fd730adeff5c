import fc from "fast-check";
import { expect, test } from "vitest";

import { withColumns } from "./lines";
import { layOut } from "./passage";

fc.configureGlobal({ seed: 1, numRuns: 100 });

const measure = (text) => [...text].reduce((sum, character) => sum + 4 + (character.codePointAt(0) % 7), 0);
const settingOf = (width) => ({
  width,
  measure,
  keepsBreaks: false,
  height: 24,
  leading: 4,
  spaceAbove: 0,
  spaceBelow: 12,
  measureLabel: (text) => text.length * 5.5,
});

const said = (line) => line.cells[0].text;

const word = fc.oneof(
  { weight: 30, arbitrary: fc.constantFrom("a", "of", "Pt", "steel", "10⁻³", "𝜎", "conductivity", "La0.6Sr0.4CoO3") },
  { weight: 1, arbitrary: fc.constant("polytetrafluoroethylene-".repeat(5)) },
);
const pairs = (maxLength) => fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength, size: "max" });

/** A passage in the middle of a text, with marks far denser than any paper's, some leading out of it. */
const passages = fc
  .record({
    words: fc.array(word, { minLength: 2, maxLength: 60, size: "max" }),
    mentions: pairs(30),
    arcs: pairs(40),
    heads: fc.array(fc.nat(), { maxLength: 60, size: "max" }),
    width: fc.integer({ min: 300, max: 800 }),
  })
  .map(({ words, mentions, arcs, heads, width }) => {
    const characters = [...`before ${words.join(" ")} after`];
    let reached = "before".length;
    const spans = words.map((text) => ({ start: reached + 1, end: (reached += 1 + [...text].length) }));
    const marked = mentions.map(([first, more], index) => {
      const covered = spans.slice(first % spans.length).slice(0, 1 + (more % 4));
      return { key: `m${index}`, span: { start: covered[0].start, end: covered.at(-1).end }, tag: "Material" };
    });
    const outside = [
      { start: 0, end: 6 },
      { start: reached + 1, end: characters.length },
    ];
    const ends = [...marked.map(({ span }) => span), ...outside];
    const link = (key, from, to, wordings, track) => (from === to ? [] : [{ key, from, to, wordings, track }]);
    const content = {
      characters,
      span: { start: spans[0].start, end: reached },
      mentions: marked,
      arcs: arcs.flatMap(([from, to], index) => {
        const wordings = ["has property · 31 words", "has property · 31"];
        return link(`a${index}`, ends[from % ends.length], ends[to % ends.length], wordings, index);
      }),
      branches: heads
        .slice(0, spans.length)
        .flatMap((head, index) => link(`b${index}`, spans[head % spans.length], spans[index], ["compound"])),
    };
    return { content, setting: settingOf(width) };
  });

const forAll = (check) =>
  fc.assert(fc.property(passages, ({ content, setting }) => check(layOut(content, setting), content, setting)));

const SLACK = 1e-6;
const meet = (one, other) =>
  one.x + SLACK < other.x + other.width &&
  other.x + SLACK < one.x + one.width &&
  one.y + SLACK < other.y + other.height &&
  other.y + SLACK < one.y + one.height;

const linksOf = (layout) => [...layout.arcs, ...layout.branches];
const textOf = (layout) => layout.lines.map(({ line, y, height }) => ({ x: 0, y, width: measure(said(line)), height }));
const labelsOf = (layout) =>
  [...layout.mentions.map(({ tag }) => tag), ...linksOf(layout).map(({ label }) => label)].filter(Boolean);
const stretchesOf = (points = []) =>
  points.slice(1).map((to, index) => {
    const from = points[index];
    const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
    return { x, y, width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
  });
const clashes = (boxes) => boxes.filter((box, index) => boxes.slice(0, index).some((other) => meet(box, other)));

test("the lines hold all of the text, within the column", () => {
  forAll(({ lines }, { characters, span }, { width }) => {
    const shown = lines.map(({ line }) => said(line)).join("");
    expect(shown.replaceAll(" ", "")).toBe(characters.slice(span.start, span.end).join("").replaceAll(" ", ""));
    expect(Math.max(...lines.map(({ line }) => measure(said(line))))).toBeLessThanOrEqual(width);
  });
});

test("no label covers text or another label, or leaves the passage's height", () => {
  forAll((layout) => {
    expect(clashes([...textOf(layout), ...labelsOf(layout)])).toEqual([]);
    expect(labelsOf(layout).filter(({ y, height }) => y < 0 || y + height > layout.height)).toEqual([]);
  });
});

test("no arc or branch runs over text or another's label", () => {
  forAll((layout) => {
    const boxes = [...textOf(layout), ...labelsOf(layout)];
    for (const { points, leader, label } of linksOf(layout)) {
      const stretches = [...stretchesOf(points), ...stretchesOf(leader)];
      expect(boxes.filter((box) => box !== label && stretches.some((stretch) => meet(stretch, box)))).toEqual([]);
    }
  });
});

test("no two links run along each other in a lane", () => {
  forAll((layout) => {
    const level = linksOf(layout).flatMap(({ points }) => stretchesOf(points).filter(({ height }) => height === 0));
    expect(clashes(level.map((stretch) => ({ ...stretch, height: 1 })))).toEqual([]);
  });
});

test("every mention has a tag and an underline of its own, however it is nested", () => {
  forAll(({ mentions }, content) => {
    expect(mentions.map(({ key, tag }) => [key, tag.text])).toEqual(content.mentions.map(({ key, tag }) => [key, tag]));
    const underlines = mentions.flatMap(({ pieces }) => pieces.map((box) => ({ ...box, y: box.underline, height: 2 })));
    expect(clashes(underlines)).toEqual([]);
  });
});

test("an arc is labelled and stands on its mentions, or leaves by the edge that its far end lies beyond", () => {
  forAll((layout, content) => {
    content.arcs.forEach(({ from, to, wordings }, index) => {
      const { points, label, arrives } = layout.arcs[index];
      const mentionAt = (span) => layout.mentions[content.mentions.findIndex((mention) => mention.span === span)];
      for (const [span, { x, y }] of [
        [from, points[0]],
        [to, points.at(-1)],
      ]) {
        const holds = (box) => box.y === y && box.x <= x && x <= box.x + box.width;
        if (mentionAt(span)) expect(mentionAt(span).pieces.some(holds)).toBe(true);
        else expect(y).toBe(span.start === 0 ? 0 : layout.height);
      }
      expect(arrives).toBe(mentionAt(to) !== undefined);
      if (mentionAt(from) || mentionAt(to)) expect(wordings).toContain(label.text);
    });
  });
});

test("a point on a character leads back to that character", () => {
  forAll(({ lines: [{ line }] }) => {
    for (let offset = line.span.start; offset < line.span.end; offset += 7) {
      expect(line.offsetAt(line.extent({ start: offset, end: offset + 1 }).start + 1)).toBe(offset);
    }
  });
});

test("an arc inside another lies beneath it, and one with room says its length in full", () => {
  const characters = [..."steel sheets that were rolled twice and then annealed have a high hardness"];
  const [steel, high, hardness] = [
    { start: 0, end: 5 },
    { start: 24, end: 29 },
    { start: 66, end: 74 },
  ];
  const arcs = [
    { key: "outer", from: steel, to: hardness, wordings: ["outer · 11 words", "outer · 11"] },
    { key: "inner", from: steel, to: high, wordings: ["inner"] },
  ];
  const content = { characters, span: { start: 0, end: 74 }, mentions: [], arcs, branches: [] };
  const [outer, inner] = layOut(content, settingOf(800)).arcs;
  expect(outer.label.y).toBeLessThan(inner.label.y);
  expect(outer.points[0].x).toBeLessThan(inner.points[0].x);
  expect(outer.label.text).toBe("outer · 11 words");
});

test("a number is not parted from its unit", () => {
  const characters = [..."a radius of 250 mm"];
  const content = { characters, span: { start: 0, end: characters.length }, mentions: [], arcs: [], branches: [] };
  const { lines } = layOut(content, settingOf(measure("a radius of 250")));
  expect(lines.map(({ line }) => said(line))).toEqual(["a radius of", "250 mm"]);
});

test("a table keeps its rows, and its columns line up past an empty cell", () => {
  const rows = ["\tCarbon\tSi", "42CrMo4\t0.4\t0.2"];
  const characters = [...rows.join("\n")];
  const content = { characters, span: { start: 0, end: characters.length }, mentions: [], arcs: [], branches: [] };
  const setting = { ...settingOf(800), keepsBreaks: true, measure: withColumns(measure, rows, 800) };
  const [head, body] = layOut(content, setting).lines.map(({ line }) => line.cells);
  expect(body.map(({ text }) => text)).toEqual(["42CrMo4", "0.4", "0.2"]);
  expect(head.map(({ x }) => x)).toEqual(body.map(({ x }) => x));
  expect(body[2].x).toBeGreaterThan(body[1].x + measure("Carbon"));
});
