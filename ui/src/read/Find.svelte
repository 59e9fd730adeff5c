<script lang="ts">
  import { onDestroy } from "svelte";

  import { type Editor, wordsOf } from "./editor.svelte";
  import { focusAs } from "./focus";
  import { partitionPoint } from "./spans";

  const { editor }: { editor: Editor } = $props();
  let query = $state("");
  let current = $state(0);

  function goTo(index: number) {
    current = (index + editor.found.length) % Math.max(1, editor.found.length);
    const found = editor.found[current];
    if (found) editor.goTo(wordsOf(found.span));
  }

  function search(words: string) {
    query = words;
    editor.found = editor.paper.find(words.trim()).map((span) => ({ span }));
    goTo(partitionPoint(editor.found, ({ span }) => span.start < editor.onScreen.start));
  }

  onDestroy(() => (editor.found = []));
</script>

<div role="search">
  <input
    type="search"
    aria-label="Find words"
    placeholder="Find words; Enter for the next"
    bind:value={() => query, search}
    onkeydown={({ key, shiftKey }) => {
      if (key === "Enter") goTo(current + (shiftKey ? -1 : 1));
    }}
    {@attach focusAs(editor, "find")}
  />
  {#if query.trim()}
    <span class="muted" role="status">
      {editor.found.length > 0 ? `${current + 1} of ${editor.found.length}` : "None"}
    </span>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 8px 16px;
    border-bottom: 1px solid var(--rule);
    white-space: nowrap;
  }

  input {
    flex: 1;
    min-width: 0;
  }
</style>
