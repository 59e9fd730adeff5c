<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  import { useKeys } from "../keys";

  const { label, close, children }: { label: string; close: () => void; children: Snippet } = $props();

  useKeys(() => [{ title: label, commands: [{ keys: ["Esc"], does: "Close", run: close }] }]);
</script>

<aside aria-label={label}>
  <button class="quiet" aria-label="Close" onclick={close}><X /></button>
  {@render children()}
</aside>

<style>
  aside {
    position: relative;
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 14px;
    width: clamp(330px, 27vw, 480px);
    padding: 16px;
    overflow-y: auto;
    border-left: 1px solid var(--rule);
    background: var(--panel);
  }

  button {
    position: absolute;
    top: 10px;
    right: 8px;
  }
</style>
