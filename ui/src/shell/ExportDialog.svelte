<script lang="ts">
  import type { Format } from "../bindings";
  import { engine } from "../engine";
  import { attempt, messages } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { chooseExport } from "./choosers";
  import Dialog from "./Dialog.svelte";

  const { project, close }: { project: Project; close: () => void } = $props();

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
    const path = await chooseExport(project.overview.name + formats[format].ending);
    if (!path) return;
    isSaving = true;
    const losses = await engine.export(format, withSuggestions, path).finally(close);
    for (const loss of losses) messages.warn(loss);
    messages.say(`Exported to ${path}`);
  }

  function showFacts() {
    project.show("facts");
    close();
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
    <button class="primary" disabled={isSaving} onclick={() => attempt(save())}>
      {isSaving ? "Exporting…" : "Export…"}
    </button>
    {#if project.canShow("facts")}
      <footer>
        <p>For a table in Excel or CSV, press <b>Save table</b> in Facts.</p>
        <button onclick={showFacts}>Go to Facts</button>
      </footer>
    {/if}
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

  footer {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 14px;
    padding-top: 14px;
    border-top: 1px solid var(--rule);
  }

  button {
    justify-self: end;
  }
</style>
