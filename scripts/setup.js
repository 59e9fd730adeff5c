import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { apt, fail, output, python, root, run, tools } from "./run.js";

const BUILD_PACKAGES = ["build-essential", "pkg-config", "libwebkit2gtk-4.1-dev"];
const TEST_PACKAGES = ["xvfb", "xdotool", "webkit2gtk-driver"];
const TAURI_DRIVER = "tauri-driver@^2";

export function setUpBuild() {
  if (!output("cargo", "--version")) fail("Install Rust from https://rustup.rs, and run this again in a new terminal.");
  installSystemPackages(BUILD_PACKAGES, () => output("pkg-config", "--modversion", "webkit2gtk-4.1"));
  if (isStale("node_modules/.package-lock.json", ["package-lock.json"])) run("npm", "ci", "--no-audit", "--no-fund");
  // Rewriting the pages makes cargo build the window again, so they are left alone while they are current.
  if (isStale("ui/dist/index.html", ["ui/src", "ui/index.html", "ui/vite.config.js", "package-lock.json"])) {
    run("vite", "build", "ui");
  }
}

export function setUpWindowTest() {
  const isInstalled = (program) => output(program, "--help") !== undefined;
  installSystemPackages(TEST_PACKAGES, () => ["Xvfb", "xdotool", "WebKitWebDriver"].every(isInstalled));
  if (!isInstalled("tauri-driver")) run("cargo", "install", "--locked", "--debug", "--root", tools, TAURI_DRIVER);
}

/** The libraries by other people that read the exports. */
export function setUpReaders() {
  const [environment, requirements] = [join(tools, "python"), "tests/readers/requirements.txt"];
  if (!isStale(".tools/python/installed", [requirements])) return;
  const system = process.platform === "win32" ? "python" : "python3";
  const canMakeEnvironments = () => output(system, "-c", "import ensurepip; print('yes')");
  if (!canMakeEnvironments()) installSystemPackages(["python3-venv"], canMakeEnvironments);
  run(system, "-m", "venv", environment);
  run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", requirements);
  writeFileSync(join(environment, "installed"), "");
}

/** Where apt is not the package manager, `arePresent` tells whether their like has been installed by hand. */
export function installSystemPackages(packages, arePresent) {
  if (process.platform !== "linux") return;
  if (!existsSync("/etc/debian_version")) {
    if (!arePresent()) fail(`Install your system's equivalent of these Debian packages: ${packages.join(", ")}`);
    return;
  }
  const missing = packages.filter((name) => output("dpkg-query", "-W", "-f=${db:Status-Status}", name) !== "installed");
  if (missing.length === 0) return;
  apt("update");
  apt("install", "--yes", "--no-install-recommends", ...missing);
}

function isStale(product, sources) {
  const made = statSync(join(root, product), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return sources.some((source) => lastChange(join(root, source)) > made);
}

function lastChange(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}
