<!-- @component What a row says, as a heading. -->
<script lang="ts">
  import type { FactRow } from "../bindings";

  const { row }: { row: FactRow } = $props();
</script>

<div>
  {#if row.relation}
    <h2>{row.relation[0]} <span class="muted">{row.relation[1]}</span> {row.relation[2]}</h2>
  {:else}
    <h2>{row.value}</h2>
    <p>
      {row.property || "An unnamed property"}
      {#if row.material}<span class="muted">of</span> {row.material} {row.form ?? ""}{/if}
      {#if row.is_material_inferred}<span class="muted">(inferred)</span>{/if}
    </p>
  {/if}
</div>

<style>
  div {
    padding-right: 28px;
  }

  h2 {
    font: 600 21px/1.25 var(--serif);
  }

  h2 span {
    font-weight: 400;
  }

  p {
    font-size: 14.5px;
  }
</style>
