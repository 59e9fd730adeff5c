// The system's menu bar. Its items run the same commands as the keys.

import { Menu, type MenuItemOptions, type PredefinedMenuItemOptions, type SubmenuOptions } from "@tauri-apps/api/menu";

import type { Theme } from "../bindings";
import type { Command } from "../keys";
import { preferences } from "../preferences.svelte";
import type { Project } from "../project.svelte";
import type { Open, windowCommands } from "./commands";

const THEMES: [string, Theme | null][] = [
  ["As the System", null],
  ["Light", "light"],
  ["Dark", "dark"],
];

const separator: PredefinedMenuItemOptions = { item: "Separator" };
const isMac = navigator.userAgent.includes("Mac");

export async function showMenu(
  project: Project,
  commands: ReturnType<typeof windowCommands>,
  open: Open,
  chosen: Theme | null,
) {
  // The menu takes its keys before the page does, so it must leave alone those that text fields need.
  const item = (text: string, { keys, run }: Command, key = keys[0] ?? ""): MenuItemOptions => ({
    text,
    accelerator: key.startsWith("Ctrl+") ? key.replace("Ctrl", "CmdOrCtrl") : undefined,
    action: () => project.queue(() => run(key)),
  });
  // A single & would mark the next letter as the item's key.
  const recent = project.otherRecent.map((path) => ({
    text: path.replaceAll("&", "&&"),
    action: () => open(Promise.resolve(path)),
  }));
  const themes = THEMES.map(([text, theme]) => ({
    text,
    checked: theme === chosen,
    action: () => preferences.change({ theme }),
  }));
  const clipboard = (["Cut", "Copy", "Paste", "SelectAll"] as const).map((name) => ({ item: name }));

  const menus: SubmenuOptions[] = [
    {
      text: "&File",
      items: [
        item("New Project…", commands.newProject),
        item("Open Project…", commands.openProject),
        { text: "Open Recent", enabled: recent.length > 0, items: recent },
        separator,
        item("Add Papers…", commands.addPapers),
        item("Export…", commands.export),
        separator,
        item("Quit", commands.quit),
      ],
    },
    {
      text: "&Edit",
      items: [
        item("Undo", commands.undo),
        item("Redo", commands.redo),
        separator,
        ...(isMac ? [...clipboard, separator] : []),
        item("Labels…", commands.labels),
      ],
    },
    {
      text: "&View",
      items: [
        ...commands.screen.names.map((name, index) => item(name, commands.screen, commands.screen.keys[index])),
        separator,
        item("Larger Text", commands.zoomIn),
        item("Smaller Text", commands.zoomOut),
        item("Usual Text Size", commands.zoomBack),
        separator,
        { text: "Theme", items: themes },
      ],
    },
    { text: "&Help", items: [item("Keys", commands.keys)] },
  ];
  // On macOS the first menu is the application's own.
  const own: SubmenuOptions[] = isMac ? [{ text: "Longarc", items: [{ item: "Hide" }, { item: "Quit" }] }] : [];
  const replaced = await (await Menu.new({ items: [...own, ...menus] })).setAsAppMenu();
  await replaced?.close();
}
