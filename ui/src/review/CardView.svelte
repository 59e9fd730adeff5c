<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import X from "@lucide/svelte/icons/x";

  import type { ReviewCard, Mention } from "../bindings";
  import type { Command } from "../keys";
  import type { Project } from "../project.svelte";
  import Choices from "../read/Choices.svelte";
  import { endsOf, mentionMark } from "../read/marks";
  import PageCrop from "../read/PageCrop.svelte";
  import { canFlip, colourOf, labelOf, nameOf } from "../read/schema";
  import Stances from "../read/Stances.svelte";
  import { count, percent } from "../wording";
  import { labelsOf, reviewCommands } from "./commands";
  import ExcerptView from "./ExcerptView.svelte";
  import { wordsIn } from "./folding";
  import type { Queue } from "./queue.svelte";

  const { project, queue, card }: { project: Project; queue: Queue; card: ReviewCard } = $props();
  const { schema } = $derived(project.overview);
  const { excerpt, stances } = $derived(card);
  const { status, score, distance } = $derived(card.shown);
  const mark = $derived.by(() => {
    const [{ mark }, span, side] = [card.shown, queue.moved, queue.end === 0 ? ("head" as const) : ("tail" as const)];
    if (!span) return mark;
    return mark.kind === "mention" ? { ...mark, span } : { ...mark, [side]: { ...mark[side], span } };
  });
  const paper = $derived(project.papers.get(excerpt.paper));
  const commands = $derived(reviewCommands(project, queue));
  const labels = $derived(labelsOf(schema, queue));
  const lit = $derived(queue.end === undefined ? undefined : endsOf(mark)[queue.end]);
  const act = (action: () => unknown) => project.queue(action);
  const run = ({ run }: Command) => act(() => run(""));

  const KEPT = 9;
  const kept = $derived(queue.isUnfolded ? Infinity : KEPT);
</script>

{#snippet entity(mention: Mention, index?: 0 | 1)}
  <button
    class="entity"
    aria-pressed={index === undefined ? undefined : queue.end === index}
    title={index === undefined ? undefined : `Decide on this end (${index === 0 ? "←" : "→"})`}
    disabled={index === undefined}
    style:--colour={colourOf(schema, mentionMark(mention))}
    onclick={() => queue.turnTo(queue.end === index ? undefined : index)}
  >
    <q>{wordsIn(excerpt.stretches, mention.span)}</q>
    <small>{nameOf(schema, mentionMark(mention))}</small>
  </button>
{/snippet}

{#snippet action(command: Command, isPossible = true)}
  <button class="quiet" disabled={!isPossible} onclick={() => run(command)}>
    {command.does}<kbd>{command.keys[0]}</kbd>
  </button>
{/snippet}

<article aria-label="Card">
  <div class="body">
    <div class="words">
      <h2 aria-live="polite">
        {#if mark.kind === "relation"}
          {@render entity(mark.head, 0)}
          <span class="arc" style:color={colourOf(schema, mark)}>{nameOf(schema, mark)}</span>
          {@render entity(mark.tail, 1)}
        {:else}
          {@render entity(mark)}
        {/if}
      </h2>
      {#if status === "conflict"}<Stances {stances} />{/if}
      <p class="context">
        <ExcerptView {schema} {mark} {excerpt} {kept} {lit} unfold={() => (queue.isUnfolded = true)} />
      </p>
      <p class="muted small">
        {[
          score === null ? "" : `The model is ${percent(score)} sure`,
          distance ? `${count(distance, "word")} apart` : "",
          labelOf(schema, queue.mark ?? mark)?.custom.guideline,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
    {#if paper?.has_pages}
      <div class="crop"><PageCrop paper={paper.id} spans={endsOf(mark).map(({ span }) => span)} /></div>
    {/if}
  </div>
  <div class="labels" role="group" aria-label="Relabel as">
    {#if labels.length > 1}<Choices choices={labels} {act} />{/if}
    <span class="muted small title">{paper?.title}</span>
  </div>
  <footer>
    <button class="accept" onclick={() => run(commands.accept)}>
      <Check />Accept{lit ? " this end" : ""}<kbd>↵</kbd>
    </button>
    <button class="reject" onclick={() => run(commands.reject)}><X />Reject{lit ? " this end" : ""}<kbd>X</kbd></button>
    {@render action(commands.skip)}
    {#if mark.kind === "relation"}{@render action(commands.flip, canFlip(schema, mark))}{/if}
    <span class="space"></span>
    {@render action(commands.unfold)}
    {@render action(commands.all)}
    {@render action(commands.open)}
  </footer>
</article>

<style>
  article {
    flex: none;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--raised);
  }

  /* Of one height for most cards, so that the buttons stay under the pointer. */
  .body {
    display: flex;
    gap: 28px;
    min-height: calc(240px * var(--scale));
    padding: 22px 26px 6px;
  }

  .words {
    display: flex;
    flex: 3;
    flex-direction: column;
    gap: 16px;
    min-width: 0;
  }

  .crop {
    flex: 2;
    min-width: 0;
    max-height: calc(260px * var(--scale));
    padding: 1px;
    overflow-y: auto;
  }

  h2 {
    display: flex;
    align-items: center;
    gap: 10px;
    font-size: inherit;
  }

  .entity,
  .entity:disabled,
  .entity:hover:enabled {
    flex-direction: column;
    align-items: start;
    gap: 0;
    padding: 6px 12px;
    border: none;
    background: color-mix(in srgb, var(--colour) 13%, var(--page));
    opacity: 1;
  }

  [aria-pressed="true"] {
    outline: 2px solid var(--colour);
  }

  q {
    font: 500 calc(20px * var(--scale)) / 1.25 var(--serif);
    overflow-wrap: anywhere;
    quotes: none;
  }

  small {
    color: var(--colour);
    font-size: 11.5px;
  }

  .arc {
    position: relative;
    flex: none;
    margin-bottom: 22px;
    padding: 0 20px 3px 12px;
    border-bottom: 2px solid;
    font-size: 14px;
    font-weight: 600;
  }

  .arc::after {
    position: absolute;
    right: -8px;
    bottom: -6px;
    border: 5px solid transparent;
    border-left: 8px solid;
    content: "";
  }

  .context {
    flex: 1;
    font: 400 calc(18px * var(--scale)) / 1.65 var(--serif);
    overflow-wrap: anywhere;
  }

  .small {
    font-size: 12.5px;
  }

  .labels,
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    min-height: 40px;
    padding: 4px 26px 8px 18px;
  }

  .labels :global(button) {
    min-width: 0;
  }

  .title {
    flex: 1 1 120px;
    overflow: hidden;
    text-align: right;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  footer {
    gap: 8px;
    padding: 12px 18px 12px 26px;
    border-top: 1px solid var(--rule);
  }

  .space {
    flex: 1;
  }

  .accept {
    color: var(--good);
  }

  .reject {
    color: var(--bad);
  }
</style>
