import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Builder } from "selenium-webdriver";

import { app } from "../../scripts/run.js";
import { AppWindow } from "./window.js";

/** The encoder is the one thing that is shared with the user's own folders, so that it is downloaded only once. */
export const HF_HOME =
  process.env.HF_HOME ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "huggingface");

/** A port on this machine on which nothing listens. */
export async function closedPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function stop(child) {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}

/** A virtual screen and a new user's empty folders, in which the real app is started. */
export class Desktop {
  home = mkdtempSync(join(tmpdir(), "longarc-"));

  static async start() {
    const desktop = new Desktop();
    // Without -noreset it restarts whenever its last window closes, and meanwhile refuses the next.
    const options = ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"];
    desktop.screen = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] });
    const [display] = await once(desktop.screen.stdout, "data");
    desktop.env = {
      ...process.env,
      DISPLAY: `:${String(display).trim()}`,
      GDK_BACKEND: "x11",
      GTK_USE_PORTAL: "0",
      GSETTINGS_BACKEND: "memory",
      NO_AT_BRIDGE: "1",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      HOME: desktop.home,
      XDG_DATA_HOME: join(desktop.home, "data"),
      XDG_CACHE_HOME: join(desktop.home, "cache"),
      XDG_CONFIG_HOME: join(desktop.home, "config"),
      HF_HOME,
    };
    return desktop;
  }

  /** Writes a file in the user's folder, and gives its path. */
  write(name, content) {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  async launch({ application = app, args = [], env = {}, size = [1280, 1100] } = {}) {
    const [port, nativePort] = [await closedPort(), await closedPort()];
    const options = { env: { ...this.env, ...env }, stdio: ["ignore", "ignore", "inherit"] };
    this.server = spawn("tauri-driver", ["--port", port, "--native-port", nativePort], options);
    await once(this.server, "spawn");
    const address = `http://127.0.0.1:${port}`;
    const answers = (url) =>
      fetch(`${url}/status`).then(
        ({ ok }) => ok,
        () => false,
      );
    while (!((await answers(`http://127.0.0.1:${nativePort}`)) && (await answers(address)))) {
      if (this.server.exitCode !== null) throw new Error("tauri-driver did not start");
      await sleep(100);
    }
    const capabilities = { browserName: "wry", "tauri:options": { application, args } };
    this.driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    this.xdotool("search", "--sync", "--onlyvisible", "--name", "^Longarc$", "windowsize", "--sync", ...size);
    return new AppWindow(this.driver);
  }

  xdotool(...args) {
    return execFileSync("xdotool", args.map(String), { env: this.env, encoding: "utf8", timeout: 60_000 });
  }

  /** Types a path into the system's file dialog, which WebDriver cannot reach. */
  async answerDialog(title, path) {
    const search = ["search", "--onlyvisible", "--name", `^${title}`];
    const isOpen = () => spawnSync("xdotool", search, { env: this.env }).status === 0;
    this.xdotool("search", "--sync", ...search.slice(1), "windowfocus", "--sync");
    // The dialog gives no sign of being ready for keys, so on a busy machine they are typed again, more slowly.
    for (let pause = 500; pause <= 8000; pause *= 2) {
      // It starts in "Recent", where it takes no folder.
      for (const keys of [
        ["key", "alt+Home"],
        ["key", "ctrl+l", "ctrl+a", "type", path],
        ["key", "Return"],
      ]) {
        await sleep(pause);
        if (!isOpen()) return;
        this.xdotool(...keys);
      }
    }
    throw new Error(`The dialog "${title}" did not take ${path}`);
  }

  async quit() {
    await this.driver?.quit();
    if (this.server) await stop(this.server);
    this.driver = this.server = undefined;
  }

  async stop() {
    try {
      await this.quit();
    } finally {
      await stop(this.screen);
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
