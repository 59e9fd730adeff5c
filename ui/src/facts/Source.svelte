<!-- @component The sentences of a fact with its marks lit, and their place on the page. -->
<script lang="ts">
  import type { ContentHash, FactSource } from "../bindings";
  import { attempt } from "../messages.svelte";
  import PageView from "../page/PageView.svelte";
  import type { Project } from "../project.svelte";
  import { colourOf } from "../read/schema";
  import { saveFigure } from "./engine";
  import { pieces } from "./rows";

  interface Props {
    project: Project;
    paper: ContentHash;
    source: FactSource;
    showsPage?: boolean;
  }

  const { project, paper, source, showsPage = false }: Props = $props();
  const { place, page, excerpts, mentions } = $derived(source);
  const marks = $derived(mentions.length > 0 || !place ? mentions : [{ span: place, label: "Value" }]);
  const own = $derived(excerpts.find(({ span }) => place && span.start <= place.start && place.start < span.end));
</script>

<div>
  {#each excerpts as excerpt (excerpt.span.start)}
    <blockquote>
      {#each pieces(excerpt, marks) as { text, mark }, index (index)}
        {#if mark}
          <mark title={mark.label} style:--hue={colourOf(project.overview.schema, { kind: "mention", ...mark })}>
            {text}
          </mark>
        {:else}{text}{/if}
      {/each}
    </blockquote>
  {/each}
  {#if place}
    {#if showsPage}<PageView {paper} spans={marks.map(({ span }) => span)} crop />{/if}
    <p>
      <button onclick={() => project.read(paper, place)}>Open in the paper{page ? `, page ${page}` : ""}</button>
      {#if own && mentions.length > 0}
        <button title="As SVG, with its arcs and tree" onclick={() => attempt(saveFigure(paper, own.span))}>
          Save as a figure
        </button>
      {/if}
    </p>
  {:else}
    <p class="muted">Page {page}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  blockquote {
    margin: 0;
    font: 15px/1.5 var(--serif);
    overflow-wrap: anywhere;
  }

  mark {
    background: color-mix(in srgb, var(--hue) 16%, transparent);
    box-shadow: 0 1.5px var(--hue);
    color: inherit;
  }

  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
  }

  button {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none !important;
    color: var(--hue-0);
    font-size: 12.5px;
  }

  button:hover {
    text-decoration: underline;
  }
</style>
