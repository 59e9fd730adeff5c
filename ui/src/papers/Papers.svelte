<script lang="ts">
  import FilePlus from "@lucide/svelte/icons/file-plus";
  import FolderOpen from "@lucide/svelte/icons/folder-open";

  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { chooseFolder, choosePapers } from "../shell/choosers";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import { count } from "../wording";
  import ImportReport from "./ImportReport.svelte";
  import PaperRow from "./PaperRow.svelte";

  const { project }: { project: Project } = $props();
  const { encoder } = $derived(project.overview);

  async function addFiles() {
    const paths = await choosePapers();
    if (paths) await project.import(paths);
  }

  async function addFolder() {
    const path = await chooseFolder("Choose a folder of papers");
    if (path) await project.import([path]);
  }
</script>

{#snippet choosers(isFirstStep: boolean)}
  <button class={{ primary: isFirstStep }} onclick={() => attempt(addFiles())}><FilePlus /> Choose files…</button>
  <button onclick={() => attempt(addFolder())}><FolderOpen /> Choose a folder…</button>
{/snippet}

<main>
  <div class="column">
    {#if project.importing}
      {const { done, total } = $derived(project.importing)}
      <p class="row" role="status">
        Adding {total > 1 ? `file ${Math.min(done + 1, total)} of ${total}` : "the file"}…
        <ProgressBar label="Importing" {done} {total} />
      </p>
    {:else if project.imported.length > 0}
      <ImportReport files={project.imported} dismiss={() => (project.imported = [])} />
    {/if}

    {#if project.papers.size === 0}
      <section class="empty">
        <h1>Drop papers here</h1>
        <p>
          PDF, Word, XML, HTML, text, lists of abstracts, or a whole folder. Longarc marks the materials, properties and
          values, and draws the relations between them. You correct it, and it learns.
        </p>
        <div class="row">
          {@render choosers(true)}
          <button onclick={() => attempt(project.importSample())}>Open the sample</button>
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
      <ul aria-label="Papers">
        {#each project.papers.values() as paper (paper.id)}
          <PaperRow
            {paper}
            canRead={encoder.state === "ready"}
            open={() => project.read(paper.id)}
            remove={() => project.removePaper(paper)}
          />
        {/each}
      </ul>
    {/if}
  </div>
</main>

<style>
  main {
    flex: 1;
    overflow-y: auto;
  }

  .column {
    display: flex;
    flex-direction: column;
    gap: 20px;
    max-width: 1040px;
    min-height: 100%;
    margin: 0 auto;
    padding: 32px;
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
