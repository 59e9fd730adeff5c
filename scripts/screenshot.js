// Takes docs/images/read.png in the real window, as last built: node scripts/screenshot.js PAPER [PATTERN]
// It selects the first suggested arc whose description in the side panel matches PATTERN.

import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { Desktop } from "../tests/window/desktop.js";
import { fail, root } from "./run.js";

const [paper, pattern = "\\d\\d words apart"] = process.argv.slice(2);
if (!paper) fail("Usage: node scripts/screenshot.js PAPER [PATTERN]");

const desktop = await Desktop.start();
try {
  const window = await desktop.launch({ size: [1280, 800] });
  const shows = async (selector, wanted) => new RegExp(wanted, "s").test(await window.text(selector));
  await window.click("Choose files");
  await desktop.answerDialog("Choose papers", resolve(paper));
  await window.driver.wait(() => shows("aside header", "to check"));

  while (!(await shows("[aria-label=Selection]", pattern))) {
    if (await shows("[aria-label=Messages]", "suggestion")) throw new Error(`No suggestion matches ${pattern}`);
    await window.press("n");
  }
  await window.driver.wait(() => shows("[aria-label=Selection]", "Path through the tree"));
  writeFileSync(join(root, "docs/images/read.png"), await window.driver.takeScreenshot(), "base64");
} finally {
  await desktop.stop();
}
