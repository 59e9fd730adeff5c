// Reading and correcting, in order, in one project: each test goes on from where the one before it stopped.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, importInto, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const FILLER = Array.from({ length: 40 }, (_, index) => `Paragraph ${index} says nothing worth a mark.`);
const TEXT = [
  "Porous YSZ coatings had a hardness of 12GPa. Zirconia is cheap, and mullite is cheaper.",
  "Dense mullite lasts, though mullite creeps.",
  ...FILLER,
  "In the end the toughness was 3 MPa.",
].join("\n\n");
const ENTITIES = ["YSZ:Material", "Zirconia:Material", "hardness:Property", "toughness:Property", "3 MPa:Value"];

let desktop, window, launch;

beforeAll(async () => {
  desktop = await Desktop.start();
  // "likes" leads either way.
  const relations = [
    ["YSZ", "has_property", "hardness"],
    ["YSZ", "likes", "Zirconia"],
  ];
  const project = importInto(desktop, "coatings", [annotated("a", TEXT, ENTITIES, relations)]);
  const env = await withoutSuggestions(desktop);
  launch = (args) => desktop.launch({ args, env, size: [1280, 900] });
  window = await launch([project]);
  await window.click("Read");
});
afterAll(() => desktop?.stop());

const marks = () => window.marks();
const selected = () => window.selected();
const panel = () => window.text("[aria-label=Selection]");

const preferences = () => JSON.parse(readFileSync(join(desktop.home, "data/longarc/preferences.json"), "utf8"));

async function find(words) {
  await window.press("/");
  await window.find(By.css("[role=search] input:focus"));
  await window.press(words, Key.ESCAPE);
  await expect.poll(panel).toMatch(new RegExp(`^${words}\\s+Mark as`));
}

async function lettered(name) {
  return (await window.find(By.css(`[aria-label="${name}"] .letter text`))).getText();
}

test("keys move an entity's edges, and its arcs go with it", async () => {
  await window.clickMark("accepted Material: YSZ");
  await window.pressWith(Key.SHIFT, Key.ARROW_RIGHT);
  await window.pressWith(Key.CONTROL, Key.ARROW_LEFT);
  await expect.poll(selected).toBe("accepted Material: Porous YSZ coatings");
  expect(await marks()).toContain("accepted has property: Porous YSZ coatings → hardness");
});

test("the mouse moves them back", async () => {
  for (const [edge, words] of [
    ["start", "YSZ coatings"],
    ["end", "YSZ"],
  ]) {
    const { x, y, width, height } = await (await window.find(By.css(`.handle.${edge} rect`))).getRect();
    await window.drag({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }, await window.pointOfWord("YSZ"));
    await expect.poll(selected).toBe(`accepted Material: ${words}`);
  }
});

test("an exact mark ends inside a word", async () => {
  await find("Porous");
  await window.press("e");
  await window.pressWith(Key.SHIFT, Key.ARROW_LEFT, Key.ARROW_LEFT);
  await window.press("2", "e");
  await expect.poll(selected).toBe("accepted Form: Poro");
  await window.press(Key.DELETE);
  await expect.poll(marks).not.toContain("accepted Form: Poro");
});

test("a relation is flipped", async () => {
  await window.clickMark("accepted likes: YSZ → Zirconia");
  await window.press("f");
  await expect.poll(selected).toBe("accepted likes: Zirconia → YSZ");
  expect(await marks()).not.toContain("accepted likes: YSZ → Zirconia");
});

test("two keys draw a relation to a far paragraph, and a marker leads there and back", async () => {
  await window.clickMark("accepted Material: YSZ");
  await window.press("r");
  await expect.poll(panel).toMatch(/\w\s+3 MPa/);
  await window.press((await panel()).match(/(\w)\s+3 MPa/)[1].toLowerCase());
  await expect.poll(selected).toBe("accepted reaches: YSZ → 3 MPa");

  await expect.poll(() => window.text("[aria-label='Ends below the screen']")).toContain("3 MPa");
  await window.press("o");
  await expect.poll(() => window.text("[aria-label='Ends above the screen']")).toContain("YSZ");
  expect(await marks()).toContain("accepted Property: toughness");
  await window.click("↑");
  await expect.poll(marks).toContain("accepted Property: hardness");
});

test("entities are merged and split", async () => {
  await window.clickMark("accepted Material: Zirconia");
  await window.press("m");
  await window.press((await lettered("accepted Material: YSZ")).toLowerCase());
  await expect.poll(panel).toMatch(/One entity, with 2 mentions.*YSZ.*Zirconia/s);
  await window.click("Split off");
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("an entity of its own");
  await expect.poll(panel).not.toContain("One entity");
});

test("a note takes any keys, and stays text", async () => {
  await window.press("c");
  await window.find(By.css("textarea:focus"));
  await window.press("x <b>z</b>", Key.ENTER);
  await expect.poll(() => window.text("[aria-label=Notes] span")).toBe("x <b>z</b>");
  expect(await selected()).toBe("accepted Material: Zirconia");
});

test("apply to all previews its matches, and is one undo step", async () => {
  const mullites = async () => (await marks()).filter((mark) => mark === "accepted Material: mullite").length;
  await find("mullite");
  await window.press("1", "a");
  await expect.poll(() => window.text("[aria-label=Matches] mark")).toBe("mullite\nmullite");
  await window.press(Key.ENTER);
  await expect.poll(mullites).toBe(3);
  await window.press("z");
  await expect.poll(mullites).toBe(1);
});

test("filters hide labels and short arcs", async () => {
  await window.press(Key.ESCAPE, "h");
  await window.click("Property");
  await expect.poll(async () => (await marks()).join()).not.toContain("hardness");
  await window.click("Show everything");
  await (await window.find(By.css("[aria-label='Least distance']"))).sendKeys(Key.END);
  await expect.poll(marks).toEqual(["accepted Material: YSZ", "accepted reaches: YSZ → 3 MPa"]);
  await window.click("Show everything");
  await window.press(Key.ESCAPE);
});

test("larger text is still hit by the pointer", async () => {
  const height = () =>
    window.driver.executeScript(`return document.querySelector("article span").getBoundingClientRect().height`);
  const before = await height();
  await window.pressWith(Key.CONTROL, "=", "=");
  await expect.poll(height).toBeGreaterThan(before * 1.15);
  await window.drag(await window.pointOfWord("Dense"), await window.pointOfWord("lasts"));
  await expect.poll(panel).toMatch(/^Dense mullite lasts\s/);
});

test("the window reopens on the same project, place and text size, and undo goes on", async () => {
  await window.press(Key.ESCAPE);
  await find("Paragraph 30");
  const firstLine = () =>
    window.driver.executeScript(`
      const top = document.querySelector("article").getBoundingClientRect().top + 14;
      return [...document.querySelectorAll("article span")].find((line) => line.getBoundingClientRect().top > top)?.innerText`);
  await window.press(Key.ESCAPE);
  const before = await firstLine();
  await expect.poll(() => preferences()).toMatchObject({ look: { zoom: 2 } });
  await expect.poll(() => preferences().recent[0].offset).toBeGreaterThan(TEXT.indexOf("Paragraph 20"));
  await desktop.quit();

  window = await launch([]);
  const number = (line) => Number(line?.match(/\d+/));
  await expect.poll(async () => Math.abs(number(await firstLine()) - number(before))).toBeLessThanOrEqual(1);
  await window.press("z");
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("Undone: add");
});

test("the menu bar runs commands, and lists the recent projects", async () => {
  // WebDriver's keys go straight to the page, past the menu bar.
  desktop.xdotool("search", "--onlyvisible", "--name", "^Longarc$", "windowfocus", "--sync");
  desktop.xdotool("key", "--delay", 500, "alt+h", "Return");
  await expect.poll(() => window.text("dialog")).toContain("Flip the relation");
  await desktop.quit();

  window = await launch([importInto(desktop, "other", [annotated("b", "Another paper.")])]);
  await window.click("Project: other");
  await window.click("coatings");
  await window.find(By.css("[aria-label='Project: coatings']"));
});
