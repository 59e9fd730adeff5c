<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { untrack } from "svelte";

  import type { ContentHash, Sourced, Span, TypedValue } from "../bindings";
  import { samples } from "../facts/engine";
  import { clipped } from "../facts/rows";
  import Form from "./Form.svelte";

  const {
    paper,
    sample,
    captions,
    close,
  }: { paper: ContentHash; sample: string; captions: Sourced[]; close: () => void } = $props();

  const COLUMNS = [
    ["sample", "Sample", ""],
    ["property", "Property", "hardness"],
    ["value", "Value", "110 ± 2 HV1, or a word"],
    ["conditions", "Conditions", "25 °C, 1 h"],
  ] as const;

  const rows = $state<TypedValue[]>([{ sample: untrack(() => sample), property: "", value: "", conditions: "" }]);
  let caption = $state.raw<Span | null>(null);
  let page = $state<number | null>(null);

  /** A new row goes on with the sample and property of the one above. */
  const addRow = () => rows.push({ sample, property: "", ...rows.at(-1), value: "", conditions: "" });

  /** Cells from a spreadsheet fill the rows from here, to the right and down. */
  function paste(event: ClipboardEvent, row: number, column: number) {
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    for (const [down, line] of text.split(/\r?\n/).entries()) {
      if (row + down === rows.length) addRow();
      for (const [across, words] of line.split("\t").entries()) {
        // Any columns past the last are more conditions.
        const [target, name] = [rows[row + down], COLUMNS[column + across]?.[0]];
        if (target && name) target[name] = words.trim();
        else if (target) target.conditions += `, ${words.trim()}`;
      }
    }
  }

  function save() {
    const values = rows.filter(({ value }, index) => index === 0 || value.trim());
    return samples.edit(paper, { kind: "type", values, caption, page });
  }
</script>

<Form title="Type values" does="Add to the facts" width={820} {save} {close}>
  <p class="muted">For values that stand only in a figure, or that the model missed. You can paste rows.</p>
  <div class="rows">
    {#each COLUMNS as [name, heading] (name)}<span>{heading}</span>{/each}
    {#each rows as values, row (row)}
      {#each COLUMNS as [name, heading, placeholder], column (name)}
        <input
          {name}
          {placeholder}
          aria-label="{heading}, row {row + 1}"
          list={name === "sample" ? "samples" : undefined}
          bind:value={values[name]}
          onpaste={(event) => paste(event, row, column)}
        />
      {/each}
    {/each}
  </div>
  <p>
    <button type="button" onclick={addRow}><Plus /> Add a row</button>
    <span>They stand in</span>
    <select aria-label="Where they stand" bind:value={caption}>
      <option value={null}>{page ? "the page alone" : "the text, where they are looked for"}</option>
      {#each captions as { text, source }, index (index)}<option value={source}>{clipped(text, 70)}</option>{/each}
    </select>
    <input type="number" min="1" max="100000" aria-label="Page" placeholder="Page" bind:value={page} />
  </p>
</Form>

<style>
  .rows {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
    max-height: 46vh;
    margin: -3px;
    padding: 3px;
    overflow-y: auto;
  }

  p {
    display: flex;
    align-items: center;
    gap: 8px;
    white-space: nowrap;
  }

  p span {
    margin-left: 12px;
  }

  select {
    flex: 1;
    width: 0;
  }

  [type="number"] {
    width: 84px;
  }
</style>
