<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";

  import type { NameClass } from "../bindings";
  import type { Project } from "../project.svelte";
  import { colourOf } from "../read/schema";
  import { Answer } from "./answer.svelte";
  import { facts } from "./engine";
  import { keyAt, layOut } from "./graph";
  import GraphDrawing from "./GraphDrawing.svelte";
  import type { Inquiry } from "./inquiry.svelte";

  /** How many neighbours the centre shows at first, and any name shows each time that more are asked for. */
  const [FIRST, MORE] = [14, 8];

  const { project, inquiry }: { project: Project; inquiry: Inquiry } = $props();
  let words = $state("");
  /** How many neighbours each opened node shows, by its path. */
  const opened = new SvelteMap<string, number>();

  const names = new Answer(
    () => project,
    () => words,
    facts.findNames,
  );
  const centre = $derived(inquiry.centre ?? names.value?.find(({ label }) => label === "Property") ?? names.value?.[0]);
  const around = new Answer(
    () => project,
    () => ({ query: inquiry.asked, centre, wanted: [...opened] }),
    async ({ query, centre, wanted }) => {
      const sizes = new Map(centre ? [[centre.key, FIRST], ...wanted] : []);
      const ask = async ([path, most]: [string, number]) => ({
        path,
        ...(await facts.neighbours(query, keyAt(path), most)),
      });
      const answers = await Promise.all([...sizes].map(ask));
      const nodes = centre ? layOut(centre, new Map(answers.map(({ path, answer }) => [path, answer]))) : [];
      return { answer: nodes, pending: Math.max(0, ...answers.map(({ pending }) => pending)) };
    },
  );

  const colour = ({ label }: NameClass) =>
    colourOf(project.overview.schema, { kind: "mention", label, span: { start: 0, end: 0 } });

  function start(name: NameClass) {
    opened.clear();
    [inquiry.centre, inquiry.edge] = [name, undefined];
  }

  function toggle(path: string) {
    inquiry.centre = centre;
    if (!opened.delete(path)) opened.set(path, MORE);
  }
</script>

<div class="graph">
  <nav aria-label="Names">
    <input type="search" aria-label="Find a name" placeholder="Start from a name" bind:value={words} />
    <label>
      <input
        type="checkbox"
        bind:checked={
          () => inquiry.query.standing === "checked", (isOn) => (inquiry.query.standing = isOn ? "checked" : null)
        }
      />
      Only what is checked
    </label>
    <ul>
      {#each names.value ?? [] as name (name.key)}
        <li>
          <button aria-current={name.key === centre?.key} title="{name.label}: {name.text}" onclick={() => start(name)}>
            <i style:background={colour(name)}></i> <span>{name.text}</span> <small class="muted">{name.uses}</small>
          </button>
        </li>
      {/each}
    </ul>
  </nav>
  {#if around.value?.length}
    <GraphDrawing
      nodes={around.value}
      {inquiry}
      {colour}
      {start}
      {toggle}
      more={(path: string) => opened.set(path, (opened.get(path) ?? FIRST) + MORE)}
    />
  {:else if names.value?.length === 0}
    <p class="notice">
      {words ? "No name holds these words." : "The graph grows as relations are found in your papers."}
    </p>
  {/if}
</div>

<style>
  .graph {
    display: flex;
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--rule);
  }

  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 8px;
    width: 236px;
    padding: 12px 14px 0;
    border-right: 1px solid var(--rule);
    background: var(--panel);
  }

  ul {
    margin-inline: -6px;
    overflow-y: auto;
  }

  button {
    display: flex;
    width: 100%;
    min-height: 26px;
    padding: 0 6px;
    border: 0;
    background: none;
    font-weight: 400;
  }

  button[aria-current="true"] {
    background: color-mix(in srgb, var(--hue-0) 15%, var(--page));
  }

  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }

  span {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
