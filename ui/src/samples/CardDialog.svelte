<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { untrack } from "svelte";

  import type { Card, ContentHash, ShownCard, Sourced, Treatment } from "../bindings";
  import { samples } from "../facts/engine";
  import Form from "./Form.svelte";

  interface Props {
    paper: ContentHash;
    id: string | null;
    first: Card;
    others: ShownCard[];
    /** Those that are marked in the paper. */
    steps: Treatment[];
    close: () => void;
  }

  const { paper, id, first, others, steps, close }: Props = $props();
  const card = $state(untrack(() => structuredClone(first)));

  /** Changed words lose their source, and are looked for in the paper when the card is saved. */
  const typed = (text: string): Sourced => ({ text, source: null });
  const parts = (list: string) => list.split(/[,;]\s/).flatMap((part) => part.trim() || []);
  const listed = (conditions: Sourced[]) => conditions.map(({ text }) => text).join(", ");

  function setConditions(step: Treatment, list: string) {
    step.conditions = parts(list).map((text) => step.conditions.find((old) => old.text === text) ?? typed(text));
  }

  function choose(select: HTMLSelectElement) {
    const step = steps[select.selectedIndex - 1];
    if (step) card.steps.push(structuredClone(step));
    select.selectedIndex = 0;
  }
</script>

{#snippet remove(list: unknown[], index: number)}
  <button type="button" class="quiet" aria-label="Remove" onclick={() => list.splice(index, 1)}><X /></button>
{/snippet}

<Form title="Sample" does="Save" width={620} save={() => samples.edit(paper, { kind: "save", id, card })} {close}>
  <div class="pair">
    <label>Name <input name="name" bind:value={() => card.name.text, (text) => (card.name = typed(text))} /></label>
    <label>
      Other names
      <input
        placeholder="S1, the aged alloy"
        value={first.aliases.join(", ")}
        oninput={({ currentTarget }) => (card.aliases = parts(currentTarget.value))}
      />
    </label>
    <label>
      Material <input name="material" bind:value={() => card.material.text, (text) => (card.material = typed(text))} />
    </label>
    <label>
      Starts as
      <select bind:value={card.parent}>
        <option value={null}>No other sample</option>
        {#each others.filter((other) => other.id !== id) as other (other.id)}
          <option value={other.id}>{other.card.name.text}</option>
        {/each}
      </select>
    </label>
  </div>
  <h3>Composition</h3>
  <div class="pair">
    {#each card.composition as share, index (share)}
      <p>
        <input class="short" aria-label="Element or phase" placeholder="Mg" bind:value={share.of} />
        <input
          aria-label="Amount"
          placeholder="0.4–0.7 wt%"
          bind:value={() => share.amount.text, (text) => (share.amount = typed(text))}
        />
        {@render remove(card.composition, index)}
      </p>
    {/each}
    <p>
      <button type="button" onclick={() => card.composition.push({ of: "", amount: typed("") })}>
        <Plus /> Add an element or phase
      </button>
    </p>
  </div>
  <h3>Steps, in order</h3>
  <div class="steps">
    {#each card.steps as step, index (step)}
      <p>
        <input
          aria-label="Step"
          placeholder="aged"
          bind:value={() => step.name.text, (text) => (step.name = typed(text))}
        />
        <input
          aria-label="Conditions"
          placeholder="Temperature, time, …"
          value={untrack(() => listed(step.conditions))}
          oninput={({ currentTarget }) => setConditions(step, currentTarget.value)}
        />
        <button
          type="button"
          class="quiet"
          aria-label="Move up"
          disabled={index === 0}
          onclick={() => card.steps.splice(index - 1, 0, ...card.steps.splice(index, 1))}
        >
          <ArrowUp />
        </button>
        {@render remove(card.steps, index)}
      </p>
    {/each}
    <p>
      <button type="button" onclick={() => card.steps.push({ name: typed(""), conditions: [] })}>
        <Plus /> Add a step
      </button>
      {#if steps.length > 0}
        <select aria-label="Add a step from the paper" onchange={({ currentTarget }) => choose(currentTarget)}>
          <option>Or take one from the paper…</option>
          {#each steps as { name, conditions }, index (index)}<option>{name.text} {listed(conditions)}</option>{/each}
        </select>
      {/if}
    </p>
  </div>
  <p class="muted">What you type is linked to the sentence that has the same words and numbers.</p>
</Form>

<style>
  .pair,
  .steps,
  label {
    display: grid;
    gap: 5px 14px;
  }

  .pair {
    grid-template-columns: 1fr 1fr;
  }

  label {
    gap: 2px;
  }

  h3 {
    margin-bottom: -6px;
    font-size: inherit;
  }

  p {
    display: flex;
    gap: 5px;
    min-width: 0;
  }

  p :is(input, select) {
    flex: 1;
    width: 0;
  }

  p .short {
    flex: 0 0 84px;
  }
</style>
