<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  const { title, close, children }: { title: string; close: () => void; children: Snippet } = $props();
</script>

<dialog class="floating" aria-label={title} onclose={close} {@attach (dialog: HTMLDialogElement) => dialog.showModal()}>
  <h2>{title}</h2>
  {@render children()}
  <button class="quiet" aria-label="Close" onclick={close}><X /></button>
</dialog>

<style>
  dialog {
    padding: 22px 28px 26px;
  }

  dialog::backdrop {
    background: #0005;
  }

  h2 {
    margin-bottom: 14px;
    font: 600 20px var(--serif);
  }

  button {
    position: absolute;
    top: 18px;
    right: 18px;
  }
</style>
