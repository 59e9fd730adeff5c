// Review and the labels, in order, in one project. A colleague's disagreements are cards that no model has a say in.

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, importInto, longarc, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const MIDDLE = Array.from({ length: 30 }, (_, index) => `word${index}`).join(" ");
const FAR = annotated(
  "far",
  `The YSZ ${MIDDLE} has a high hardness.`,
  ["YSZ:Material", "hardness:Property"],
  [["YSZ", "has_property", "hardness"]],
);
const NEAR = annotated("near", "A thin film of mullite on steel.", ["film:Material", "mullite:Material", "steel:Form"]);

const mentionOf = ({ start, end, label }) => ({ span: { start, end }, label });

let desktop, window, project;

beforeAll(async () => {
  desktop = await Desktop.start();
  const [head, tail] = FAR.entities.map(mentionOf);
  const disagreeing = [
    { text: FAR.text, annotated: [], rejected: [{ kind: "relation", head, tail, label: "has_property" }] },
    { text: NEAR.text, annotated: [], rejected: NEAR.entities.map((it) => ({ kind: "mention", ...mentionOf(it) })) },
  ];
  for (const documents of [[FAR, NEAR], disagreeing]) project = importInto(desktop, "team", documents);
  window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop), size: [1280, 900] });
  await window.click("Review");
});
afterAll(() => desktop?.stop());

const card = () => window.text("[aria-label=Card] h2");
const left = () => window.text("main [role=status]");
const exported = () =>
  longarc(desktop, "export", project, "--to", "jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .flatMap(({ text, entities }) => entities.map(({ start, end, label }) => `${text.slice(start, end)}:${label}`));

test("a card has both ends in context, the middle folded, and both sides of a disagreement", async () => {
  await expect.poll(card).toMatch(/YSZ.*has property.*hardness/s);
  expect(await left()).toBe("4 left");
  expect(await window.text("[aria-label='Who says what']")).toMatch(/Accepted by.*20\d\d.*Rejected by.*20\d\d/s);
  expect(await window.text(".context")).toMatch(/word8\s+15 words\s*word24/);
  await window.press(Key.SPACE);
  await expect.poll(() => window.text(".context")).toContain(MIDDLE);
});

test("one key decides and brings the next card, in any paper, and undo brings it back", async () => {
  await window.press(Key.ENTER, "x");
  await expect.poll(card).toContain("mullite");
  expect(await left()).toBe("2 left");
  await window.press("z", "2");
  await expect.poll(exported).toContain("film:Form");
  await expect.poll(card).toContain("mullite");
});

test("a card's edges are moved before it is accepted", async () => {
  await window.pressWith(Key.SHIFT, Key.ARROW_RIGHT, Key.ARROW_RIGHT);
  await expect.poll(card).toContain("mullite on steel");
  await window.press(Key.ENTER);
  await expect.poll(exported).toContain("mullite on steel:Material");
  await window.press("z");
  await expect.poll(card).toMatch(/^\s*mullite\s+Material/);
});

test("a skipped card waits until the end", async () => {
  await window.press("n", "1");
  await window.click("Go through them");
  await window.press("o");
  await expect.poll(() => window.selected()).toBe("conflict Material: mullite");
  await window.press(Key.ENTER);
  await window.click("Review");
  await expect.poll(left).toBe("0 left");
  expect(exported().sort()).toEqual([
    "YSZ:Material",
    "film:Form",
    "hardness:Property",
    "mullite:Material",
    "steel:Material",
  ]);
});

const field = (name) => window.find(By.xpath(`//dialog//label[starts-with(normalize-space(), "${name}")]/*`));

test("a label is added, given a key and a relation, and used", async () => {
  await window.click("Read");
  await window.click("Labels");
  await (await window.find(By.css("[aria-label='New entity label']"))).sendKeys("Thickness", Key.ENTER);
  await window.find(By.css("[aria-label='Label Thickness']"));
  await (await (await field("Key")).findElement(By.css("option[value=T]"))).click();
  await (await field("Guideline")).sendKeys("How thick, in words.");
  await window.click("has form");
  await (await window.find(By.css("[aria-label='From Thickness to Form']"))).click();
  await window.click("Done");

  await window.drag(await window.pointOfWord("A"), await window.pointOfWord("thin"));
  await window.find(By.css("[role=menuitem][title='How thick, in words.']"));
  await window.pressWith(Key.SHIFT, "t");
  await window.press("r", Key.ENTER);
  await expect.poll(() => window.selected()).toBe("accepted has form: A thin → film");
});

test("renaming, merging, retiring and a template lose no decision", async () => {
  const before = exported();
  await window.click("Labels");
  await window.click("Form");
  await (await field("Name")).sendKeys(Key.END, "at", Key.ENTER);
  await expect.poll(() => window.marks()).toContain("accepted Format: film");
  await (await window.find(By.css("[aria-label='Merge into'] [value=Material]"))).click();
  await window.click("Merge");
  await expect.poll(() => window.marks()).toContain("accepted Material: film");
  await window.click("Restore Format");
  await window.find(By.css("[aria-label='Label Format']"));
  await window.click("Retire");
  await expect.poll(async () => (await window.marks()).join()).not.toContain("film");

  await window.click("Templates");
  await window.click("Component, Process");
  await expect.poll(() => window.marks()).toContain("accepted Component: mullite");
  await window.click("Materials and");
  await window.click("Restore Thickness");
  await expect.poll(exported).toEqual(before);
});
