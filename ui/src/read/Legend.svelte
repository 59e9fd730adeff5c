<script lang="ts">
  import type { Status } from "../bindings";

  const statuses: Status[] = ["suggested", "accepted", "rejected"];
</script>

<ul class="muted" aria-label="Line styles">
  {#each statuses as status (status)}
    <li class={status}><svg width="18" height="2"><path d="M0 1h18" /></svg>{status}</li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    justify-content: space-between;
    padding: 0 9px;
    font-size: 11.5px;
  }

  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }

  path {
    stroke: currentColor;
    stroke-width: 2;
    stroke-dasharray: var(--dashes);
  }
</style>
