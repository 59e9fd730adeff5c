// The Facts screen, in order, in one project.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, importInto, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const measured = (material, property, value) =>
  annotated(
    `On ${material}`,
    `${material} reached a ${property} of ${value}.`,
    [`${material}:Material`, `${property}:Property`, `${value}:Value`],
    [
      [material, "reaches", value],
      [property, "has_value", value],
    ],
  );
const PAPERS = [
  measured("TiAl", "tensile strength", "600 MPa"),
  measured("CoTi", "tensile strength", "0.9 GPa"),
  measured("NiTi", "tensile strength", "1.2 MPa"),
  measured("Fe3Al", "UTS", "700 MPa"),
  annotated("Ageing", "Ageing raises the UTS.", ["Ageing:Process", "UTS:Property"], [["Ageing", "raises", "UTS"]]),
];

let desktop, window;

beforeAll(async () => {
  desktop = await Desktop.start();
  const project = importInto(desktop, "alloys", PAPERS);
  window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop), size: [1280, 800] });
  await window.click("Facts");
});
afterAll(() => desktop?.stop());

const column = async (name) => (await window.text(`td.${name} span`)).split("\n");
const click = async (selector) => (await window.find(By.css(selector))).click();

async function type(selector, ...keys) {
  await click(selector);
  await window.pressWith(Key.CONTROL, "a");
  await window.press(...keys);
}

async function saved(name) {
  const path = join(desktop.home, name);
  await desktop.answerDialog("Save", path);
  await expect.poll(() => existsSync(path)).toBe(true);
  return readFileSync(path);
}

test("suggested names are merged, and the table is then sorted and filtered in any unit", async () => {
  await expect.poll(() => column("material")).toEqual(["TiAl", "CoTi", "NiTi", "Fe3Al"]);
  await window.click("Names");
  await window.click("Merge");
  await expect.poll(() => window.text("dialog")).toMatch(/nothing to suggest/);
  await window.click("Close");
  await expect.poll(() => column("property")).toEqual(Array(4).fill("tensile strength"));

  await click("th:nth-child(5) button");
  await type("[name=unit]", "GPa");
  await expect.poll(() => column("value")).toEqual(["0.9 GPa", "0.7 GPa", "0.6 GPa", "0.0012 GPa"]);
  await type("[name=value]", "> 500 MPa");
  await type("[name=composition]", "has Ti, no Co");
  await expect.poll(() => column("material")).toEqual(["TiAl"]);
  await window.click("Clear the filters");
});

test("a plot flags a unit slip, whose point opens its source, where it is corrected", async () => {
  await window.click("Plot");
  const point = await window.find(By.css("[aria-label*='Is its unit right?']"));
  const { x, y, width, height } = await window.driver.executeScript(
    "return arguments[0].getBoundingClientRect().toJSON()",
    point,
  );
  const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2), duration: 0 };
  await window.driver.actions().move(middle).click().perform();
  await expect.poll(() => window.text("aside blockquote")).toBe("NiTi reached a tensile strength of 1.2 MPa.");
  await window.click("Correct");
  await type("aside [name=value]", "1.2 GPa");
  await type("aside [name=reason]", "A misprint", Key.ENTER);
  await expect.poll(() => window.marks("svg [role=button]")).toContain("NiTi · 1200 MPa");

  await window.click("PNG");
  expect((await saved("plot.png")).subarray(1, 4).toString()).toBe("PNG");
  await window.click("Save as a figure");
  expect((await saved("sentence.svg")).toString()).toMatch(/>reaches<.*>nsubj</);
});

test("a rejected row leaves the table and its file, and undo brings it back", async () => {
  await window.click("Values");
  await click("td.material");
  await window.press("x");
  await expect.poll(() => column("material")).toEqual(["CoTi", "NiTi", "Fe3Al"]);
  await window.click("Save table");
  await window.click("CSV");
  const csv = (await saved("facts.csv")).toString();
  expect(csv).toContain("checked,NiTi,,tensile strength,,1.2,,,GPa,1.2 MPa,1.2 GPa,A misprint,");
  expect(csv).not.toContain("TiAl");
  await window.click("Undo");
  await expect.poll(() => column("material")).toHaveLength(4);
});

test("the graph says what raises a property, and an edge leads to its sentence in the paper", async () => {
  await window.click("Graph");
  await window.click("Ageing raises tensile strength");
  await expect.poll(() => window.text("aside blockquote")).toBe("Ageing raises the UTS.");
  await window.click("Open in the paper");
  await expect.poll(() => window.marks()).toContain("accepted Process: Ageing");
});
