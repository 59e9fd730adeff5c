<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";

  import { engine } from "../engine";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import ProgressBar from "./ProgressBar.svelte";

  const { project }: { project: Project } = $props();
  const progress = $derived(project.overview.retraining);
</script>

{#if progress}
  <span class="muted">{progress.stage === "training" ? "Learning from your decisions" : "Getting ready to learn"}</span>
  <button onclick={() => attempt(engine.cancelRetrain())}>Cancel</button>
  <!-- Where Retrain stood, so that a double click does not cancel. -->
  <ProgressBar label="Retraining" done={progress.done} total={progress.total} />
{:else}
  <button
    class="primary"
    title="Learn from your decisions, and suggest afresh"
    disabled={project.papers.size === 0}
    onclick={() => attempt(project.retrain())}
  >
    <RefreshCw /> Retrain
  </button>
{/if}
