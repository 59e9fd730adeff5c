<script lang="ts">
  import type { Status } from "../bindings";
  import { count, percent } from "../wording";
  import type { Editor } from "./editor.svelte";
  import { type Filter, isFiltering, NO_FILTER } from "./filter";
  import { colourOfLabel, type Label, shownName } from "./schema";

  const { editor }: { editor: Editor } = $props();
  const { options, schema } = $derived(editor);
  const { filter } = $derived(options);

  const STATUSES: Status[] = ["suggested", "accepted", "rejected"];
  const change = (change: Partial<Filter>) => (options.filter = { ...filter, ...change });
  const toggled = <T,>(list: readonly T[], item: T) =>
    list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
</script>

{#snippet chips(title: string, labels: Label[])}
  <div class="chips" role="group" aria-label={title}>
    {#each labels as label (label.id)}
      <button
        role="switch"
        aria-checked={!filter.hiddenLabels.includes(label.id)}
        style:color={colourOfLabel(label)}
        onclick={() => change({ hiddenLabels: toggled(filter.hiddenLabels, label.id) })}
      >
        {shownName(label)}
      </button>
    {/each}
  </div>
{/snippet}

<!-- It takes the focus, so that Tab leads to its first switch. -->
<section aria-label="Filters" tabindex="-1" {@attach (section: HTMLElement) => section.focus()}>
  <div class="chips" role="group" aria-label="Status">
    {#each STATUSES as status (status)}
      <button
        class={status}
        role="switch"
        aria-checked={!filter.hiddenStatuses.includes(status)}
        onclick={() => change({ hiddenStatuses: toggled(filter.hiddenStatuses, status) })}
      >
        {status}
      </button>
    {/each}
  </div>
  {@render chips("Entities", schema.entities)}
  {@render chips("Relations", schema.relations)}
  <label>
    {filter.leastScore > 0 ? `Suggestions at least ${percent(filter.leastScore)} sure` : "Suggestions however sure"}
    <input
      type="range"
      aria-label="Least confidence"
      max="0.95"
      step="0.05"
      bind:value={() => filter.leastScore, (leastScore: number) => change({ leastScore })}
    />
  </label>
  <label>
    {filter.leastDistance > 0 ? `Only arcs over ${count(filter.leastDistance, "word")} or more` : "Arcs of any length"}
    <input
      type="range"
      aria-label="Least distance"
      max="50"
      step="5"
      bind:value={() => filter.leastDistance, (leastDistance: number) => change({ leastDistance })}
    />
  </label>
  <button disabled={!isFiltering(filter)} onclick={() => (options.filter = NO_FILTER)}>Show everything</button>
</section>

<style>
  section {
    display: grid;
    gap: 10px;
    padding: 12px 16px;
    border-bottom: 1px solid var(--rule);
    outline: none;
  }

  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }

  .chips button {
    min-height: 23px;
    padding: 0 8px;
    border-color: color-mix(in srgb, currentColor 35%, transparent);
    border-radius: 12px;
    background: color-mix(in srgb, currentColor 9%, var(--page));
    font-size: 12px;
  }

  .chips [aria-checked="false"] {
    border-color: transparent;
    background: none;
    text-decoration: line-through;
    opacity: 0.6;
  }

  label {
    display: grid;
    font-size: 12.5px;
  }
</style>
