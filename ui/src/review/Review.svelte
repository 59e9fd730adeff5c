<script lang="ts">
  import { untrack } from "svelte";

  import type { Order } from "../bindings";
  import { preferences } from "../preferences.svelte";
  import type { Project } from "../project.svelte";
  import { shownName } from "../read/schema";
  import Deck from "./Deck.svelte";
  import { Queue } from "./queue.svelte";

  const { project }: { project: Project } = $props();
  const { schema } = $derived(project.overview);
  const { reviewing } = $derived(project.options);
  const open = $derived(project.editor?.paper);

  const ORDERS: [Order, string][] = [
    ["teaching", "What teaches most first"],
    ["confidence", "The surest first"],
    ["paper", "As in the paper"],
  ];
  const ids = (labels: { id: string }[]) => labels.map(({ id }) => id);
  const kinds = $derived([
    { name: "Relations and entities", labels: [] },
    { name: "Only relations", labels: ids(schema.relations) },
    { name: "Only entities", labels: ids(schema.entities) },
    ...[...schema.relations, ...schema.entities].map((label) => ({
      name: `Only ${shownName(label)}`,
      labels: [label.id],
    })),
  ]);

  const paper = $derived(reviewing.allPapers ? null : (open?.id ?? null));
  const order = $derived(preferences.look.order);
  const kind = $derived(kinds.find(({ name }) => name === reviewing.kind) ?? kinds[0]);
  const labelsKey = $derived(kind?.labels.join("\n") ?? "");
  const queue = $derived(new Queue({ paper, order, labels: labelsKey ? untrack(() => kind?.labels ?? []) : [] }));

  let isByPointer = false;

  /** A list that was used with the mouse gives the keys back to the cards. */
  function leave({ target }: Event) {
    if (isByPointer && target instanceof HTMLElement) target.blur();
  }
</script>

<main style:--scale={preferences.scale}>
  <div class="column">
    <header
      onpointerdowncapture={() => (isByPointer = true)}
      onkeydowncapture={() => (isByPointer = false)}
      onchange={leave}
      role="toolbar"
      tabindex="-1"
    >
      <select
        aria-label="Papers to review"
        bind:value={() => paper === null, (allPapers: boolean) => (reviewing.allPapers = allPapers)}
      >
        {#if open}<option value={false}>{open.title}</option>{/if}
        <option value={true}>All papers</option>
      </select>
      <select aria-label="Marks to review" bind:value={() => kind?.name, (name?: string) => (reviewing.kind = name)}>
        {#each kinds as { name }, index (index)}<option>{name}</option>{/each}
      </select>
      <select aria-label="Order" bind:value={() => order, (order: Order) => preferences.change({ order })}>
        {#each ORDERS as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
      {#if queue.left !== undefined}
        <p role="status">
          <strong>{Math.max(queue.left, queue.cards.length).toLocaleString("en")}</strong> left
        </p>
      {/if}
    </header>
    {#key queue}<Deck {project} {queue} />{/key}
  </div>
</main>

<style>
  main {
    flex: 1;
    overflow-y: auto;
    background: var(--panel);
  }

  .column {
    display: flex;
    flex-direction: column;
    gap: 16px;
    max-width: calc(max(1180px, 72vw) * var(--scale));
    min-height: 100%;
    margin: 0 auto;
    padding: 16px 32px 0;
  }

  header {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  select {
    max-width: 340px;
  }

  p {
    margin-left: auto;
    white-space: nowrap;
  }

  strong {
    font-size: 17px;
    font-variant-numeric: tabular-nums;
  }
</style>
