<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import X from "@lucide/svelte/icons/x";

  import type { Act } from "../keys";
  import { count } from "../wording";
  import Choices from "./Choices.svelte";
  import { decide, flip, remove, split } from "./corrections";
  import type { Editor } from "./editor.svelte";
  import { saveFigureOf } from "./figure";
  import LinkPanel from "./LinkPanel.svelte";
  import NoteField from "./NoteField.svelte";
  import Quote from "./Quote.svelte";
  import { canFlip, colourOf, isGrouped, labelOf, nameOf } from "./schema";
  import { spanKey } from "./spans";
  import Why from "./Why.svelte";

  const { editor, act, hasSuggestions }: { editor: Editor; act: Act; hasSuggestions: boolean } = $props();
  const { item, words, spans, linking, labels, schema, paper, options } = $derived(editor);
  const place = $derived(spans.map(spanKey).join());
</script>

{#snippet action(name: string, key: string, run: () => unknown, isPossible = true)}
  <button disabled={!isPossible} onclick={() => act(run)}><span>{name}</span><kbd>{key}</kbd></button>
{/snippet}

{#snippet note()}
  {#if editor.focus === "note" || paper.noteOn(spans)}
    {#key place}<NoteField {editor} {spans} {act} />{/key}
  {/if}
{/snippet}

{#snippet exact()}
  <button role="switch" aria-checked={options.isExact} onclick={() => (options.isExact = !options.isExact)}>
    <span>Exact edges</span><kbd>E</kbd>
  </button>
{/snippet}

<section aria-label="Selection" aria-live="polite">
  {#if linking}
    <LinkPanel {editor} {linking} {act} />
  {:else if item}
    {const { mark, status, distance } = $derived(item)}
    <div class="pair decide">
      <button class="accept" onclick={() => act(() => decide(editor, "accept"))}>
        <Check /><span>Accept</span><kbd>↵</kbd>
      </button>
      <button class="reject" onclick={() => act(() => decide(editor, "reject"))}>
        <X /><span>Reject</span><kbd>X</kbd>
      </button>
    </div>
    <div title={labelOf(schema, mark)?.custom.guideline}>
      {#if mark.kind === "relation"}
        <Quote {editor} mention={mark.head} />
        <p class="relation" style:color={colourOf(schema, mark)}>
          ↓ {nameOf(schema, mark)}
          <span class="muted">· {distance ? `${count(distance, "word")} apart` : "side by side"}</span>
        </p>
        <Quote {editor} mention={mark.tail} />
      {:else}
        <Quote {editor} mention={mark} />
      {/if}
    </div>
    {#if labels.length > 1}
      <div class="labels" role="group" aria-label="Relabel as"><Choices choices={labels} {act} /></div>
    {/if}
    <div class="pair more">
      {#if mark.kind === "mention"}
        {const isStanding = $derived(status !== "rejected")}
        {@render action("Relate to…", "R", () => editor.startLink("relate"), isStanding)}
        {@render exact()}
        {#if isGrouped(schema, mark)}
          {@render action("Same as…", "M", () => editor.startLink("merge"), isStanding)}
          {@render action("Split off", "S", () => split(editor), isStanding)}
        {/if}
      {:else}
        {@render action("Other end", "O", () => editor.showOtherEnd())}
        {@render action("Flip", "F", () => flip(editor), canFlip(schema, mark))}
      {/if}
      {@render action("Apply to all…", "A", () => (editor.applying = item))}
      {@render action("Note", "C", () => (editor.focus = "note"))}
      {@render action("Save figure…", "G", () => saveFigureOf(editor))}
      {@render action("Delete", "Del", () => remove(editor))}
    </div>
    {@render note()}
    <Why {editor} {item} />
  {:else if words}
    <q>{paper.textOf(words)}</q>
    <div>
      <h3>Mark as</h3>
      <div class="labels"><Choices choices={labels} {act} /></div>
    </div>
    <div class="pair more">
      {@render exact()}
      {@render action("Note", "C", () => (editor.focus = "note"))}
    </div>
    {@render note()}
    <p class="muted">Drag over the text, or hold <kbd>Shift</kbd> with the arrow keys, to select more.</p>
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
    gap: 10px;
    padding: 12px 16px 14px;
  }

  section :global(h3) {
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
    padding: 0 6px 0 10px;
    white-space: nowrap;
  }

  .more {
    gap: 4px 8px;
  }

  .more button {
    gap: 2px;
    min-height: 27px;
    font-size: 12.5px;
    font-weight: 400;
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

  q {
    max-height: 76px;
    padding: 5px 10px;
    overflow: hidden;
    border-radius: 6px;
    background: color-mix(in srgb, var(--muted) 13%, var(--page));
    font: 400 16px/22px var(--serif);
    overflow-wrap: anywhere;
    quotes: none;
  }

  .relation {
    padding: 4px 10px;
    font-weight: 500;
  }

  .relation span {
    font-weight: 400;
  }

  ul {
    display: grid;
    gap: 8px;
  }

  strong {
    color: var(--ink);
    font-weight: 500;
  }
</style>
