<script lang="ts">
  import type { Act } from "../keys";
  import type { Editor } from "./editor.svelte";
  import { focusAs } from "./focus";
  import type { Linking } from "./linking.svelte";
  import { mentionKey, mentionMark } from "./marks";
  import Quote from "./Quote.svelte";
  import { colourOf } from "./schema";

  const { editor, linking, act }: { editor: Editor; linking: Linking; act: Act } = $props();

  function press({ key }: KeyboardEvent) {
    const [first] = linking.far;
    if (key !== "Enter") return;
    editor.focus = undefined;
    // With several to choose from, their letters decide.
    if (first && linking.far.length === 1) act(() => linking.finish(first.mention));
  }
</script>

<h2>{linking.purpose === "merge" ? "This is the same entity as…" : "Draw a relation to…"}</h2>
<Quote {editor} mention={linking.from} />
<p class="muted">Press the letter of an entity, or click it.</p>
{#if linking.far.length > 0 || linking.query}
  <div>
    <h3>Elsewhere in the paper</h3>
    <input
      type="search"
      aria-label="Find an entity by name"
      placeholder="Find by name  ( / )"
      bind:value={linking.query}
      onkeydown={press}
      {@attach focusAs(editor, "end")}
    />
    {#each linking.far as { mention, letter, count } (mentionKey(mention))}
      <button class="quiet" onclick={() => act(() => linking.finish(mention))}>
        <kbd>{letter}</kbd>
        <q style:color={colourOf(editor.schema, mentionMark(mention))}>{editor.paper.textOf(mention.span)}</q>
        <small class="muted">
          {count && count > 1 ? `${count}×` : ""}
          {mention.span.start < linking.from.span.start ? "↑" : "↓"}
        </small>
      </button>
    {:else}
      <p class="muted">No entity that it may join has that name.</p>
    {/each}
  </div>
{/if}
<button onclick={() => editor.escape()}><span>Cancel</span><kbd>Esc</kbd></button>

<style>
  h2 {
    font-size: inherit;
    font-weight: 600;
  }

  input,
  div button {
    width: 100%;
  }

  input {
    margin-bottom: 4px;
  }

  q,
  span {
    flex: 1;
  }

  q {
    overflow: hidden;
    font: 400 15px var(--serif);
    text-overflow: ellipsis;
    white-space: nowrap;
    quotes: none;
  }
</style>
