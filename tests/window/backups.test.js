// A merge is taken back, a copy is saved, and a damaged project is restored.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { By } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, importInto, longarc, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

let desktop, window, project, launch;

const papersIn = (path) => longarc(desktop, "export", path).trim().split("\n").length;

async function choose(item) {
  await window.click("Project:");
  await window.click(item);
}

beforeAll(async () => {
  desktop = await Desktop.start();
  project = importInto(desktop, "Coatings", [annotated("a", "TiO2 was fired.", ["TiO2:Material"])]);
  const theirs = importInto(desktop, "Second opinion", [annotated("b", "ZrO2 was milled.", ["ZrO2:Material"])]);
  longarc(desktop, "merge", project, theirs);
  launch = async () => (window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop) }));
  await launch();
});
afterAll(() => desktop?.stop());

test("a copy is saved while the project is open", async () => {
  await choose("Save a copy");
  await desktop.answerDialog("Save a copy", join(desktop.home, "Copy"));
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("Saved a copy");
  expect(papersIn(join(desktop.home, "Copy.longarc"))).toBe(2);
});

test("the window makes the daily backup unasked", async () => {
  async function listed() {
    await choose("Restore a backup");
    await window.find(By.css("dialog label"));
    const text = await window.text("dialog");
    await window.click("Close");
    return text;
  }
  await expect.poll(listed).toContain("Daily");
});

test("a restore takes a merge back, and keeps what it replaces", async () => {
  await choose("Restore a backup");
  await (await window.find(By.xpath("//label[contains(., 'Before merging Second opinion')]"))).click();
  expect(await window.text(":popover-open")).toBe("");
  await (await window.find(By.css("dialog .primary"))).click();
  await expect.poll(() => window.text("h1")).toBe("1 paper");
  expect(await window.text("[aria-label=Messages]")).toContain("Coatings (before restoring).longarc");
  expect(papersIn(join(desktop.home, "Coatings (before restoring).longarc"))).toBe(2);
});

test("a project that cannot be opened is restored from its daily backup", async () => {
  await desktop.quit();
  writeFileSync(project, readFileSync(project).fill(0, 100, 4096));
  await launch();
  await expect.poll(() => window.text("main")).toContain("Coatings.longarc: it is damaged");
  await window.click("Restore a backup");
  await expect.poll(() => window.text("dialog label")).toMatch(/Daily\s+2 papers\s+2 decisions/);
  await (await window.find(By.css("dialog .primary"))).click();
  await expect.poll(() => window.text("h1")).toBe("2 papers");
});
