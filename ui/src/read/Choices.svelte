<script lang="ts">
  import Check from "@lucide/svelte/icons/check";

  import type { Choice } from "./editor.svelte";

  const { choices, act }: { choices: Choice[]; act: (action: () => unknown) => void } = $props();
</script>

{#each choices as { name, colour, isCurrent, run }, index (index)}
  <button class="quiet" aria-current={isCurrent} style:color={colour} onclick={() => act(run)}>
    {#if index < 9}<kbd>{index + 1}</kbd>{/if}
    <span>{name}</span>
    {#if isCurrent}<Check />{/if}
  </button>
{/each}

<style>
  button {
    min-width: 50%;
    min-height: 29px;
  }
</style>
