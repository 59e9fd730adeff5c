<!-- @component Words that open their place in the paper, if they have one. -->
<script lang="ts">
  import type { ContentHash, Sourced } from "../bindings";
  import type { Project } from "../project.svelte";

  const { project, paper, words }: { project: Project; paper: ContentHash; words: Sourced } = $props();
  const { text, source } = $derived(words);
</script>

{#if source}
  <button title="Open in the paper" onclick={() => project.read(paper, source)}>{text}</button>
{:else}
  {text}
{/if}

<style>
  button {
    display: inline;
    min-height: 0;
    padding: 0;
    border: 0;
    border-radius: 2px;
    background: none;
    font: inherit;
    text-decoration-line: underline;
    text-decoration-color: color-mix(in srgb, var(--hue-0) 45%, transparent);
    text-underline-offset: 3px;
  }
</style>
