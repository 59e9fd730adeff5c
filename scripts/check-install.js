// Installs Longarc as a user would, runs tests/installed on it, and removes it again:
// `npm run check-install -- dist/NAME.deb`, or `npm run check-install -- cargo` for the command of the last commit.

import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { apt, asTyped, fail, output, root, run } from "./run.js";
import { installSystemPackages, setUpBuild, setUpWindowTest } from "./setup.js";

const [source] = process.argv.slice(2);
if (source !== "cargo" && !source?.endsWith(".deb")) fail("Usage: npm run check-install -- PACKAGE.deb|cargo");
setUpBuild();
setUpWindowTest();

if (source === "cargo") {
  const prefix = mkdtempSync(join(tmpdir(), "longarc-"));
  chmodSync(prefix, 0o755);
  process.on("exit", () => rmSync(prefix, { recursive: true }));
  run("cargo", "install", "--git", pathToFileURL(root).href, "--root", prefix, "longarc");
  process.env.LONGARC_INSTALLED = join(prefix, "bin");
  run("vitest", "run", "--root", "tests/installed", "command");
} else {
  if (output("dpkg-query", "--search", "/usr/bin/longarc"))
    fail("Longarc is installed, and this check would remove it.");
  // Every desktop has these, with which it opens a file.
  installSystemPackages(["desktop-file-utils", "libglib2.0-bin"], () => false);
  const name = output("dpkg-deb", "--field", asTyped(source), "Package").trim();
  apt("install", "--yes", asTyped(source));
  process.on("exit", () => apt("remove", "--yes", name));
  process.env.LONGARC_INSTALLED = "/usr/bin";
  run("vitest", "run", "--root", "tests/installed");
}
