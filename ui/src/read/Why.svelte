<!-- What stands behind the selected mark: the model's reasons for an arc, or the entity of a mention. -->
<script lang="ts">
  import type { Background, Mention, Relation } from "../bindings";
  import { count, percent } from "../wording";
  import type { Editor } from "./editor.svelte";
  import { type Item, keyOf, mentionMark } from "./marks";
  import { ask } from "./requests";
  import { nameOf } from "./schema";
  import Stances from "./Stances.svelte";

  const { editor, item }: { editor: Editor; item: Item } = $props();
  const { paper, schema, path } = $derived(editor);
  const { mark, key, status, score } = $derived(item);

  /** Someone who is deciding in a burst does not wait for what they would not read. */
  const PAUSE_MS = 80;
  let answer = $state.raw<{ key: string; background: Background }>();
  const background = $derived(answer?.key === key ? answer.background : undefined);

  $effect(() => {
    const asked = { key, mark, actions: editor.actions };
    const hear = (background: Background) => (answer = { key: asked.key, background });
    // A paper that has gone meanwhile has no background to show.
    const timer = setTimeout(() => void ask.background(paper.id, asked.mark).then(hear, () => undefined), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  const names = $derived([...Map.groupBy(background?.entity ?? [], ({ span }) => paper.textOf(span))]);
  const authors = $derived([...new Set(background?.stances.map(({ author }) => author))].join(", "));
  const STATUS = { suggested: "Suggested", accepted: "Accepted", rejected: "Rejected", conflict: "In dispute" };

  /** The next of some mentions after the selected one, and at their end the first. */
  function goToNext(mentions: Mention[]) {
    const next = mentions.find(({ span }) => span.start > (editor.mention?.span.start ?? 0)) ?? mentions[0];
    if (next) editor.goTo(mentionMark(next));
  }

  const asMark = (relation: Relation) => ({ kind: "relation" as const, ...relation });
</script>

<div role="group" aria-label="Why">
  <p>
    {STATUS[status]}{authors && status !== "conflict" ? ` by ${authors}` : ""}
    {#if score !== null}<span class="muted">· the model is {percent(score)} sure</span>{/if}
  </p>
  {#if background && status === "conflict"}<Stances stances={background.stances} />{/if}
  {#if mark.kind === "relation" && background && score !== null}
    <p class="muted">
      {#if background.runner_up}
        {const [label, odds] = $derived(background.runner_up)}
        Runner-up: <span class="ink">{nameOf(schema, { ...mark, label })}</span>, {percent(odds)}
      {:else}
        No other label came close.
      {/if}
    </p>
  {/if}
  {#if path}
    <div>
      <h3>Path through the tree</h3>
      <p class="serif">{path.words.map((word) => paper.textOf(word.span)).join(" – ")}</p>
    </div>
  {/if}
  {#if background && background.other_pairs.length > 0}
    <div>
      <h3>Also said of these entities</h3>
      {#each background.other_pairs as [pair, odds] (keyOf(asMark(pair)))}
        <button
          class="quiet"
          onclick={() => editor.goTo({ kind: "words", anchor: pair.head.span, reach: pair.tail.span })}
        >
          <span class="serif">{paper.textOf(pair.head.span)} → {paper.textOf(pair.tail.span)}</span>
          <small class="muted">{percent(odds)}</small>
        </button>
      {/each}
    </div>
  {/if}
  {#if background && background.entity.length > 1}
    <div>
      <h3>One entity, with {count(background.entity.length, "mention")}</h3>
      {#each names as [name, mentions] (name)}
        <button class="quiet" title="Go to the next" onclick={() => goToNext(mentions)}>
          <span class="serif">{name}</span><small class="muted">{mentions.length}×</small>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  [role="group"] {
    display: grid;
    gap: 6px;
  }

  .ink {
    color: var(--ink);
  }

  .serif {
    font: 400 15px/1.35 var(--serif);
    overflow-wrap: anywhere;
  }

  button {
    min-height: 26px;
    margin-left: -8px;
  }
</style>
