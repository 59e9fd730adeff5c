import { saveFigure } from "../facts/engine";
import { attempt } from "../messages.svelte";
import type { Editor } from "./editor.svelte";
import { joined } from "./layout/geometry";

/** Saves the sentences of the selection with their arcs and trees. No key waits for the file dialog. */
export function saveFigureOf({ paper, spans }: Editor) {
  if (spans.length > 0) attempt(saveFigure(paper.id, spans.reduce(joined)));
}
