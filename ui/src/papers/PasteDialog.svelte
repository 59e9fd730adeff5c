<script lang="ts">
  import { attempt } from "../messages.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { library as engine } from "./engine";
  import type { Library } from "./library.svelte";

  const { library, close }: { library: Library; close: () => void } = $props();

  let title = $state("");
  let text = $state("");

  /** As plain text, the 10⁻³ of a web page would be pasted as 10−3. */
  async function paste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }) {
    const [box, html] = [event.currentTarget, event.clipboardData?.getData("text/html")];
    if (!html || !/<sup\b/i.test(html)) return;
    event.preventDefault();
    box.setRangeText(await engine.textOfHtml(html), box.selectionStart, box.selectionEnd, "end");
    text = box.value;
  }

  function add(event: Event) {
    event.preventDefault();
    attempt(library.importText(title, text).then(close));
  }
</script>

<Dialog title="Paste text" {close}>
  <form onsubmit={add}>
    <textarea
      aria-label="Text"
      placeholder="An abstract, a paragraph or a whole paper"
      bind:value={text}
      onpaste={(event) => attempt(paste(event))}></textarea>
    <div>
      <input aria-label="Title" placeholder="Title, if you like" bind:value={title} />
      <button class="primary" disabled={!text.trim()}>Add the text</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 12px;
    width: 640px;
  }

  textarea {
    height: 44vh;
    font: 16px/1.5 var(--serif);
  }

  div {
    display: flex;
    gap: 12px;
  }

  input {
    flex: 1;
  }
</style>
