<script lang="ts">
  import type { ContentHash, DoubtfulGlyph } from "../bindings";
  import { attempt } from "../messages.svelte";
  import PageView from "../page/PageView.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { count } from "../wording";
  import { library as engine } from "./engine";
  import type { Library } from "./library.svelte";

  /** The signs that papers lose most often, and keyboards lack. */
  const SIGNS = Array.from("−±×≈≤≥°μΩÅαβγδΔεθλσ→");
  const MOST_LISTED = 200;

  const { library, paper, close }: { library: Library; paper: ContentHash; close: () => void } = $props();

  let glyphs = $state.raw<DoubtfulGlyph[]>([]);
  let readings = $state<string[]>([]);
  let current = $state(0);
  const inputs: HTMLInputElement[] = $state([]);
  const listed = $derived(glyphs.slice(0, MOST_LISTED));
  const start = $derived(listed[current]?.offset);
  const typed = $derived(
    listed.map(({ offset }, index): [number, string] => [offset, readings[index]?.trim() ?? ""]).filter(([, it]) => it),
  );

  $effect(() => attempt(engine.doubtfulGlyphs(paper).then((found) => ([glyphs, readings] = [found, []]))));
  $effect(() => inputs[0]?.focus());

  function choose(sign: string) {
    readings[current] = sign;
    inputs[current + 1]?.focus();
  }

  function save(event: Event) {
    event.preventDefault();
    attempt(library.typeReadings(paper, typed));
    close();
  }
</script>

<Dialog title="Type what the page shows" {close}>
  <form onsubmit={save}>
    <p class="muted">The file does not say what these characters are. Leave a box empty to decide later.</p>
    <ol>
      {#each listed as { offset, before, after }, index (offset)}
        <li class={{ current: index === current }}>
          <span class="before">{before}</span>
          <input
            aria-label="The character after “{before}”"
            maxlength="8"
            bind:this={inputs[index]}
            bind:value={readings[index]}
            onfocus={() => (current = index)}
          />
          <span>{after}</span>
        </li>
      {/each}
    </ol>
    {#if glyphs.length > listed.length}
      <p class="muted">{count(glyphs.length - listed.length, "more character")} will follow these.</p>
    {/if}
    <div class="page">
      {#if start !== undefined}
        <PageView {paper} spans={[{ start, end: start + 1 }]} crop />
      {/if}
    </div>
    <div class="signs">
      {#each SIGNS as sign (sign)}
        <button type="button" class="quiet" onclick={() => choose(sign)}>{sign}</button>
      {/each}
      <button class="primary" disabled={typed.length === 0}>Save</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 12px;
    width: 660px;
  }

  ol {
    max-height: 28vh;
    overflow-y: auto;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 56px minmax(0, 1fr);
    align-items: center;
    gap: 4px;
    padding: 3px 8px;
    border-radius: 7px;
    font: 15px var(--serif);
  }

  li span {
    display: flex;
    overflow: hidden;
    white-space: pre;
  }

  .before {
    justify-content: end;
  }

  .current {
    background: var(--panel);
  }

  input {
    width: 100%;
    text-align: center;
  }

  .page:has(:global(figure)) {
    width: 560px;
    min-height: 156px;
    margin: 0 auto;
  }

  .signs {
    display: flex;
  }

  .signs .quiet {
    justify-content: center;
    width: 28px;
    padding: 0;
    font: 16px var(--serif);
  }

  .primary {
    margin-left: auto;
  }
</style>
