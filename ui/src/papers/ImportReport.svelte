<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import type { Imported } from "../bindings";
  import { count } from "../wording";

  const { files, dismiss }: { files: Imported[]; dismiss: () => void } = $props();

  const failed = $derived(files.filter((file) => file.error !== null));
  const summary = $derived.by(() => {
    const added = files.flatMap((file) => file.added).length;
    const duplicates = files.flatMap((file) => file.duplicates).length;
    return [
      added > 0 ? `Added ${count(added, "paper")}.` : "Nothing was added.",
      duplicates > 0 && `${count(duplicates, "paper")} ${duplicates === 1 ? "was" : "were"} already here.`,
      failed.length > 0 && `${count(failed.length, "file")} could not be read.`,
    ];
  });
</script>

<section aria-label="Import report">
  <div>
    <p role="status">{summary.filter(Boolean).join(" ")}</p>
    <ul>
      {#each failed as file (file)}
        <li><strong class="failed">{file.file}</strong>: {file.error}</li>
      {/each}
      {#each files as file (file)}
        {#each file.warnings as warning, index (index)}
          <li><strong>{file.file}</strong>: {warning}</li>
        {/each}
      {/each}
    </ul>
  </div>
  <button class="quiet" aria-label="Dismiss" onclick={dismiss}><X /></button>
</section>

<style>
  section {
    display: flex;
    align-items: start;
    padding: 6px 6px 6px 16px;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--panel);
  }

  div {
    flex: 1;
    padding: 6px 0;
  }

  p,
  strong {
    font-weight: 600;
  }

  ul {
    max-height: 200px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  li {
    margin-top: 5px;
  }

  .failed {
    color: var(--bad);
  }
</style>
