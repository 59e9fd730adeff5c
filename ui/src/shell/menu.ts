// The system's menu bar. Its items run the same commands as the keys.

import {
  CheckMenuItem,
  Menu,
  MenuItem,
  type MenuItemOptions,
  type PredefinedMenuItemOptions,
  Submenu,
  type SubmenuOptions,
} from "@tauri-apps/api/menu";

import { saveCopy } from "../backups/engine";
import type { Theme } from "../bindings";
import type { Command } from "../keys";
import { attempt } from "../messages.svelte";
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

/** A submenu whose items change. */
class Choices {
  readonly submenu: Promise<Submenu>;
  #items = Promise.resolve<(MenuItem | CheckMenuItem)[]>([]);

  constructor(text: string) {
    this.submenu = Submenu.new({ text });
  }

  show(items: Promise<MenuItem | CheckMenuItem>[]) {
    this.#items = Promise.all([this.submenu, this.#items, Promise.all(items)]).then(async ([submenu, old, shown]) => {
      for (const item of old) await submenu.remove(item).then(() => item.close());
      await submenu.append(shown);
      return shown;
    });
    return this.#items;
  }
}

// GTK warns of every key in a menu bar that is replaced, so there is one bar, whose items do what was said last.
const actions = new Map<string, () => void>();
const [recent, themes] = [new Choices("Open Recent"), new Choices("Theme")];
let bar: Promise<unknown> | undefined;

export async function showMenu(
  project: Project,
  commands: ReturnType<typeof windowCommands>,
  open: Open,
  chosen: Theme | null,
) {
  // The menu takes its keys before the page does, so it must leave alone those that text fields need.
  function item(text: string, { keys, run }: Pick<Command, "keys" | "run">, key = keys[0] ?? ""): MenuItemOptions {
    actions.set(text, () => project.queue(() => run(key)));
    const accelerator = key.startsWith("Ctrl+") ? key.replace("Ctrl", "CmdOrCtrl") : undefined;
    return { text, accelerator, action: () => actions.get(text)?.() };
  }
  // A single & would mark the next letter as the item's key.
  const projects = project.otherRecent.map((path) =>
    MenuItem.new({ text: path.replaceAll("&", "&&"), action: () => open(Promise.resolve(path)) }),
  );
  const looks = THEMES.map(([text, theme]) =>
    CheckMenuItem.new({ text, checked: theme === chosen, action: () => preferences.change({ theme }) }),
  );
  await Promise.all([
    recent.show(projects.length > 0 ? projects : [MenuItem.new({ text: "None", enabled: false })]),
    themes.show(looks),
  ]);
  const clipboard = (["Cut", "Copy", "Paste", "SelectAll"] as const).map((name) => ({ item: name }));

  const menus: SubmenuOptions[] = [
    {
      text: "&File",
      items: [
        item("New Project…", commands.newProject),
        item("Open Project…", commands.openProject),
        await recent.submenu,
        separator,
        item("Save a Copy…", { keys: [], run: () => attempt(saveCopy(project.overview.name)) }),
        item("Restore a Backup…", { keys: [], run: () => (project.dialog = "backups") }),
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
        await themes.submenu,
      ],
    },
    { text: "&Help", items: [item("Keys", commands.keys)] },
  ];
  // On macOS the first menu is the application's own.
  const own: SubmenuOptions[] = isMac ? [{ text: "Longarc", items: [{ item: "Hide" }, { item: "Quit" }] }] : [];
  await (bar ??= Menu.new({ items: [...own, ...menus] }).then((menu) => menu.setAsAppMenu()));
}
