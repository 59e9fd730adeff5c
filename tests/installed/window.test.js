// The whole loop in the installed window, in order.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { installed, NewUser } from "./user.js";

let user, desktop, window, project;

beforeAll(async () => {
  user = await NewUser.start();
  desktop = user.desktop;
  project = join(desktop.home, "Wärme 100%.longarc");
  window = await user.launch({ args: [project] });
});
afterAll(() => desktop?.stop());

test("the sample gets suggestions, and shows its page", async () => {
  await window.click("Open the sample");
  await expect.poll(() => window.text("aside header")).toMatch(/to check/);
  await window.press(Key.ENTER);
  await window.find(By.css(".crop [role=img] svg"));
});

test("decisions are made and learned", async () => {
  await window.press(Key.ENTER, Key.ENTER, "x");
  await expect.poll(async () => (await window.marks()).join("\n")).toMatch(/^rejected/m);
  await window.click("Retrain");
  // Training gives way to all else on a busy machine.
  await expect.poll(() => window.text("[aria-label=Messages]"), { timeout: 500_000 }).toContain("Retrained on");
});

test("the table is saved, and the command sees the same decisions", async () => {
  const path = join(desktop.home, "facts.csv");
  await window.click("Facts");
  await window.find(By.css("td.material"));
  await window.click("Save table");
  await window.click("CSV");
  await desktop.answerDialog("Save", path);
  await expect.poll(() => existsSync(path)).toBe(true);
  expect(readFileSync(path, "utf8")).toMatch(/^suggested,.*,°C,/m);
  await desktop.quit();
  expect(JSON.parse(user.run([installed("longarc"), "export", project]).stdout).entities).not.toEqual([]);
});

test("a double click on the project opens it", async () => {
  expect(user.run(["gio", "info", "--attributes=standard::icon", project]).stdout).toContain("longarc-app");
  const preferences = join(desktop.env.XDG_DATA_HOME, "longarc/preferences.json");
  rmSync(preferences);
  user.run(["gio", "open", project], { stdio: "ignore" });
  const shown = desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "^Longarc$").trim();
  await expect.poll(() => JSON.parse(readFileSync(preferences, "utf8")).recent[0].project).toBe(project);
  const isOpen = () => existsSync(`${project}-wal`);
  expect(isOpen()).toBe(true);
  desktop.xdotool("windowfocus", "--sync", shown, "key", "ctrl+q");
  await expect.poll(isOpen).toBe(false);
});
