// Takes the pictures in docs/images, in the real window as last built: node scripts/screenshot.js [FOLDER] [WIDTHxHEIGHT]
// It follows the tutorial on the sample paper, and finds its marks by their kind, so it works with any starter.
// It needs ImageMagick.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

import { By, Key } from "selenium-webdriver";

import { Desktop } from "../tests/window/desktop.js";
import { root } from "./run.js";

const [folder = join(root, "docs/images"), size = "1280x800"] = process.argv.slice(2);

const desktop = await Desktop.start();
try {
  const window = await desktop.launch({ size: size.split("x") });
  const { driver } = window;
  const shows = async (selector, pattern) => pattern.test(await window.text(selector));

  async function take(name) {
    // Pages and trees come a moment after the selection.
    await driver.sleep(2000);
    // WebDriver's own screenshots lack the menu bar, and at times wait for ever on a page at rest.
    const crop = ["-crop", `${size}+0+0`, "+repage"];
    execFileSync("import", ["-window", "root", ...crop, resolve(folder, `${name}.png`)], { env: desktop.env });
  }

  /** Skips from suggestion to suggestion, until the side panel matches. */
  async function skipTo(pattern) {
    while (!(await shows("[aria-label=Selection]", pattern))) {
      if (await shows("[aria-label=Messages]", /suggestion/)) throw new Error(`No suggestion matches ${pattern}`);
      await window.press("n");
    }
  }

  await window.click("Open the sample");
  await driver.wait(() => shows("aside header", /to check/));
  await skipTo(/(has value|reaches) · [12]\d words apart/);
  await take("read");

  await window.press(Key.ARROW_LEFT, "r");
  await take("relate");
  await window.press(Key.ESCAPE, "a");
  await take("apply-to-all");
  await window.click("Cancel");

  await window.click("Review");
  await (await window.find(By.xpath("//option[. = 'Only relations']"))).click();
  await window.find(By.css("[aria-label=Card]"));
  while (!(await shows("[aria-label=Card]", /[2-9]\d words apart/))) {
    if (await shows("main h2", /skipped/)) throw new Error("No card has ends twenty words apart");
    await window.press("n");
  }
  await take("review");

  await window.click("Labels");
  await window.click("has value");
  await take("labels");
} finally {
  await desktop.stop();
}
