<script lang="ts">
  import Dices from "@lucide/svelte/icons/dices";
  import Merge from "@lucide/svelte/icons/merge";
  import { untrack } from "svelte";

  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import { Answer, countEdit } from "./answer.svelte";
  import Detail from "./Detail.svelte";
  import { facts } from "./engine";
  import Evidence from "./Evidence.svelte";
  import Filters from "./Filters.svelte";
  import GraphView from "./GraphView.svelte";
  import { type Mode, inquiryOf } from "./inquiry.svelte";
  import NamesDialog from "./NamesDialog.svelte";
  import PlotView from "./PlotView.svelte";
  import { PAGE_ROWS } from "./rows";
  import SaveTable from "./SaveTable.svelte";
  import SpotDialog from "./SpotDialog.svelte";
  import TableView from "./TableView.svelte";
  import Tabs from "./Tabs.svelte";

  const { project }: { project: Project } = $props();
  const inquiry = $derived(inquiryOf(project));
  const question = $derived(JSON.stringify(inquiry.asked));
  // Another question starts on its first page.
  let turned = $state.raw({ question: "", start: 0 });
  const start = $derived(turned.question === question ? turned.start : 0);
  let dialog = $state<"names" | "spot">();

  untrack(() => project).follow(countEdit);
  const page = new Answer(
    () => project,
    () => ({ query: inquiry.asked, start }),
    ({ query, start }) => facts.page(query, start, PAGE_ROWS),
  );
</script>

<main>
  {#if inquiry.mode !== "graph"}
    <Filters {inquiry} page={page.value} />
  {/if}
  <section>
    <header>
      <Tabs
        tabs={{ values: "Values", relations: "Relations", plot: "Plot", graph: "Graph" }}
        shown={inquiry.mode}
        show={(mode: Mode) => inquiry.show(mode)}
      />
      <span class="muted" role="status">
        {#if page.pending > 0}Gathering {count(page.pending, "more paper")}…{/if}
      </span>
      <button class="quiet" title="Merge names that mean one thing" onclick={() => (dialog = "names")}>
        <Merge /> <span>Names</span>
      </button>
      <button class="quiet" title="Judge random rows, to learn how many are wrong" onclick={() => (dialog = "spot")}>
        <Dices /> <span>Spot check</span>
      </button>
      <SaveTable name={project.overview.name} query={inquiry.asked} formats={["xlsx", "csv", "html"]} />
    </header>
    {#if inquiry.mode === "graph"}
      <GraphView {project} {inquiry} />
    {:else if page.problem}
      <p class="notice" role="alert">{page.problem}</p>
    {:else if page.value?.total === 0 && page.pending === 0}
      <div class="notice">
        {#if inquiry.isNarrowed}
          <h1>Nothing fits these filters</h1>
        {:else}
          <h1>No {inquiry.mode === "relations" ? "relations" : "values"} yet</h1>
          <p>
            {project.papers.size === 0
              ? "Add papers, and each value that they report appears here with its material, property and page."
              : "Rows appear as the model reads your papers, and as you draw relations in Read."}
          </p>
          <button onclick={() => project.show("papers")}>Go to Papers</button>
        {/if}
      </div>
    {:else if page.value && inquiry.mode === "plot"}
      <PlotView {project} {inquiry} />
    {:else if page.value}
      <TableView
        {project}
        {inquiry}
        page={page.value}
        {start}
        turn={(start: number) => (turned = { question, start })}
      />
    {/if}
  </section>
  {#if inquiry.selected}
    <Detail {project} id={inquiry.selected} close={() => (inquiry.selected = undefined)} />
  {:else if inquiry.edge}
    <Evidence {project} {...inquiry.edge} query={inquiry.asked} close={() => (inquiry.edge = undefined)} />
  {/if}
</main>
{#if dialog === "names"}
  <NamesDialog {project} close={() => (dialog = undefined)} />
{:else if dialog === "spot"}
  <SpotDialog {project} close={() => (dialog = undefined)} />
{/if}

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    container-type: inline-size;
  }

  header {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 10px 16px;
    white-space: nowrap;
  }

  [role="status"] {
    flex: 1;
    overflow: hidden;
    padding-left: 8px;
  }

  @container (width < 720px) {
    header button span {
      display: none;
    }
  }

  section :global(.notice) {
    display: grid;
    justify-items: center;
    gap: 12px;
    max-width: 520px;
    margin: auto;
    padding: 24px;
    color: var(--muted);
    text-align: center;
  }

  section :global(.notice h1) {
    color: var(--ink);
    font: 600 24px var(--serif);
  }
</style>
