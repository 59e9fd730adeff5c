// Work comes in from another tool and from a colleague, and goes out again.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { hasShared, longarc, shared, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const TEXT = "TiO2 and ZrO2 were fired.";

let desktop, window;

beforeAll(async () => {
  desktop = await Desktop.start();
  window = await desktop.launch({ args: [join(desktop.home, "Ours.longarc")], env: await withoutSuggestions(desktop) });
});
afterAll(() => desktop?.stop());

const clickOn = async (xpath) => (await window.find(By.xpath(xpath))).click();

test("a name signs the decisions", async () => {
  await window.click("Team");
  await (await window.find(By.css("[aria-label='Your name']"))).sendKeys(Key.BACK_SPACE.repeat(60), "First");
  await window.click("Sign so");
  await expect.poll(() => window.text("main")).not.toContain("Sign so");
});

test("a brat file is previewed, mapped and imported", async () => {
  desktop.write("a.txt", TEXT);
  await window.click("Papers");
  await window.click("Choose files");
  await desktop.answerDialog("Choose papers", desktop.write("a.ann", "T1\tMAT 0 4\tTiO2\nT2\tMAT 9 13\tZrO2\n"));
  await expect.poll(() => window.text("dialog")).toMatch(/from brat.*MAT\s+2\s+TiO2 · ZrO2/s);
  await clickOn("//option[.='Material']");
  await clickOn("//label[contains(., 'Yes')]");
  await window.click("Import");
  await expect
    .poll(async () => (await window.marks()).sort())
    .toEqual(["accepted Material: TiO2", "accepted Material: ZrO2"]);
});

test("a merge shows the agreement, and sends the disagreement to Review with both sides", async () => {
  const theirs = join(desktop.home, "Theirs.longarc");
  const line = { text: TEXT, entities: [{ start: 0, end: 4, label: "Material" }] };
  const colleague = { env: { ...desktop.env, LONGARC_AUTHOR: "Second" } };
  longarc(colleague, "import", theirs, desktop.write("theirs.jsonl", JSON.stringify(line)));
  await window.click("Team");
  await window.click("Merge a colleague");
  await desktop.answerDialog("Choose a colleague", theirs);
  await expect.poll(() => window.text("dialog")).toContain("1 new decision by Second");
  await window.click("Merge now");
  await expect.poll(() => window.text("table")).toMatch(/First and Second.*Material\s+1\s+1\s+0\s+67%/s);
  await window.click("Settle 1 disagreement");
  await expect
    .poll(() => window.text("[aria-label='Who says what']"))
    .toMatch(/Accepted by.*First.*Rejected by.*Second/s);
  await window.press(Key.ENTER);
  await expect.poll(() => window.text("[aria-label='Who says what']")).toBe("");
});

test("the export to brat holds what was settled", async () => {
  await window.click("Export");
  await clickOn("//label[contains(., 'brat')]");
  await window.click("Export…");
  await desktop.answerDialog("Export annotations", join(desktop.home, "out"));
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("Exported");
  expect(readFileSync(join(desktop.home, "out/a.ann"), "utf8")).toBe(
    "T1\tMaterial 0 4\tTiO2\nT2\tMaterial 9 13\tZrO2\n",
  );
});

test.skipIf(!hasShared)("every sample in ../shared imports", async () => {
  // The folder dialog takes no typed path of a folder that has folders in it.
  for (const file of readdirSync(join(shared, "exports"), { recursive: true }).filter((path) => path.includes("/"))) {
    desktop.write(
      `samples/${file.replace("prodigy/", "prodigy-").split("/").at(-1)}`,
      readFileSync(join(shared, "exports", file)),
    );
  }
  await window.click("Papers");
  await window.click("Choose a folder");
  await desktop.answerDialog("Choose a folder", join(desktop.home, "samples"));
  await clickOn("//label[contains(., 'not sure')]");
  await window.click("Import");
  await expect
    .poll(() => window.text("[aria-label='Import report'] p"))
    .toBe("Added 19 papers. 1 paper was already here.");
  await window.click("Undo");
  await expect.poll(() => window.text("h1")).toBe("1 paper");
});

test("blind work hides the others' marks, and the screens that would show them", async () => {
  await window.click("Team");
  await (await window.find(By.css("[aria-label='Your name']"))).sendKeys(" again", Key.ENTER);
  await expect.poll(() => window.text("main")).not.toContain("Sign so");
  await clickOn("//label[contains(., 'Work blind')]");
  await expect.poll(() => window.text("nav button:disabled")).toContain("Review");
  await window.click("Read");
  await expect.poll(() => window.text("article")).toContain("fired");
  expect(await window.marks()).toEqual([]);
});
