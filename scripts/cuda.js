// Builds the command for NVIDIA GPUs: `npm run cuda`. Where there is one, `npm run cuda -- check` also checks every
// op on it and runs the benchmarks, with any further arguments.

import { fail, output, run } from "./run.js";
import { OLDEST_CAPABILITY, useToolkit } from "./toolkit.js";

const [task = "build", ...benchmarkArguments] = process.argv.slice(2);
if (!["build", "check"].includes(task)) fail("Usage: npm run cuda [-- check [BENCHMARK ARGUMENTS]]");

const capability = output("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader")?.match(/^(\d+)\.(\d)/);
if (task === "check" && !capability) fail("There is no NVIDIA GPU to check on.");
process.env.CUDA_COMPUTE_CAP ??= capability ? capability[1] + capability[2] : OLDEST_CAPABILITY;
if (!output("nvcc", "--version")) useToolkit();

const selection = ["--locked", "--workspace", "--features", "longarc/cuda"];
run("cargo", "build", "--release", ...selection, "--bin", "longarc", "--test", "nn", "--bench", "speed");
if (task === "check") {
  run("cargo", "test", "--release", ...selection, "--test", "nn");
  run("cargo", "bench", ...selection, "--bench", "speed", "--", ...benchmarkArguments);
}
