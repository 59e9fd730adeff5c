import { spawnSync } from "node:child_process";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";

import { Desktop } from "../window/desktop.js";

const NOBODY = 65534;
const isRoot = process.getuid() === 0;
const asUser = isRoot ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];

export const installed = (program) => join(process.env.LONGARC_INSTALLED, program);

/** Someone without root's rights, in an empty home folder, who has yet to download the encoder. */
export class NewUser {
  static async start() {
    const user = new NewUser();
    user.desktop = await Desktop.start();
    delete user.desktop.env.HF_HOME;
    if (isRoot) chownSync(user.desktop.home, NOBODY, NOBODY);
    return user;
  }

  /** Fails unless the program succeeds. */
  run(command, options = {}) {
    const [program, ...args] = [...asUser, ...command];
    const { home, env } = this.desktop;
    const ran = spawnSync(program, args, { cwd: home, encoding: "utf8", ...options, env: { ...env, ...options.env } });
    if (ran.status !== 0) throw new Error(`${command.join(" ")}: ${ran.error ?? ran.stderr}`);
    return ran;
  }

  launch(options) {
    const script = `#!/bin/sh\ncd && exec ${asUser.join(" ")} ${installed("longarc-app")} "$@"\n`;
    const application = this.desktop.write("start", script);
    chmodSync(application, 0o755);
    return this.desktop.launch({ ...options, application });
  }
}
