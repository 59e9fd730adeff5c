<script lang="ts">
  import type { FactPage } from "../bindings";
  import Facets from "./Facets.svelte";
  import { EVERYTHING, type Inquiry } from "./inquiry.svelte";

  const { inquiry, page }: { inquiry: Inquiry; page?: FactPage } = $props();
  const { query } = $derived(inquiry);
  const hasValues = $derived(inquiry.mode !== "relations");
</script>

<form aria-label="Filters" onsubmit={(event) => event.preventDefault()}>
  <input type="search" aria-label="Search" placeholder="Search" bind:value={query.search} />
  {#if !hasValues}
    <Facets title="Relation" facets={page?.relations} bind:chosen={query.relation} />
  {/if}
  <Facets title="Property" facets={page?.properties} bind:chosen={query.property} />
  <Facets title="Material" facets={page?.materials} bind:chosen={query.material} />
  <div class="fields">
    {#if hasValues}
      <label>Value <input name="value" placeholder="> 1 GPa" bind:value={query.value} /></label>
      <label>
        Show in <input name="unit" placeholder={(query.property && page?.unit) || "MPa"} bind:value={query.unit} />
      </label>
    {/if}
    <label>Condition <input name="condition" placeholder="700–900 °C" bind:value={query.condition} /></label>
    <label>Elements <input name="composition" placeholder="has Ti, no Co" bind:value={query.composition} /></label>
    <label>
      Status
      <select name="standing" bind:value={query.standing}>
        <option value={null}>Any</option>
        <option value="checked">Checked</option>
        <option value="suggested">Unchecked</option>
        <option value="rejected">Rejected</option>
      </select>
    </label>
    {#if hasValues}
      <label>
        Origin
        <select name="origin" bind:value={query.origin}>
          <option value={null}>Any</option>
          <option value="measured">Measured</option>
          <option value="cited">Cited</option>
          <option value="calculated">Calculated</option>
        </select>
      </label>
    {/if}
  </div>
  <label><input type="checkbox" bind:checked={query.is_flagged} /> Only rows with a warning</label>
  {#if inquiry.isNarrowed}
    <button type="button" onclick={() => (inquiry.query = { ...EVERYTHING })}>Clear the filters</button>
  {/if}
</form>

<style>
  form {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 12px;
    width: 236px;
    padding: 10px 14px 16px;
    overflow-y: auto;
    border-right: 1px solid var(--rule);
    background: var(--panel);
  }

  form > :global(*) {
    flex: none;
  }

  .fields {
    display: grid;
    gap: 5px;
  }

  .fields label {
    display: grid;
    grid-template-columns: 70px minmax(0, 1fr);
    align-items: center;
    color: var(--muted);
  }

  .fields :is(input, select) {
    min-height: 28px;
    padding-block: 2px;
    color: var(--ink);
  }

  input::placeholder {
    color: var(--faint);
  }

  button {
    justify-content: center;
  }
</style>
