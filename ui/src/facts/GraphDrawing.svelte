<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";

  import type { GraphEdge, NameClass } from "../bindings";
  import { count } from "../wording";
  import { NODE_HEIGHT, NODE_WIDTH, type Node, ROW } from "./graph";
  import type { Inquiry } from "./inquiry.svelte";

  interface Props {
    nodes: Node[];
    inquiry: Inquiry;
    colour: (name: NameClass) => string;
    start: (name: NameClass) => void;
    toggle: (path: string) => void;
    more: (path: string) => void;
  }

  const { nodes, inquiry, colour, start, toggle, more }: Props = $props();

  const [xs, ys] = $derived([nodes.map(({ x }) => x), nodes.map(({ y }) => y)]);
  const [left, top] = $derived([Math.min(...xs) - NODE_WIDTH / 2 - 24, Math.min(...ys) - ROW]);
  const [width, height] = $derived([Math.max(...xs) + NODE_WIDTH / 2 + 24 - left, Math.max(...ys) + 1.5 * ROW - top]);

  const EFFECTS: Partial<Record<string, [string, string]>> = {
    raises: ["↑ ", "var(--good)"],
    lowers: ["↓ ", "var(--bad)"],
  };
  const edges = $derived(nodes.flatMap((node) => (node.from ? [wire(node, node.from.node, node.from.edge)] : [])));

  /** It bends near the parent, and runs level under its label. */
  function wire(node: Node, parent: Node, edge: GraphEdge) {
    const side = Math.sign(node.x - parent.x);
    const [from, to] = [parent.x + (side * NODE_WIDTH) / 2, node.x - (side * NODE_WIDTH) / 2];
    const [bend, level] = [from + side * 22, from + side * 44];
    const [head, tail] = edge.is_incoming ? [node, parent] : [parent, node];
    const [sign, hue] = EFFECTS[edge.relation] ?? ["", "var(--muted)"];
    return {
      key: node.path,
      line: `M${from} ${parent.y}C${bend} ${parent.y} ${bend} ${node.y} ${level} ${node.y}H${to}`,
      arrow: edge.is_incoming ? `M${level} ${node.y}l${side * 7} -4v8z` : `M${to} ${node.y}l${-side * 7} -4v8z`,
      label: {
        x: (level + to) / 2,
        y: node.y,
        text: `${sign}${edge.name}${edge.papers > 1 ? ` · ${edge.papers}` : ""}`,
      },
      about: { head: head.name, tail: tail.name, edge },
      hue,
    };
  }

  const isOpen = ({ head, tail, edge }: (typeof edges)[number]["about"]) =>
    inquiry.edge?.head.key === head.key &&
    inquiry.edge.tail.key === tail.key &&
    inquiry.edge.edge.relation === edge.relation;
</script>

<div class="room">
  <div class="drawing" style:width="{width}px" style:height="{height}px" role="group" aria-label="Graph">
    <svg {width} {height} viewBox="{left} {top} {width} {height}" aria-hidden="true">
      {#each edges as { key, line, arrow, hue, about } (key)}
        <path
          d={line}
          fill="none"
          style:stroke={hue}
          stroke-width={Math.min(4, 1 + Math.log2(about.edge.papers) / 2)}
          stroke-dasharray={about.edge.is_checked ? undefined : "4 3"}
        />
        <path d={arrow} style:fill={hue} />
      {/each}
    </svg>
    {#each edges as { key, label, hue, about } (key)}
      <button
        class="edge"
        style:left="{label.x - left}px"
        style:top="{label.y - top}px"
        style:color={hue}
        title="{about.edge.is_checked ? 'Checked' : 'Suggested'}, in {count(
          about.edge.papers,
          'paper',
        )}. Show the sentences"
        aria-label="{about.head.text} {about.edge.name} {about.tail.text}"
        aria-pressed={isOpen(about)}
        onclick={() => (inquiry.edge = about)}
      >
        {label.text}
      </button>
    {/each}
    {#each nodes as { path, name, x, y, hidden, from } (path)}
      <div
        class={["node", { centre: !from }]}
        style:left="{x - left}px"
        style:top="{y - top}px"
        style:width="{NODE_WIDTH}px"
        style:height="{NODE_HEIGHT}px"
        style:--hue={colour(name)}
      >
        <button
          title="{name.label}: {name.text}"
          aria-expanded={hidden !== undefined}
          disabled={!from}
          onclick={() => toggle(path)}
        >
          <span>{name.text}</span>
        </button>
        {#if hidden}
          <button class="tool" title="Show more of its neighbours" onclick={() => more(path)}>+{hidden}</button>
        {/if}
        {#if from}
          <button
            class="tool aim"
            aria-label="Centre on {name.text}"
            title="Centre on this"
            onclick={() => start(name)}
          >
            <Crosshair />
          </button>
        {/if}
      </div>
    {/each}
  </div>
  <p class="muted">Click a name to open its neighbours, or an edge for its sentences. Dashed edges are unchecked.</p>
</div>

<style>
  .room {
    display: grid;
    flex: 1;
    grid-template-rows: 1fr auto;
    overflow: auto;
  }

  .drawing {
    position: relative;
    margin: auto;
  }

  p {
    position: sticky;
    left: 0;
    justify-self: start;
    padding: 10px 16px;
    font-size: 12.5px;
  }

  .edge,
  .node {
    position: absolute;
    translate: -50% -50%;
  }

  .edge {
    display: block;
    max-width: 130px;
    min-height: 20px;
    padding: 0 4px;
    overflow: hidden;
    border-color: transparent;
    background: var(--page);
    font-size: 11.5px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .edge:hover:enabled,
  .edge[aria-pressed="true"] {
    border-color: currentColor;
    background: var(--raised);
  }

  .node {
    display: flex;
    border: 1px solid color-mix(in srgb, var(--hue) 55%, var(--page));
    border-radius: 8px;
    background: color-mix(in srgb, var(--hue) 11%, var(--page));
  }

  .node button {
    flex: 1;
    min-width: 0;
    min-height: 0;
    padding: 0 9px;
    border: 0;
    background: none;
    font-weight: 400;
    opacity: 1;
  }

  .centre {
    box-shadow: 0 0 0 1.5px var(--hue);
  }

  .node [aria-expanded="true"] {
    font-weight: 600;
  }

  .node .tool {
    flex: none;
    padding: 0 5px;
    color: var(--hue);
    font-size: 12px;
  }

  .node:not(:hover, :focus-within) .aim {
    width: 0;
    padding: 0;
    opacity: 0;
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
