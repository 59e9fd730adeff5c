import { app, asTyped, output, run } from "./run.js";
import { setUpBuild } from "./setup.js";

function gpuFeatures() {
  if (process.platform === "darwin") return ["--features", "longarc-app/metal"];
  const hasCuda = output("nvcc", "--version") && output("nvidia-smi", "--list-gpus")?.startsWith("GPU");
  return hasCuda ? ["--features", "longarc-app/cuda"] : [];
}

setUpBuild();
run("cargo", "build", "--locked", "--release", "--workspace", "--bin", "longarc-app", ...gpuFeatures());
run(app, ...process.argv.slice(2).map(asTyped));
