<script lang="ts">
  import { count, fileName } from "../wording";
  import type { Library } from "./library.svelte";
  import Report from "./Report.svelte";

  const { library }: { library: Library } = $props();

  const files = $derived(library.imported);
  const failed = $derived(files.filter((file) => file.error !== null));
  const summary = $derived.by(() => {
    const added = files.flatMap((file) => file.added).length;
    const duplicates = files.flatMap((file) => file.duplicates).length;
    return [
      library.wasCancelled && "Cancelled.",
      added > 0 ? `Added ${count(added, "paper")}.` : "No paper was added.",
      duplicates > 0 && `${count(duplicates, "paper")} ${duplicates === 1 ? "was" : "were"} already here.`,
      failed.length > 0 && `${count(failed.length, "file")} could not be read.`,
    ];
  });
</script>

<Report label="Import report" summary={summary.filter(Boolean).join(" ")} dismiss={() => (library.imported = [])}>
  {#each failed as file (file)}
    <li><strong class="failed" title={file.file}>{fileName(file.file)}</strong>: {file.error}</li>
  {/each}
  {#each files as file (file)}
    {#each file.warnings as warning, index (index)}
      <li><strong title={file.file}>{fileName(file.file)}</strong>: {warning}</li>
    {/each}
  {/each}
</Report>

<style>
  .failed {
    color: var(--bad);
  }
</style>
