<script lang="ts">
  import { untrack } from "svelte";

  import type { ColumnRole, ContentHash, TableDraft } from "../bindings";
  import { samples } from "../facts/engine";
  import Form from "./Form.svelte";

  const { paper, first, sample, close }: { paper: ContentHash; first?: TableDraft; sample: string; close: () => void } =
    $props();

  const ROLES: Record<ColumnRole, string> = {
    sample: "Sample",
    composition: "Composition",
    property: "Property",
    condition: "Condition",
    unit: "Unit",
    skip: "Skip",
  };

  let table = $state(untrack(() => structuredClone(first)));
  let problem = $state<string>();

  function replace(draft: Promise<TableDraft>) {
    draft.then(
      (next) => ([table, problem] = [next, undefined]),
      (error: unknown) => (problem = String(error)),
    );
  }

  function turn(draft: TableDraft) {
    const cells = draft.columns.map((_, column) => draft.cells.flatMap((row) => row[column] ?? []));
    replace(samples.guess({ ...draft, cells }, false));
  }

  /** Mends a row whose cells slipped sideways. */
  function shift(draft: TableDraft, row: number, column: number, by: 1 | -1) {
    const cells = $state.snapshot(draft.cells);
    const [line, blank] = [cells[row] ?? [], { text: "", source: null }];
    if (by > 0) line.splice(column, 0, blank);
    else if (line[column]?.text === "") line.splice(column, 1);
    replace(samples.guess({ ...draft, cells }, true));
  }

  /** Pasted cells take the place of the table's, under its caption. */
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (table && !text.includes("\t")) return;
    event.preventDefault();
    replace(samples.pasted(text, sample).then((draft) => ({ ...draft, caption: first?.caption ?? draft.caption })));
  }

  let focused = $state<[number, number]>();

  async function save() {
    if (table) await samples.edit(paper, { kind: "read_table", table });
  }
</script>

<Form title="Read a table" does="Add to the facts" width={1160} {save} {close} bind:problem>
  {#if !table}
    <textarea
      aria-label="Cells"
      rows="8"
      placeholder="Copy cells with their headings, and paste them here."
      onpaste={paste}></textarea>
  {:else}
    {const draft = $derived(table)}
    <p class="caption">{draft.caption.text}</p>
    <div class="grid" onpaste={paste}>
      <table>
        <thead>
          <tr>
            <td></td>
            {#each draft.columns as column, index (index)}
              <th class={column.role}>
                <select aria-label="Role of column {index + 1}" bind:value={column.role}>
                  {#each Object.entries(ROLES) as [role, name] (role)}<option value={role}>{name}</option>{/each}
                </select>
                {#if !["sample", "unit", "skip"].includes(column.role)}
                  <input aria-label="Name of column {index + 1}" placeholder="name" bind:value={column.name} />
                  <input aria-label="Unit of column {index + 1}" placeholder="no unit" bind:value={column.unit} />
                {/if}
              </th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each draft.cells as cells, row (row)}
            <tr class={{ heading: row < draft.header_rows, skip: draft.skipped.includes(row) }}>
              <td>
                {#if row >= draft.header_rows}
                  <input
                    type="checkbox"
                    aria-label="Use row {row + 1}"
                    bind:checked={
                      () => !draft.skipped.includes(row),
                      (isOn) =>
                        (draft.skipped = isOn ? draft.skipped.filter((it) => it !== row) : [...draft.skipped, row])
                    }
                  />
                {/if}
              </td>
              {#each cells as cell, column (column)}
                <td class={draft.columns[column]?.role}>
                  <input
                    aria-label="Row {row + 1}, column {column + 1}"
                    bind:value={cell.text}
                    onfocus={() => (focused = [row, column])}
                  />
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <p class="tools">
      <label>
        Heading rows
        <input
          type="number"
          min="0"
          max={draft.cells.length}
          value={draft.header_rows}
          onchange={({ currentTarget }) =>
            replace(
              samples.guess({ ...draft, header_rows: Math.max(0, Math.trunc(currentTarget.valueAsNumber) || 0) }, true),
            )}
        />
      </label>
      <button type="button" title="For a table with a sample in each column" onclick={() => turn(draft)}>
        Swap rows and columns
      </button>
      <button type="button" disabled={!focused} onclick={() => focused && shift(draft, ...focused, 1)}>
        Insert a cell
      </button>
      <button type="button" disabled={!focused} onclick={() => focused && shift(draft, ...focused, -1)}>
        Remove an empty cell
      </button>
      {#if !draft.columns.some(({ role }) => role === "sample")}
        <label>All of it is the sample <input name="sample" list="samples" bind:value={draft.sample} /></label>
      {/if}
    </p>
  {/if}
</Form>

<style>
  .caption {
    font: 15px var(--serif);
  }

  .grid {
    max-height: 52vh;
    padding: 3px 3px 12px;
    overflow: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
  }

  th {
    min-width: 120px;
    padding: 0 2px 8px;
    font-weight: 400;
    vertical-align: top;
  }

  th :is(select, input) {
    display: block;
    width: 100%;
    min-height: 26px;
    margin-bottom: 3px;
    padding-block: 0;
  }

  th select {
    font-weight: 500;
  }

  td + td {
    padding: 0;
    border: 1px solid var(--rule);
  }

  td + td input {
    width: 100%;
    border: 0;
    border-radius: 0;
    background: none;
  }

  .heading td + td {
    background: var(--panel);
    font-weight: 600;
  }

  .skip td + td input,
  td.skip input {
    color: var(--faint);
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }

  [type="number"] {
    width: 64px;
  }
</style>
