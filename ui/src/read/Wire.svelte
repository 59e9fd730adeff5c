<!-- An arc, or an edge of a tree. The parent's class gives it its colour and line. -->
<script lang="ts">
  import type { DrawnLink } from "./layout/passage";
  import { arrowhead, roundedPath } from "./layout/path";

  const { link, arrow }: { link: DrawnLink; arrow: number } = $props();
  const { points, arrives, label, leader } = $derived(link);
  const d = $derived(roundedPath(points));
</script>

<path class="reach" {d} />
<path class="line" {d} />
{#if leader}<path class="leader" d={roundedPath(leader)} />{/if}
{#if arrives}<path class="arrow" d={arrowhead(points, arrow)} />{/if}
{#if label}
  <rect x={label.x} y={label.y} width={label.width} height={label.height} rx="4" />
  <text x={Math.round(label.x + label.width / 2)} y={label.y + 10}>{label.text}</text>
{/if}

<style>
  path {
    fill: none;
  }

  /* A transparent stroke would still be painted. */
  .reach {
    pointer-events: var(--reach, stroke);
    stroke-width: 9;
  }

  .line,
  .leader {
    stroke: var(--line, currentColor);
    stroke-width: var(--weight, 1);
    stroke-dasharray: var(--dashes, none);
  }

  .leader {
    stroke-opacity: 0.4;
  }

  .arrow {
    fill: var(--line, currentColor);
  }

  rect {
    fill: var(--label-ground, var(--page));
    fill-opacity: 1;
  }

  text {
    fill: var(--label-ink, currentColor);
    text-anchor: middle;
    text-decoration: var(--strike, none);
  }
</style>
