// What the CUDA package adds to the plain one: a second build of both programs, and NVIDIA's libraries.

import { copyFileSync, realpathSync } from "node:fs";
import { join } from "node:path";

import { built } from "../run.js";
import { libraries, licenceOf, OLDEST_CAPABILITY, useToolkit } from "../toolkit.js";

/** The programs in /usr/bin look here: see crates/engine/src/cuda_build.rs. */
const FOLDER = "/usr/lib/longarc/cuda";

/**
 * By conda package. NVIDIA lets a program ship these, unchanged and for its own use. The programs link all but NVRTC,
 * which cuBLASLt loads at need. The driver's libcuda is never shipped.
 */
const SHIPPED = {
  "cuda-cudart": ["libcudart.so.12"],
  libcublas: ["libcublas.so.12", "libcublasLt.so.12"],
  libcurand: ["libcurand.so.10"],
  "cuda-nvrtc": ["libnvrtc.so.12", "libnvrtc-builtins.so.12.9"],
};

/** Gives the settings for Debian's package. `build` leaves the programs in `built`. */
export function buildForCuda(build, staging, documents) {
  process.env.CUDA_COMPUTE_CAP ??= OLDEST_CAPABILITY;
  useToolkit();
  const files = {};
  for (const [name, shipped] of Object.entries(SHIPPED)) {
    files[`${documents}/NVIDIA-${name}.txt`] = licenceOf(name);
    for (const library of shipped) files[`${FOLDER}/${library}`] = realpathSync(join(libraries, library));
  }
  build();
  for (const program of ["longarc", "longarc-app"]) {
    files[`${FOLDER}/${program}`] = join(staging, program);
    copyFileSync(join(built, program), join(staging, program));
  }
  return { files, provides: ["longarc"], conflicts: ["longarc"], replaces: ["longarc"] };
}
