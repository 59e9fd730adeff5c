<!-- The ends of arcs that lie above or below the screen. -->
<script lang="ts">
  import type { Editor } from "./editor.svelte";
  import { colourOf, nameOf } from "./schema";

  const { editor, side }: { editor: Editor; side: "above" | "below" } = $props();
  const { paper, schema, followed } = $derived(editor);
  const arcs = $derived.by(() => {
    const own = editor.leaving.filter(({ end }) => end.span.start < editor.onScreen.start === (side === "above"));
    return own.sort((one, other) => Number(other === followed) - Number(one === followed));
  });

  const MOST = 5;
</script>

{#if arcs.length > 0}
  <nav class={side} aria-label="Ends {side} the screen">
    {#each arcs.slice(0, MOST) as arc (arc.item.key)}
      <button style:color={colourOf(schema, arc.item.mark)} onclick={() => editor.showOtherEnd(arc)}>
        {side === "above" ? "↑" : "↓"}
        <q>{paper.textOf(arc.end.span)}</q>
        <small>{nameOf(schema, arc.item.mark)}</small>
        {#if arc === followed}<kbd>O</kbd>{/if}
      </button>
    {/each}
    {#if arcs.length > MOST}<small class="muted">and {arcs.length - MOST} more</small>{/if}
  </nav>
{/if}

<style>
  nav {
    position: absolute;
    right: 14px;
    left: 0;
    display: flex;
    align-items: center;
    gap: 6px;
    height: 30px;
    padding: 0 12px;
    background: var(--page);
    white-space: nowrap;
  }

  .above {
    top: 0;
    box-shadow: 0 4px 4px var(--page);
  }

  .below {
    bottom: 0;
    box-shadow: 0 -4px 4px var(--page);
  }

  button {
    gap: 5px;
    min-width: 0;
    min-height: 23px;
    padding: 0 9px;
    overflow: hidden;
    border-color: color-mix(in srgb, currentColor 45%, transparent);
    border-radius: 12px;
    font-size: 12px;
  }

  q {
    max-width: 170px;
    overflow: hidden;
    color: var(--ink);
    text-overflow: ellipsis;
    quotes: none;
  }

  small {
    font-size: 11px;
  }
</style>
