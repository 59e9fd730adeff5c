<script lang="ts">
  import type { PaperSummary } from "../bindings";
  import { attempt } from "../messages.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { count } from "../wording";
  import type { Library } from "./library.svelte";
  import { decisions } from "./list";

  interface Props {
    library: Library;
    one: PaperSummary;
    other: PaperSummary;
    close: () => void;
  }

  const { library, one, other, close }: Props = $props();

  function keep(kept: PaperSummary) {
    attempt(library.keepCopy(kept, kept === one ? other : one));
    close();
  }
</script>

<Dialog title="The same paper twice?" {close}>
  <p>
    Both have the DOI {one.about.doi}. If you keep one, the other's decisions are carried over to it. If one is a
    supplement, keep both.
  </p>
  <div class="copies">
    {#each [one, other] as copy (copy.id)}
      <section>
        <h3>{copy.title}</h3>
        <p class="muted">{copy.file_name}<br />{count(copy.words, "word")} · {count(decisions(copy), "decision")}</p>
        <button aria-label="Keep only {copy.file_name}" onclick={() => keep(copy)}>Keep only this one</button>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  p {
    max-width: 620px;
    overflow-wrap: anywhere;
  }

  .copies {
    display: grid;
    grid-template-columns: 304px 304px;
    gap: 12px;
    margin-top: 16px;
  }

  section {
    display: grid;
    grid-template-rows: 1fr;
    justify-items: start;
    gap: 10px;
    padding: 14px;
    border: 1px solid var(--rule);
    border-radius: 10px;
  }

  h3 {
    font: 600 15px/1.3 var(--serif);
  }
</style>
