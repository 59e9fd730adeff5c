// The Papers screen and the page beside the text, in order, in one project.

import { join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { annotated, importInto, withoutSuggestions } from "./corpus.js";
import { Desktop } from "./desktop.js";

const FILLERS = Array.from({ length: 300 }, (_, number) => annotated(`Note ${number}`, `Steel ${number} was rolled.`));
const DOUBTFUL = annotated("Thin films", "The LiCoO2 film was 350 \ufffdm thick.", ["350 \ufffdm:Value"]);

let desktop, window;

beforeAll(async () => {
  desktop = await Desktop.start();
  const project = importInto(desktop, "Library", [...FILLERS, DOUBTFUL]);
  window = await desktop.launch({ args: [project], env: await withoutSuggestions(desktop) });
});
afterAll(() => desktop?.stop());

const titles = async () => (await window.text("[aria-label=Papers] .title")).split("\n").filter(Boolean);
const type = async (label, ...keys) => (await window.find(By.css(`[aria-label^="${label}"]`))).sendKeys(...keys);

test("a long list draws only what is on screen, and is sorted and filtered", async () => {
  await expect.poll(async () => (await titles())[0]).toBe("Note 0");
  expect((await titles()).length).toBeLessThan(40);
  await (await window.find(By.xpath("//option[.='Last added']"))).click();
  await expect.poll(async () => (await titles())[0]).toBe("Thin films");
  await window.click("Need a look");
  await expect.poll(titles).toEqual(["Thin films"]);
  await window.click("All");
});

test("a search shows where the words stand, and opens the paper there", async () => {
  await type("Search", "Co");
  await expect.poll(titles).toEqual(["Thin films"]);
  expect(await window.text("[aria-label=Papers] mark")).toBe("Co");
  await window.click("Thin films");
  await expect.poll(() => window.marks()).toEqual(["accepted Value: 350 \ufffdm"]);
});

test("an unread character is typed, and its mark stays", async () => {
  await window.click("1 unread character");
  await window.find(By.css("dialog input"));
  await window.click("μ");
  await window.click("Save");
  await expect.poll(() => window.marks()).toEqual(["accepted Value: 350 μm"]);
});

test("the papers that a search found are removed together, and undo brings them back", async () => {
  await window.click("Papers");
  await type("Search", Key.BACK_SPACE, Key.BACK_SPACE, "rolled");
  await expect.poll(() => window.text(".filters")).toMatch(/All\s+300/);
  await (await window.find(By.css("[aria-label^='Select all']"))).click();
  await window.click("Remove 300 papers");
  await expect.poll(() => window.text("h1")).toBe("1 paper");
  await window.click("Undo");
  await expect.poll(() => window.text(".filters")).toMatch(/All\s+300/);
});

test("a paper that is brought back stands where it stood", async () => {
  await expect.poll(async () => (await titles()).length).toBeGreaterThan(3);
  const before = await titles();
  await window.driver.executeScript("document.querySelectorAll('.actions [title=Remove]')[2].click()");
  await expect.poll(titles).not.toContain(before[2]);
  await window.click("Undo");
  await expect.poll(titles).toEqual(before);
});

test("pasted text becomes a paper", async () => {
  await window.click("Paste text");
  await type("Text", "Zirconia is tough.");
  await window.click("Add the text");
  await expect.poll(() => window.text("article")).toContain("Zirconia is tough.");
});

test("a bad file is named with its cause, and the rest of the folder is added", async () => {
  desktop.write("inbox/a.pdf", "<html>Please sign in</html>");
  desktop.write("inbox/b.txt", "Alumina is hard.");
  await window.click("Papers");
  await window.click("Choose a folder");
  await desktop.answerDialog("Choose a folder", join(desktop.home, "inbox"));
  await expect.poll(() => window.text("[aria-label='Import report']")).toMatch(/Added 1 paper.*a\.pdf.*web page/s);
});

test("selected words are lit on their page of the PDF", async () => {
  await window.click("Choose files");
  await desktop.answerDialog("Choose papers", join(import.meta.dirname, "../../assets/sample-paper.pdf"));
  await window.find(By.css("article"));
  await window.click("Papers");
  await type("Search", ...Array(6).fill(Key.BACK_SPACE), "Conclusion");
  await (await window.find(By.xpath("//button[.//mark[starts-with(., 'Conclusion')]]"))).click();
  const inkUnderLight = `
    const page = document.querySelector("[role=img][aria-label^=Page][aria-busy=false]");
    const [canvas, lit] = [page?.querySelector("canvas"), page?.querySelector("rect")?.getBoundingClientRect()];
    if (!lit) return 0;
    const { x, y } = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(lit.x - x, lit.y - y, lit.width, lit.height);
    return data.filter((level, index) => index % 4 === 0 && level < 160 && data[index + 3] > 0).length / (data.length / 4);`;
  await expect.poll(() => window.driver.executeScript(inkUnderLight)).toBeGreaterThan(0.05);
});
