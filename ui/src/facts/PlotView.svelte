<script lang="ts">
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import { Answer } from "./answer.svelte";
  import Chart from "./Chart.svelte";
  import { facts } from "./engine";
  import type { Inquiry } from "./inquiry.svelte";
  import { saveDrawing } from "./picture";

  const { project, inquiry }: { project: Project; inquiry: Inquiry } = $props();
  const { isLog } = $derived(inquiry);

  const answer = new Answer(
    () => project,
    () => ({
      query: inquiry.asked,
      axis: inquiry.axis,
    }),
    ({ query, axis }) => facts.plot(query, axis),
  );
  const plot = $derived(answer.value);
  const axes = $derived(plot?.axes ?? []);
  const place = $derived(axes.findIndex(([axis]) => JSON.stringify(axis) === JSON.stringify(inquiry.axis)));
  const isScatter = $derived(inquiry.axis.kind !== "material" && inquiry.axis.kind !== "sample");
  const points = $derived(
    plot?.points.filter(
      ({ value, against }) => !(isLog.value && value[1] <= 0) && !(isLog.against && against && against[1] <= 0),
    ) ?? [],
  );

  let drawing = $state<SVGSVGElement>();
  let [width, height] = $state([0, 0]);

  $effect(() => {
    if (plot && !plot.against) inquiry.axis = { kind: "material" };
  });

  function save(ending: "svg" | "png") {
    if (drawing && plot) attempt(saveDrawing(drawing, plot.property, ending));
  }
</script>

{#if answer.problem}
  <p class="notice">{answer.problem}</p>
{:else if plot}
  <div class="tools">
    <b>{plot.property}</b>
    <label><input type="checkbox" name="log" bind:checked={isLog.value} /> log</label>
    <span class="muted">against</span>
    <select
      aria-label="Against"
      bind:value={() => place, (chosen) => (inquiry.axis = axes[chosen]?.[0] ?? inquiry.axis)}
    >
      {#each axes as [, name], index (index)}<option value={index}>{name}</option>{/each}
    </select>
    {#if isScatter}<label><input type="checkbox" bind:checked={isLog.against} /> log</label>{/if}
    <span class="muted rest">
      {#if plot.left_out + plot.points.length > points.length}
        <span
          title="They have no number in this unit, or nothing on the other axis. Only the 24 commonest materials are shown."
        >
          {count(plot.left_out + plot.points.length - points.length, "row")} not shown
        </span>
      {/if}
    </span>
    <button disabled={points.length === 0} onclick={() => save("svg")}>SVG</button>
    <button disabled={points.length === 0} onclick={() => save("png")}>PNG</button>
  </div>
  <div class="chart" bind:clientWidth={width} bind:clientHeight={height}>
    {#if points.length === 0}
      <p class="notice">No row has both of these. Choose another property on the left, or another axis.</p>
    {:else if width > 0}
      <Chart {plot} {points} {inquiry} width={width - 16} height={height - 12} bind:drawing />
    {/if}
  </div>
{/if}

<style>
  .tools {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 16px 8px;
    white-space: nowrap;
  }

  b {
    overflow: hidden;
    font: 600 17px var(--serif);
    text-overflow: ellipsis;
  }

  select {
    max-width: 200px;
  }

  .rest {
    flex: 1;
    overflow: hidden;
    text-align: right;
  }

  .chart {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
  }
</style>
