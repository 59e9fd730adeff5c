<script lang="ts">
  import type { Span } from "../bindings";
  import type { Editor } from "./editor.svelte";
  import { endsOf, type Item, mentionKey } from "./marks";
  import { colourOf, nameOf } from "./schema";
  import { characterAt, overlapped, spanKey } from "./spans";
  import { LABEL_FONT, placedRuns, SMALL, TYPE } from "./typesetting";
  import type { Placed } from "./viewport";
  import Wire from "./Wire.svelte";

  const { editor, placed }: { editor: Editor; placed: Placed } = $props();
  const { passage, layout, top } = $derived(placed);
  const { kind } = $derived(passage.block);
  const { paper, schema, litKeys, linking, path, words, resized } = $derived(editor);

  const items = $derived(paper.marks.in(passage));
  const itemsByKey = $derived(new Map(items.map((item) => [item.key, item])));
  const litBranches = $derived(path?.dependents.map((word) => spanKey(word.span)) ?? []);
  // The lit path is drawn last, over the trunks that it shares with other edges.
  const branches = $derived(
    layout.branches.toSorted(
      (one, other) => Number(litBranches.includes(one.key)) - Number(litBranches.includes(other.key)),
    ),
  );

  const boxesOf = (span: Span) =>
    layout.lines.flatMap(({ line, y, height }) => {
      const extent = line.extent(span);
      return extent ? [{ x: extent.start - 1, y, width: extent.end - extent.start + 2, height }] : [];
    });

  const letters = $derived(new Map(linking?.near.map(({ mention, letter }) => [mentionKey(mention), letter])));
  const handles = $derived.by(() => {
    const span = linking ? undefined : (resized ?? editor.mention?.span);
    return span ? Object.entries({ start: span.start, end: span.end - 1 }) : [];
  });

  /** Every other row of a table is shaded. A row too wide for the column goes on over several lines. */
  const shaded = $derived.by(() => {
    if (kind !== "table") return [];
    const rowOf = (offset: number) => paper.textOf({ start: passage.span.start, end: offset }).split("\n").length;
    return layout.lines.filter(({ line }) => rowOf(line.span.start) % 2 === 1);
  });

  function attributesOf(item: Item) {
    const { key, mark, status } = item;
    const isLit = litKeys.includes(key);
    const hushed = !isLit && mark.kind === "relation" && editor.item?.mark.kind === "relation";
    const ends = endsOf(mark).map(({ span }) => paper.textOf(span));
    return {
      class: [mark.kind, status, { lit: isLit, faded: linking && !isLit && !linking.admits(item), hushed }],
      role: "option",
      "aria-selected": item === editor.item,
      "aria-label": `${status} ${nameOf(schema, mark)}: ${ends.join(" → ")}`,
      "data-key": key,
    };
  }

  const colour = ({ mark, status }: Item) => (status === "rejected" ? "var(--muted)" : colourOf(schema, mark));
</script>

<section class={[kind, { opening: passage.opensKind }]} style:top="{top}px" style:height="{layout.height}px">
  <svg height={layout.height} style:font={LABEL_FONT} role="listbox" aria-label="Marks">
    {#each shaded as { y, height } (y)}
      <rect class="row" y={y - 2} width="100%" height={height + 4} aria-hidden="true" />
    {/each}
    {#each layout.mentions.toReversed() as { key, pieces, tag } (key)}
      {const item = $derived(itemsByKey.get(key))}
      {#if item}
        <g {...attributesOf(item)} style:color={colour(item)}>
          {#each pieces as { x, y, width, height, underline } (y)}
            <rect class="tint" x={x - 1} {y} width={width + 2} {height} rx="3" />
            <path class="underline" d="M{Math.round(x)} {underline}h{width}" />
          {/each}
          {#if tag}
            <g class="tag">
              <rect x={tag.x - 2} y={tag.y} width={tag.width + 4} height={tag.height} />
              <text x={Math.round(tag.x)} y={tag.y + 10} opacity={letters.has(key) ? 0 : 1}>{tag.text}</text>
              {#if letters.has(key)}
                <g class="letter" transform="translate({Math.round(tag.x + tag.width / 2)} {tag.y})">
                  <rect x="-10" width="20" height="14" rx="4" /><text y="11">{letters.get(key)}</text>
                </g>
              {/if}
            </g>
          {/if}
        </g>
      {/if}
    {/each}
    <g class="backdrop" aria-hidden="true">
      {#each path?.words.slice(1, -1).flatMap((word) => boxesOf(word.span)) ?? [] as box, index (index)}
        <rect class="on-path" {...box} rx="3" />
      {/each}
      {#each overlapped(editor.found, passage.span).flatMap(({ span }) => boxesOf(span)) as box, index (index)}
        <rect class="on-path" {...box} rx="3" />
      {/each}
      {#each [words ?? resized ?? []].flat().flatMap(boxesOf) as box (box.y)}
        <rect class="words" {...box} rx="3" />
      {/each}
      {#each branches as link (link.key)}
        <g class={["branch", { lit: litBranches.includes(link.key) }]}><Wire {link} arrow={4} /></g>
      {/each}
    </g>
    {#each layout.arcs as link (link.key)}
      {const item = $derived(itemsByKey.get(link.key))}
      {#if item}
        <!-- An arc that only passes by is announced where it has an end. -->
        <g {...attributesOf(item)} role={link.label ? "option" : "none"} style:color={colour(item)}>
          <Wire {link} arrow={6} />
        </g>
      {/if}
    {/each}
    {#each handles as [edge, offset] (edge)}
      {#each boxesOf(characterAt(offset)) as { x, y, width, height } (y)}
        <g class={["handle", edge]} transform="translate({edge === 'start' ? x : x + width} {y})" aria-hidden="true">
          <rect x="-4" width="8" {height} /><path d="M0 1v{height - 2}" />
        </g>
      {/each}
    {/each}
  </svg>
  <p style:font={TYPE[kind].font} style:line-height="{TYPE[kind].height}px" style:--small="{SMALL}em">
    {#each layout.lines as { line, y } (line.span.start)}
      {#each line.cells as { x, text }, index (index)}
        {#each placedRuns(text + " ", TYPE[kind].font) as run, place (place)}
          <span class={run.kind} style:left="{x + run.x}px" style:top="{y}px">{run.text}</span>
        {/each}
      {/each}
    {/each}
  </p>
</section>

<style>
  section,
  svg,
  span {
    position: absolute;
  }

  section,
  svg {
    width: 100%;
    overflow: visible;
  }

  span {
    white-space: pre;
    pointer-events: none;
    /* Positions are measured from the left, in the order of the characters. */
    unicode-bidi: bidi-override;
  }

  .raised,
  .lowered {
    font-size: var(--small);
  }

  .raised {
    margin-top: -0.36em;
  }

  .lowered {
    margin-top: 0.44em;
  }

  .doubtful {
    color: var(--bad);
  }

  .row {
    fill: var(--panel);
  }

  .handle {
    cursor: ew-resize;
    fill: transparent;
  }

  .handle path {
    stroke: var(--ink);
    stroke-width: 2.5;
    stroke-linecap: round;
  }

  .reference,
  .boilerplate,
  .caption {
    color: color-mix(in srgb, var(--muted) 80%, var(--ink));
  }

  .reference.opening::before,
  .table::before {
    position: absolute;
    inset: 12px 0;
    border-top: 1px solid var(--rule);
    content: "";
  }

  .table::before {
    top: 0;
    border-bottom: 1px solid var(--rule);
  }

  .mention,
  .relation {
    cursor: pointer;
  }

  .tint {
    fill: currentColor;
    fill-opacity: 0.09;
  }

  .accepted .tint,
  .mention:hover .tint {
    fill-opacity: 0.17;
  }

  .rejected .tint {
    fill-opacity: 0;
  }

  .mention.lit .tint {
    fill-opacity: 0.24;
    stroke: currentColor;
    stroke-width: 1;
  }

  .underline {
    stroke: currentColor;
    stroke-width: 2;
    stroke-dasharray: var(--dashes);
  }

  .tag {
    cursor: grab;
  }

  .tag rect {
    fill: none;
    pointer-events: all;
  }

  .tag text {
    fill: currentColor;
    text-decoration: var(--strike, none);
  }

  .letter rect {
    fill: var(--ink);
  }

  .letter text {
    fill: var(--page);
    font-size: 12px;
    font-weight: 700;
    text-anchor: middle;
  }

  .rejected {
    --strike: line-through;
  }

  .relation.accepted {
    --weight: 1.5;
  }

  .relation:hover {
    --weight: 2;
  }

  .relation.lit {
    --weight: 2.5;
    --label-ground: currentColor;
    --label-ink: var(--page);
  }

  /* A group's opacity would have each arc drawn in a layer of its own. */
  .hushed:not(:hover) {
    fill-opacity: 0.55;
    stroke-opacity: 0.55;
  }

  .faded {
    opacity: 0.25;
  }

  .backdrop {
    --reach: none;
    pointer-events: none;
  }

  .on-path {
    fill: var(--lit);
    fill-opacity: 0.7;
  }

  .words {
    fill: var(--accent);
    fill-opacity: 0.2;
  }

  .branch {
    --line: color-mix(in srgb, var(--faint) 75%, var(--page));
    color: color-mix(in srgb, var(--muted) 85%, var(--page));
  }

  .branch.lit {
    --line: var(--ink);
    --weight: 2;
    --label-ground: var(--lit);
    color: var(--ink);
  }
</style>
