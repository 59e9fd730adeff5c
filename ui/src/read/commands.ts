import type { Command, CommandGroup } from "../keys";
import type { Editor } from "./editor.svelte";

/** The keys of the Read screen. */
export function readingCommands(current: () => Editor | undefined): CommandGroup[] {
  function command(
    keys: string[],
    does: string,
    run: (editor: Editor, key: string) => unknown,
    shown?: string,
  ): Command {
    return {
      keys,
      shown,
      does,
      run: (key) => {
        const editor = current();
        return editor && run(editor, key);
      },
    };
  }

  const way = (key: string) => (/[↑←K]$/.test(key) ? -1 : 1);

  function stepMark(editor: Editor, key: string) {
    if (editor.linking) editor.stepLink(way(key));
    else editor.stepMark(way(key));
  }

  function stepWord(editor: Editor, key: string) {
    if (editor.linking) editor.stepLink(way(key));
    else editor.stepWord(way(key), key.startsWith("Shift"));
  }

  function startLink(editor: Editor) {
    editor.startLink();
    if (!editor.stepLink(1)) editor.stepLink(-1);
  }

  /** A key decides nothing that the reader has scrolled away from, but starts afresh on what is on screen. */
  function decide(editor: Editor, kind: "accept" | "reject") {
    if (!editor.visibleSelection) editor.select(undefined);
    return editor.decide(kind);
  }

  function enter(editor: Editor) {
    if (editor.menu) return editor.choose(1);
    return editor.linking ? editor.finishLink() : decide(editor, "accept");
  }

  function copy(editor: Editor) {
    return navigator.clipboard.writeText(editor.spans.map((span) => editor.paper.textOf(span)).join("\t"));
  }

  return [
    {
      title: "Decide",
      commands: [
        command(["Enter"], "Accept, and go to the next suggestion", enter),
        command(["X"], "Reject, and go to the next suggestion", (editor) => decide(editor, "reject")),
        command(["N"], "Skip to the next suggestion", (editor) => editor.nextSuggestion()),
        command(["Delete", "Backspace"], "Delete the mark", (editor) => editor.delete(), "Delete"),
        command(["D"], "Mark the passage finished, or reopen it", (editor) => editor.toggleFinished()),
      ],
    },
    {
      title: "Mark",
      commands: [
        command(["←", "→"], "Go from word to word", stepWord),
        command(["Shift+←", "Shift+→"], "Select more words", stepWord, "Shift+← →"),
        command(
          Array.from("123456789"),
          "Label the words, or relabel the mark",
          (editor, key) => editor.choose(Number(key)),
          "1–9",
        ),
        command(["L"], "List the labels", (editor) => editor.offerLabels()),
        command(["R"], "Draw a relation: arrows choose its end, Enter confirms", startLink),
      ],
    },
    {
      title: "Look",
      commands: [
        command(["↓", "J"], "Go to the next mark", stepMark),
        command(["↑", "K"], "Go to the mark before", stepMark),
        command(["O"], "Go to the arc's other end", (editor) => editor.showOtherEnd()),
        command(["T"], "Show the trees of all sentences, or of one", (editor) => (editor.allTrees = !editor.allTrees)),
        command(["Ctrl+C"], "Copy the selected text", copy),
        command(["Esc"], "Cancel, or select nothing", (editor) => editor.escape()),
      ],
    },
  ];
}
