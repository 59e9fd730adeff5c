<script lang="ts">
  import type { Format } from "../bindings";
  import { engine } from "../engine";
  import { attempt, messages } from "../messages.svelte";
  import { chooseExport } from "./choosers";
  import Dialog from "./Dialog.svelte";

  const { name, close }: { name: string; close: () => void } = $props();

  const formats: Record<Format, { title: string; use: string }> = {
    jsonl: { title: "JSON Lines", use: "A paper a line, with its entities and relations. Longarc can import it." },
    conllu: { title: "CoNLL-U", use: "A word a line, with the dependency trees." },
  };
  let format = $state<Format>("jsonl");
  let withSuggestions = $state(false);

  async function save() {
    const path = await chooseExport(name, format);
    if (!path) return;
    await engine.export(format, withSuggestions, path).finally(close);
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
    <button class="primary" onclick={() => attempt(save())}> Export… </button>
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
