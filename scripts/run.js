import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");
export const tools = join(root, ".tools");
export const python = join(tools, "python", process.platform === "win32" ? "Scripts" : "bin", "python");
export const app = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release", "longarc-app");

process.env.PATH = [join(tools, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);

// On Windows, npm and the programs that it installs are batch files, which only a shell can start.
const needsShell = (program) => process.platform === "win32" && program !== app;

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the checkout's root, and exits if it fails. */
export function run(program, ...args) {
  console.log(`\n> ${[program, ...args].join(" ")}`);
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", shell: needsShell(program) });
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** What a program prints, or nothing if it is not installed. */
export function output(program, ...args) {
  return spawnSync(program, args, { cwd: root, encoding: "utf8" }).stdout ?? undefined;
}
