<!-- One queue: the card on show, and those that come next. -->
<script lang="ts">
  import { untrack } from "svelte";

  import { useKeys } from "../keys";
  import type { Project } from "../project.svelte";
  import { colourOf, nameOf } from "../read/schema";
  import { count } from "../wording";
  import AlikeDialog from "./AlikeDialog.svelte";
  import { cardKey } from "./cards";
  import CardView from "./CardView.svelte";
  import { reviewCommands } from "./commands";
  import ExcerptView from "./ExcerptView.svelte";
  import type { Queue } from "./queue.svelte";

  const { project, queue }: { project: Project; queue: Queue } = $props();
  const { schema } = $derived(project.overview);
  const [card, ...next] = $derived(queue.cards);
  const NEXT_SHOWN = 9;

  useKeys(() => [{ title: "Review", commands: Object.values(reviewCommands(project, queue)) }]);

  untrack(() => project).follow((papers) => queue.revisit(papers));

  const unread = $derived(project.library.papers.filter(({ reading }) => /^(waiting|reading)$/.test(reading.state)));
  /** Changes when the cards may have: the labels were edited, or the model has read a paper that matters. */
  const news = $derived.by(() => {
    const matter = queue.cards.length === 0 ? unread : unread.filter(({ id }) => id === card?.excerpt.paper);
    return `${JSON.stringify(schema)} ${matter.length}`;
  });

  $effect(() => {
    if (news) untrack(() => project.queue(() => queue.revisit()));
  });
</script>

{#if card}
  <CardView {project} {queue} {card} />
  <ol aria-label="Next cards">
    {#each next.slice(0, NEXT_SHOWN) as other (cardKey(other))}
      <li>
        <small style:color={colourOf(schema, other.shown.mark)}>{nameOf(schema, other.shown.mark)}</small>
        <span><ExcerptView {schema} mark={other.shown.mark} excerpt={other.excerpt} kept={3} /></span>
      </li>
    {/each}
  </ol>
  {#if queue.isApplying && queue.mark}
    <AlikeDialog
      {project}
      paper={card.excerpt.paper}
      shown={{ ...card.shown, mark: queue.mark }}
      close={() => (queue.isApplying = false)}
    />
  {/if}
{:else if queue.left !== undefined}
  <section>
    {#if queue.skipped.length > 0}
      <h2>
        Only the {count(queue.skipped.length, "card")} that you skipped {queue.skipped.length > 1 ? "are" : "is"} left
      </h2>
      <button class="primary" onclick={() => queue.takeBack()}>Go through them</button>
    {:else if project.papers.size === 0}
      <h2>Nothing to review yet</h2>
      <p class="muted">Add a paper, and its suggestions come here one by one.</p>
      <button class="primary" onclick={() => project.show("papers")}>Go to Papers</button>
    {:else if unread.length > 0}
      <h2>Nothing to review yet</h2>
      <p class="muted">The model has {count(unread.length, "paper")} to read. Their suggestions will come here.</p>
    {:else}
      <h2>All decided</h2>
      <p class="muted">Press Retrain, and the model learns from what you did. Or mark what it missed, in Read.</p>
    {/if}
  </section>
{/if}

<style>
  ol {
    flex: 1 1 0;
    padding: 0 26px;
    overflow: hidden;
  }

  li {
    display: flex;
    align-items: baseline;
    padding: 7px 0;
    border-bottom: 1px solid var(--rule);
  }

  small {
    flex: 0 0 110px;
    font-size: 11.5px;
    font-weight: 500;
  }

  span {
    overflow: hidden;
    font: 400 15px/1.5 var(--serif);
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  section {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: 14px;
  }

  h2 {
    font: 600 26px var(--serif);
  }
</style>
