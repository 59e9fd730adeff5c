<script lang="ts" generics="Id extends string">
  const { tabs, shown, show }: { tabs: Record<Id, string>; shown: Id; show: (id: Id) => void } = $props();
  const ids = $derived(Object.keys(tabs).filter((id): id is Id => id in tabs));
</script>

<div role="tablist">
  {#each ids as id (id)}
    <button role="tab" aria-selected={id === shown} onclick={() => show(id)}>{tabs[id]}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: 9px;
    background: var(--panel);
  }

  button {
    min-height: 28px;
    border-color: transparent;
    background: none;
    color: var(--muted);
  }

  button[aria-selected="true"] {
    border-color: var(--rule);
    background: var(--raised);
    color: var(--ink);
  }
</style>
