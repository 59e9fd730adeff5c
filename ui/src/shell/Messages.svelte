<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import { messages } from "../messages.svelte";
</script>

<ul aria-label="Messages" aria-live="polite">
  {#each messages.shown as message (message)}
    <li class={["floating", { problem: message.isProblem }]}>
      <p>{message.text}</p>
      <button class="quiet" aria-label="Dismiss" onclick={() => messages.dismiss(message)}><X /></button>
    </li>
  {/each}
</ul>

<style>
  ul {
    position: fixed;
    right: 12px;
    bottom: 12px;
    display: grid;
    gap: 8px;
    width: 340px;
  }

  li {
    display: flex;
    align-items: start;
    padding: 4px 4px 4px 14px;
  }

  p {
    flex: 1;
    padding: 6px 0;
    overflow-wrap: anywhere;
  }

  .problem {
    border-color: var(--bad);
  }
</style>
