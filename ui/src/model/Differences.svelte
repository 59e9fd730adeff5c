<script lang="ts">
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import { models } from "./engine";
  import FindingList from "./FindingList.svelte";
  import { versionName } from "./wording";

  const { project, number }: { project: Project; number: number } = $props();
</script>

<section aria-label="What changed">
  <h3>What it adds and drops</h3>
  {#await models.differences(number)}
    <p class="muted" role="status">Comparing with the version before…</p>
  {:then differences}
    {#if !differences}
      <p class="muted">This version or the one before it cannot run on this computer.</p>
    {:else if differences.words === 0}
      <p class="muted">There is no unfinished text to compare the versions on. Add a paper.</p>
    {:else}
      {const { against, words, added, dropped } = $derived(differences)}
      <p class="muted">Against {versionName(against)}, in {count(words, "word")} that you have not finished.</p>
      <div class="pair">
        <div>
          <h4>Adds {count(added.total, "suggestion")}</h4>
          <FindingList {project} findings={added.commonest} empty="None." />
        </div>
        <div>
          <h4>Drops {count(dropped.total, "suggestion")}</h4>
          <FindingList {project} findings={dropped.commonest} empty="None." />
        </div>
      </div>
    {/if}
  {:catch error}
    <p role="alert">{error}</p>
  {/await}
</section>

<style>
  h4 {
    margin: 12px 0 0;
    font-weight: 600;
  }
</style>
