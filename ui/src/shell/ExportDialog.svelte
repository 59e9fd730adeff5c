<script lang="ts">
  import type { Format } from "../bindings";
  import { engine } from "../engine";
  import { attempt, messages } from "../messages.svelte";
  import { chooseExport } from "./choosers";
  import Dialog from "./Dialog.svelte";

  const { name, close }: { name: string; close: () => void } = $props();

  const formats: Record<Format, { title: string; use: string; ending: string }> = {
    jsonl: {
      title: "JSON Lines",
      use: "A paper a line. Only this keeps rejections and finished passages too.",
      ending: ".jsonl",
    },
    conllu: { title: "CoNLL-U", use: "A word a line, with the dependency trees.", ending: ".conllu" },
    brat: { title: "brat", use: "A new folder, with a .txt and an .ann for each paper.", ending: " brat" },
    webanno: {
      title: "INCEpTION",
      use: "A new folder, with a WebAnno TSV 3.3 file for each paper.",
      ending: " WebAnno",
    },
    label_studio: { title: "Label Studio", use: "Tasks in JSON. Suggestions become predictions.", ending: ".json" },
    bioc: { title: "BioC", use: "One XML collection.", ending: ".bioc.xml" },
  };
  let format = $state<Format>("jsonl");
  let isSaving = $state(false);
  let withSuggestions = $state(false);

  async function save() {
    const path = await chooseExport(name + formats[format].ending);
    if (!path) return;
    isSaving = true;
    const losses = await engine.export(format, withSuggestions, path).finally(close);
    for (const loss of losses) messages.warn(loss);
    messages.say(`Exported to ${path}`);
  }
</script>

<Dialog title="Export annotations" {close}>
  <div class="form">
    {#each Object.entries(formats) as [value, { title, use }] (value)}
      <label>
        <input type="radio" name="format" {value} bind:group={format} />
        <span>{title}<br /><span class="muted">{use}</span></span>
      </label>
    {/each}
    <label><input type="checkbox" bind:checked={withSuggestions} /> Include suggestions that nobody has checked</label>
    <p class="muted">For Excel or CSV, use Save table on the Facts screen.</p>
    <button class="primary" disabled={isSaving} onclick={() => attempt(save())}>
      {isSaving ? "Exporting…" : "Export…"}
    </button>
  </div>
</Dialog>

<style>
  .form {
    display: grid;
    gap: 14px;
  }

  label {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }

  button {
    justify-self: end;
  }
</style>
