<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  import type { Overview } from "../bindings";
  import { chooseNewProject, chooseProject } from "./choosers";

  const { overview, open }: { overview: Overview; open: (choice: Promise<string | undefined>) => void } = $props();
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

  p {
    padding: 6px 9px 8px;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
