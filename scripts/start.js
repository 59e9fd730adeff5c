import { resolve } from "node:path";

import { app, output, run } from "./run.js";
import { setUpBuild } from "./setup.js";

// npm starts scripts in the checkout's root, but a project is named from where the user stands.
const project = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));

function gpuFeatures() {
  if (process.platform === "darwin") return ["--features", "longarc-app/metal"];
  const hasCuda = output("nvcc", "--version") && output("nvidia-smi", "--list-gpus")?.startsWith("GPU");
  return hasCuda ? ["--features", "longarc-app/cuda"] : [];
}

setUpBuild();
run("cargo", "build", "--locked", "--release", "--workspace", "--bin", "longarc-app", ...gpuFeatures());
run(app, ...project);
