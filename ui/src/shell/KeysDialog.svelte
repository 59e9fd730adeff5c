<script lang="ts">
  import type { CommandGroup } from "../keys";
  import Dialog from "./Dialog.svelte";

  const { groups, close }: { groups: CommandGroup[]; close: () => void } = $props();
</script>

<Dialog title="Keys" {close}>
  <div class="groups">
    {#each groups as { title, commands } (title)}
      <section>
        <h3 class="muted">{title}</h3>
        <dl>
          {#each commands as { keys, shown, does } (does)}
            <dt>
              {#each shown ? [shown] : keys as key (key)}<kbd>{key}</kbd>{/each}
            </dt>
            <dd>{does}</dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    width: min(1120px, 100vw - 120px);
    columns: 330px;
    column-gap: 28px;
  }

  section {
    padding-bottom: 16px;
    break-inside: avoid;
  }

  h3 {
    margin-bottom: 8px;
    font-size: inherit;
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: 84px 1fr;
    gap: 6px 8px;
    font-size: 13px;
  }

  dt {
    display: flex;
    align-items: start;
    gap: 4px;
  }
</style>
