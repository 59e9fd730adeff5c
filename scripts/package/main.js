// Builds this system's installer into dist/: `npm run package`, or `npm run package -- cuda` for NVIDIA GPUs on Linux.

import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { built, fail, output, root, run } from "../run.js";
import { setUpBuild } from "../setup.js";
import { buildForCuda } from "./cuda.js";
import { notices } from "./notices.js";

const INSTALLERS = { linux: ["deb", ".deb"], darwin: ["dmg", ".dmg"], win32: ["nsis", ".exe"] };

const [flavour] = process.argv.slice(2);
const isCuda = flavour === "cuda" && process.platform === "linux";
if (flavour && !isCuda) fail("Usage: npm run package, or on Linux also npm run package -- cuda");
const gpu = isCuda ? "cuda" : process.platform === "darwin" && "metal";
const gpuFeatures = gpu ? ["--features", `longarc/${gpu},longarc-app/${gpu}`] : [];
const name = isCuda ? "longarc-cuda" : "longarc";
const documents = `/usr/share/doc/${name}`;

setUpBuild();
const host = output("rustc", "--print", "host-tuple").trim();
const bundles = join(built, "bundle");
const staging = join(bundles, "staging");
rmSync(bundles, { recursive: true, force: true });
mkdirSync(staging, { recursive: true });

const build = (features) => run("cargo", "build", "--locked", "--release", "--workspace", "--bins", ...features);
// A CUDA build cannot start without the driver, so its package holds the plain build too.
const cuda = isCuda ? buildForCuda(() => build(gpuFeatures), staging, documents) : {};
build(isCuda ? [] : gpuFeatures);

// Tauri ships a second program only from a file that is named for the target.
const ending = process.platform === "win32" ? ".exe" : "";
copyFileSync(join(built, `longarc${ending}`), join(staging, `longarc-${host}${ending}`));
writeFileSync(join(staging, "NOTICES.txt"), notices(host, gpuFeatures));
const credits = Object.entries({
  copyright: join(root, "LICENSE"),
  "CREDITS.md": join(root, "assets/CREDITS.md"),
  "NOTICES.txt": join(staging, "NOTICES.txt"),
});

function debianSettings() {
  const libc = process.report.getReport().header.glibcVersionRuntime;
  const files = Object.fromEntries(credits.map(([file, source]) => [`${documents}/${file}`, source]));
  const deb = { ...cuda, depends: [`libc6 (>= ${libc})`, "ca-certificates"], files: { ...files, ...cuda.files } };
  // Ubuntu 22.04 and Debian 12 both read zstd, which packs a gigabyte of CUDA in seconds.
  return { linux: { deb: { ...deb, compression: { type: "zstd", level: 3 } } } };
}

const settings = {
  externalBin: [join(staging, "longarc")],
  ...(process.platform === "linux"
    ? debianSettings()
    : { resources: Object.fromEntries(credits.map(([file, source]) => [source, file])) }),
};
const config = join(staging, "tauri.conf.json");
writeFileSync(
  config,
  JSON.stringify({ productName: process.platform === "linux" ? name : undefined, bundle: settings }),
);
const [kind, extension] = INSTALLERS[process.platform];
run("tauri", "bundle", "--ci", "--no-binary-patching", "--bundles", kind, "--config", config);

const installer = readdirSync(join(bundles, kind)).find((file) => file.endsWith(extension));
mkdirSync(join(root, "dist"), { recursive: true });
copyFileSync(join(bundles, kind, installer), join(root, "dist", installer));
rmSync(bundles, { recursive: true });
console.log(`\nBuilt ${join("dist", installer)}`);
