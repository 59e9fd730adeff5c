<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";

  import type { Card, ContentHash, RowId, TableDraft } from "../bindings";
  import { Answer } from "../facts/answer.svelte";
  import Detail from "../facts/Detail.svelte";
  import { samples } from "../facts/engine";
  import type { Project } from "../project.svelte";
  import CardDialog from "./CardDialog.svelte";
  import CardView from "./CardView.svelte";
  import PaperValues from "./PaperValues.svelte";
  import TableDialog from "./TableDialog.svelte";
  import TypeDialog from "./TypeDialog.svelte";

  const { project, paper }: { project: Project; paper: ContentHash } = $props();
  const answer = new Answer(
    () => project,
    () => paper,
    samples.of,
  );
  const confirmed = $derived(answer.value?.cards.filter(({ is_confirmed }) => is_confirmed) ?? []);

  type Open =
    { kind: "card"; id: string | null; card: Card } | { kind: "table"; table?: TableDraft } | { kind: "type" };
  let dialog = $state.raw<Open>();
  let selected = $state.raw<RowId>();
  const close = () => (dialog = undefined);

  function start(parent: string | null) {
    const blank = () => ({ text: "", source: null });
    dialog = {
      kind: "card",
      id: null,
      card: { name: blank(), aliases: [], material: blank(), composition: [], steps: [], parent },
    };
  }
</script>

<div class="sides">
  <div class="column">
    {#if answer.problem}<p role="alert">{answer.problem}</p>{/if}
    {#if answer.value}
      {const { cards, tables, steps, captions } = $derived(answer.value)}
      <section aria-label="Samples">
        <h2>Samples <button onclick={() => start(null)}><Plus /> New sample</button></h2>
        <div class="cards">
          {#each cards as shown (shown.id)}
            <CardView
              {project}
              {paper}
              {shown}
              parent={confirmed.find(({ id }) => id === shown.card.parent)?.card}
              edit={() => (dialog = { kind: "card", id: shown.id, card: shown.card })}
              derive={() => start(shown.id)}
            />
          {:else}
            <p class="muted">None is suggested yet. Start one, or read a table below.</p>
          {/each}
        </div>
      </section>
      <section aria-label="Tables">
        <h2>Tables <button onclick={() => (dialog = { kind: "table" })}><Plus /> Paste cells</button></h2>
        {#each tables as table, index (index)}
          <p class="table">
            <span>{table.caption.text || `A table that begins “${table.cells[0]?.[0]?.text ?? ""}”`}</span>
            <button onclick={() => (dialog = { kind: "table", table })}>Read this table</button>
          </p>
        {:else}
          <p class="muted">No table was found in this paper.</p>
        {/each}
      </section>
      <section aria-label="Values">
        <h2>Values <button onclick={() => (dialog = { kind: "type" })}><Plus /> Type values</button></h2>
        <PaperValues {project} {paper} cards={confirmed} bind:selected />
      </section>
      {#if dialog?.kind === "card"}
        <CardDialog {paper} id={dialog.id} first={dialog.card} others={confirmed} {steps} {close} />
      {:else if dialog?.kind === "table"}
        <TableDialog {paper} first={dialog.table} sample={cards[0]?.card.name.text ?? ""} {close} />
      {:else if dialog?.kind === "type"}
        <TypeDialog {paper} sample={confirmed[0]?.card.name.text ?? ""} {captions} {close} />
      {/if}
      <datalist id="samples">
        {#each confirmed as { id, card } (id)}<option value={card.name.text}></option>{/each}
      </datalist>
    {/if}
  </div>
  {#if selected}<Detail {project} id={selected} close={() => (selected = undefined)} />{/if}
</div>

<style>
  .sides {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .column {
    flex: 1;
    padding: 4px max(24px, 50% - 640px) 40px;
    overflow-y: auto;
  }

  h2 {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 22px 0 10px;
    font: 600 20px var(--serif);
  }

  h2 button {
    font: 500 13.5px var(--sans);
  }

  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(360px, 1fr));
    gap: 12px;
  }

  .table {
    display: flex;
    align-items: center;
    gap: 16px;
    padding: 6px 0;
    border-top: 1px solid var(--rule);
  }

  .table span {
    flex: 1;
    font: 15px var(--serif);
  }
</style>
