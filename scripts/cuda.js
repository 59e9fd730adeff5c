// Builds the command for NVIDIA GPUs: `npm run cuda`. Where there is one, `npm run cuda -- check` also checks every
// op on it and runs the benchmarks, with any further arguments.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { fail, output, run, tools } from "./run.js";

const TOOLKIT = [
  "cuda-version=12.9",
  "cuda-nvcc",
  "cuda-cudart-dev",
  "cuda-driver-dev",
  "cuda-nvrtc-dev",
  "libcublas-dev",
  "libcurand-dev",
];

function prepend(variable, ...folders) {
  process.env[variable] = [...folders, process.env[variable]].filter(Boolean).join(delimiter);
}

function useCondaForgeToolkit() {
  const prefix = join(tools, "cuda");
  if (!existsSync(join(prefix, "bin/nvcc"))) {
    if (!output("micromamba", "--version")) fail("Install the CUDA toolkit, or micromamba to have it fetched.");
    run("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...TOOLKIT);
  }
  process.env.CUDA_HOME = join(prefix, "targets/x86_64-linux");
  const libraries = join(process.env.CUDA_HOME, "lib");
  prepend("PATH", join(prefix, "bin"));
  // The driver's stub is for linking alone: a running program must find the real one.
  prepend("LIBRARY_PATH", libraries, join(libraries, "stubs"));
  prepend("LD_LIBRARY_PATH", libraries);
}

const [task = "build", ...benchmarkArguments] = process.argv.slice(2);
if (!["build", "check"].includes(task)) fail("Usage: npm run cuda [-- check [BENCHMARK ARGUMENTS]]");

const capability = output("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader")?.match(/^(\d+)\.(\d)/);
if (task === "check" && !capability) fail("There is no NVIDIA GPU to check on.");
process.env.CUDA_COMPUTE_CAP ??= capability ? capability[1] + capability[2] : "80";
if (!output("nvcc", "--version")) useCondaForgeToolkit();

const build = ["--locked", "--release", "--workspace", "--features", "longarc/cuda"];
run("cargo", "build", ...build, "--bin", "longarc", "--test", "nn", "--bench", "speed");
if (task === "check") {
  run("cargo", "test", ...build, "--test", "nn");
  run(
    "cargo",
    "bench",
    ...build.filter((flag) => flag !== "--release"),
    "--bench",
    "speed",
    "--",
    ...benchmarkArguments,
  );
}
