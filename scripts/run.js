import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");
export const tools = join(root, ".tools");
export const python = join(tools, "python", process.platform === "win32" ? "Scripts" : "bin", "python");
export const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release");
export const app = join(built, "longarc-app");

/** Puts folders at the head of a search path. */
export function prepend(variable, ...folders) {
  process.env[variable] = [...folders, process.env[variable]].filter(Boolean).join(delimiter);
}

prepend("PATH", join(tools, "bin"), join(root, "node_modules", ".bin"));

/** npm starts scripts in the checkout's root, but the user names a file from where they stand. */
export const asTyped = (path) => resolve(process.env.INIT_CWD ?? ".", path);

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the checkout's root, and exits if it fails. */
export function run(program, ...args) {
  console.log(`\n> ${[program, ...args].join(" ")}`);
  const options = { cwd: root, stdio: "inherit" };
  // On Windows, npm and the programs that it installs are batch files, which only a shell can start.
  const { status, error } =
    process.platform === "win32" && /^[\w-]+$/.test(program)
      ? spawnSync([program, ...args.map((argument) => `"${argument}"`)].join(" "), { ...options, shell: true })
      : spawnSync(program, args, options);
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function apt(...args) {
  run(...(process.getuid() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args);
}

/** What a program prints, or nothing if it is not installed. */
export function output(program, ...args) {
  return spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: Infinity }).stdout ?? undefined;
}
