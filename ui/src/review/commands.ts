import type { Schema, Span } from "../bindings";
import { command } from "../keys";
import type { Project } from "../project.svelte";
import { relabellings } from "../read/choices";
import { withEdgeMoved } from "../read/edges";
import { endsOf } from "../read/marks";
import { LABEL_KEYS } from "../read/schema";
import { wordsAround } from "./folding";
import type { Queue } from "./queue.svelte";

/** What can be done to the card on show, by key or by button. */
export function reviewCommands(project: Project, queue: Queue) {
  const decide = (kind: "accept" | "reject") => queue.mark && queue.edit({ kind, mark: queue.mark });

  function accept() {
    const { mark, moved } = queue;
    return mark?.kind === "mention" && moved
      ? queue.edit({ kind: "resize", mention: mark, span: moved })
      : decide("accept");
  }

  function moveEdge(edge: keyof Span, key: string) {
    const [{ mark }, [card]] = [queue, queue.cards];
    if (mark?.kind !== "mention" || !card) return;
    const wordAt = wordsAround(card.excerpt.stretches, mark.span);
    queue.moved = withEdgeMoved(queue.moved ?? mark.span, edge, key.endsWith("←") ? -1 : 1, wordAt) ?? queue.moved;
  }

  /** From the arc to the end on that side, and from there back. */
  function stepEnd(key: string) {
    const mark = queue.cards[0]?.shown.mark;
    if (!mark || endsOf(mark).length < 2) return;
    const wanted = key === "←" ? 0 : 1;
    queue.turnTo(queue.end === undefined || queue.end === wanted ? wanted : undefined);
  }

  function flip() {
    const mark = queue.cards[0]?.shown.mark;
    return mark?.kind === "relation" && queue.edit({ kind: "flip", relation: mark });
  }

  function open() {
    const [card] = queue.cards;
    if (card) project.read(card.excerpt.paper, queue.mark);
  }

  const labels = () => labelsOf(project.overview.schema, queue);
  return {
    accept: command(["Enter"], "Accept", accept),
    reject: command(["X"], "Reject", () => decide("reject")),
    skip: command(["N", "↓"], "Skip", () => queue.skip()),
    back: command(["↑"], "Go back to the card that you skipped", () => queue.takeBack(1)),
    relabel: command(
      LABEL_KEYS,
      "Relabel",
      (key) =>
        labels()
          .find((choice) => choice.key === key)
          ?.run(),
      "1–9",
    ),
    flip: command(["F"], "Flip", flip),
    end: command(["←", "→"], "Decide on an end of the relation instead", stepEnd),
    moveEnd: command(
      ["Shift+←", "Shift+→"],
      "Move an entity's end, then accept",
      (key) => moveEdge("end", key),
      "Shift+← →",
    ),
    moveStart: command(["Ctrl+←", "Ctrl+→"], "Move its start", (key) => moveEdge("start", key), "Ctrl+← →"),
    cancel: command(["Esc"], "Show the card as it came", () => queue.turnTo(undefined)),
    unfold: command(["Space"], "Unfold", () => (queue.isUnfolded = !queue.isUnfolded)),
    all: command(["A"], "Apply to all", () => (queue.isApplying = !!queue.mark)),
    open: command(["O"], "Open in Read", open),
  };
}

/** Moved edges are accepted or given up first, since a new label would be for the words as they were. */
export const labelsOf = (schema: Schema, queue: Queue) =>
  queue.mark && !queue.moved ? relabellings(schema, queue.mark, (edit) => queue.edit(edit)) : [];
