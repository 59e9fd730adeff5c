<!-- The papers that match the search and the filter. Only the rows on screen are drawn. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Trash from "@lucide/svelte/icons/trash";
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";

  import type { ContentHash } from "../bindings";
  import { useKeys } from "../keys";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import { type Filter, FILTERS, hasInDetails, ORDERS, sorted } from "./list";
  import PaperRow from "./PaperRow.svelte";

  const ROW_HEIGHT = 72;
  /** Beyond each edge, so that Tab always has a next row to go to. */
  const SPARE_ROWS = 4;

  const { project }: { project: Project } = $props();
  const { library } = $derived(project);
  const { found, papers, copies } = $derived(library);

  const matching = $derived(
    found ? papers.filter((paper) => found.hits.has(paper.id) || hasInDetails(paper, found.query)) : papers,
  );
  const passing = (filter: Filter) => matching.filter((paper) => FILTERS[filter](paper, copies.has(paper.id)));
  const shown = $derived(sorted(passing(library.filter), library.order, found?.hits));

  const ticked = new SvelteSet<ContentHash>();
  const chosen = $derived(shown.filter((paper) => ticked.has(paper.id)));

  let box = $state<HTMLInputElement>();
  let pane = $state<HTMLElement>();
  let height = $state(0);
  const first = $derived(Math.max(0, Math.floor(library.scrolled / ROW_HEIGHT) - SPARE_ROWS));
  const drawn = $derived(shown.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS));

  // Papers that come later are searched too. A paper's row may change often, but its text never does.
  const ids = $derived(library.importing ? "" : [...project.papers.keys()].map((id) => id.slice(0, 6)).join(""));
  const wanted = $derived([library.query, ids].join());
  $effect(() => {
    if (wanted) untrack(() => attempt(library.search()));
  });

  const toTop = () => pane?.scrollTo(0, 0);

  function removeChosen() {
    library.remove(chosen);
    ticked.clear();
  }

  useKeys(() => [
    { title: "Papers", commands: [{ keys: ["/", "Ctrl+F"], does: "Search the full text", run: () => box?.select() }] },
  ]);
</script>

<div class="tools">
  <label class="search">
    <Search size={16} />
    <input
      type="search"
      aria-label="Search the full text"
      placeholder="Search the full text: Al2O3, &quot;yield strength&quot;"
      bind:this={box}
      bind:value={library.query}
      oninput={toTop}
    />
  </label>
  <select aria-label="Order" bind:value={library.order} onchange={toTop}>
    {#each [...(found ? ["Best match"] : []), ...Object.keys(ORDERS)] as order (order)}
      <option>{order}</option>
    {/each}
  </select>
</div>

<div class="tools filters">
  <input
    type="checkbox"
    aria-label="Select all that are shown"
    checked={chosen.length > 0 && chosen.length === shown.length}
    onchange={(event) => {
      ticked.clear();
      if (event.currentTarget.checked) for (const paper of shown) ticked.add(paper.id);
    }}
  />
  {#each Object.keys(FILTERS) as Filter[] as filter (filter)}
    <button
      class="quiet"
      aria-pressed={library.filter === filter}
      onclick={() => {
        library.filter = filter;
        toTop();
      }}
    >
      {filter} <span class="muted">{passing(filter).length.toLocaleString("en")}</span>
    </button>
  {/each}
  {#if chosen.length > 0}
    <button class="remove" onclick={removeChosen}><Trash /> Remove {count(chosen.length, "paper")}</button>
  {/if}
</div>

<div
  class="pane"
  bind:this={pane}
  bind:clientHeight={height}
  onscroll={(event) => (library.scrolled = event.currentTarget.scrollTop)}
  {@attach (pane: HTMLElement) => {
    pane.scrollTop = untrack(() => library.scrolled);
    library.scrolled = pane.scrollTop;
  }}
>
  <ul aria-label="Papers" style:height="{shown.length * ROW_HEIGHT}px" style:padding-top="{first * ROW_HEIGHT}px">
    {#each drawn as paper, index (paper.id)}
      <li style:height="{ROW_HEIGHT}px" aria-posinset={first + index + 1} aria-setsize={shown.length}>
        <input
          type="checkbox"
          aria-label="Select {paper.title}"
          checked={ticked.has(paper.id)}
          onchange={() => ticked.delete(paper.id) || ticked.add(paper.id)}
        />
        <PaperRow {project} {paper} hit={found?.hits.get(paper.id)} />
      </li>
    {/each}
  </ul>
  {#if shown.length === 0}
    <p class="muted" role="status">
      {matching.length === 0 ? "No paper holds all of these words." : `No paper is under “${library.filter}”.`}
    </p>
  {/if}
</div>

<style>
  .tools,
  li {
    display: flex;
    align-items: center;
    gap: 10px;
  }

  .search {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
  }

  .search :global(svg) {
    position: absolute;
    left: 10px;
    color: var(--muted);
  }

  .search input {
    flex: 1;
    padding-left: 34px;
  }

  .filters {
    gap: 2px;
    margin: -4px 0 -8px;
  }

  [type="checkbox"] {
    flex: none;
    margin: 0 2px 0 4px;
  }

  .filters [type="checkbox"] {
    margin-right: 10px;
  }

  .filters [aria-pressed="true"] {
    background: color-mix(in srgb, var(--ink) 9%, transparent);
  }

  .remove {
    margin-left: auto;
  }

  .pane {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    border-top: 1px solid var(--rule);
  }

  li {
    border-bottom: 1px solid var(--rule);
  }

  p {
    padding: 48px;
    text-align: center;
  }
</style>
