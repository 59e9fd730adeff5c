<script lang="ts">
  import Merge from "@lucide/svelte/icons/merge";

  import type { Merged, Person, Team } from "../bindings";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { chooseProject } from "../shell/choosers";
  import { count } from "../wording";
  import AgreementTable from "./AgreementTable.svelte";
  import { team as engine } from "./engine";
  import MergeDialog from "./MergeDialog.svelte";

  const { project }: { project: Project } = $props();
  const { person } = $derived(project.overview);

  let team = $state.raw<Team>();
  let offered = $state.raw<{ path: string; merged: Merged }>();
  let isLooking = $state(false);
  let name = $derived(person.name);

  const refresh = () => attempt(engine.team().then((answer) => (team = answer)));
  // Undo and redo change what there is to count.
  const steps = $derived(JSON.stringify([project.overview.undo, project.overview.redo]));
  $effect(() => {
    if (steps) refresh();
  });

  async function choose() {
    const path = await chooseProject("Choose a colleague's project");
    if (!path) return;
    isLooking = true;
    offered = { path, merged: await engine.previewMerge(path).finally(() => (isLooking = false)) };
  }

  function settle() {
    project.options.reviewing = { allPapers: true };
    project.show("review");
  }

  function become(changes: Partial<Person>) {
    attempt(engine.savePerson({ ...person, ...changes }).then(() => project.reopen?.()));
  }
</script>

<main>
  <div class="column">
    <section>
      <h2>You</h2>
      <form
        onsubmit={(event) => {
          event.preventDefault();
          become({ name });
        }}
      >
        <label>Your decisions are signed <input aria-label="Your name" maxlength="60" bind:value={name} /></label>
        {#if name.trim() !== person.name}
          <button class="primary">Sign so from now on</button>
        {/if}
      </form>
      <label class="blind">
        <input type="checkbox" checked={person.is_blind} onchange={() => become({ is_blind: !person.is_blind })} />
        <span>
          Work blind<br />
          <span class="muted">
            Hides the suggestions and your colleagues' marks, so that your agreement with them means something.
          </span>
        </span>
      </label>
    </section>

    <section>
      <h2>Merge</h2>
      <p>
        Send each colleague a copy of the project file, or let them start their own. Merging theirs brings their papers,
        labels, samples and decisions here. Any order will do, and merging again brings only what is new.
      </p>
      <div class="row">
        <button disabled={isLooking} onclick={() => attempt(choose())}>
          <Merge />
          {isLooking ? "Comparing…" : "Merge a colleague's project…"}
        </button>
        {#if team && team.disagreements > 0 && !person.is_blind}
          <button class="primary" onclick={settle}>
            Settle {count(team.disagreements, "disagreement")}
          </button>
        {/if}
      </div>
      {#if team && team.authors.length > 1}
        <p class="muted">This project has decisions by {new Intl.ListFormat("en").format(team.authors)}.</p>
      {/if}
    </section>

    <section>
      <h2>Agreement</h2>
      {#if person.is_blind}
        <p class="muted">It is hidden while you work blind.</p>
      {:else if team}
        {#each team.agreements as agreement (agreement)}
          <AgreementTable {agreement} />
        {:else}
          <p class="muted">
            To measure it, have two people finish the same passages, each in their own file or blind. Then merge.
          </p>
        {/each}
      {/if}
    </section>
  </div>
</main>
{#if offered}
  <MergeDialog
    {...offered}
    name={person.name}
    close={() => {
      offered = undefined;
      refresh();
    }}
  />
{/if}

<style>
  main {
    flex: 1;
    overflow-y: auto;
  }

  .column {
    max-width: 1040px;
    margin: 0 auto;
    padding: 8px 32px 32px;
  }

  section {
    display: grid;
    grid-template-columns: 160px minmax(0, 1fr);
    align-items: baseline;
    gap: 12px 24px;
    padding: 22px 0;
  }

  section + section {
    border-top: 1px solid var(--rule);
  }

  h2:has(+ :global(table)) {
    align-self: start;
    margin-top: -5px;
  }

  section > :global(:not(h2)) {
    grid-column: 2;
  }

  h2 {
    font: 600 20px var(--serif);
  }

  p {
    max-width: 640px;
  }

  form,
  label,
  .row {
    display: flex;
    align-items: baseline;
    gap: 10px;
  }

  .row {
    align-items: center;
  }

  .blind input {
    margin: 0;
  }
</style>
