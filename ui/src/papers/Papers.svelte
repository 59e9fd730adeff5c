<script lang="ts">
  import ClipboardPaste from "@lucide/svelte/icons/clipboard-paste";
  import FilePlus from "@lucide/svelte/icons/file-plus";
  import FolderOpen from "@lucide/svelte/icons/folder-open";

  import type { Choices } from "../bindings";
  import { useKeys } from "../keys";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { chooseFolder, choosePapers } from "../shell/choosers";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import { count } from "../wording";
  import ImportDialog from "./ImportDialog.svelte";
  import ImportReport from "./ImportReport.svelte";
  import PaperList from "./PaperList.svelte";
  import PasteDialog from "./PasteDialog.svelte";
  import Report from "./Report.svelte";

  const { project }: { project: Project } = $props();
  const { library } = $derived(project);
  const { encoder } = $derived(project.overview);
  let pasting = $state(false);

  async function addFiles() {
    const paths = await choosePapers();
    if (paths) await library.import(paths);
  }

  async function addFolder() {
    const path = await chooseFolder("Choose a folder of papers");
    if (path) await library.import([path]);
  }

  useKeys(() => [{ title: "Add", commands: [{ keys: ["V"], does: "Paste text", run: () => (pasting = true) }] }]);
</script>

{#snippet choosers(isFirstStep: boolean)}
  <button class={{ primary: isFirstStep }} onclick={() => attempt(addFiles())}><FilePlus /> Choose files…</button>
  <button onclick={() => attempt(addFolder())}><FolderOpen /> Choose a folder…</button>
  <button onclick={() => (pasting = true)}><ClipboardPaste /> Paste text…</button>
{/snippet}

<main>
  {#if library.importing}
    {const { done, total } = $derived(library.importing)}
    <p class="row" role="status">
      Adding {total > 1 ? `file ${Math.min(done + 1, total)} of ${total}` : "the file"}…
      <ProgressBar label="Importing" {done} {total} />
      <button onclick={() => library.cancelImport()}>Cancel</button>
    </p>
  {:else if library.imported.length > 0}
    <ImportReport {library} />
  {/if}
  {#if library.carried && project.papers.has(library.carried.paper)}
    {const { unplaced } = $derived(library.carried)}
    <Report
      label="Decisions left behind"
      summary="{count(unplaced.length, 'decision')} found no place in the new text. Undo brings the old text back."
      dismiss={() => (library.carried = undefined)}
    >
      {#each unplaced as { what, words }, index (index)}
        <li><strong>{what}</strong>: {words}</li>
      {/each}
    </Report>
  {/if}

  {#if project.papers.size === 0}
    <section class="empty">
      <h1>Drop papers here</h1>
      <p>
        PDF, Word, XML, HTML, text, lists of abstracts, other tools' annotations, or a whole folder. Longarc marks the
        materials, properties and values, and draws the relations between them. You correct it, and it learns.
      </p>
      <div class="row">
        {@render choosers(true)}
        <button onclick={() => attempt(library.importSample())}>Open the sample</button>
      </div>
      <p class="small">
        Your papers never leave this computer.
        {#if encoder.state === "missing"}
          With the first one, Longarc downloads a language model ({encoder.name}), once.
        {/if}
      </p>
    </section>
  {:else}
    <div class="row">
      <h1>{count(project.papers.size, "paper")}</h1>
      <span class="muted">Drop more here, or</span>
      {@render choosers(false)}
    </div>
    <PaperList {project} />
  {/if}
</main>
{#if library.preview && !library.importing}
  <ImportDialog
    preview={library.preview}
    schema={project.overview.schema}
    answer={(choices?: Choices) => attempt(library.answer(choices))}
  />
{:else if pasting}
  <PasteDialog {library} close={() => (pasting = false)} />
{/if}

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 14px;
    width: 100%;
    max-width: 1180px;
    min-height: 0;
    margin: 0 auto;
    padding: 24px 32px 0;
  }

  .row {
    display: flex;
    align-items: center;
    gap: 10px;
  }

  h1 {
    font: 600 26px var(--serif);
  }

  .row h1 {
    flex: 1;
  }

  .empty {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: 20px;
    margin: 8px 0 32px;
    padding: 32px;
    border: 1.5px dashed var(--faint);
    border-radius: 16px;
    text-align: center;
  }

  .empty h1 {
    font-size: 34px;
  }

  .empty p {
    max-width: 500px;
    color: var(--muted);
    font-size: 15px;
  }

  .empty .small {
    font-size: 12.5px;
  }
</style>
