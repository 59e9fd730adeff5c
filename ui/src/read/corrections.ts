// The corrections that act on the selection.

import type { Settle, Span } from "../bindings";
import { messages } from "../messages.svelte";
import { count } from "../wording";
import { numbered } from "./choices";
import { withEdgeMoved } from "./edges";
import type { Editor } from "./editor.svelte";
import { contains } from "./layout/geometry";
import { extentOf, isOpen } from "./marks";
import { ask } from "./requests";
import { characterAt } from "./spans";

/** Decides on the selected mark and goes on to the next. */
export async function decide(editor: Editor, kind: "accept" | "reject") {
  const mark = editor.item?.mark;
  if (mark) await editor.edit({ kind, mark });
  editor.nextSuggestion(mark);
}

export async function remove(editor: Editor) {
  if (editor.item) await editor.edit({ kind: "delete", mark: editor.item.mark });
}

export async function flip(editor: Editor) {
  const mark = editor.item?.mark;
  if (mark?.kind === "relation") await editor.edit({ kind: "flip", relation: mark });
}

export async function moveEdge(editor: Editor, edge: keyof Span, direction: 1 | -1) {
  const { mention } = editor;
  const span = mention && withEdgeMoved(mention.span, edge, direction, editor.unitAt);
  if (mention && span) await editor.edit({ kind: "resize", mention, span });
}

/** Parts the selected mention from its entity, after asking whether its namesakes go with it. */
export async function split(editor: Editor) {
  const { mention, paper } = editor;
  if (!mention) return;
  const name = paper.textOf(mention.span);
  const { entity } = await ask.background(paper.id, mention);
  const namesakes = entity.filter(({ span }) => paper.textOf(span).toLowerCase() === name.toLowerCase()).length;
  const run = async (withNamesakes: boolean) => {
    await editor.edit({ kind: "split", mention, with_namesakes: withNamesakes });
    messages.say(`“${name}” is now an entity of its own.`);
  };
  if (namesakes <= 1 || namesakes === entity.length) return run(false);
  const choices = [
    { name: "Only this mention", run: () => run(false) },
    { name: `All ${namesakes} named “${name}”`, run: () => run(true) },
  ];
  editor.offer("Split off", mention.span.start, numbered(choices));
}

/** Marks a block finished, after asking what becomes of its open suggestions, or reopens it. */
export async function toggleFinished(editor: Editor, block = currentBlock(editor), at = editor.held) {
  if (!block) return;
  const passage = block.span;
  const finish = (suggestions: Settle) => editor.edit({ kind: "finish", passage, suggestions });
  const open = editor.paper.marks.within(passage).filter(isOpen);
  if (editor.paper.isFinished(block)) return editor.edit({ kind: "reopen", passage });
  if (open.length === 0) return finish("reject");
  const choices = [
    { name: "Accept all, and finish", run: () => finish("accept") },
    { name: "Reject all, and finish", run: () => finish("reject") },
  ];
  const inside = at !== undefined && contains(passage, characterAt(at)) ? at : undefined;
  const title = `This passage has ${count(open.length, "open suggestion")}`;
  editor.offer(title, inside ?? Math.max(passage.start, editor.viewport.firstOffset), numbered(choices));
}

function currentBlock(editor: Editor) {
  const { place } = editor;
  return editor.blockAt(typeof place === "number" ? place : extentOf(place).start);
}
