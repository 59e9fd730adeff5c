<!-- @component A row's cells in the columns that users add. -->
<script lang="ts" module>
  import { SvelteSet } from "svelte/reactivity";

  /** A column that was filled in on one row is offered on the next. */
  const used = new SvelteSet<string>();
</script>

<script lang="ts">
  import type { FactRow } from "../bindings";
  import { attempt } from "../messages.svelte";
  import { facts } from "./engine";
  import { rowKey } from "./inquiry.svelte";

  const { row }: { row: FactRow } = $props();
  let name = $state("");

  $effect(() => {
    for (const column of Object.keys(row.own_columns)) used.add(column);
  });
</script>

<form
  onsubmit={(event) => {
    event.preventDefault();
    if (name.trim()) used.add(name.trim());
    name = "";
  }}
>
  {#key rowKey(row.id)}
    {#each used as column (column)}
      <label>
        {column}
        <input
          name={column}
          value={row.own_columns[column] ?? ""}
          onchange={({ currentTarget }) =>
            attempt(facts.edit({ kind: "fill", row: row.id, column, text: currentTarget.value }))}
        />
      </label>
    {/each}
  {/key}
  <p>
    <input aria-label="A new column's name" placeholder="A column of your own" bind:value={name} />
    <button>Add</button>
  </p>
</form>

<style>
  form {
    display: grid;
    gap: 6px;
  }

  label,
  p {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  input {
    flex: 1;
    min-width: 0;
  }
</style>
