<script lang="ts">
  import type { Agreement } from "../bindings";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import { count, percent } from "../wording";

  const { agreement }: { agreement: Agreement } = $props();
  const [one, other] = $derived(agreement.people);
  const kinds = $derived([
    { all: "All entities", rows: agreement.entities },
    { all: "All relations", rows: agreement.relations },
  ]);
</script>

<table>
  <caption>
    <strong>{one} and {other}</strong>, on the {count(agreement.passages, "passage")} that both finished
  </caption>
  <thead>
    <tr>
      <td></td>
      <th>Both</th>
      <th>Only {one}</th>
      <th>Only {other}</th>
      <th title="Twice the marks of both, over the marks of each together">Agreement (F1)</th>
    </tr>
  </thead>
  {#each kinds as { all, rows } (all)}
    <tbody>
      {#each rows as { label, counts, f1 }, index (index)}
        <tr>
          <th scope="row">{label?.replaceAll("_", " ") ?? all}</th>
          <td>{counts.hits}</td>
          <td>{counts.misses}</td>
          <td>{counts.false_alarms}</td>
          <td>
            {#if f1 === null}
              –
            {:else}
              <ProgressBar label="Agreement" done={f1} total={1} /> <span>{percent(f1)}</span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  {/each}
</table>

<style>
  table {
    margin-bottom: 16px;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  caption {
    padding-bottom: 8px;
    text-align: left;
  }

  th,
  td {
    padding: 4px 0 4px 16px;
    font-weight: inherit;
    text-align: right;
  }

  thead {
    color: var(--muted);
  }

  [scope="row"] {
    text-align: left;
  }

  tbody tr:first-child {
    border-top: 1px solid var(--rule);
    font-weight: 600;
  }

  tbody tr:first-child th {
    padding-left: 0;
  }

  td :global(progress) {
    vertical-align: middle;
  }

  span {
    display: inline-block;
    width: 44px;
  }
</style>
