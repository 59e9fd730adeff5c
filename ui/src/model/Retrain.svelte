<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";

  import type { Retraining } from "../bindings";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import DeepDialog from "./DeepDialog.svelte";
  import { models, retrain } from "./engine";
  import { duration } from "./wording";

  const USUAL_EVERY = 50;
  const EVERY = [10, 25, USUAL_EVERY, 100, 250];

  const { project }: { project: Project } = $props();
  const { retraining, retrain_every: every } = $derived(project.overview);
  const id = $props.id();
  let askingDeep = $state(false);

  function status({ progress, seconds_left }: Retraining) {
    if (progress.stage === "testing") return "Testing";
    if (progress.stage !== "training") return "Getting ready";
    return seconds_left === null ? "Learning" : `${duration(seconds_left)} left`;
  }

  /** The bar fills once, with the training steps. */
  function bar({ progress: { stage, done, total } }: Retraining) {
    return stage === "training" ? { done, total } : { done: Number(stage === "testing"), total: 1 };
  }
</script>

{#if retraining}
  <button onclick={() => attempt(models.cancelRetrain())}>Cancel</button>
  <!-- Where Retrain stood, so that a double click does not cancel. -->
  <div class="progress">
    <span class="muted">{status(retraining)}</span>
    <ProgressBar label={retraining.is_deep ? "Deep training" : "Retraining"} {...bar(retraining)} />
  </div>
{:else}
  <div class="split">
    <button
      class="primary"
      title="Learn from your decisions, and suggest afresh"
      disabled={project.papers.size === 0}
      onclick={() => attempt(retrain("quick"))}
    >
      <RefreshCw /> Retrain
    </button>
    <button class="primary" aria-label="More ways to retrain" disabled={project.papers.size === 0} popovertarget={id}>
      <ChevronDown />
    </button>
  </div>
{/if}

<div {id} class="floating" popover>
  <div class="switch">
    <label>
      <input
        type="checkbox"
        role="switch"
        checked={every !== null}
        onchange={({ currentTarget }) => attempt(models.retrainEvery(currentTarget.checked ? USUAL_EVERY : null))}
      />
      Retrain by itself, every
    </label>
    <select
      aria-label="Decisions between retrainings"
      disabled={every === null}
      value={every ?? USUAL_EVERY}
      onchange={({ currentTarget }) => attempt(models.retrainEvery(Number(currentTarget.value)))}
    >
      {#each EVERY as decisions (decisions)}
        <option value={decisions}>{decisions} decisions</option>
      {/each}
    </select>
  </div>
  <button class="quiet" popovertarget={id} disabled={retraining !== null} onclick={() => (askingDeep = true)}>
    <span>Deep training…<br /><span class="muted">Slower. It also adapts the language model.</span></span>
  </button>
</div>
{#if askingDeep}
  <DeepDialog close={() => (askingDeep = false)} />
{/if}

<style>
  .progress {
    display: grid;
    gap: 3px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  .split {
    display: flex;
    gap: 1px;
  }

  .split > :first-child {
    border-radius: 7px 0 0 7px;
  }

  .split [popovertarget] {
    padding: 0 5px;
    border-radius: 0 7px 7px 0;
  }

  [popover] {
    inset: 46px 12px auto auto;
    padding: 6px;
  }

  .switch,
  label {
    display: flex;
    align-items: center;
    gap: 7px;
  }

  .switch {
    padding: 6px 8px 8px 5px;
    font-weight: 500;
  }

  select {
    font: inherit;
  }

  [popover] button {
    width: 100%;
    padding-block: 6px;
  }

  [popover] .muted {
    font-weight: 400;
  }
</style>
