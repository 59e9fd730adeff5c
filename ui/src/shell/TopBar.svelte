<script lang="ts">
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Undo from "@lucide/svelte/icons/undo-2";

  import icon from "../../../src-tauri/icons/icon.svg";
  import Retrain from "../model/Retrain.svelte";
  import type { Project } from "../project.svelte";
  import type { Open } from "./commands";
  import ExportDialog from "./ExportDialog.svelte";
  import ProjectMenu from "./ProjectMenu.svelte";
  import { screens } from "./screens";

  const { project, open }: { project: Project; open: Open } = $props();
  const { undo, redo } = $derived(project.overview);
</script>

<header>
  <img src={icon} alt="Longarc" width="26" height="26" />
  <ProjectMenu {project} {open} />
  <nav aria-label="Screens">
    {#each screens as screen, index (screen.id)}
      <button
        class="quiet"
        title="Ctrl+{index + 1}"
        aria-current={project.screen === screen.id}
        disabled={!project.canShow(screen.id)}
        onclick={() => project.show(screen.id)}
      >
        {screen.name}
      </button>
    {/each}
  </nav>
  <div>
    <button
      class="quiet"
      aria-label="Undo"
      title="Undo {undo?.name} (Z)"
      disabled={!undo}
      onclick={() => project.queue(() => project.retrace("undo"))}
    >
      <Undo />
    </button>
    <button
      class="quiet"
      aria-label="Redo"
      title="Redo {redo?.name} (Y)"
      disabled={!redo}
      onclick={() => project.queue(() => project.retrace("redo"))}
    >
      <Redo />
    </button>
    <button class="quiet" aria-label="Keys" title="List the keys (?)" onclick={() => (project.dialog = "keys")}>
      <Keyboard />
    </button>
  </div>
  <button title="Edit the labels (Ctrl+L)" onclick={() => (project.dialog = "labels")}>Labels</button>
  <button disabled={project.papers.size === 0} onclick={() => (project.dialog = "export")}>Export</button>
  <Retrain {project} />
</header>
{#if project.dialog === "export"}
  <ExportDialog {project} close={() => (project.dialog = undefined)} />
{/if}

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 50px;
    padding: 0 14px;
    border-bottom: 1px solid var(--rule);
    background: var(--panel);
    white-space: nowrap;
  }

  div {
    display: flex;
  }

  nav {
    display: flex;
    flex: 1;
    align-self: stretch;
    margin-left: 12px;
  }

  nav button.quiet {
    padding: 0 14px;
    border-radius: 0;
    color: var(--muted);
  }

  nav button[aria-current="true"] {
    color: var(--ink);
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
