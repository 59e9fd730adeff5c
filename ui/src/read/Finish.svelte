<!-- The control in the margin that marks a passage finished, and the rule that shows it so. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";

  import type { Act } from "../keys";
  import { toggleFinished } from "./corrections";
  import type { Editor } from "./editor.svelte";
  import type { Placed } from "./viewport";

  const { editor, placed, act }: { editor: Editor; placed: Placed; act: Act } = $props();
  const { passage, layout, top } = $derived(placed);
  const finished = $derived(editor.paper.isFinished(passage.block));
  const [first, last] = $derived([layout.lines[0], layout.lines.at(-1)]);
</script>

{#if first && last && (finished || !["reference", "boilerplate"].includes(passage.block.kind))}
  <div class={{ finished }} style:top="{top + first.y}px" style:height="{last.y + last.height - first.y}px">
    <button
      aria-label="Passage finished"
      aria-pressed={finished}
      title={finished
        ? "Finished. Click to reopen (D)"
        : "Mark the passage finished: all that is true in it is marked (D)"}
      onclick={() => act(() => toggleFinished(editor, passage.block, last.line.span.end - 1))}
    >
      <Check />
    </button>
  </div>
{/if}

<style>
  div {
    position: absolute;
    left: calc(100% + 60px);
    display: flex;
    align-items: end;
    background: linear-gradient(var(--bar, transparent) 0 0) center / 2px 100% no-repeat;
  }

  div:hover {
    --bar: var(--rule);
  }

  div.finished {
    --bar: var(--good);
  }

  div button,
  div button:hover:enabled {
    min-height: 22px;
    padding: 2px;
    border-radius: 50%;
    background: var(--page);
    color: var(--faint);
  }

  div button:hover:enabled {
    border-color: var(--good);
    color: var(--good);
  }

  div.finished button:enabled {
    border-color: var(--good);
    background: var(--good);
    color: var(--page);
  }
</style>
