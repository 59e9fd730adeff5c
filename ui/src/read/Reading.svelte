<script lang="ts">
  import { useKeys } from "../keys";
  import ReadingState from "../papers/ReadingState.svelte";
  import type { Project } from "../project.svelte";
  import { readingCommands } from "./commands";
  import type { Editor } from "./editor.svelte";
  import Inspector from "./Inspector.svelte";
  import Legend from "./Legend.svelte";
  import Outline from "./Outline.svelte";
  import Sheet from "./Sheet.svelte";

  const { project, editor }: { project: Project; editor: Editor } = $props();
  const summary = $derived(project.papers.get(editor.paper.id));
  const act = (action: () => unknown) => project.queue(action);
  let topOffset = $state(0);
  useKeys(() => readingCommands(() => editor));
</script>

<main>
  <Sheet {editor} {act} scrolled={(offset: number) => (topOffset = offset)} />
  <aside>
    <header>
      {#if summary}
        <ReadingState paper={summary} canRead={project.overview.encoder.state === "ready"} />
      {/if}
    </header>
    <Inspector {editor} {act} hasSuggestions={!!summary?.suggested} />
    <Outline {editor} {topOffset} />
    <footer>
      <button
        class="quiet"
        role="switch"
        aria-checked={editor.allTrees}
        onclick={() => (editor.allTrees = !editor.allTrees)}
      >
        <span class="switch"></span>
        <span class="name">Trees under all sentences</span>
        <kbd>T</kbd>
      </button>
      <Legend />
    </footer>
  </aside>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 296px;
    overflow-y: auto;
    border-left: 1px solid var(--rule);
    background: var(--panel);
  }

  header {
    padding: 12px 16px;
    border-bottom: 1px solid var(--rule);
  }

  footer {
    display: grid;
    gap: 4px;
    margin-top: auto;
    padding: 8px 8px 12px;
    border-top: 1px solid var(--rule);
  }

  .name {
    flex: 1;
    font-weight: 400;
  }

  .switch {
    width: 26px;
    height: 15px;
    border-radius: 8px;
    background: radial-gradient(circle at 7.5px, var(--page) 5px, transparent 6px), var(--faint);
  }

  [aria-checked="true"] .switch {
    background: radial-gradient(circle at 18.5px, var(--page) 5px, transparent 6px), var(--hue-0);
  }
</style>
