<!-- The note on one selection. It is saved on Enter, and whenever it loses the keys or its selection. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";

  import type { Span } from "../bindings";
  import { engine } from "../engine";
  import type { Act } from "../keys";
  import type { Editor } from "./editor.svelte";
  import { focusAs } from "./focus";

  const props: { editor: Editor; spans: Span[]; act: Act } = $props();
  // These stay as they were, since the note may be saved after the selection has moved on.
  const { editor, spans, act } = untrack(() => ({ ...props }));
  let typed: string | undefined;

  function save() {
    const text = typed;
    typed = undefined;
    if (text !== undefined) act(() => engine.edit(editor.paper.id, { kind: "note", spans, text }));
  }

  function press(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    editor.focus = undefined;
  }

  onDestroy(save);
</script>

<textarea
  aria-label="Note"
  placeholder="Write a note, and press Enter"
  rows="3"
  maxlength="10000"
  value={editor.paper.noteOn(spans)}
  oninput={({ currentTarget }) => (typed = currentTarget.value)}
  onblur={save}
  onkeydown={press}
  {@attach focusAs(editor, "note")}></textarea>

<style>
  textarea {
    flex: none;
    background: color-mix(in srgb, var(--lit) 35%, var(--raised));
  }
</style>
