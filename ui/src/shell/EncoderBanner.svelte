<script lang="ts">
  import type { EncoderState } from "../bindings";
  import { attempt } from "../messages.svelte";
  import { models } from "../model/engine";
  import { chooseFolder } from "./choosers";
  import ProgressBar from "./ProgressBar.svelte";

  /** While reading, a failure can be put away. It is still shown with the list of papers. */
  const { encoder, isReading }: { encoder: EncoderState; isReading: boolean } = $props();
  let isPutAway = $state(false);

  const megabytes = (bytes: number) => Math.round(bytes / 1e6);

  async function useFolder() {
    const folder = await chooseFolder("Choose the language model's folder");
    if (folder) await models.useEncoderFolder(folder);
  }
</script>

{#if encoder.state === "downloading"}
  <section aria-label="Language model">
    <p>
      <strong>Downloading the language model</strong> ({encoder.name}), once. Suggestions start when it is here; you can
      read and mark meanwhile.
    </p>
    {#if encoder.total > 0}
      <span class="muted">{megabytes(encoder.done)} of {megabytes(encoder.total)} MB</span>
    {/if}
    <ProgressBar label="Download" done={encoder.done} total={encoder.total} />
  </section>
{:else if encoder.state === "wanted"}
  <section class="failed" aria-label="Language model" role="alert">
    <p>
      <strong>The model in use needs another language model: {encoder.name}.</strong><br />
      {encoder.is_public ? "Download it from huggingface.co, or use" : "Use"} a folder that holds it. Until then there are
      no new suggestions, unless you go back to another version under Model.
    </p>
    {#if encoder.is_public}<button onclick={() => attempt(models.downloadEncoder())}>Download</button>{/if}
    <button onclick={() => attempt(useFolder())}>Use a folder…</button>
  </section>
{:else if encoder.state === "failed" && !(isReading && isPutAway)}
  <section class="failed" aria-label="Language model" role="alert">
    <p>
      <strong>No suggestions without the language model, but you can import and mark by hand.</strong><br
      />{encoder.message}
    </p>
    <button onclick={() => attempt(models.downloadEncoder())}>Try again</button>
    <button onclick={() => attempt(useFolder())}>Use a folder…</button>
    {#if isReading}<button class="quiet" onclick={() => (isPutAway = true)}>Later</button>{/if}
  </section>
{/if}

<style>
  section {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 9px 16px;
    border-bottom: 1px solid var(--rule);
    background: color-mix(in srgb, var(--hue-0) 8%, var(--page));
  }

  .failed {
    background: color-mix(in srgb, var(--hue-1) 12%, var(--page));
  }

  p {
    flex: 1;
  }

  strong {
    font-weight: 600;
  }
</style>
