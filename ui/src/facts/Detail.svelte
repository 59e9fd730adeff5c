<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Pencil from "@lucide/svelte/icons/pencil";
  import X from "@lucide/svelte/icons/x";

  import type { RowId } from "../bindings";
  import { useKeys } from "../keys";
  import type { Project } from "../project.svelte";
  import { Answer } from "./answer.svelte";
  import Badge from "./Badge.svelte";
  import CorrectionForm from "./CorrectionForm.svelte";
  import { facts } from "./engine";
  import { rowKey } from "./inquiry.svelte";
  import OwnColumns from "./OwnColumns.svelte";
  import Panel from "./Panel.svelte";
  import Source from "./Source.svelte";
  import Statement from "./Statement.svelte";

  const MOST_SOURCES = 20;

  const { project, id, close }: { project: Project; id: RowId; close: () => void } = $props();
  const answer = new Answer(
    () => project,
    () => id,
    facts.row,
  );
  const row = $derived(answer.value);
  /** The key of the row that is being corrected. */
  let correcting = $state<string>();

  const lines = $derived.by(() => {
    if (!row) return [];
    const { sample, correction } = row;
    const lines: [string, string | null | undefined][] = [
      ["printed", correction?.value || row.printed !== row.value ? row.printed : ""],
      ["reason", correction?.reason],
      ["origin", row.relation ? "" : row.origin],
      ...row.conditions,
      ["process", row.relation ? "" : row.processes.join(", ")],
      ["technique", row.technique],
      ["sample", sample && `${sample.name}${sample.is_confirmed ? "" : " (inferred)"}`],
      ["composition", sample?.composition],
      ["treatment", sample?.treatment],
    ];
    return lines.filter(([, text]) => text);
  });

  const decide = (kind: "accept" | "reject", row: RowId) => project.queue(() => facts.edit({ kind, rows: [row] }));

  function open() {
    const place = row?.sources[0]?.place;
    if (place) project.read(row.id.paper, place);
  }

  useKeys(() => [
    {
      title: "The open row",
      commands: [
        { keys: ["C"], does: "Correct", run: () => (correcting = row && !row.relation ? rowKey(row.id) : undefined) },
        { keys: ["O"], does: "Open in the paper", run: open },
      ],
    },
  ]);
</script>

<Panel label="Source" {close}>
  {#if row}
    <Statement {row} />
    <p><Badge {row} isLong /></p>
    {#each row.warnings as warning (warning)}<p class="warning">Take care: {warning}.</p>{/each}
    {#if correcting === rowKey(row.id)}
      <CorrectionForm {row} done={() => (correcting = undefined)} />
    {:else}
      <div class="actions">
        <button disabled={row.standing === "checked"} onclick={() => decide("accept", row.id)}><Check /> Accept</button>
        <button disabled={row.standing === "rejected"} onclick={() => decide("reject", row.id)}><X /> Reject</button>
        {#if !row.relation}
          <button onclick={() => (correcting = rowKey(row.id))}><Pencil /> Correct</button>
        {/if}
      </div>
    {/if}
    {#each row.sources.slice(0, MOST_SOURCES) as source, index (index)}
      <Source {project} paper={row.id.paper} {source} showsPage={index === 0} />
    {/each}
    <dl>
      {#each lines as [name, text], index (index)}
        <dt>{name}</dt>
        <dd>{text}</dd>
      {/each}
      <dt>paper</dt>
      <dd>{row.title}{row.year ? ` (${row.year})` : ""} <span class="muted">{row.doi}</span></dd>
    </dl>
    <OwnColumns {row} />
  {:else if row === null}
    <p class="muted">This row is gone. Undo brings it back.</p>
  {/if}
</Panel>

<style>
  .actions {
    display: flex;
    gap: 6px;
  }

  .actions button {
    flex: 1;
    justify-content: center;
    padding: 0;
  }

  .warning {
    color: var(--bad);
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 4px 12px;
    padding-top: 12px;
    border-top: 1px solid var(--rule);
    overflow-wrap: break-word;
  }

  dt {
    color: var(--muted);
  }
</style>
