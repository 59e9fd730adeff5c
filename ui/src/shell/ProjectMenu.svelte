<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  import { saveCopy } from "../backups/engine";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { projectName } from "../wording";
  import { chooseNewProject, chooseProject } from "./choosers";
  import type { Open } from "./commands";

  const { project, open }: { project: Project; open: Open } = $props();
  const { overview } = $derived(project);
  const id = $props.id();
</script>

<button class="quiet name" aria-label="Project: {overview.name}" popovertarget={id}>
  <span>{overview.name}</span>
  <ChevronDown />
</button>
<div {id} class="floating" popover>
  <p class="muted">Every decision is saved at once, in {overview.path}</p>
  <button class="quiet" popovertarget={id} onclick={() => open(chooseProject())}>Open another project…</button>
  <button class="quiet" popovertarget={id} onclick={() => open(chooseNewProject())}>Start a new project…</button>
  <button class="quiet" popovertarget={id} onclick={() => attempt(saveCopy(overview.name))}>Save a copy…</button>
  <button class="quiet" popovertarget={id} popovertargetaction="hide" onclick={() => (project.dialog = "backups")}>
    Restore a backup…
  </button>
  {#if project.otherRecent.length > 0}
    <div role="group" aria-label="Recent projects">
      <p class="muted">Recent</p>
      {#each project.otherRecent as path (path)}
        <button class="quiet" title={path} popovertarget={id} onclick={() => open(Promise.resolve(path))}>
          {projectName(path)}
        </button>
      {/each}
    </div>
  {/if}
  <p class="muted">Running on {overview.device}</p>
</div>

<style>
  .name span {
    max-width: 180px;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  [popover] {
    inset: 46px auto auto 44px;
    width: 300px;
    padding: 6px;
    white-space: normal;
  }

  [popover] button {
    width: 100%;
  }

  [role="group"] {
    margin: 4px 0;
    border-block: 1px solid var(--rule);
    padding-bottom: 4px;
  }

  p {
    padding: 6px 9px 8px;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
