<script lang="ts">
  import { useKeys } from "../keys";
  import PageView from "../page/PageView.svelte";
  import PaperNotes from "../papers/PaperNotes.svelte";
  import ReadingState from "../papers/ReadingState.svelte";
  import { preferences } from "../preferences.svelte";
  import type { Project } from "../project.svelte";
  import AlikeDialog from "../review/AlikeDialog.svelte";
  import { readingCommands } from "./commands";
  import type { Editor } from "./editor.svelte";
  import Inspector from "./Inspector.svelte";
  import Legend from "./Legend.svelte";
  import Outline from "./Outline.svelte";
  import PageCrop from "./PageCrop.svelte";
  import Sheet from "./Sheet.svelte";
  import Tools from "./Tools.svelte";

  const { project, editor }: { project: Project; editor: Editor } = $props();
  const { paper, spans } = $derived(editor);
  const summary = $derived(project.papers.get(paper.id));
  const hasPages = $derived(summary?.has_pages ?? false);
  const showsPage = $derived(hasPages && preferences.look.shows_page);
  const act = (action: () => unknown) => project.queue(action);
  useKeys(() => readingCommands(editor));

  /** With nothing selected, the page follows the text on screen. */
  const top = $derived(editor.onScreen.start);
  const firstWord = $derived(paper.wordAt(top, 1));
</script>

<main>
  <Sheet {editor} {act} />
  {#if showsPage}
    <div class="page">
      <PageView paper={paper.id} spans={spans.length > 0 || !firstWord ? spans : [firstWord]} />
    </div>
  {/if}
  <aside>
    <header>
      {#if summary}
        <ReadingState paper={summary} overview={project.overview} />
        <PaperNotes {project} paper={summary} />
      {/if}
    </header>
    <Tools {editor} {hasPages} />
    <div class="panels">
      <Inspector {editor} {act} hasSuggestions={!!summary?.suggested} />
      {#if hasPages && !showsPage && spans.length > 0 && !editor.linking}
        <div class="crop"><PageCrop paper={paper.id} {spans} /></div>
      {/if}
      <Outline {editor} />
    </div>
    <footer><Legend /></footer>
  </aside>
</main>
{#if editor.applying}
  <AlikeDialog {project} paper={paper.id} shown={editor.applying} close={() => (editor.applying = undefined)} />
{/if}

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .page {
    position: relative;
    display: flex;
    flex: 0 0 34%;
    min-width: 0;
    border-left: 1px solid var(--rule);
  }

  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 304px;
    border-left: 1px solid var(--rule);
    background: var(--panel);
  }

  header {
    padding: 10px 16px 0;
  }

  .panels {
    flex: 1;
    overflow: hidden auto;
  }

  .crop {
    padding: 0 16px 14px;
  }

  footer {
    padding: 7px 8px;
    border-top: 1px solid var(--rule);
  }
</style>
