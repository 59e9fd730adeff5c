import { python, run } from "./run.js";
import { setUpBuild, setUpReaders, setUpWindowTest } from "./setup.js";

// tauri-driver cannot drive the window on macOS, and the test's virtual screen needs X11.
const canDriveWindow = process.platform === "linux";

setUpBuild();
setUpReaders();
if (canDriveWindow) setUpWindowTest();

run("cargo", "fmt", "--all", "--check");
run("prettier", "--check", "--log-level", "warn", ".");
run("eslint", "--max-warnings", "0");
run("svelte-check", "--workspace", "ui", "--fail-on-warnings");
run("vitest", "run", "--root", "ui");
// In the release profile, it shares the build scripts and macros with the build below.
run("cargo", "clippy", "--locked", "--release", "--workspace", "--all-targets", "--", "--deny", "warnings");

// Built together, the window and the tests share one set of features, so no dependency is compiled twice.
run("cargo", "build", "--locked", "--release", "--workspace", "--bins", "--tests");
run("cargo", "test", "--locked", "--release", "--workspace");
run(python, "-B", "-m", "unittest", "discover", "tests/readers");

if (canDriveWindow) run("vitest", "run", "--root", "tests/window");
else console.log("Skipped the tests in the real window, which run on Linux only.");
