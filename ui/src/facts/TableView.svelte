<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { SvelteSet } from "svelte/reactivity";

  import type { FactPage, Field, RowId } from "../bindings";
  import { useKeys } from "../keys";
  import type { Project } from "../project.svelte";
  import { count, percent } from "../wording";
  import { Answer } from "./answer.svelte";
  import { facts } from "./engine";
  import FactTable from "./FactTable.svelte";
  import { type Inquiry, rowKey } from "./inquiry.svelte";
  import { FIELDS, PAGE_ROWS, usedFields } from "./rows";

  interface Props {
    project: Project;
    inquiry: Inquiry;
    page: FactPage;
    start: number;
    turn: (start: number) => void;
  }

  const { project, inquiry, page, start, turn }: Props = $props();
  const { rows, total } = $derived(page);

  const VALUES: Field[] = ["material", "property", "value", "conditions", "sample", "process", "technique", "paper"];
  const RELATIONS: Field[] = ["head", "relation", "tail", "conditions", "paper"];
  const all = $derived(inquiry.mode === "values" ? VALUES : RELATIONS);
  const fields = $derived(usedFields(rows, all, all.slice(0, 3)));

  const check = new Answer(
    () => project,
    () => null,
    facts.spotCheck,
  );
  const wrong = $derived(inquiry.mode === "values" ? check.value?.interval?.map(percent).join(" to ") : undefined);

  const ticked = new SvelteSet<string>();
  const tickedRows = $derived(rows.map(({ id }) => id).filter((id) => ticked.has(rowKey(id))));
  const place = $derived(rows.findIndex(({ id }) => inquiry.selected && rowKey(id) === rowKey(inquiry.selected)));

  function move(by: number) {
    inquiry.selected = rows[Math.max(0, place + by)]?.id ?? inquiry.selected;
  }

  async function decide(kind: "accept" | "reject", rows: RowId[]) {
    await facts.edit({ kind, rows });
    ticked.clear();
  }

  async function decideAndGoOn(kind: "accept" | "reject") {
    const [row, next] = [rows[place], rows[place + 1]];
    if (!row) return;
    await facts.edit({ kind, rows: [row.id] });
    inquiry.selected = next?.id ?? row.id;
  }

  // Deciding the last rows of a page can leave it empty.
  $effect(() => {
    if (rows.length === 0 && start > 0) turn(0);
  });

  useKeys(() => [
    {
      title: "Facts",
      commands: [
        { keys: ["↓", "J"], does: "Next row", run: () => move(1) },
        { keys: ["↑", "K"], does: "Row before", run: () => move(-1) },
        { keys: ["Enter"], does: "Accept the row, and go on", run: () => decideAndGoOn("accept") },
        { keys: ["X"], does: "Reject the row, and go on", run: () => decideAndGoOn("reject") },
      ],
    },
  ]);
</script>

<div class="rows">
  {#key start}
    <FactTable
      {rows}
      {fields}
      {ticked}
      bind:query={inquiry.query}
      selected={inquiry.selected}
      select={(id: RowId) => (inquiry.selected = id)}
    />
  {/key}
</div>
<footer>
  {#if tickedRows.length > 0}
    <span>{count(tickedRows.length, "row")} ticked</span>
    <button onclick={() => project.queue(() => decide("accept", tickedRows))}>Accept these</button>
    <button onclick={() => project.queue(() => decide("reject", tickedRows))}>Reject these</button>
  {:else}
    <span>
      {count(total, "row")} from {count(page.papers, "paper")}
      <span class="muted">
        · {page.checked.toLocaleString("en")} checked{wrong
          ? ` · by the spot check, ${wrong} of unchecked values are wrong`
          : ""}
      </span>
    </span>
    <select aria-label="Group" bind:value={inquiry.query.group}>
      <option value={null}>Not grouped</option>
      {#each all.filter((field) => field !== "value" && field !== "conditions") as field (field)}
        <option value={field}>By {FIELDS[field].toLowerCase()}</option>
      {/each}
    </select>
  {/if}
  {#if total > PAGE_ROWS}
    <button class="quiet" aria-label="Earlier rows" disabled={start === 0} onclick={() => turn(start - PAGE_ROWS)}>
      <ChevronLeft />
    </button>
    {(start + 1).toLocaleString("en")}–{(start + rows.length).toLocaleString("en")}
    <button
      class="quiet"
      aria-label="Later rows"
      disabled={start + PAGE_ROWS >= total}
      onclick={() => turn(start + PAGE_ROWS)}
    >
      <ChevronRight />
    </button>
  {/if}
</footer>

<style>
  .rows {
    flex: 1;
    overflow: auto;
  }

  footer {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 6px 16px;
    border-top: 1px solid var(--rule);
    white-space: nowrap;
  }

  footer > span {
    flex: 1;
    overflow: hidden;
  }
</style>
