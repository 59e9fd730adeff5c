<script lang="ts">
  import type { Span } from "../bindings";
  import type { Editor } from "./editor.svelte";
  import { endsOf, type Item } from "./marks";
  import { colourOf, nameOf } from "./schema";
  import { spanKey } from "./spans";
  import { LABEL_FONT, TYPE } from "./typesetting";
  import type { Placed } from "./viewport";
  import Wire from "./Wire.svelte";

  const { editor, placed }: { editor: Editor; placed: Placed } = $props();
  const { passage, layout, top } = $derived(placed);
  const { kind } = $derived(passage.block);
  const { paper, schema, litKeys, linking, path, words } = $derived(editor);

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

  function attributesOf(item: Item) {
    const { key, mark, status } = item;
    const isLit = litKeys.includes(key);
    const hushed = !isLit && mark.kind === "relation" && editor.item?.mark.kind === "relation";
    const ends = endsOf(mark).map(({ span }) => paper.textOf(span));
    return {
      class: [mark.kind, status, { lit: isLit, faded: linking && !isLit && !editor.canLinkTo(item), hushed }],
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
              <text x={Math.round(tag.x)} y={tag.y + 10}>{tag.text}</text>
            </g>
          {/if}
        </g>
      {/if}
    {/each}
    <g class="backdrop" aria-hidden="true">
      {#each path?.words.slice(1, -1).flatMap((word) => boxesOf(word.span)) ?? [] as box, index (index)}
        <rect class="on-path" {...box} rx="3" />
      {/each}
      {#each words ? boxesOf(words) : [] as box (box.y)}
        <rect class="words" {...box} rx="3" />
      {/each}
      {#each branches as link (link.key)}
        <g class={["branch", { lit: litBranches.includes(link.key) }]}><Wire {link} arrow={4} /></g>
      {/each}
    </g>
    {#each layout.arcs as link (link.key)}
      {const item = $derived(itemsByKey.get(link.key))}
      {#if item}
        <g {...attributesOf(item)} style:color={colour(item)}><Wire {link} arrow={6} /></g>
      {/if}
    {/each}
  </svg>
  <p style:font={TYPE[kind].font} style:line-height="{TYPE[kind].height}px">
    {#each layout.lines as { line, y } (line.span.start)}
      {#each line.cells as { x, text }, index (index)}
        <span style:left="{x}px" style:top="{y}px">{text + " "}</span>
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
    fill: transparent;
  }

  .tag text {
    fill: currentColor;
    text-decoration: var(--strike, none);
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

  .hushed:not(:hover) {
    opacity: 0.55;
  }

  .faded {
    opacity: 0.25;
  }

  .backdrop {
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
