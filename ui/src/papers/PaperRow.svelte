<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import Trash from "@lucide/svelte/icons/trash";

  import type { Hit, PaperSummary } from "../bindings";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import ProgressBar from "../shell/ProgressBar.svelte";
  import { count } from "../wording";
  import { decisions, reviewed } from "./list";
  import PaperNotes from "./PaperNotes.svelte";
  import ReadingState from "./ReadingState.svelte";

  const { project, paper, hit }: { project: Project; paper: PaperSummary; hit?: Hit } = $props();
  const { library } = $derived(project);
  const { authors, year } = $derived(paper.about);
  const byline = $derived([authors[0], authors.length > 1 && "et al.", year].filter(Boolean).join(" "));
  const details = $derived([byline, paper.file_name, count(paper.words, "word")].filter(Boolean).join(" · "));
  const finished = $derived(`${paper.finished_passages} of ${count(paper.passages, "passage")} finished`);
</script>

<button class="quiet open" title={paper.title} onclick={() => project.read(paper.id, hit?.span)}>
  <span class="title">{paper.title}</span>
  <span class="muted">
    {#if hit}
      {const [before, words, after] = $derived(hit.excerpt)}
      <span class="matches">{hit.count}×</span>
      {before}<mark>{words}</mark>{after}
    {:else}
      {details}
    {/if}
  </span>
</button>
<PaperNotes {project} {paper} />
<div class="state" title="{count(decisions(paper), 'decision')} · {finished}">
  <ReadingState {paper} overview={project.overview} />
  <span class="muted reviewed">
    <ProgressBar label="Reviewed" done={reviewed(paper)} total={1} />
    {Math.floor(100 * reviewed(paper))}% reviewed
  </span>
</div>
<div class="actions">
  <button
    class="quiet"
    aria-label="Read the file of {paper.title} again"
    title="Read the file again, and carry the decisions over"
    onclick={() => attempt(library.readAgain(paper))}
  >
    <RefreshCw />
  </button>
  <button class="quiet" aria-label="Remove {paper.title}" title="Remove" onclick={() => library.remove([paper])}>
    <Trash />
  </button>
</div>

<style>
  button.open,
  .state {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
  }

  button.open {
    flex: 1;
    min-width: 0;
    padding: 8px;
    font-weight: 400;
  }

  .open > span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .title {
    font: 600 17px/1.3 var(--serif);
  }

  .matches {
    margin-right: 4px;
    color: var(--ink);
    font-weight: 600;
  }

  mark {
    border-radius: 3px;
    background: var(--lit);
    color: var(--ink);
  }

  .state {
    flex: none;
    width: 224px;
    max-height: 64px;
    margin-left: 10px;
    overflow: hidden;
  }

  .reviewed {
    display: flex;
    align-items: center;
    gap: 10px;
    white-space: nowrap;
  }

  .reviewed :global(progress) {
    width: 90px;
  }

  .actions {
    display: flex;
    color: var(--muted);
  }
</style>
