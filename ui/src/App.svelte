<script lang="ts">
  import { getCurrentWebview } from "@tauri-apps/api/webview";

  import BackupsDialog from "./backups/BackupsDialog.svelte";
  import { attempt } from "./messages.svelte";
  import { Project } from "./project.svelte";
  import Messages from "./shell/Messages.svelte";
  import { chooseNewProject, chooseProject } from "./shell/choosers";
  import Workspace from "./shell/Workspace.svelte";

  let project = $state.raw<Project>();
  let failure = $state<string>();
  let showsBackups = $state(false);
  let dropping = $state(false);

  function open(choice: Promise<string | undefined>) {
    attempt(choice.then(async (path) => path && (project = await Project.open(path))));
  }

  Project.open().then(
    (opened) => (project = opened),
    (error: unknown) => (failure = String(error)),
  );

  attempt(
    getCurrentWebview().onDragDropEvent(({ payload }) => {
      if (payload.type !== "over") dropping = payload.type === "enter" && payload.paths.length > 0;
      if (payload.type === "drop" && payload.paths.length > 0 && project)
        attempt(project.library.import(payload.paths));
    }),
  );

  /** A clicked button takes no focus, or the next Enter would press it again instead of accepting a mark. */
  function keepFocus(event: MouseEvent) {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  }
</script>

<svelte:window onmousedown={keepFocus} oncontextmenu={(event: Event) => event.preventDefault()} />

{#if project}
  {#key project}
    <Workspace {project} {open} />
  {/key}
  {#if dropping}
    <div class="drop">Drop to add to {project.overview.name}</div>
  {/if}
{:else if failure}
  <main>
    <h1>The project could not be opened</h1>
    <p role="alert">{failure}</p>
    <p class="ways">
      <button class="primary" onclick={() => open(chooseProject())}>Open another project…</button>
      <button onclick={() => open(chooseNewProject())}>Start a new project…</button>
      <button onclick={() => (showsBackups = true)}>Restore a backup…</button>
    </p>
  </main>
  {#if showsBackups}
    <BackupsDialog {failure} {open} close={() => (showsBackups = false)} />
  {/if}
{/if}
<Messages />

<style>
  main {
    display: grid;
    gap: 16px;
    max-width: 560px;
    margin: auto;
  }

  h1 {
    font: 600 26px var(--serif);
  }

  .ways {
    display: flex;
    gap: 8px;
  }

  .drop {
    position: fixed;
    inset: 12px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--hue-0);
    border-radius: 16px;
    background: color-mix(in srgb, var(--page) 88%, transparent);
    font: 600 26px var(--serif);
  }
</style>
