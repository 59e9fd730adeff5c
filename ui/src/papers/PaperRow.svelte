<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash";

  import type { PaperSummary } from "../bindings";
  import { count } from "../wording";
  import ReadingState from "./ReadingState.svelte";

  interface Props {
    paper: PaperSummary;
    canRead: boolean;
    open: () => void;
    remove: () => void;
  }

  const { paper, canRead, open, remove }: Props = $props();
  const { authors, year } = $derived(paper.about);
  const byline = $derived([authors[0], authors.length > 1 && "et al.", year].filter(Boolean).join(" "));
  const details = $derived([byline, paper.file_name, count(paper.words, "word")].filter(Boolean).join(" · "));
</script>

<li>
  <button class="quiet open" onclick={open}>
    <span class="about">
      <span class="title">{paper.title}</span>
      <span class="muted">{details}</span>
    </span>
    <span class="state">
      <ReadingState {paper} {canRead} />
      <span class="muted">
        {count(paper.accepted + paper.rejected, "decision")} · {paper.finished_passages} of {count(
          paper.passages,
          "passage",
        )} finished
      </span>
    </span>
  </button>
  <button class="quiet muted" aria-label="Remove {paper.title}" title="Remove" onclick={remove}><Trash /></button>
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 4px 0;
    border-top: 1px solid var(--rule);
    content-visibility: auto;
    contain-intrinsic-height: auto 72px;
  }

  button.open {
    flex: 1;
    gap: 32px;
    padding: 10px 12px;
    font-weight: 400;
  }

  button.muted {
    color: var(--muted);
  }

  .about,
  .state {
    display: grid;
    gap: 3px;
  }

  .about {
    flex: 1;
    overflow-wrap: anywhere;
  }

  .state {
    width: 290px;
  }

  .title {
    font: 600 17px/1.3 var(--serif);
  }
</style>
