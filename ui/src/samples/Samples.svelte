<script lang="ts" module>
  import type { ContentHash } from "../bindings";

  /** Where the user was, which outlasts a visit to the paper. */
  const place = $state<{ tab: "cards" | "sheet"; paper?: ContentHash }>({ tab: "cards" });
</script>

<script lang="ts">
  import { untrack } from "svelte";

  import { countEdit } from "../facts/answer.svelte";
  import Tabs from "../facts/Tabs.svelte";
  import type { Project } from "../project.svelte";
  import PaperCards from "./PaperCards.svelte";
  import SheetView from "./SheetView.svelte";

  const { project }: { project: Project } = $props();
  untrack(() => project).follow(countEdit);
  const paper = $derived(
    [place.paper, project.editor?.paper.id, ...project.papers.keys()].find((id) => id && project.papers.has(id)),
  );
</script>

{#snippet tabs()}
  <Tabs
    tabs={{ cards: "Cards", sheet: "Sheet" }}
    shown={place.tab}
    show={(tab: typeof place.tab) => (place.tab = tab)}
  />
{/snippet}

<main>
  {#if !paper}
    <div class="empty">
      <h1>No samples yet</h1>
      <p class="muted">Add a paper. Each of its samples gets a card: what it is made of, and how it was treated.</p>
      <button onclick={() => project.show("papers")}>Go to Papers</button>
    </div>
  {:else if place.tab === "sheet"}
    <SheetView {project} {tabs} />
  {:else}
    <header>
      {@render tabs()}
      <select aria-label="Paper" bind:value={() => paper, (chosen) => (place.paper = chosen)}>
        {#each project.papers.values() as { id, title } (id)}<option value={id}>{title}</option>{/each}
      </select>
    </header>
    {#key paper}<PaperCards {project} {paper} />{/key}
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  main > :global(header) {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--rule);
    white-space: nowrap;
  }

  select {
    min-width: 0;
    max-width: 760px;
  }

  main :global(.empty) {
    display: grid;
    justify-items: center;
    gap: 12px;
    margin: auto;
  }

  main :global(.empty h1) {
    font: 600 24px var(--serif);
  }
</style>
