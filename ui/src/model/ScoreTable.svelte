<script lang="ts">
  import type { Measure } from "../bindings";
  import { percent } from "../wording";
  import { interval, points, tally } from "./wording";

  const { title, rows }: { title: string; rows: [string, Measure][] } = $props();
</script>

<div>
  <h3>{title}</h3>
  <table aria-label={title}>
    <thead class="muted">
      <tr><td colspan="2"></td><th>F1</th><th>Found</th><th>Wrong</th></tr>
    </thead>
    <tbody>
      {#each rows as [name, { counts, f1 }], index (index)}
        <tr title={f1 ? `F1 ${interval(f1)}: ${tally(counts)}` : undefined}>
          <th scope="row">{name}</th>
          <td class="bar">
            {#if f1}
              <div class="track">
                <div class="interval" style:left={percent(f1.low)} style:right={percent(1 - f1.high)}></div>
                <div class="value" style:left={percent(f1.value)}></div>
              </div>
            {:else}
              <span class="muted">too few passages</span>
            {/if}
          </td>
          <td class="f1">{f1 ? points(f1.value) : "–"}</td>
          <td class="muted">{counts.hits} of {counts.hits + counts.misses}</td>
          <td class="muted">{counts.false_alarms}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }

  thead {
    font-size: 12px;
  }

  tbody tr {
    border-top: 1px solid var(--rule);
  }

  td,
  th {
    padding: 5px 0 5px 14px;
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }

  td {
    font-variant-numeric: tabular-nums;
  }

  [scope="row"] {
    width: 34%;
    padding-left: 0;
    text-align: left;
    white-space: normal;
  }

  .bar {
    width: 30%;
    font-size: 12px;
    text-align: left;
  }

  .f1 {
    font-weight: 600;
  }

  .track {
    position: relative;
    height: 6px;
    border-radius: 3px;
    background: var(--rule);
  }

  .interval {
    position: absolute;
    height: 100%;
    border-radius: 3px;
    background: color-mix(in srgb, var(--hue-0) 45%, var(--page));
  }

  .value {
    position: absolute;
    width: 10px;
    height: 10px;
    margin: -2px -5px;
    border-radius: 50%;
    background: var(--hue-0);
  }
</style>
