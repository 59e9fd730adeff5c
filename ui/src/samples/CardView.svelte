<script lang="ts">
  import type { Card, ContentHash, SampleEdit, ShownCard } from "../bindings";
  import { samples } from "../facts/engine";
  import type { Project } from "../project.svelte";
  import Cited from "./Cited.svelte";

  interface Props {
    project: Project;
    paper: ContentHash;
    shown: ShownCard;
    parent?: Card;
    edit: () => void;
    derive: () => void;
  }

  const { project, paper, shown, parent, edit, derive }: Props = $props();
  const { id, card, is_confirmed, is_disputed } = $derived(shown);

  const change = (edit: SampleEdit) => project.queue(() => samples.edit(paper, edit));
</script>

<article class={{ open: !is_confirmed }} aria-label={card.name.text}>
  <h3>
    <Cited {project} {paper} words={card.name} />
    {#if !is_confirmed}<small>suggested</small>{:else if is_disputed}<small>a colleague's card differs</small>{/if}
  </h3>
  <dl>
    {#if card.aliases.length > 0}
      <dt>Also called</dt>
      <dd>{card.aliases.join(", ")}</dd>
    {/if}
    {#if parent}
      <dt>Starts as</dt>
      <dd>{parent.name.text}</dd>
    {/if}
    {#if card.material.text && card.material.text !== card.name.text}
      <dt>Material</dt>
      <dd><Cited {project} {paper} words={card.material} /></dd>
    {/if}
    {#if card.composition.length > 0 || !parent}
      <dt>Composition</dt>
      <dd class="shares">
        {#each card.composition as { of, amount }, index (index)}
          <span><b>{of}</b> <Cited {project} {paper} words={amount} /></span>
        {:else}
          <span class="muted">Not yet given</span>
        {/each}
      </dd>
    {/if}
    <dt>{parent ? "Then" : "Steps"}</dt>
    <dd>
      <ol>
        {#each card.steps as { name, conditions }, index (index)}
          <li>
            <b><Cited {project} {paper} words={name} /></b>
            {#each conditions as words, index (index)}<span><Cited {project} {paper} {words} /></span>{/each}
          </li>
        {/each}
      </ol>
      {#if card.steps.length === 0}<span class="muted">Not yet given</span>{/if}
    </dd>
  </dl>
  <footer>
    {#if !is_confirmed || is_disputed}
      <button class="primary" onclick={() => change({ kind: "save", id, card })}>Confirm</button>
    {/if}
    <button onclick={edit}>Edit</button>
    {#if is_confirmed}
      <button title="Start a sample that is this one, treated further" onclick={derive}>Derive another</button>
    {/if}
    <button class="quiet" onclick={() => change({ kind: "remove", id })}>{is_confirmed ? "Remove" : "Dismiss"}</button>
  </footer>
</article>

<style>
  article {
    display: grid;
    grid-template-rows: auto 1fr auto;
    gap: 10px;
    padding: 14px 16px;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--raised);
    overflow-wrap: anywhere;
  }

  .open {
    border: 1px dashed var(--hue-1);
    background: none;
  }

  h3 {
    font: 600 17px var(--serif);
  }

  small {
    float: right;
    color: var(--hue-1);
    font: 500 12px/22px var(--sans);
  }

  dl {
    display: grid;
    grid-template-columns: 84px minmax(0, 1fr);
    align-content: start;
    gap: 6px 10px;
  }

  dt {
    color: var(--muted);
  }

  b {
    font-weight: 600;
  }

  .shares {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
  }

  ol {
    max-height: 180px;
    padding-left: 24px;
    overflow-y: auto;
    list-style: decimal;
  }

  li span {
    margin-right: 4px;
    margin-left: 4px;
  }

  footer {
    display: flex;
    gap: 6px;
  }

  footer :last-child {
    margin-left: auto;
    color: var(--muted);
  }
</style>
