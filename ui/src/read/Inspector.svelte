<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import X from "@lucide/svelte/icons/x";

  import type { Mention, Status } from "../bindings";
  import { count, percent } from "../wording";
  import Choices from "./Choices.svelte";
  import type { Editor } from "./editor.svelte";
  import { mentionMark } from "./marks";
  import { colourOf, nameOf } from "./schema";

  interface Props {
    editor: Editor;
    act: (action: () => unknown) => void;
    hasSuggestions: boolean;
  }

  const { editor, act, hasSuggestions }: Props = $props();
  const { item, words, linking, path, labels, schema, paper } = $derived(editor);

  const STATUS: Record<Status, string> = {
    suggested: "Suggested",
    accepted: "Accepted",
    rejected: "Rejected",
    conflict: "Both accepted and rejected",
  };
</script>

{#snippet quote(mention: Mention)}
  {const mark = $derived(mentionMark(mention))}
  <button class="quote" style:--colour={colourOf(schema, mark)} onclick={() => act(() => editor.goTo(mark))}>
    <q>{paper.textOf(mention.span)}</q>
    <small>{nameOf(schema, mark)}</small>
  </button>
{/snippet}

<section aria-label="Selection" aria-live="polite">
  {#if linking}
    <h2>Draw a relation</h2>
    {@render quote(linking.from)}
    {#if linking.to}{@render quote(linking.to)}{/if}
    <p class="muted">
      Click the entity at its other end, or choose it with the arrow keys and press <kbd>Enter</kbd>. Those that it
      cannot join are faded.
    </p>
    <button onclick={() => act(() => editor.escape())}><span>Cancel</span><kbd>Esc</kbd></button>
  {:else if item}
    {const { mark, status, score, distance } = $derived(item)}
    <div class="pair">
      <button class="accept" onclick={() => act(() => editor.decide("accept"))}>
        <Check /><span>Accept</span><kbd>↵</kbd>
      </button>
      <button class="reject" onclick={() => act(() => editor.decide("reject"))}>
        <X /><span>Reject</span><kbd>X</kbd>
      </button>
    </div>
    {#if mark.kind === "relation"}
      <div>
        {@render quote(mark.head)}
        <p class="relation" style:color={colourOf(schema, mark)}>
          ↓ {nameOf(schema, mark)}
          <span class="muted">· {distance ? `${count(distance, "word")} apart` : "side by side"}</span>
        </p>
        {@render quote(mark.tail)}
      </div>
    {:else}
      {@render quote(mark)}
    {/if}
    <p>
      {STATUS[status]}
      {#if score !== null}<span class="muted">· the model is {percent(score)} sure</span>{/if}
    </p>
    {#if path}
      <div>
        <h3>Path through the tree</h3>
        <p class="path">{path.words.map((word) => paper.textOf(word.span)).join(" – ")}</p>
      </div>
    {/if}
    {#if labels.length > 1}
      <div>
        <h3>Relabel as</h3>
        <div class="labels"><Choices choices={labels} {act} /></div>
      </div>
    {/if}
    <div class="pair">
      {#if mark.kind === "mention"}
        <button disabled={status === "rejected"} onclick={() => act(() => editor.startLink())}>
          <span>Relate to…</span><kbd>R</kbd>
        </button>
      {:else}
        <button onclick={() => editor.showOtherEnd()}><span>Other end</span><kbd>O</kbd></button>
      {/if}
      <button onclick={() => act(() => editor.delete())}><span>Delete</span><kbd>Del</kbd></button>
    </div>
  {:else if words}
    <p class="quote"><q>{paper.textOf(words)}</q></p>
    <div>
      <h3>Mark as</h3>
      <div class="labels"><Choices choices={labels} {act} /></div>
    </div>
    <p class="muted">Drag over the text, or hold <kbd>Shift</kbd> with the arrow keys, to select more words.</p>
  {:else}
    <button class="primary" disabled={!hasSuggestions} onclick={() => act(() => editor.nextSuggestion())}>
      <span>Check the suggestions</span><kbd>↵</kbd>
    </button>
    <ul class="muted">
      <li><strong>Click</strong> an entity or an arc to accept or reject it.</li>
      <li><strong>Select words</strong> to mark an entity.</li>
      <li><strong>Drag an entity's tag</strong> onto another entity to draw a relation.</li>
      <li><strong>Retrain</strong> when you have corrected a few.</li>
    </ul>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 12px;
    min-height: 340px;
    padding: 14px 16px;
  }

  h2 {
    font-size: inherit;
    font-weight: 600;
  }

  h3 {
    margin-bottom: 3px;
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 500;
  }

  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }

  .pair button {
    padding: 0 7px 0 10px;
  }

  .labels {
    display: flex;
    flex-wrap: wrap;
    margin: 0 -8px;
  }

  button span {
    flex: 1;
  }

  .accept {
    color: var(--good);
  }

  .reject {
    color: var(--bad);
  }

  .quote {
    display: flex;
    align-items: baseline;
    width: 100%;
    padding: 5px 10px;
    border: none;
    border-radius: 6px;
    background: color-mix(in srgb, var(--colour, var(--muted)) 13%, var(--page));
  }

  q {
    flex: 1;
    max-height: 66px;
    overflow: hidden;
    font: 400 16px/22px var(--serif);
    overflow-wrap: anywhere;
    quotes: none;
  }

  small {
    color: var(--colour);
    font-size: 11px;
  }

  .relation {
    padding: 5px 10px;
    font-weight: 500;
  }

  .relation span {
    font-weight: 400;
  }

  .path {
    font: 400 15px/1.4 var(--serif);
  }

  ul {
    display: grid;
    gap: 10px;
  }

  strong {
    color: var(--ink);
    font-weight: 500;
  }
</style>
