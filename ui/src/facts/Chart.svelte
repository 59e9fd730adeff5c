<!-- @component Its attributes hold the colours that it is saved in, and its styles those of the theme. -->
<script lang="ts">
  import type { Plot, Point } from "../bindings";
  import { type Inquiry, rowKey } from "./inquiry.svelte";
  import { clipped } from "./rows";
  import { scaleFor } from "./scale";

  interface Props {
    plot: Plot;
    points: Point[];
    inquiry: Inquiry;
    width: number;
    height: number;
    drawing?: SVGSVGElement;
  }

  let { plot, points, inquiry, width, height: room, drawing = $bindable() }: Props = $props();

  const [TOP, FOOT, NAME_LENGTH] = [44, 54, 26];
  const [INK, GREY, RULE, BLUE, RED] = ["#1f2328", "#62676f", "#e2dfd6", "#0068a8", "#b4400a"];

  const called = (name: string) => clipped(name || "not stated", NAME_LENGTH);
  const isScatter = $derived(points.some(({ against }) => against));
  /** The highest first. */
  const names = $derived([...new Set(points.toSorted((a, b) => b.value[1] - a.value[1]).map(({ name }) => name))]);
  const band = $derived(Math.max(20, Math.min(56, (room - TOP - FOOT) / names.length)));
  const height = $derived(isScatter ? room : TOP + band * names.length + FOOT);
  const left = $derived(isScatter ? 92 : 32 + 7.2 * Math.max(...names.map((name) => called(name).length)));
  const right = $derived(width - 28);
  const bottom = $derived(height - FOOT);

  const title = $derived(plot.unit ? `${plot.property} (${plot.unit})` : plot.property);
  const across = (point: Point) => point.against ?? point.value;
  const x = $derived(scaleFor(points.flatMap(across), [left, right], inquiry.isLog[isScatter ? "against" : "value"]));
  const y = $derived(
    scaleFor(
      points.flatMap(({ value }) => value),
      [bottom, TOP],
      inquiry.isLog.value,
    ),
  );
  const lineOf = (name: string) => TOP + band * (names.indexOf(name) + 0.5);
  const rules = $derived(isScatter ? y.ticks : names.map((name) => ({ at: lineOf(name), text: called(name) })));

  type Look = Pick<Point, "is_checked" | "is_measured" | "is_bound" | "outlier">;
  const plain: Look = { is_checked: true, is_measured: true, is_bound: false, outlier: null };
  const legend = $derived.by(() => {
    const kinds: [string, Look, (point: Point) => unknown][] = [
      ["checked", plain, (point) => point.is_checked],
      ["suggested", { ...plain, is_checked: false }, (point) => !point.is_checked],
      ["cited or calculated", { ...plain, is_measured: false }, (point) => !point.is_measured],
      ["a bound", { ...plain, is_bound: true }, (point) => point.is_bound],
      ["outlier", { ...plain, outlier: "outlier" }, (point) => point.outlier],
    ];
    const shown = kinds.filter(([, , fits]) => points.some(fits));
    const widths = shown.map(([name]) => 34 + 6.2 * name.length);
    return shown.map(([name, look], index) => ({
      name,
      look,
      at: right - widths.slice(index).reduce((a, b) => a + b) + 18,
    }));
  });
  const selectedKey = $derived(inquiry.selected && rowKey(inquiry.selected));
</script>

{#snippet symbol({ is_checked, is_measured, is_bound, outlier }: Look)}
  {const colour = $derived(outlier ? RED : BLUE)}
  <path
    class={["symbol", { outlier, hollow: !is_checked }]}
    d={is_bound ? "M-5-5H5V5H-5z" : is_measured ? "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0" : "M0-6.5L6.5 0L0 6.5L-6.5 0z"}
    fill={is_checked ? colour : "#fff"}
    fill-opacity="0.85"
    stroke={colour}
    stroke-width="1.5"
  />
{/snippet}

<svg
  bind:this={drawing}
  {width}
  {height}
  viewBox="0 0 {width} {height}"
  font-family="Helvetica, Arial, sans-serif"
  font-size="12.5"
  fill={INK}
  aria-label="{title} against {plot.against}"
>
  <rect {width} {height} fill="#fff" />
  {#each legend as { name, look, at } (name)}
    <g transform="translate({at} 20)">
      {@render symbol(look)}<text class="grey" x="11" y="4" fill={GREY}>{name}</text>
    </g>
  {/each}
  {#each x.ticks as { at, text } (at)}
    <path class="rule" d="M{at} {TOP}V{bottom}" stroke={RULE} />
    <text class="grey" x={at} y={bottom + 18} text-anchor="middle" fill={GREY}>{text}</text>
  {/each}
  {#each rules as { at, text } (at)}
    <path class="rule" d="M{left} {at}H{right}" stroke={RULE} />
    <text class={{ grey: isScatter }} x={left - 12} y={at + 4} text-anchor="end" fill={isScatter ? GREY : INK}>
      {text}
    </text>
  {/each}
  <text x={(left + right) / 2} y={height - 12} text-anchor="middle" font-size="14">
    {isScatter ? plot.against : title}
  </text>
  {#if isScatter}
    <text transform="translate(24 {(TOP + bottom) / 2}) rotate(-90)" text-anchor="middle" font-size="14">{title}</text>
  {/if}
  {#each points as point (rowKey(point.row))}
    {const [low, middle, high] = $derived(across(point).map(x.at))}
    {const [foot, level, head] = $derived(point.value.map((value) => (isScatter ? y.at(value) : lineOf(point.name))))}
    {const words = $derived([point.name, point.text, point.outlier].filter(Boolean).join(" · "))}
    <path class="range" d="M{low} {level}H{high}M{middle} {foot}V{head}" stroke={BLUE} stroke-width="2" opacity="0.5" />
    <g
      transform="translate({middle} {level})"
      role="button"
      tabindex="0"
      aria-label={words}
      aria-pressed={rowKey(point.row) === selectedKey}
      onclick={() => (inquiry.selected = point.row)}
      onkeydown={({ key }) => key === "Enter" && (inquiry.selected = point.row)}
    >
      <title>{words}</title>
      <circle r="10" fill-opacity="0" />
      {@render symbol(point)}
    </g>
  {/each}
</svg>

<style>
  svg {
    display: block;
    fill: var(--ink);
    font-family: var(--sans);
  }

  rect {
    fill: none;
  }

  text {
    fill: var(--ink);
  }

  text.grey {
    fill: var(--muted);
  }

  .rule {
    stroke: var(--rule);
  }

  .range,
  .symbol {
    --hue: var(--hue-0);
    fill: var(--hue);
    stroke: var(--hue);
  }

  .outlier {
    --hue: var(--bad);
  }

  .hollow {
    fill: var(--page);
  }

  [role="button"] {
    outline: none;
    cursor: pointer;
  }

  [role="button"]:is(:hover, :focus-visible, [aria-pressed="true"]) circle {
    fill: var(--hue-1);
    fill-opacity: 0.45;
  }
</style>
