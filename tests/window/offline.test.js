// A first run without a network, in order: each test goes on from where the one before it stopped.

import { readdirSync } from "node:fs";
import { join } from "node:path";

import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";

import { closedPort, Desktop, HF_HOME } from "./desktop.js";

let desktop, window;

beforeAll(async () => {
  desktop = await Desktop.start();
  const env = { HF_ENDPOINT: `http://127.0.0.1:${await closedPort()}`, HF_HOME: join(desktop.home, "no-models") };
  window = await desktop.launch({ env });
});
afterAll(() => desktop?.stop());

const banner = () => window.text("[aria-label='Language model']");

test("each bad file is named with its cause, and the good ones are imported", async () => {
  desktop.write("papers/alumina.txt", "🔬 Porous alumina has a low <b>density</b> here.");
  desktop.write("papers/zirconia.txt", "The ZrO2 coating has a hardness of 12 GPa.");
  desktop.write("papers/empty.txt", "");
  desktop.write("papers/cut-off.pdf", "%PDF-1.7\n1 0 obj\n<< /Type /Cat");
  desktop.write("papers/photo.jpg", Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10]));
  await window.click("Choose a folder");
  await desktop.answerDialog("Choose a folder", join(desktop.home, "papers"));

  const report = () => window.text("[aria-label='Import report']");
  await expect.poll(report).toContain("Added 2 papers. 2 files could not be read.");
  expect(await report()).toMatch(/empty\.txt: .*empty/);
  expect(await report()).toMatch(/cut-off\.pdf: .*(damaged|cut)/);
  expect(await report()).toContain("photo.jpg");
  expect(await window.text("[aria-label=Papers]")).toMatch(/alumina\.txt.*zirconia\.txt/s);
});

test("the window says what to do about the missing language model", async () => {
  await expect.poll(banner).toMatch(/mark by hand.*folder.*Try again/s);
});

test("markup in a paper stays text", async () => {
  await window.click("Read");
  await expect.poll(() => window.text("article")).toContain("low <b>density</b> here");
});

test("keys alone mark entities, draw a relation, delete it and finish the passage", async () => {
  await window.press(Key.RIGHT, Key.RIGHT);
  await window.pressWith(Key.SHIFT, Key.RIGHT);
  await window.press("1");
  await expect.poll(() => window.selected()).toBe("accepted Material: Porous alumina");

  await window.press(...Array(9).fill(Key.RIGHT), "3");
  await expect.poll(() => window.selected()).toBe("accepted Property: density");
  await window.press("r", Key.ENTER);
  await expect.poll(() => window.text("[role=menu]")).toContain("Which relation?");
  const [, key] = (await window.text("[role=menu]")).match(/(\S)\s*Porous alumina · has property/);
  await window.press(key.toLowerCase());
  await expect.poll(() => window.selected()).toBe("accepted has property: Porous alumina → density");

  await window.press(Key.DELETE, "d");
  await expect.poll(() => window.marks("[aria-pressed=true]")).toEqual(["Passage finished"]);
  expect(await window.marks()).toEqual(["accepted Property: density", "accepted Material: Porous alumina"]);
});

test("? lists the keys", async () => {
  await window.press("?");
  await expect.poll(() => window.text("dialog")).toContain("Accept, and go to the next suggestion");
  await window.click("Close");
});

test("a folder that is no language model is refused, and one that is brings suggestions", async () => {
  await window.click("Use a folder");
  await desktop.answerDialog("Choose the language model", join(desktop.home, "papers"));
  await expect.poll(() => window.text("[aria-label=Messages]")).toContain("config.json");

  await window.click("Use a folder");
  await desktop.answerDialog("Choose the language model", await downloadedEncoder());
  await expect.poll(banner).toBe("");
  await window.click("Papers");
  await expect.poll(() => window.text("[aria-label=Papers] li:last-child")).toMatch(/\d suggestions? to check/);
});

/** Has the app fetch the encoder on another machine, one with a network, by reading the sample there. */
async function downloadedEncoder() {
  const online = await Desktop.start();
  try {
    const other = await online.launch();
    await other.click("Open the sample");
    await expect.poll(() => other.marks()).not.toEqual([]);
  } finally {
    await online.stop();
  }
  const weights = readdirSync(HF_HOME, { recursive: true }).find((path) =>
    /all-MiniLM-L6-v2.*model\.safetensors$/.test(path),
  );
  return join(HF_HOME, weights, "..");
}
