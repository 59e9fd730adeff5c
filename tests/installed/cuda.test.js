// The toolkit's stub stands in for the driver: it lets the CUDA build start, and finds no GPU.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { afterAll, beforeAll, describe, expect, test } from "vitest";

import { driverStub } from "../../scripts/toolkit.js";
import { installed, NewUser } from "./user.js";

describe.runIf(existsSync("/usr/lib/longarc/cuda"))("with a driver, the CUDA build takes over", () => {
  let user, env;

  beforeAll(async () => {
    user = await NewUser.start();
    env = { LD_LIBRARY_PATH: dirname(user.desktop.write("driver/libcuda.so.1", readFileSync(driverStub))) };
  });
  afterAll(() => user?.desktop.stop());

  test("from the command, and goes on on the processor", () => {
    user.desktop.write("a.txt", "The YSZ coating has a thermal conductivity of 1.1 W/mK.");
    const { stdout, stderr } = user.run([installed("longarc"), "extract", "a.txt", "--to", "csv"], { env });
    expect(stderr).toContain("no CUDA GPU could be opened");
    expect(stdout).toContain(",1.1,");
  });

  test("from the window", async () => {
    const window = await user.launch({ args: [join(user.desktop.home, "Steels.longarc")], env });
    await window.click("Steels");
    await expect.poll(() => window.text()).toContain("no CUDA GPU could be opened");
  });
});
