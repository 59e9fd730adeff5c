<!-- @component A paper's values, to be given their samples. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";

  import type { ContentHash, FactQuery, Field, RowId, ShownCard } from "../bindings";
  import { Answer } from "../facts/answer.svelte";
  import { facts } from "../facts/engine";
  import FactTable from "../facts/FactTable.svelte";
  import { EVERYTHING, rowKey } from "../facts/inquiry.svelte";
  import { usedFields } from "../facts/rows";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";

  const STEP = 200;
  const FIELDS: Field[] = ["sample", "material", "property", "value", "conditions"];

  interface Props {
    project: Project;
    paper: ContentHash;
    cards: ShownCard[];
    selected?: RowId;
  }

  let { project, paper, cards, selected = $bindable() }: Props = $props();
  let query = $state<FactQuery>({ ...EVERYTHING, view: "values" });
  let length = $state(STEP);
  const page = new Answer(
    () => project,
    () => ({ query: { ...query, paper }, length }),
    ({ query, length }) => facts.page(query, 0, length),
  );
  const rows = $derived(page.value?.rows ?? []);
  const ticked = new SvelteSet<string>();
  const tickedRows = $derived(rows.map(({ id }) => id).filter((id) => ticked.has(rowKey(id))));

  function accept() {
    const rows = tickedRows;
    project.queue(() => facts.edit({ kind: "accept", rows }));
  }

  function assign(sample: string | null) {
    const rows = tickedRows;
    project.queue(() => facts.edit({ kind: "assign", rows, sample }).then(() => ticked.clear()));
  }
</script>

<p>
  <input type="search" aria-label="Search the values" placeholder="Search" bind:value={query.search} />
  {#if tickedRows.length > 0}
    <button onclick={accept}>Accept</button>
    Assign {count(tickedRows.length, "row")} to
    {#each cards as { id, card } (id)}<button onclick={() => assign(id)}>{card.name.text}</button>{/each}
    <button class="quiet" onclick={() => assign(null)}>No sample</button>
  {:else}
    <span class="muted">
      {cards.length > 0
        ? "A sample in italics is only inferred. Tick rows to confirm or change it."
        : "Confirm a sample, and the values that seem to be its own are joined to it."}
    </span>
  {/if}
</p>
<div>
  {#if rows.length > 0}
    <FactTable
      {rows}
      fields={usedFields(rows, FIELDS, ["sample", "property", "value"])}
      {ticked}
      bind:query
      {selected}
      select={(id: RowId) => (selected = id)}
    />
  {/if}
</div>
{#if page.value && page.value.total > length}<button onclick={() => (length += STEP)}>More rows</button>{/if}

<style>
  p {
    position: sticky;
    top: -4px;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 6px 0;
    background: var(--page);
  }

  div {
    overflow-x: auto;
  }
</style>
