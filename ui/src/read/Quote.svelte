<!-- A mention away from its text: its words and its label. -->
<script lang="ts">
  import type { Mention } from "../bindings";
  import type { Editor } from "./editor.svelte";
  import { mentionMark } from "./marks";
  import { colourOf, nameOf } from "./schema";

  const { editor, mention }: { editor: Editor; mention: Mention } = $props();
  const mark = $derived(mentionMark(mention));
</script>

<button style:--colour={colourOf(editor.schema, mark)} onclick={() => editor.goTo(mark)}>
  <q>{editor.paper.textOf(mention.span)}</q>
  <small>{nameOf(editor.schema, mark)}</small>
</button>

<style>
  button {
    display: flex;
    align-items: baseline;
    width: 100%;
    padding: 5px 10px;
    border: none;
    border-radius: 6px;
    background: color-mix(in srgb, var(--colour) 13%, var(--page));
  }

  q {
    flex: 1;
    max-height: 66px;
    overflow: hidden;
    font: 400 16px/22px var(--serif);
    overflow-wrap: anywhere;
    quotes: none;
  }

  small {
    color: var(--colour);
    font-size: 11px;
  }
</style>
