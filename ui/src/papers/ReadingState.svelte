<script lang="ts">
  import type { Overview, PaperSummary } from "../bindings";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import { count } from "../wording";

  const { paper, overview }: { paper: PaperSummary; overview: Overview } = $props();
  const canRead = $derived(overview.encoder.state === "ready");
  const { reading, suggested } = $derived(paper);
</script>

<span class={reading.state} role="status">
  {#if overview.person.is_blind}
    Blind: your own marks only
  {:else if reading.state === "waiting"}
    {canRead ? "Waiting to be read" : "Waiting for the language model"}
  {:else if reading.state === "reading"}
    Reading <ProgressBar label="Reading" done={reading.fraction} total={1} />
  {:else if reading.state === "failed"}
    No suggestions: {reading.message}
  {:else}
    {suggested > 0 ? `${count(suggested, "suggestion")} to check` : "No suggestions to check"}
  {/if}
</span>

<style>
  span {
    display: flex;
    align-items: center;
    gap: 10px;
    font-weight: 500;
  }

  .failed {
    color: var(--bad);
  }
</style>
