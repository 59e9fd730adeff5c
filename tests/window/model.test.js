// Retraining and the Model screen, in order, in one project.

import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";

import { By, Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { app } from "../../scripts/run.js";
import { Desktop } from "./desktop.js";

const CARGO = ["iron", "zinc", "copper", "gold", "tin", "lead", "cobalt", "boron", "quartz", "mica", "talc", "coal"];
const CITIES = ["Oslo", "Lima", "Cairo", "Paris", "Delhi"];

/** Finished documents, with labels that the starter lacks. */
function shipment(cargo, city) {
  const text = `Pure ${cargo} was shipped from ${city} to Bern, Rome and Riga.`;
  const entities = [cargo, city, "Bern", "Rome", "Riga"].map((name) => {
    const start = text.indexOf(name);
    return { id: name, start, end: start + name.length, label: name === cargo ? "Cargo" : "City" };
  });
  return JSON.stringify({ text, entities });
}

let desktop, window;

beforeAll(async () => {
  desktop = await Desktop.start();
  const project = join(desktop.home, "cargo.longarc");
  const corpus = CARGO.flatMap((cargo) => CITIES.map((city) => shipment(cargo, city))).join("\n");
  const files = [
    desktop.write("a.txt", "Pure silver was shipped from Kiev to Rome."),
    desktop.write("b.jsonl", corpus),
  ];
  execFileSync(join(dirname(app), "longarc"), ["import", project, ...files], { env: desktop.env, stdio: "ignore" });
  window = await desktop.launch({ args: [project] });
});
afterAll(() => desktop?.stop());

const messages = () => window.text("[aria-label=Messages]");
const inUse = () => window.text("[aria-label=Versions] li:has(.in-use) strong");
const open = async (section, title) =>
  (await window.find(By.xpath(`//*[@aria-label="${section}"]//summary[contains(., "${title}")]`))).click();

test("before any retraining there is no score, and the screen says how to get one", async () => {
  await window.click("Model");
  await expect.poll(() => window.text("article")).toMatch(/No score yet.*Finish passages/s);
  expect(await inUse()).toBe("Starter");
});

test("deep training states its time before it starts", async () => {
  await window.click("More ways to retrain");
  await window.click("Deep training");
  await expect.poll(() => window.text("dialog")).toMatch(/It will take about \d/);
  await window.press(Key.ESCAPE);
  await expect.poll(() => window.text("dialog")).toBe("");
});

test("a retraining ends in a verdict, and the screen shows its scores", async () => {
  await window.click("Retrain");
  await expect.poll(messages).toMatch(/Version 1 is in use, and is better than the starter.*60 marks in 12 passages/);
  await expect.poll(() => window.text("[aria-label='By entity']")).toMatch(/Cargo.*of 12.*City.*of 48/s);
  expect(await inUse()).toBe("Version 1");
});

test("what a version adds opens in its paper", async () => {
  await open("What changed", "Cargo");
  await window.click("Pure silver");
  await expect.poll(() => window.selected()).toBe("suggested Cargo: silver");
});

test("a confusion lists its examples", async () => {
  await window.click("Model");
  await window.click("Starter");
  await open("Confusions", "Misses Cargo");
  expect(await window.text("details[open] mark")).toMatch(new RegExp(`^((${CARGO.join("|")})\n?){12}$`));
});

test("one click goes back, and a saved model loads again", async () => {
  const path = join(desktop.home, "cargo.safetensors");
  await window.click("Version 1");
  await window.click("Save as a file");
  await desktop.answerDialog("Export the model", path);
  await expect.poll(messages).toContain("Exported");
  await window.click("Use the starter");
  await expect.poll(inUse).toBe("Starter");
  await window.click("Load");
  await desktop.answerDialog("Load a model", path);
  await expect.poll(inUse).toBe("Version 1");
});

test("the switch for retraining by itself takes", async () => {
  await window.click("More ways to retrain");
  await (await window.find(By.css("[role=switch]"))).click();
  const every = await window.find(By.css("[aria-label='Decisions between retrainings']"));
  await expect.poll(() => every.isEnabled()).toBe(true);
  expect(await every.getAttribute("value")).toBe("50");
});
