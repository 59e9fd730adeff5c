<script lang="ts">
  import type { Backup } from "../bindings";
  import { attempt, messages } from "../messages.svelte";
  import type { Open } from "../shell/commands";
  import Dialog from "../shell/Dialog.svelte";
  import { count, moment, projectName } from "../wording";
  import { listBackups, restoreBackup } from "./engine";

  interface Props {
    /** The open project's path. */
    current?: string;
    /** Why no project is open, which names the one that failed. */
    failure?: string;
    open: Open;
    close: () => void;
  }

  const { current, failure, open, close }: Props = $props();
  let backups = $state.raw<Backup[]>();
  let isRestoring = $state(false);
  const paths = $derived([...new Set([current ?? [], backups?.map(({ project }) => project) ?? []].flat())]);
  let path = $derived(paths.find((path) => failure?.includes(path)) ?? paths[0]);
  const listed = $derived(backups?.filter(({ project }) => project === path) ?? []);
  let chosen = $derived(listed[0]);

  attempt(listBackups().then((found) => (backups = found)));

  async function restore(backup: Backup) {
    let next = current;
    isRestoring = true;
    try {
      const replaced = await restoreBackup(backup);
      const kept = replaced ? ` The project as it was just now is kept as ${replaced}` : "";
      messages.say(`Restored the backup of ${moment(backup.time)}.${kept}`);
      next = backup.project;
    } finally {
      open(Promise.resolve(next));
      close();
    }
  }
</script>

<Dialog title="Restore a backup" {close}>
  <div class="form">
    {#if paths.length > 1}
      <select aria-label="Project" bind:value={path}>
        {#each paths as path (path)}
          <option value={path}>{projectName(path)} · {path}</option>
        {/each}
      </select>
    {/if}
    {#if !backups}
      <p class="muted">Looking for backups…</p>
    {:else if chosen}
      {const backup = $derived(chosen)}
      <div class="list" role="radiogroup" aria-label="Backups">
        {#each listed as it (it)}
          <label class={{ chosen: it === backup }}>
            <input type="radio" name="backup" checked={it === backup} onchange={() => (chosen = it)} />
            <span><strong>{moment(it.time)}</strong><br /><span class="muted">{it.reason}</span></span>
            <span class="muted size">{count(it.papers, "paper")}<br />{count(it.decisions, "decision")}</span>
          </label>
        {/each}
      </div>
      <p class="muted">
        Nothing is lost: “{projectName(backup.project)}” as it is now is kept beside the restored project, in a file of
        its own.
      </p>
      <button class="primary" disabled={isRestoring} onclick={() => attempt(restore(backup))}>
        {isRestoring ? "Restoring…" : "Restore"}
      </button>
    {:else}
      <p>There is no backup yet. One is made on each day that you work, before a merge, and before an update.</p>
    {/if}
  </div>
</Dialog>

<style>
  .form {
    display: grid;
    grid-template-columns: 460px;
    gap: 14px;
    overflow-wrap: anywhere;
  }

  .list {
    max-height: 45vh;
    overflow-y: auto;
    border: 1px solid var(--rule);
    border-radius: 9px;
  }

  label {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px 14px 8px 10px;
  }

  label + label {
    border-top: 1px solid var(--rule);
  }

  .chosen {
    background: color-mix(in srgb, var(--hue-0) 10%, transparent);
  }

  strong {
    font-weight: 600;
  }

  .size {
    flex: none;
    margin-left: auto;
    text-align: right;
  }

  button {
    justify-self: end;
  }
</style>
