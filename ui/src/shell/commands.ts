import { getCurrentWindow } from "@tauri-apps/api/window";

import { type Command, command } from "../keys";
import { attempt } from "../messages.svelte";
import { preferences } from "../preferences.svelte";
import type { Project } from "../project.svelte";
import { chooseNewProject, choosePapers, chooseProject } from "./choosers";
import { screens } from "./screens";

/** Opens the project that the user chooses, if they choose one. */
export type Open = (choice: Promise<string | undefined>) => void;

/** What can be done on every screen, by key or from the menu. */
export function windowCommands(project: Project, open: Open) {
  /** Only its first key is listed. */
  const listed = (keys: string[], does: string, run: Command["run"]) => command(keys, does, run, keys[0]);
  const addPapers = () => choosePapers().then((paths) => paths && project.library.import(paths));
  const names = screens.map(({ name }) => name);
  return {
    undo: listed(["Z", "Ctrl+Z"], "Undo", () => project.retrace("undo")),
    redo: listed(["Y", "Ctrl+Y", "Ctrl+Shift+Z"], "Redo", () => project.retrace("redo")),
    screen: {
      names,
      keys: screens.map((_, index) => `Ctrl+${index + 1}`),
      shown: `Ctrl+1–${screens.length}`,
      does: `Go to ${names.join(", ")}`,
      run: (key: string) => project.show(screens[Number(key.at(-1)) - 1]?.id ?? "papers"),
    },
    zoomIn: listed(["Ctrl+=", "Ctrl++"], "Larger text", () => preferences.zoom(1)),
    zoomOut: listed(["Ctrl+-"], "Smaller text", () => preferences.zoom(-1)),
    zoomBack: listed(["Ctrl+0"], "Usual text size", () => preferences.change({ zoom: 0 })),
    labels: listed(["Ctrl+L"], "Edit the labels", () => (project.dialog = "labels")),
    addPapers: listed(["Ctrl+I"], "Add papers", () => attempt(addPapers())),
    export: listed(["Ctrl+E"], "Export", () => (project.dialog = "export")),
    openProject: listed(["Ctrl+O"], "Open a project", () => open(chooseProject())),
    newProject: listed(["Ctrl+N"], "Start a project", () => open(chooseNewProject())),
    quit: listed(["Ctrl+Q"], "Quit", () => getCurrentWindow().close()),
    keys: listed(["?"], "List the keys", () => (project.dialog = "keys")),
  };
}
