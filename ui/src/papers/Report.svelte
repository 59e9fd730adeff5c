<!-- What became of some work, until it is dismissed. The children are the items of a list. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    summary: string;
    dismiss: () => void;
    children: Snippet;
  }

  const { label, summary, dismiss, children }: Props = $props();
</script>

<section aria-label={label}>
  <div>
    <p role="status">{summary}</p>
    <ul>{@render children()}</ul>
  </div>
  <button class="quiet" aria-label="Dismiss" onclick={dismiss}><X /></button>
</section>

<style>
  section {
    display: flex;
    align-items: start;
    padding: 6px 6px 6px 16px;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--panel);
  }

  div {
    flex: 1;
    padding: 6px 0;
  }

  p,
  ul :global(strong) {
    font-weight: 600;
  }

  ul {
    max-height: 22vh;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  ul :global(li) {
    margin-top: 5px;
  }
</style>
