<script lang="ts">
  import type { Editor } from "./editor.svelte";

  const { editor, topOffset }: { editor: Editor; topOffset: number } = $props();

  const headings = $derived(editor.paper.blocks.filter(({ kind }) => kind === "title" || kind === "heading"));
  const current = $derived(headings.findLast(({ span }) => span.start <= topOffset));
</script>

{#if headings.length > 1}
  <nav aria-label="Outline">
    {#each headings as heading (heading)}
      <button class="quiet" aria-current={heading === current} onclick={() => editor.showSection(heading)}>
        {editor.paper.textOf(heading.span)}
      </button>
    {/each}
  </nav>
{/if}

<style>
  nav {
    flex: 1 1 0;
    min-height: 72px;
    padding: 8px;
    overflow-y: auto;
    border-top: 1px solid var(--rule);
  }

  button {
    display: block;
    width: 100%;
    min-height: 26px;
    overflow: hidden;
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 400;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  [aria-current="true"] {
    color: var(--ink);
    font-weight: 600;
  }
</style>
