<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import type { NameClass } from "../bindings";
  import type { Project } from "../project.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import { Answer } from "./answer.svelte";
  import { facts } from "./engine";

  const { project, close }: { project: Project; close: () => void } = $props();
  let words = $state("");
  /** The name that others are being merged into. */
  let kept = $state.raw<NameClass>();

  const hints = new Answer(
    () => project,
    () => null,
    facts.nameHints,
  );
  const names = new Answer(
    () => project,
    () => words,
    facts.findNames,
  );

  const say = (kind: "merge" | "separate", kept: string, other: string) =>
    project.queue(() => facts.edit({ kind, kept, other }));
</script>

<Dialog title="Names" {close}>
  <div class="columns">
    <section aria-label="Suggested merges">
      <h3>Are these one thing?</h3>
      <ul>
        {#each hints.value ?? [] as { kept, other, reason } (kept.key + other.key)}
          <li>
            <p><b>{kept.text}</b> and <b>{other.text}</b><br /><span class="muted">{reason}</span></p>
            <button onclick={() => say("merge", kept.key, other.key)}>Merge</button>
            <button class="quiet" onclick={() => say("separate", kept.key, other.key)}>Different</button>
          </li>
        {:else}
          <li class="muted">There is nothing to suggest. Spellings and plurals come together by themselves.</li>
        {/each}
      </ul>
    </section>
    <section aria-label="All names">
      <h3>
        {#if kept}
          Merging into {kept.text} <button onclick={() => (kept = undefined)}>Done</button>
        {:else}
          Or choose the name to keep
        {/if}
      </h3>
      <input type="search" aria-label="Find a name" placeholder="Find a name" bind:value={words} />
      <ul>
        {#each names.value?.filter(({ label }) => !kept || label === kept.label) ?? [] as name (name.key)}
          <li>
            <p>
              {name.text}
              <small class="muted">
                {name.label} · {name.uses}{name.key.includes("@") ? " · in one paper" : ""}
              </small>
              {#each name.merged as [key, text] (key)}
                <button class="merged" aria-label="Separate {text}" onclick={() => say("separate", name.key, key)}>
                  {text}
                  <X />
                </button>
              {/each}
            </p>
            {#if !kept}
              <button class="quiet" onclick={() => (kept = name)}>Keep</button>
            {:else if kept.key !== name.key}
              {const into = $derived(kept.key)}
              <button onclick={() => say("merge", into, name.key)}>Merge</button>
            {/if}
          </li>
        {/each}
      </ul>
    </section>
  </div>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 32px;
    width: min(860px, 84vw);
  }

  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-width: 0;
    height: 62vh;
  }

  h3,
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 6px;
  }

  h3 {
    min-height: 32px;
    font-size: inherit;
  }

  ul {
    padding-right: 10px;
    overflow-y: auto;
  }

  li {
    padding: 5px 0;
    border-top: 1px solid var(--rule);
  }

  p {
    flex: 1;
    overflow-wrap: anywhere;
  }

  b {
    font-weight: 600;
  }

  .merged {
    gap: 2px;
    min-height: 22px;
    margin-left: 4px;
    padding: 0 4px 0 8px;
    border-radius: 11px;
    font-size: 12px;
    font-weight: 400;
  }
</style>
