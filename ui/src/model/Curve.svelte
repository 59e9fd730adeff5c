<script lang="ts">
  import { scaleLinear } from "d3-scale";

  import type { ScoreCard, Version } from "../bindings";
  import { interval, points, versionName } from "./wording";

  const { versions, cards, number }: { versions: Version[]; cards: ScoreCard[]; number: number | undefined } = $props();

  const HEIGHT = 190;
  const MARGIN = { left: 30, right: 74, top: 8, bottom: 36 };
  const LINES = [
    { key: "entities", name: "Entities", colour: "var(--hue-0)" },
    { key: "relations", name: "Relations", colour: "var(--hue-1)" },
  ] as const;

  let width = $state(400);

  /** A loaded model has learned from none of this project's decisions, and so has no place on the curve. */
  const stops = $derived(
    versions
      .flatMap(({ number, origin }) => {
        const card = cards.find((card) => card.number === number);
        const decisions = origin.kind === "trained" ? origin.taught.decisions : 0;
        return card && origin.kind !== "loaded" ? [{ ...card, decisions }] : [];
      })
      .sort((one, other) => one.decisions - other.decisions),
  );
  const most = $derived(Math.max(10, ...stops.map(({ decisions }) => decisions)));
  const x = $derived(scaleLinear([0, most], [MARGIN.left + 8, width - MARGIN.right]));
  const y = (share: number) => MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - share);
</script>

<div bind:clientWidth={width}>
  <svg height={HEIGHT} role="img" aria-label="F1 against the decisions learned from">
    {#each [0, 0.25, 0.5, 0.75, 1] as share (share)}
      <line class="grid" x1={MARGIN.left} x2={x(most)} y1={y(share)} y2={y(share)} />
      <text x={MARGIN.left - 6} y={y(share) + 4} text-anchor="end">{points(share)}</text>
    {/each}
    {#each x.ticks(4) as decisions (decisions)}
      <text x={x(decisions)} y={y(0) + 16} text-anchor="middle">{decisions.toLocaleString("en")}</text>
    {/each}
    <text x={x(most / 2)} y={HEIGHT - 3} text-anchor="middle">decisions learned from</text>
    {#each LINES as { key, name, colour }, index (key)}
      {const dots = $derived(stops.flatMap((stop) => (stop[key].f1 ? [{ ...stop, f1: stop[key].f1 }] : [])))}
      {#if dots.length > 0}
        <g style:color={colour}>
          <polyline points={dots.map(({ decisions, f1 }) => `${x(decisions)},${y(f1.value)}`).join(" ")} />
          {#each dots as { number: own, decisions, f1 } (own)}
            <line x1={x(decisions)} x2={x(decisions)} y1={y(f1.low)} y2={y(f1.high)} />
            <circle class={{ shown: own === number }} cx={x(decisions)} cy={y(f1.value)} r="4">
              <title>{name} of {versionName(own)}: {points(f1.value)} ({interval(f1)})</title>
            </circle>
          {/each}
          <text x={x(most) + 12} y={y(dots.at(-1)?.f1.value ?? 0) - 2 + 13 * index}>{name}</text>
        </g>
      {/if}
    {/each}
  </svg>
</div>

<style>
  svg {
    display: block;
    width: 100%;
  }

  text {
    fill: var(--muted);
    font-size: 11.5px;
  }

  .grid {
    stroke: var(--rule);
  }

  g * {
    stroke: currentColor;
    stroke-width: 1.75;
  }

  polyline {
    fill: none;
  }

  g line {
    opacity: 0.35;
    stroke-width: 3;
  }

  circle {
    fill: var(--page);
  }

  circle.shown,
  g text {
    fill: currentColor;
  }

  g text {
    stroke: none;
    font-weight: 600;
  }
</style>
