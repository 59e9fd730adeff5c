<!-- A mark in its sentences, away from its paper. -->
<script lang="ts">
  import type { Quotation, Mark, Mention, Schema } from "../bindings";
  import { endsOf, mentionKey, mentionMark } from "../read/marks";
  import { colourOf } from "../read/schema";
  import { count } from "../wording";
  import { folded } from "./folding";

  interface Props {
    schema: Schema;
    mark: Mark;
    excerpt: Quotation;
    /** The words that stay beside each end. */
    kept: number;
    /** The end that stands out. */
    lit?: Mention;
    /** Without it, a fold is a plain ellipsis. */
    unfold?: () => void;
  }

  const { schema, mark, excerpt, kept, lit, unfold }: Props = $props();
  const pieces = $derived(folded(excerpt.stretches, endsOf(mark), kept));
</script>

{#each pieces as piece, index (index)}
  {#if piece.kind === "fold"}
    {#if unfold && piece.words}
      <button tabindex="-1" title="Unfold (Space)" onclick={unfold}>{count(piece.words, "word")}</button>
    {:else}
      <span class="muted gap">…</span>
    {/if}
  {:else if piece.ends[0]}
    {const isLit = $derived(piece.ends.some((end) => lit && mentionKey(end) === mentionKey(lit)))}
    <mark class={{ isLit }} style:--colour={colourOf(schema, mentionMark(piece.ends[0]))}>{piece.text}</mark>
  {:else}
    {piece.text}
  {/if}
{/each}

<style>
  mark {
    padding: 0.05em 0.12em;
    border-radius: 3px;
    background: color-mix(in srgb, var(--colour) 16%, transparent);
    box-shadow: inset 0 -2px var(--colour);
    color: inherit;
  }

  .isLit {
    outline: 2px solid var(--colour);
  }

  .gap {
    padding: 0 0.25em;
  }

  button {
    min-height: 0;
    margin: 0 0.4em;
    padding: 1px 9px;
    border-style: dashed;
    border-radius: 12px;
    background: none;
    color: var(--muted);
    font: 400 12px var(--sans);
    vertical-align: 0.12em;
  }
</style>
