<!-- What about a paper needs a look, as buttons that mend it. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

  import type { PaperSummary } from "../bindings";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import CopiesDialog from "./CopiesDialog.svelte";
  import GlyphsDialog from "./GlyphsDialog.svelte";

  const { project, paper }: { project: Project; paper: PaperSummary } = $props();
  const { library } = $derived(project);
  const other = $derived(library.copies.get(paper.id)?.find((copy) => copy.file_name !== paper.file_name));

  let dialog = $state<"glyphs" | "copies">();
  const close = () => (dialog = undefined);
</script>

{#if paper.doubtful > 0 || other}
  <div>
    {#if paper.doubtful > 0}
      <button class="quiet" onclick={() => (dialog = "glyphs")}>
        <TriangleAlert />
        {count(paper.doubtful, "unread character")}
      </button>
    {/if}
    {#if other}
      <button class="quiet" onclick={() => (dialog = "copies")}><Copy /> Here twice</button>
    {/if}
  </div>
{/if}
{#if dialog === "glyphs"}
  <GlyphsDialog {library} paper={paper.id} {close} />
{:else if dialog === "copies" && other}
  <CopiesDialog {library} one={paper} {other} {close} />
{/if}

<style>
  div {
    display: grid;
    flex: none;
    justify-items: start;
  }

  button {
    min-height: 26px;
    color: var(--bad);
    font-size: 12.5px;
    white-space: nowrap;
  }
</style>
