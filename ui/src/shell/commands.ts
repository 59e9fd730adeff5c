import { getCurrentWindow } from "@tauri-apps/api/window";

import type { Command } from "../keys";
import { attempt } from "../messages.svelte";
import { preferences } from "../preferences.svelte";
import type { Project } from "../project.svelte";
import { chooseNewProject, choosePapers, chooseProject } from "./choosers";
import { screens } from "./screens";

/** Opens the project that the user chooses, if they choose one. */
export type Open = (choice: Promise<string | undefined>) => void;

/** What can be done on every screen, by key or from the menu. */
export function windowCommands(project: Project, open: Open) {
  const command = (keys: string[], does: string, run: Command["run"]): Command => ({ keys, shown: keys[0], does, run });
  const addPapers = () => choosePapers().then((paths) => paths && project.library.import(paths));
  const names = screens.map(({ name }) => name);
  return {
    undo: command(["Z", "Ctrl+Z"], "Undo", () => project.retrace("undo")),
    redo: command(["Y", "Ctrl+Y", "Ctrl+Shift+Z"], "Redo", () => project.retrace("redo")),
    screen: {
      names,
      keys: screens.map((_, index) => `Ctrl+${index + 1}`),
      shown: `Ctrl+1–${screens.length}`,
      does: `Go to ${names.join(", ")}`,
      run: (key: string) => project.show(screens[Number(key.at(-1)) - 1]?.id ?? "papers"),
    },
    zoomIn: command(["Ctrl+=", "Ctrl++"], "Larger text", () => preferences.zoom(1)),
    zoomOut: command(["Ctrl+-"], "Smaller text", () => preferences.zoom(-1)),
    zoomBack: command(["Ctrl+0"], "Usual text size", () => preferences.change({ zoom: 0 })),
    labels: command(["Ctrl+L"], "Edit the labels", () => (project.dialog = "labels")),
    addPapers: command(["Ctrl+I"], "Add papers", () => attempt(addPapers())),
    export: command(["Ctrl+E"], "Export", () => (project.dialog = "export")),
    openProject: command(["Ctrl+O"], "Open a project", () => open(chooseProject())),
    newProject: command(["Ctrl+N"], "Start a project", () => open(chooseNewProject())),
    quit: command(["Ctrl+Q"], "Quit", () => getCurrentWindow().close()),
    keys: command(["?"], "List the keys", () => (project.dialog = "keys")),
  };
}
