// The licences that must travel with the programs, since their libraries and fonts are built in.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { output, root } from "../run.js";

function crates(host, features) {
  const metadata = output(
    "cargo",
    "metadata",
    "--locked",
    "--format-version=1",
    "--filter-platform",
    host,
    ...features,
  );
  const fetched = JSON.parse(metadata).packages.filter(({ source }) => source);
  return fetched.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function nodePackages() {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  return Object.entries(packages)
    .filter(([path, { dev }]) => path && !dev && existsSync(join(root, path)))
    .map(([path, about]) => ({ ...about, name: path.split("node_modules/").at(-1), folder: join(root, path) }));
}

/** Each text once, under the names of all that use it. */
export function notices(host, features) {
  const users = new Map();
  for (const { name, version, license, folder } of [...crates(host, features), ...nodePackages()]) {
    const texts = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter(
        (entry) =>
          entry.isFile() && /^(licen[cs]e|copying|notice)(?!.*\.(rs|[cm]?[jt]s|map|svelte)$)/i.test(entry.name),
      )
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8").trim());
    for (const text of texts.length > 0 ? new Set(texts) : [`Under the licence ${license}.`]) {
      users.set(text, [...(users.get(text) ?? []), `${name} ${version}`]);
    }
  }
  const parts = [...users].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  return ["Longarc is built with the following.", ...parts].join(`\n\n${"=".repeat(78)}\n\n`);
}
