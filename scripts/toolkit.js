// NVIDIA's CUDA toolkit from conda-forge, which needs neither root nor a GPU.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { fail, output, prepend, run, tools } from "./run.js";

const PACKAGES = [
  "cuda-version=12.9",
  "cuda-nvcc",
  "cuda-cudart-dev",
  "cuda-driver-dev",
  "cuda-nvrtc-dev",
  "libcublas-dev",
  "libcurand-dev",
];

/** Ampere's. The driver compiles such kernels for any later GPU. */
export const OLDEST_CAPABILITY = "80";

const prefix = join(tools, "cuda");
const home = join(prefix, "targets/x86_64-linux");
export const libraries = join(home, "lib");
export const driverStub = join(libraries, "stubs/libcuda.so");

export function useToolkit() {
  if (!existsSync(join(prefix, "bin/nvcc"))) {
    if (!output("micromamba", "--version")) fail("Install micromamba, which fetches the CUDA toolkit.");
    run("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...PACKAGES);
  }
  process.env.CUDA_HOME = home;
  prepend("PATH", join(prefix, "bin"));
  // The driver's stub is for linking alone: a running program must find the real one.
  prepend("LIBRARY_PATH", libraries, join(libraries, "stubs"));
  prepend("LD_LIBRARY_PATH", libraries);
}

/** The path of a package's licence, which stays in micromamba's cache. */
export function licenceOf(name) {
  const records = readdirSync(join(prefix, "conda-meta")).filter((file) => file.endsWith(".json"));
  const record = records
    .map((file) => JSON.parse(readFileSync(join(prefix, "conda-meta", file), "utf8")))
    .find((record) => record.name === name);
  const path = join(record.extracted_package_dir, "info/licenses/LICENSE");
  if (!existsSync(path))
    fail(`The licence of ${name} has left micromamba's cache. Delete ${prefix}, and run this again.`);
  return path;
}
