<!-- In the margin, a flag beside each line with a note. -->
<script lang="ts">
  import StickyNote from "@lucide/svelte/icons/sticky-note";

  import type { Editor } from "./editor.svelte";
  import { overlap } from "./layout/geometry";
  import { characterAt } from "./spans";
  import type { Placed } from "./viewport";

  const { editor, placed }: { editor: Editor; placed: Placed } = $props();
  const { paper } = $derived(editor);
</script>

{#each paper.notes.length > 0 ? placed.layout.lines : [] as { line, y } (line.span.start)}
  {const notes = $derived(
    paper.notes.filter(({ spans: [first] }) => first && overlap(line.span, characterAt(first.start))),
  )}
  {#if notes[0]}
    {const [note, text] = $derived([notes[0], notes.map(({ text }) => text).join("\n\n")])}
    <button
      class="quiet"
      aria-label="Note: {text}"
      title={text}
      style:top="{placed.top + y}px"
      onclick={() => editor.goTo(paper.subjectOf(note))}
    >
      <StickyNote />
    </button>
  {/if}
{/each}

<style>
  button.quiet {
    position: absolute;
    left: calc(100% + 38px);
    min-height: 22px;
    padding: 2px;
    background: var(--lit);
  }
</style>
