<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";

  import type { Finding } from "../bindings";
  import type { Project } from "../project.svelte";

  /** Without findings, they are still on their way. */
  const { project, findings, empty }: { project: Project; findings: Finding[] | undefined; empty: string } = $props();
</script>

<div>
  {#each findings ?? [] as { title, count, examples } (title)}
    <details>
      <summary><ChevronRight size={14} /> <span>{title}</span> <span class="muted">{count}</span></summary>
      {#each examples as { paper, mark, quote, note }, index (index)}
        <button
          class="quiet"
          title="Open in {project.papers.get(paper)?.title}"
          onclick={() => project.read(paper, mark)}
        >
          <q>
            {#each quote as piece, index (index)}{#if index % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
          </q>
          {#if note}<small class="muted">{note}</small>{/if}
        </button>
      {/each}
      {#if count > examples.length}<p class="more muted">and {count - examples.length} more</p>{/if}
    </details>
  {:else}
    <p class="none muted" role="status">{findings ? empty : "Looking…"}</p>
  {/each}
</div>

<style>
  div {
    margin-top: 8px;
  }

  details,
  .none {
    border-top: 1px solid var(--rule);
  }

  details[open] {
    padding-bottom: 8px;
  }

  summary {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 6px 0;
    list-style: none;
    cursor: pointer;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  summary :nth-child(2) {
    flex: 1;
  }

  [open] summary :global(svg) {
    rotate: 90deg;
  }

  button.quiet {
    justify-content: space-between;
    gap: 16px;
    width: 100%;
    padding: 4px 8px 4px 19px;
    font-weight: 400;
  }

  q {
    font: 15px/1.4 var(--serif);
    quotes: none;
  }

  mark {
    border-radius: 3px;
    background: var(--lit);
    color: inherit;
  }

  small {
    flex: none;
    max-width: 35%;
    font-size: 12px;
    text-align: right;
  }

  .more {
    padding: 4px 20px;
  }

  .none {
    padding: 6px 0;
  }
</style>
