import { invoke } from "@tauri-apps/api/core";

import type { Backup } from "../bindings";
import { messages } from "../messages.svelte";
import { chooseNewProject } from "../shell/choosers";

export const listBackups = () => invoke<Backup[]>("backups");

/** Closes the open project. Gives the new path of the file that the backup replaces, if there was one. */
export const restoreBackup = ({ project, number }: Backup) =>
  invoke<string | null>("restore_backup", { path: project, number });

export async function saveCopy(name: string) {
  const to = await chooseNewProject("Save a copy", `${name} copy`);
  if (!to) return;
  messages.say("Saving a copy…");
  await invoke("save_copy", { to });
  messages.say(`Saved a copy as ${to}`);
}
