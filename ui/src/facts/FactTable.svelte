<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { SvelteSet } from "svelte/reactivity";

  import type { FactQuery, FactRow, Field, RowId } from "../bindings";
  import { count } from "../wording";
  import Badge from "./Badge.svelte";
  import { rowKey } from "./inquiry.svelte";
  import { FIELDS, cellOf } from "./rows";

  interface Props {
    rows: FactRow[];
    fields: Field[];
    /** Its sorting follows clicks on the headings. */
    query: FactQuery;
    selected?: RowId;
    select: (row: RowId) => void;
    /** The keys of the rows with a tick. */
    ticked: SvelteSet<string>;
  }

  const { rows, fields, query = $bindable(), selected, select, ticked }: Props = $props();
  const own = $derived([...new Set(rows.flatMap((row) => Object.keys(row.own_columns)))]);
  const keys = $derived(rows.map((row) => rowKey(row.id)));
  const selectedKey = $derived(selected && rowKey(selected));

  /** Numbers start with the highest. */
  function sortBy(field: Field) {
    query.is_descending = query.sort === field ? !query.is_descending : field === "value";
    query.sort = field;
  }

  function tick(some: string[], isOn: boolean) {
    for (const key of some) ticked[isOn ? "add" : "delete"](key);
  }
</script>

<table aria-label="Facts">
  <thead>
    <tr>
      <th>
        <input
          type="checkbox"
          aria-label="Tick all"
          bind:checked={() => keys.length > 0 && keys.every((key) => ticked.has(key)), (isOn) => tick(keys, isOn)}
        />
      </th>
      {#each ["standing" as const, ...fields] as field (field)}
        <th aria-sort={query.sort === field ? (query.is_descending ? "descending" : "ascending") : undefined}>
          <button onclick={() => sortBy(field)}>
            {FIELDS[field]}
            {#if query.sort === field}{#if query.is_descending}<ArrowDown />{:else}<ArrowUp />{/if}{/if}
          </button>
        </th>
      {/each}
      {#each own as column (column)}<th>{column}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (rowKey(row.id))}
      {const key = $derived(rowKey(row.id))}
      {#if row.group}
        <tr class="group">
          <th colspan={fields.length + own.length + 2}>
            {row.group.name || "Not stated"}
            <span class="muted">{[count(row.group.rows, "row"), row.group.values].filter(Boolean).join(" · ")}</span>
          </th>
        </tr>
      {/if}
      <tr
        class={{ open: row.standing !== "checked" }}
        aria-selected={key === selectedKey}
        onclick={() => select(row.id)}
        {@attach (element: HTMLElement) => {
          if (key === selectedKey) element.scrollIntoView({ block: "nearest" });
        }}
      >
        <td onclick={(event) => event.stopPropagation()}>
          <input type="checkbox" aria-label="Tick" bind:checked={() => ticked.has(key), (isOn) => tick([key], isOn)} />
        </td>
        <td class="standing"><Badge {row} /></td>
        {#each fields as field (field)}
          {const { text, note, isInferred } = $derived(cellOf(row, field))}
          <td class={field} title={isInferred ? "Inferred, and not yet confirmed" : text}>
            <div>
              <span class={{ inferred: isInferred }}>{text}</span>
              {#if field === "value" && row.origin !== "measured"}<b>{row.origin}</b>{/if}
              {#if field === (row.relation ? "tail" : "value") && row.warnings.length > 0}
                <i role="img" aria-label={row.warnings.join("; ")} title={row.warnings.join("; ")}>
                  <TriangleAlert size={14} />
                </i>
              {/if}
              {#if note}<small>{note}</small>{/if}
            </div>
          </td>
        {/each}
        {#each own as column (column)}<td><div><span>{row.own_columns[column]}</span></div></td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-spacing: 0;
  }

  th,
  td {
    height: 33px;
    padding: 0 8px;
    border-bottom: 1px solid var(--rule);
    text-align: left;
    white-space: nowrap;
  }

  tr > :first-child {
    width: 0;
    padding: 0 0 0 14px;
  }

  thead th {
    position: sticky;
    top: 0;
    background: var(--page);
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
  }

  th button {
    gap: 2px;
    padding: 0;
    border: 0;
    background: none !important;
    font-weight: inherit;
  }

  th[aria-sort] {
    color: var(--ink);
  }

  tbody tr {
    cursor: pointer;
    scroll-margin-top: 34px;
  }

  tbody tr:hover {
    background: var(--panel);
  }

  tbody tr[aria-selected="true"] {
    background: color-mix(in srgb, var(--hue-0) 13%, var(--page));
  }

  .group {
    background: var(--panel);
    cursor: default;
  }

  .group span {
    margin-left: 10px;
    font-weight: 400;
  }

  .open {
    color: var(--muted);
  }

  .standing {
    width: 0;
  }

  div {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: max(150px, 16cqw);
  }

  :is(.technique, .process, .sample) div {
    max-width: max(100px, 10cqw);
  }

  span,
  small {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  small {
    color: var(--muted);
  }

  .value div {
    max-width: max(200px, 20cqw);
  }

  .value span {
    font-variant-numeric: tabular-nums;
  }

  tr:not(.open) .value span {
    font-weight: 600;
  }

  .paper {
    width: 30%;
    min-width: 150px;
    max-width: 0;
  }

  .paper div {
    max-width: none;
  }

  .paper small {
    flex: none;
  }

  .inferred {
    padding-right: 2px;
    font-style: italic;
    text-decoration-line: underline;
    text-decoration-style: dashed;
    text-decoration-color: var(--faint);
    text-underline-offset: 3px;
  }

  b {
    padding: 0 5px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--hue-4) 13%, transparent);
    color: var(--hue-4);
    font-size: 11px;
    font-weight: 500;
  }

  i {
    display: flex;
    color: var(--bad);
  }
</style>
