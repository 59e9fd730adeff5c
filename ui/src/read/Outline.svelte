<script lang="ts">
  import StickyNote from "@lucide/svelte/icons/sticky-note";

  import type { Editor } from "./editor.svelte";

  const { editor }: { editor: Editor } = $props();
  const { paper } = $derived(editor);

  const headings = $derived(paper.blocks.filter(({ kind }) => kind === "title" || kind === "heading"));
  const current = $derived(headings.findLast(({ span }) => span.start <= editor.onScreen.start));
</script>

{#if headings.length > 1}
  <nav aria-label="Outline">
    {#each headings as heading (heading)}
      <button class="quiet" aria-current={heading === current} onclick={() => editor.showFrom(heading.span.start)}>
        <span>{paper.textOf(heading.span)}</span>
      </button>
    {/each}
  </nav>
{/if}
{#if paper.notes.length > 0}
  <nav aria-label="Notes">
    {#each paper.notes as note (note)}
      <button class="quiet" title={note.text} onclick={() => editor.goTo(paper.subjectOf(note))}>
        <StickyNote /><span>{note.text}</span>
      </button>
    {/each}
  </nav>
{/if}

<style>
  nav {
    flex: none;
    padding: 8px;
    border-top: 1px solid var(--rule);
  }

  button {
    width: 100%;
    min-height: 26px;
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 400;
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  [aria-current="true"] {
    color: var(--ink);
    font-weight: 600;
  }
</style>
