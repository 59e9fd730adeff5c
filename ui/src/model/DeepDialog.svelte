<script lang="ts">
  import { onDestroy } from "svelte";

  import type { Effort } from "../bindings";
  import { attempt } from "../messages.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { models, retrain } from "./engine";
  import { data, duration } from "./wording";

  const { close }: { close: () => void } = $props();

  let isAfresh = $state(false);
  const stopped = models.stoppedTraining();

  function start(effort: Effort) {
    close();
    attempt(retrain(effort));
  }

  onDestroy(() => attempt(models.cancelEstimate()));
</script>

<Dialog title="Deep training" {close}>
  <div>
    <p>
      Deep training also adapts the language model to your field. It takes much longer than Retrain, and pays off once
      you have finished many passages. You can go on working, and if you cancel or quit it can be resumed.
    </p>
    {#await stopped then taught}
      {const effort = $derived(taught && !isAfresh ? "resume" : "deep")}
      {#if taught}
        <p>A deep training on {data(taught)} was stopped.</p>
        <label><input type="checkbox" bind:checked={isAfresh} /> Start afresh, on the decisions as they are now</label>
      {/if}
      {#await models.estimate(effort)}
        <p class="time muted" role="status">Timing its first steps on this computer…</p>
        <button class="primary" disabled>{effort === "resume" ? "Resume" : "Start"}</button>
      {:then seconds}
        <p class="time" role="status">
          {#if seconds !== null}It will take about <strong>{duration(seconds)}</strong> on this computer.{/if}
        </p>
        <button class="primary" onclick={() => start(effort)}>{effort === "resume" ? "Resume" : "Start"}</button>
      {:catch error}
        <p class="time" role="alert">{error}</p>
      {/await}
    {:catch error}
      <p role="alert">{error}</p>
    {/await}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    gap: 14px;
    width: 430px;
    white-space: normal;
  }

  label {
    display: flex;
    align-items: center;
    gap: 7px;
  }

  .time {
    padding: 12px 14px;
    border-radius: 8px;
    background: var(--panel);
  }

  button {
    justify-self: end;
  }
</style>
