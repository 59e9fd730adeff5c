<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import ZoomOut from "@lucide/svelte/icons/zoom-out";
  import { tick } from "svelte";

  import type { ContentHash } from "../bindings";
  import PagePart from "./PagePart.svelte";
  import type { Region } from "./regions";

  const { paper, lit }: { paper: ContentHash; lit: Region[] } = $props();

  /** Narrower than this, a journal's print cannot be read. */
  const LEGIBLE_PIXELS = 760;
  const ZOOM_STEP = 1.3;

  let page = $state(1);
  let pageCount = $state(1);
  let zoom = $state(1);
  let paneWidth = $state(0);
  let pane = $state<HTMLElement>();
  const width = $derived(Math.max(paneWidth, Math.max(paneWidth, LEGIBLE_PIXELS) * zoom));
  const otherPages = $derived(lit.map((strip) => strip.page).filter((other) => other !== page));

  $effect.pre(() => {
    if (lit[0]) page = lit[0].page;
  });

  async function showLit() {
    await tick();
    const strips = [...(pane?.querySelectorAll("rect") ?? [])].map((strip) => strip.getBoundingClientRect());
    const [first] = strips;
    if (!pane || !first) return;
    const view = pane.getBoundingClientRect();
    /** How far to scroll to centre all strips or, where they do not fit, the first. */
    const shift = (from: "left" | "top", to: "right" | "bottom") => {
      const all = [Math.min(...strips.map((it) => it[from])), Math.max(...strips.map((it) => it[to]))] as const;
      const [start, end] = all[1] - all[0] < view[to] - view[from] ? all : [first[from], first[to]];
      return (start + end - view[from] - view[to]) / 2;
    };
    pane.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  $effect(() => {
    if (lit.length > 0) void showLit();
  });

  function drawn(count: number) {
    pageCount = count;
    void showLit();
  }
</script>

<section aria-label="Original page">
  <header>
    <button class="quiet" aria-label="Previous page" disabled={page <= 1} onclick={() => page--}>
      <ChevronLeft />
    </button>
    <span role="status">Page {page}{pageCount > 1 ? ` of ${pageCount}` : ""}</span>
    <button class="quiet" aria-label="Next page" disabled={page >= pageCount} onclick={() => page++}>
      <ChevronRight />
    </button>
    {#if otherPages[0]}
      {const other = $derived(otherPages[0])}
      <button class="quiet" onclick={() => (page = other)}>Lit on page {other}</button>
    {/if}
    <span class="gap"></span>
    <button class="quiet" aria-label="Zoom out" disabled={width <= paneWidth} onclick={() => (zoom /= ZOOM_STEP)}>
      <ZoomOut />
    </button>
    <button class="quiet" aria-label="Zoom in" disabled={zoom > 2} onclick={() => (zoom *= ZOOM_STEP)}>
      <ZoomIn />
    </button>
  </header>
  <div class="pane" bind:this={pane} bind:clientWidth={paneWidth}>
    <div style:width="{width}px"><PagePart {paper} {page} {lit} {drawn} /></div>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    height: 100%;
    min-height: 0;
    background: var(--panel);
  }

  header {
    display: flex;
    align-items: center;
    padding: 4px 6px;
    border-bottom: 1px solid var(--rule);
    white-space: nowrap;
  }

  .gap {
    flex: 1;
  }

  .pane {
    flex: 1;
    overflow: auto scroll;
    contain: size;
  }
</style>
