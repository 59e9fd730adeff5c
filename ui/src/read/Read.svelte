<script lang="ts">
  import type { Project } from "../project.svelte";
  import Reading from "./Reading.svelte";

  const { project }: { project: Project } = $props();
</script>

{#if project.editor}
  {#key project.editor}
    <Reading {project} editor={project.editor} />
  {/key}
{/if}
