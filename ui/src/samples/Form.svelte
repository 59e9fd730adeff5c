<!-- @component A dialog that closes once its work is saved, and otherwise says in place why it was not. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Dialog from "../shell/Dialog.svelte";

  interface Props {
    title: string;
    /** The words on the button that saves. */
    does: string;
    width: number;
    save: () => Promise<unknown>;
    close: () => void;
    children: Snippet;
    problem?: string;
  }

  let { title, does, width, save, close, children, problem = $bindable() }: Props = $props();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save().then(close, (error: unknown) => (problem = String(error)));
  }
</script>

<Dialog {title} {close}>
  <form style:width="min({width}px, 88vw)" onsubmit={submit}>
    {@render children()}
    <footer>
      <span role="alert">{problem}</span>
      <button type="button" onclick={close}>Cancel</button>
      <button class="primary">{does}</button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }

  form :global(input::placeholder) {
    color: var(--faint);
  }

  footer {
    position: sticky;
    bottom: -26px;
    margin-bottom: -14px;
    padding: 8px 0 14px;
    background: var(--raised);
    display: flex;
    align-items: center;
    gap: 8px;
  }

  span {
    flex: 1;
    color: var(--bad);
  }
</style>
