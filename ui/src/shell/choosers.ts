// The system's dialogs for choosing files. Each gives nothing when it is cancelled.

import { open, save } from "@tauri-apps/plugin-dialog";

import { engine } from "../engine";

const PROJECT = "longarc";
const projectFilters = [{ name: "Longarc projects", extensions: [PROJECT] }];

export async function chooseProject(title = "Open a project") {
  return (await open({ title, filters: projectFilters })) ?? undefined;
}

export async function chooseNewProject(title = "Start a project", name = "Untitled") {
  const path = await save({ title, defaultPath: `${name}.${PROJECT}`, filters: projectFilters });
  if (!path) return undefined;
  return path.endsWith(`.${PROJECT}`) ? path : `${path}.${PROJECT}`;
}

export async function choosePapers() {
  const extensions = (await engine.extensions()).flatMap((extension) => [extension, extension.toUpperCase()]);
  return (
    (await open({ title: "Choose papers", multiple: true, filters: [{ name: "Papers", extensions }] })) ?? undefined
  );
}

export async function chooseFolder(title: string) {
  return (await open({ title, directory: true })) ?? undefined;
}

export async function chooseExport(defaultPath: string) {
  return (await save({ title: "Export annotations", defaultPath })) ?? undefined;
}
