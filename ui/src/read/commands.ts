import { type Command, command, type CommandGroup } from "../keys";
import { preferences } from "../preferences.svelte";
import { decide, flip, moveEdge, remove, split, toggleFinished } from "./corrections";
import type { Editor, Menu } from "./editor.svelte";
import { saveFigureOf } from "./figure";
import type { Linking } from "./linking.svelte";
import { LABEL_KEYS, LETTERS } from "./schema";

const early = (it: Command): Command => ({ ...it, isEarly: true });
const way = (key: string) => (/[↑←K]$/.test(key) ? -1 : 1);

/** The keys of the Read screen. An open menu or a link half drawn comes first. */
export function readingCommands(editor: Editor): CommandGroup[] {
  const { menu, linking, options } = editor;

  /** A key changes nothing that the reader has scrolled away from, but starts afresh on what is on screen. */
  const onScreen = (run: Command["run"]) => (key: string) => {
    if (!editor.visibleSelection) editor.select(undefined);
    return run(key);
  };
  const change = (keys: string[], does: string, run: Command["run"], shown?: string) =>
    command(keys, does, onScreen(run), shown);
  const extend = (key: string) =>
    editor.mention ? moveEdge(editor, "end", way(key)) : editor.stepWord(way(key), true);
  const label = (key: string) => editor.labels.find((choice) => choice.key === key)?.run();
  const copy = () => navigator.clipboard.writeText(editor.spans.map((span) => editor.paper.textOf(span)).join("\t"));

  return [
    ...(menu ? [menuCommands(editor, menu)] : linking ? [linkCommands(editor, linking)] : []),
    {
      title: "Decide",
      commands: [
        change(["Enter"], "Accept, and go to the next suggestion", () => decide(editor, "accept")),
        change(["X"], "Reject, and go to the next suggestion", () => decide(editor, "reject")),
        command(["N"], "Skip to the next suggestion", () => editor.nextSuggestion()),
        change(["A"], "Apply to all like this", () => (editor.applying = editor.item)),
        change(["Delete", "Backspace"], "Delete the mark", () => remove(editor), "Delete"),
        command(["D"], "Mark the passage finished, or reopen it", () => toggleFinished(editor)),
        change(["C"], "Write a note", () => (editor.focus = editor.spans.length > 0 ? "note" : undefined)),
      ],
    },
    {
      title: "Mark",
      commands: [
        early(
          command(["←", "→"], "Go from word to word, or to an arc's end", (key) => editor.stepWord(way(key), false)),
        ),
        change(["Shift+←", "Shift+→"], "Select more words, or move an entity's end", extend, "Shift+← →"),
        change(
          ["Ctrl+←", "Ctrl+→"],
          "Move an entity's start",
          (key) => moveEdge(editor, "start", way(key)),
          "Ctrl+← →",
        ),
        command(["E"], "Go by exact characters, or by words", () => (options.isExact = !options.isExact)),
        change(LABEL_KEYS, "Label the words, or relabel the mark", label, "1–9"),
        change(["L"], "List the labels", () => editor.offerLabels()),
        change(["R"], "Draw a relation, to the entity whose letter you press", () => editor.startLink("relate")),
        change(["F"], "Flip the relation", () => flip(editor)),
        change(["M"], "Merge with another entity", () => editor.startLink("merge")),
        change(["S"], "Split from its entity", () => split(editor)),
      ],
    },
    {
      title: "Look",
      commands: [
        early(command(["↓", "J"], "Go to the next mark", () => editor.stepMark(1))),
        early(command(["↑", "K"], "Go to the mark before", () => editor.stepMark(-1))),
        command(["O"], "Go to an arc's other end", () => editor.showOtherEnd()),
        command(["/", "Ctrl+F"], "Find words", () => (editor.focus = "find")),
        command(["H"], "Hide marks with filters", () => (options.showsFilters = !options.showsFilters)),
        command(["T"], "Show the trees of all sentences, of none, or of one", () => options.switchTrees()),
        command(["V"], "View the page beside the text", () =>
          preferences.change({ shows_page: !preferences.look.shows_page }),
        ),
        command(["G"], "Save the sentence as a figure", () => saveFigureOf(editor)),
        command(["Ctrl+C"], "Copy the selected text", copy),
        command(["Esc"], "Cancel, or select nothing", () => editor.escape()),
      ],
    },
  ];
}

function menuCommands(editor: Editor, menu: Menu): CommandGroup {
  const { choices, active } = menu;
  const step = (key: string) =>
    (editor.menu = { ...menu, active: (active + way(key) + choices.length) % choices.length });
  return {
    title: menu.title,
    commands: [
      command(["↑", "↓"], "Go from choice to choice", step),
      command(["Enter"], "Choose", () => choices[active]?.run()),
      command(LABEL_KEYS, "Choose by key", (key) => choices.find((choice) => choice.key === key)?.run(), "1–9"),
    ],
  };
}

function linkCommands(editor: Editor, linking: Linking): CommandGroup {
  return {
    title: "The other end",
    commands: [
      command(LETTERS, "Choose the entity with that letter", (key) => linking.choose(key), "A–Z"),
      command(["←", "→", "↑", "↓"], "Go from entity to entity", (key) => linking.step(way(key)), "← →"),
      command(["Enter"], "Choose that one, or the nearest", () => linking.finish()),
      command(["/", "Ctrl+F"], "Find a far one by name", () => (editor.focus = "end")),
    ],
  };
}
