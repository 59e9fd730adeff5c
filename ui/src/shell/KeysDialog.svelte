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
    display: grid;
    grid-template-columns: 400px 400px;
    gap: 20px 32px;
  }

  h3 {
    margin-bottom: 8px;
    font-size: inherit;
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: 104px 1fr;
    gap: 7px 8px;
  }

  dt {
    display: flex;
    align-items: start;
    gap: 4px;
  }
</style>
