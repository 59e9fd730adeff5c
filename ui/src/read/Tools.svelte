<!-- Read's switches, and the panels that two of them open. -->
<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import Network from "@lucide/svelte/icons/network";
  import Search from "@lucide/svelte/icons/search";
  import type { Component } from "svelte";

  import { preferences } from "../preferences.svelte";
  import type { Editor } from "./editor.svelte";
  import { isFiltering } from "./filter";
  import Filters from "./Filters.svelte";
  import Find from "./Find.svelte";

  const { editor, hasPages }: { editor: Editor; hasPages: boolean } = $props();
  const { options } = $derived(editor);
  const TREES = { selected: "Tree", all: "Trees", none: "No tree" };
</script>

{#snippet tool(Icon: Component, name: string, title: string, isOn: boolean, run: () => unknown)}
  <button class="quiet" role="switch" aria-checked={isOn} {title} onclick={run}><Icon />{name}</button>
{/snippet}

<div class="tools" role="toolbar" aria-label="View">
  {@render tool(Search, "Find", "Find words (/)", editor.focus === "find", () => {
    editor.focus = editor.focus === "find" ? undefined : "find";
  })}
  {@render tool(ListFilter, "Filter", "Hide marks (H)", options.showsFilters || isFiltering(options.filter), () => {
    options.showsFilters = !options.showsFilters;
  })}
  {@render tool(
    Network,
    TREES[options.trees],
    "Trees under one sentence, all or none (T)",
    options.trees === "all",
    () => options.switchTrees(),
  )}
  {#if hasPages}
    {@render tool(FileText, "Page", "The page beside the text (V)", preferences.look.shows_page, () =>
      preferences.change({ shows_page: !preferences.look.shows_page }),
    )}
  {/if}
</div>
{#if editor.focus === "find"}
  <Find {editor} />
{:else if options.showsFilters}
  <Filters {editor} />
{/if}

<style>
  .tools {
    display: flex;
    gap: 2px;
    padding: 4px 8px;
    border-bottom: 1px solid var(--rule);
  }

  .tools button {
    gap: 5px;
    min-height: 28px;
    padding: 0 7px;
    font-size: 12.5px;
  }
</style>
