// The system's menu bar, which only real keys reach.

import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { afterAll, expect, test } from "vitest";

import { app } from "../../scripts/run.js";
import { Desktop } from "./desktop.js";

let desktop;
afterAll(() => desktop?.stop());

test("the menu follows from project to project, and GTK has nothing to warn of", async () => {
  desktop = await Desktop.start();
  const application = desktop.write("start", `#!/bin/sh\nexec '${app}' "$@" 2>"$HOME/warnings"\n`);
  chmodSync(application, 0o755);
  const window = await desktop.launch({ application, args: [join(desktop.home, "First.longarc")] });
  const press = (...keys) =>
    desktop.xdotool(
      "search",
      "--onlyvisible",
      "--name",
      "^Longarc$",
      "windowfocus",
      "--sync",
      "key",
      "--delay",
      400,
      ...keys,
    );
  const remembered = () => readFileSync(join(desktop.env.XDG_DATA_HOME, "longarc/preferences.json"), "utf8");
  const name = () => window.text("header .name span");

  await expect.poll(remembered).toContain("First");
  press("ctrl+n");
  await desktop.answerDialog("Start a project", join(desktop.home, "Second.longarc"));
  await expect.poll(name).toBe("Second");
  press("ctrl+l");
  await window.click("Done");

  press("alt+v", "End", "Right", "End", "Return");
  await expect.poll(remembered).toContain('"dark"');
  press("alt+f", "Down", "Down", "Right", "Return");
  await expect.poll(name).toBe("First");
  expect(readFileSync(join(desktop.home, "warnings"), "utf8")).not.toContain("Gtk-");
});
