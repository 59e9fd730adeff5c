<!-- Asks what the labels of annotated files become, and whether their texts were annotated in full. -->
<script lang="ts">
  import type { Choices, LabelId, LabelUse, Preview, Schema } from "../bindings";
  import { shownName } from "../read/schema";
  import Dialog from "../shell/Dialog.svelte";
  import { count } from "../wording";

  interface Props {
    preview: Preview;
    schema: Schema;
    answer: (choices?: Choices) => void;
  }

  const { preview, schema, answer }: Props = $props();
  const MOST_WARNINGS = 4;

  let finished = $state<boolean>();
  /** What the user changed, by kind and label. */
  const changed = $state<Record<string, LabelId | null>>({});
  const kinds = [
    { kind: "entities", title: "Entities" },
    { kind: "relations", title: "Relations" },
  ] as const;
  const asks = $derived(preview.tools.length > 0);
  const from = $derived(asks ? ` from ${preview.tools.join(" and ")}` : "");

  function target(kind: string, { label, proposed }: LabelUse) {
    const chosen = changed[`${kind} ${label}`];
    return chosen === undefined ? proposed : chosen;
  }

  function confirm(event: Event) {
    event.preventDefault();
    const targets = (kind: "entities" | "relations") =>
      Object.fromEntries(preview[kind].map((use) => [use.label, target(kind, use)]));
    answer({ finished: finished ?? false, entities: targets("entities"), relations: targets("relations") });
  }
</script>

<Dialog title="Import {count(preview.texts, 'annotated text')}{from}" close={() => answer()}>
  <form onsubmit={confirm}>
    <div class="scrolled">
      <ul>
        {#if preview.predictions > 0}
          <li>{count(preview.predictions, "prediction")} will be kept as suggestions.</li>
        {/if}
        {#each preview.warnings.slice(0, MOST_WARNINGS) as warning, index (index)}
          <li>{warning}</li>
        {/each}
        {#if preview.warnings.length > MOST_WARNINGS}
          <li>The report after the import lists {preview.warnings.length - MOST_WARNINGS} more.</li>
        {/if}
      </ul>
      <table>
        {#each kinds.filter(({ kind }) => preview[kind].length > 0) as { kind, title } (kind)}
          <tbody>
            <tr><th colspan="2">{title} in the file</th><th>Such as</th><th>Become</th></tr>
            {#each preview[kind] as use (use.label)}
              <tr class={{ muted: target(kind, use) === null }}>
                <td class="label" title={use.label}>{use.label}</td>
                <td class="number">{use.count.toLocaleString("en")}</td>
                <td class="muted" title={use.examples.join("\n")}>{use.examples.join(" · ")}</td>
                <td>
                  <select
                    aria-label="What {use.label} becomes"
                    bind:value={() => target(kind, use), (to) => (changed[`${kind} ${use.label}`] = to)}
                  >
                    {#if !schema[kind].some(({ id }) => id === use.label)}
                      <option value={use.label}>A new label</option>
                    {/if}
                    {#each schema[kind] as label (label.id)}
                      <option value={label.id}>{shownName(label)}</option>
                    {/each}
                    <option value={null}>Leave out</option>
                  </select>
                </td>
              </tr>
            {/each}
          </tbody>
        {/each}
      </table>
    </div>
    {#if asks}
      <fieldset>
        <legend>Were these texts annotated in full?</legend>
        <label>
          <input type="radio" value={true} bind:group={finished} />
          <span>
            Yes, for these labels. <span class="muted">The model learns that what is unmarked is wrong.</span>
          </span>
        </label>
        <label>
          <input type="radio" value={false} bind:group={finished} />
          <span>
            No, or I am not sure. <span class="muted">It learns from the marks alone, and suggests more.</span>
          </span>
        </label>
      </fieldset>
    {/if}
    <button class="primary" disabled={asks && finished === undefined}>Import</button>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 14px;
    width: 780px;
  }

  .scrolled {
    max-height: calc(100vh - 320px);
    overflow-y: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
  }

  th {
    padding: 10px 8px 4px 0;
    border-bottom: 1px solid var(--rule);
    font-weight: 600;
    text-align: left;
  }

  td {
    max-width: 300px;
    padding: 3px 16px 3px 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  td:last-child {
    overflow: visible;
  }

  .label {
    max-width: 190px;
  }

  .number {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  select {
    width: 180px;
  }

  li {
    margin-bottom: 4px;
    color: var(--muted);
    overflow-wrap: anywhere;
  }

  fieldset {
    display: grid;
    gap: 4px;
    margin: 0;
    padding: 4px 0 0;
    border: 0;
  }

  legend {
    padding: 0;
    font-weight: 600;
  }

  label {
    display: flex;
    align-items: baseline;
    gap: 6px;
  }

  button {
    justify-self: end;
  }
</style>
