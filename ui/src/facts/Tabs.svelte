<script lang="ts" generics="Id extends string">
  const { tabs, shown, show }: { tabs: Record<Id, string>; shown: Id; show: (id: Id) => void } = $props();
</script>

<div role="tablist">
  {#each Object.entries(tabs) as [id, name] (id)}
    <button role="tab" aria-selected={id === shown} onclick={() => show(id as Id)}>{name}</button>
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
