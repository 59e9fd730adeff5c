<!--
@component
The place of some spans in a paper's original PDF, with their words lit. It fills its parent with the whole page or,
with `crop`, shows only the lines around them. A paper without pages shows `children`.
-->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { ContentHash, Places, Span } from "../bindings";
  import { attempt } from "../messages.svelte";
  import { library } from "../papers/engine";
  import PagePart from "./PagePart.svelte";
  import { crops, strips } from "./regions";
  import WholePage from "./WholePage.svelte";

  interface Props {
    paper: ContentHash;
    spans: readonly Span[];
    crop?: boolean;
    children?: Snippet;
  }

  const { paper, spans, crop = false, children }: Props = $props();

  // Equal spans in a new array ask nothing again.
  const question = $derived(JSON.stringify([paper, spans]));
  let answer = $state.raw<Places & { paper: ContentHash }>();
  const lit = $derived(strips(answer?.words ?? []));

  $effect(() => {
    const [paper, spans] = JSON.parse(question) as [ContentHash, Span[]];
    let isWanted = true;
    attempt(library.places(paper, spans).then((places) => isWanted && (answer = { ...places, paper })));
    return () => (isWanted = false);
  });
</script>

{#if answer?.paper === paper}
  {#if !answer.has_pages}
    {@render children?.()}
  {:else if crop}
    <div class="crops">
      {#each crops(answer.words) as { page, rect }, index (index)}
        <figure>
          <PagePart {paper} {page} around={rect} {lit} />
          <figcaption class="muted">Page {page}</figcaption>
        </figure>
      {/each}
    </div>
  {:else}
    {#key paper}
      <WholePage {paper} {lit} />
    {/key}
  {/if}
{/if}

<style>
  .crops {
    display: grid;
    align-content: start;
    gap: 8px;
  }

  figure {
    margin: 0;
  }

  figure > :global(div) {
    overflow: hidden;
    border-radius: 6px;
    box-shadow: 0 0 0 1px var(--rule);
  }

  figcaption {
    margin-top: 3px;
    font-size: 12px;
    text-align: right;
  }
</style>
