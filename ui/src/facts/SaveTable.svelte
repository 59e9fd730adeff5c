<script lang="ts">
  import Download from "@lucide/svelte/icons/download";

  import type { FactQuery, TableFormat } from "../bindings";
  import { attempt } from "../messages.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { exportAnswer } from "./engine";

  const { name, query, formats }: { name: string; query: FactQuery; formats: TableFormat[] } = $props();

  const described: Record<TableFormat, [string, string]> = {
    xlsx: ["Excel workbook", "A row for each fact, and a sheet with a row for each sample."],
    csv: ["CSV", "A row for each fact, for Origin, R or Python."],
    html: ["Report", "One web page with the table, and each fact's sentence and arcs."],
    samples: ["CSV of samples", "A row for each sample."],
  };
  let isOpen = $state(false);
  let isSaving = $state(false);

  function save(format: TableFormat) {
    [isOpen, isSaving] = [false, true];
    attempt(exportAnswer(name, query, format).finally(() => (isSaving = false)));
  }
</script>

<button disabled={isSaving} onclick={() => (isOpen = true)}><Download /> {isSaving ? "Saving…" : "Save table"}</button>
{#if isOpen}
  <Dialog title="Save the table" close={() => (isOpen = false)}>
    <p class="muted">It holds the rows that fit your filters, and says which of them nobody has checked.</p>
    {#each formats as format (format)}
      <button class="format" onclick={() => save(format)}>
        {described[format][0]} <span class="muted">{described[format][1]}</span>
      </button>
    {/each}
  </Dialog>
{/if}

<style>
  .format {
    display: grid;
    gap: 0;
    width: 100%;
    margin-top: 10px;
    padding: 10px 14px;
  }

  .format span {
    font-weight: 400;
  }
</style>
