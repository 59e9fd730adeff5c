<script lang="ts">
  import type { Project } from "../project.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { count, percent } from "../wording";
  import { Answer } from "./answer.svelte";
  import { facts } from "./engine";
  import { rowKey } from "./inquiry.svelte";
  import Source from "./Source.svelte";
  import Statement from "./Statement.svelte";

  const ROUND = 50;

  const { project, close }: { project: Project; close: () => void } = $props();
  const check = new Answer(
    () => project,
    () => null,
    facts.spotCheck,
  );
  /** A second key that comes before the next row does must not judge this one again. */
  let lastJudged: string | undefined;

  function judge(is_right: boolean) {
    const row = check.value?.next?.id;
    if (!row || check.pending > 0 || rowKey(row) === lastJudged) return;
    lastJudged = rowKey(row);
    project.queue(() => facts.edit({ kind: "judge", row, is_right }));
  }

  function press({ key, repeat, ctrlKey, metaKey }: KeyboardEvent) {
    if (!repeat && !ctrlKey && !metaKey && /^[rx]$/i.test(key)) judge(key.toLowerCase() === "r");
  }
</script>

<svelte:window onkeydown={press} />

<Dialog title="Spot check" {close}>
  <div class="check">
    {#if check.pending > 0}
      <p class="muted">Gathering {count(check.pending, "more paper")}…</p>
    {:else if check.value}
      {const { judged, wrong, interval, next } = $derived(check.value)}
      <p role="status">
        {#if interval}
          Of {count(judged, "random row")}, {wrong}
          {wrong === 1 ? "was" : "were"} wrong. So of the unchecked values,
          <b>{percent(interval[0])} to {percent(interval[1])}</b> are likely wrong (95% interval).
        {:else}
          Judge {ROUND} unchecked values, drawn at random, to learn how far the others can be trusted.
        {/if}
      </p>
      <progress aria-label="Judged" max={ROUND} value={judged}></progress>
      {#if next}
        <div class="row">
          <Statement row={next} />
          <p class="muted">{[next.origin, ...next.conditions.map((parts) => parts.join(" "))].join(" · ")}</p>
          {#each next.sources.slice(0, 1) as source (source)}<Source {project} paper={next.id.paper} {source} />{/each}
        </div>
        <p class="verdicts">
          <span class="muted">{judged < ROUND ? `${ROUND - judged} to go` : "More rows narrow the interval"}</span>
          <button onclick={() => judge(true)}>Right <kbd>R</kbd></button>
          <button onclick={() => judge(false)}>Wrong <kbd>X</kbd></button>
        </p>
      {:else}
        <p class="muted">No value is left unchecked.</p>
      {/if}
    {/if}
  </div>
</Dialog>

<style>
  .check,
  .row {
    display: grid;
    align-content: start;
    gap: 12px;
  }

  .check {
    width: 580px;
  }

  .row {
    height: 240px;
    overflow-y: auto;
  }

  progress {
    width: 100%;
  }

  .verdicts {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .verdicts span {
    flex: 1;
  }
</style>
