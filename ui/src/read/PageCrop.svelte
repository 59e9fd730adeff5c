<!-- The lines around some spans on the PDF page. A page is slow to draw, so a burst of decisions draws only its last. -->
<script lang="ts">
  import type { ContentHash, Span } from "../bindings";
  import PageView from "../page/PageView.svelte";
  import { spanKey } from "./spans";

  const { paper, spans }: { paper: ContentHash; spans: Span[] } = $props();

  const PAUSE_MS = 120;
  const place = $derived(`${paper} ${spans.map(spanKey).join()}`);
  let rested = $state<string>();

  $effect(() => {
    const waited = place;
    const timer = setTimeout(() => (rested = waited), PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if rested === place}<PageView {paper} {spans} crop />{/if}
