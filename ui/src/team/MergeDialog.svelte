<script lang="ts">
  import type { Merged } from "../bindings";
  import { attempt, messages } from "../messages.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { count, fileName } from "../wording";
  import { team } from "./engine";

  const { path, merged, name, close }: { path: string; merged: Merged; name: string; close: () => void } = $props();
  let isMerging = $state(false);

  async function merge() {
    const done = `Merged ${fileName(path)}.`;
    isMerging = true;
    await team.merge(path).finally(close);
    messages.say(done);
  }
</script>

<Dialog title="Merge {fileName(path)}" {close}>
  <div>
    {#if merged.is_news}
      <ul>
        <li>{count(merged.papers, "new paper")}</li>
        {#each Object.entries(merged.decisions) as [author, decisions] (author)}
          <li>{count(decisions, "new decision")} by {author}</li>
        {/each}
        <li>{count(merged.disagreements, "disagreement")} to settle afterwards</li>
      </ul>
      {#if Object.hasOwn(merged.decisions, name)}
        <p>
          Some are signed “{name}”, as yours are. If they are someone else's, Review and the agreement cannot tell you
          apart.
        </p>
      {/if}
      {#if merged.unplaced.length > 0}
        <p>One of you has a newer text of a paper, in which these decisions find no place:</p>
        <ul class="unplaced">
          {#each merged.unplaced as { what, words }, index (index)}
            <li>{what}: {words}</li>
          {/each}
        </ul>
      {/if}
      <p class="muted">
        A merge removes none of your papers, and leaves the other file as it is. To take it back, restore the backup
        that is made first.
      </p>
      <button class="primary" disabled={isMerging} onclick={() => attempt(merge())}>
        {isMerging ? "Merging…" : "Merge now"}
      </button>
    {:else}
      <p>This project already has all that is in it.</p>
    {/if}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    gap: 14px;
    width: 460px;
  }

  ul {
    padding-left: 18px;
    list-style: disc;
  }

  .unplaced {
    max-height: 140px;
    overflow-y: auto;
  }

  button {
    justify-self: end;
  }
</style>
