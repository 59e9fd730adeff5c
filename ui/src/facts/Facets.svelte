<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import type { Facet } from "../bindings";

  const FEW = 5;

  let {
    title,
    facets = [],
    chosen = $bindable(),
  }: { title: string; facets?: Facet[]; chosen: string | null } = $props();
  let isUnfolded = $state(false);
</script>

{#if facets.length > 0 || chosen}
  <div role="group" aria-label={title}>
    <h2>{title}</h2>
    {#if chosen}
      <button type="button" class="chosen" title="Show any" onclick={() => (chosen = null)}>
        <span>{facets[0]?.text ?? "The one you chose"}</span>
        <X />
      </button>
    {:else}
      {#each isUnfolded ? facets : facets.slice(0, FEW) as { key, text, count } (key)}
        <button type="button" title={text} onclick={() => (chosen = key)}>
          <span>{text}</span> <small>{count.toLocaleString("en")}</small>
        </button>
      {/each}
      {#if facets.length > FEW}
        <button type="button" class="muted" onclick={() => (isUnfolded = !isUnfolded)}>
          {isUnfolded ? "Fewer" : "More…"}
        </button>
      {/if}
    {/if}
  </div>
{/if}

<style>
  h2 {
    margin-bottom: 2px;
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
  }

  button {
    display: flex;
    width: calc(100% + 12px);
    min-height: 23px;
    margin-inline: -6px;
    padding: 0 6px;
    border: 0;
    background: none;
    font-weight: 400;
  }

  span {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  small {
    color: var(--muted);
  }

  .chosen {
    min-height: 28px;
    background: color-mix(in srgb, var(--hue-0) 15%, var(--page));
    font-weight: 500;
  }
</style>
