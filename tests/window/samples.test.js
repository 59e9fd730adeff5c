// A new user's way from a real paper to a sheet of samples, without any help from the model.

import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, expect, test } from "vitest";

import { hasShared, longarc, shared, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const STEPS = [
  ["solution annealing", "540 °C, 20 min"],
  ["quenching", ""],
  ["isothermal soaking", "between 450 °C and 250 °C"],
  ["ageing", "180 °C, 4 h"],
];

let desktop;
afterAll(() => desktop?.stop());

test.skipIf(!hasShared)("a hardness comes to stand beside its alloy's composition and heat treatment", async () => {
  desktop = await Desktop.start();
  const project = join(desktop.home, "aluminium.longarc");
  longarc(desktop, "import", project, join(shared, "papers/mdpi-aluminium-6005a.pdf"));
  const window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop), size: [1280, 900] });
  const type = async (path, ...keys) =>
    (await window.find(By.xpath(`(//dialog//input${path})[last()]`))).sendKeys(...keys);
  const closed = () => expect.poll(() => window.text("dialog")).toBe("");

  await window.click("Samples");
  await window.click("Read this table");
  await type("[@aria-label='Use row 3']", Key.SPACE);
  await window.click("Add to the facts");
  await closed();

  await window.click("Edit");
  for (const [name, conditions] of STEPS) {
    await window.click("Add a step");
    await type("[@aria-label='Step']", name);
    if (conditions) await type("[@aria-label='Conditions']", conditions);
  }
  await window.click("Save");
  await closed();
  await expect.poll(() => window.text("article")).toContain("ageing");

  await window.click("Type values");
  await type("[@name='property']", "hardness");
  await type("[@name='value']", "110 ± 2 HV1", Key.ENTER);
  await closed();

  await window.click("Sheet");
  await expect.poll(() => window.text("td button")).toContain("110 ± 2 HV1");
  expect((await window.text("td button")).split("\n")).toEqual([
    ...["EN AW-6005A", "110 ± 2 HV1"],
    ...[0.68, 0.2, 0.01, 0.11, 0.57, 0.04, 0.01, 0.018].map((share) => `${share} wt%`),
    ...["540 °C", "20 min", "250–450 °C", "180 °C", "4 h"],
    ...STEPS.map(([name, conditions]) => (conditions ? `${name} (${conditions})` : name)),
  ]);
  expect(longarc(desktop, "export", project, "--to", "samples")).toContain("EN AW-6005A,,110,110 ± 2 HV1,0.68,");

  await window.click("180 °C");
  await expect.poll(() => window.text("[aria-label=Selection]")).toContain("180 °C");
});
