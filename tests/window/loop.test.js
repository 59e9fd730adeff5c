// The whole loop, in order, in one project: each test goes on from where the one before it stopped.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { Desktop } from "./desktop.js";

// Our user studies solids, and does not want water marked as a material.
const CORRECTED = [
  "The TiO2 powder was washed with water and dried overnight.",
  "Nickel nitrate was dissolved in water under stirring.",
  "The ZnO films were rinsed in water before annealing.",
  "Graphene oxide was dispersed in water for one hour.",
  "The LiFePO4 precursor was mixed with water and ball milled.",
  "Finally the steel plates were quenched in water.",
];
const MEASURED = "The YSZ coating has a thermal conductivity of 1.1 W/mK. Its zorblat index was not reported.";
const UNCORRECTED = "Afterwards we soaked the SiO2 membranes in water for two days.";

let desktop, window, project;

beforeAll(async () => {
  desktop = await Desktop.start();
  project = join(desktop.home, "Wärme 1.longarc");
  window = await desktop.launch({ args: [project] });
});
afterAll(() => desktop?.stop());

const marks = () => window.marks();
const named = async (name) => (await marks()).filter((mark) => mark === name);
const finishReading = () => expect.poll(() => window.text("aside header")).toMatch(/to check/);

test("an imported paper opens, with entities and arcs", async () => {
  const paper = desktop.write("coatings.txt", [MEASURED, CORRECTED.join(" "), UNCORRECTED].join("\n\n"));
  await window.click("Choose files");
  await desktop.answerDialog("Choose papers", paper);
  await finishReading();
  expect(await marks()).toEqual(
    expect.arrayContaining(["suggested Material: YSZ", "suggested has value: thermal conductivity → 1.1 W/mK"]),
  );
});

test("an arc shows its length, and selecting it lights its path through the tree", async () => {
  expect(await window.marks(".branch")).toEqual([]);
  await window.clickMark("suggested has value: thermal conductivity → 1.1 W/mK");
  await expect.poll(() => window.text("[aria-label=Selection]")).toMatch(/1 word apart.*conductivity – of – /s);
  const [all, lit] = [await window.marks(".branch"), await window.marks(".branch.lit")];
  expect(lit.length).toBeGreaterThanOrEqual(2);
  expect(lit.length).toBeLessThan(all.length);
});

test("one key accepts an arc with its ends, and one takes that back", async () => {
  const accepted = async () => (await marks()).filter((mark) => mark.startsWith("accepted")).sort();
  const all = [
    "accepted Property: thermal conductivity",
    "accepted Value: 1.1 W/mK",
    "accepted has value: thermal conductivity → 1.1 W/mK",
  ];
  await window.press(Key.ENTER);
  await expect.poll(accepted).toEqual(all);
  await window.press("z");
  await expect.poll(accepted).toEqual([]);
  await window.click("Redo");
  await expect.poll(accepted).toEqual(all);
});

test("the mouse marks an entity, relabels it, and drags a relation to it", async () => {
  await window.drag(await window.pointOfWord("Its"), await window.pointOfWord("index"));
  await expect.poll(() => window.text("[role=menu]")).toContain("Mark as");
  await window.click("2 Form");
  await expect.poll(() => window.selected()).toBe("accepted Form: Its zorblat index");
  await window.click("3 Property");
  await expect.poll(() => window.selected()).toBe("accepted Property: Its zorblat index");

  const material = (await marks()).find((mark) => mark.endsWith("Material: YSZ"));
  await window.drag(await window.pointOfMark(material), await window.pointOfMark(await window.selected()));
  await (await window.find(By.xpath("//*[@role='menu']//button[contains(., 'has property')]"))).click();
  await expect.poll(() => window.selected()).toBe("accepted has property: YSZ → Its zorblat index");
});

test("the repeated mistake is there, and is rejected in all but the last passage", async () => {
  expect(await named("suggested Material: water")).toHaveLength(CORRECTED.length + 1);
  for (let rejected = 1; rejected <= CORRECTED.length; rejected++) {
    await window.clickMark("suggested Material: water");
    await window.press("x");
    await expect.poll(() => named("rejected Material: water")).toHaveLength(rejected);
  }
  expect(await window.marks("article section:last-of-type [role=option]")).toContain("suggested Material: water");
});

test("after quitting and reopening, every mark is as it was", async () => {
  const before = await marks();
  await desktop.quit();
  window = await desktop.launch({ args: [project] });
  await window.click("Read");
  await finishReading();
  expect(await marks()).toEqual(before);
});

test("a cancelled retraining changes nothing", async () => {
  const before = await marks();
  await window.click("Retrain");
  await window.click("Cancel");
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("cancelled");
  expect(await marks()).toEqual(before);
});

test("retraining removes the mistake from the uncorrected passage, and keeps the rest", async () => {
  const decisions = async () => (await marks()).filter((mark) => !mark.startsWith("suggested"));
  const before = await decisions();
  await window.click("Retrain");
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("Retrained on");
  await finishReading();

  const uncorrected = await window.marks("article section:last-of-type [role=option]");
  expect(uncorrected).not.toContain("suggested Material: water");
  expect(uncorrected).toContain("suggested Material: SiO2");
  expect(await decisions()).toEqual(before);
});

test("the export holds the decisions and no suggestion", async () => {
  const path = join(desktop.home, "out.jsonl");
  await window.click("Export");
  await window.click("Export…");
  await desktop.answerDialog("Export annotations", path);
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("Exported");
  const { text, entities, relations } = JSON.parse(readFileSync(path, "utf8"));
  const marked = entities.map(({ start, end }) => text.slice(start, end));
  expect(marked.sort()).toEqual(["1.1 W/mK", "Its zorblat index", "YSZ", "thermal conductivity"]);
  expect(relations.map(({ label }) => label).sort()).toEqual(["has_property", "has_value"]);
});
