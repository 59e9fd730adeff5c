<script lang="ts">
  import { onDestroy, untrack } from "svelte";

  import type { Custom, EntityLabel, LabelId, RelationLabel, Schema, SchemaEdit } from "../bindings";
  import { hue, HUES, type Label, LETTERS, shownName } from "../read/schema";
  import Joins from "./Joins.svelte";

  interface Props {
    schema: Schema;
    label: Label;
    edit: (make: (schema: Schema) => SchemaEdit | undefined) => void;
  }

  const { schema, label, edit }: Props = $props();
  const id = untrack(() => label.id);
  const peers = $derived(("joins" in label ? schema.relations : schema.entities).filter((other) => other.id !== id));
  const KEYS = [...Array.from("1234567890"), ...LETTERS.toSorted()];
  const COLOURS = ["Blue", "Amber", "Green", "Pink", "Violet", "Orange", "Sky", "Olive"];

  type Change = Partial<Pick<EntityLabel, "name" | "groups"> & Pick<RelationLabel, "level" | "joins">>;

  function set(change: (now: Label) => Change, custom: Partial<Custom> = {}) {
    edit(({ entities, relations }) => {
      const now = [...entities, ...relations].find((other) => other.id === id);
      if (!now) return undefined;
      const label = { ...now, ...change(now), custom: { ...now.custom, ...custom } };
      return "joins" in now
        ? { kind: "set_relation", label: { ...now, ...label } }
        : { kind: "set_entity", label: { ...now, ...label } };
    });
  }

  const customise = (custom: Partial<Custom>) => set(() => ({}), custom);

  let into = $state("");
  const merge = (into: LabelId) => edit(() => ({ kind: "merge", label: id, into }));

  function join(head: LabelId, tail: LabelId, isAllowed: boolean) {
    set((now) => {
      const others = "joins" in now ? now.joins.filter(([from, to]) => from !== head || to !== tail) : [];
      return { joins: isAllowed ? [...others, [head, tail]] : others };
    });
  }

  /** Typing is saved when it ends, which a click on another label or on Done does too. */
  let typed: { name?: string; guideline?: string } = {};

  function save() {
    const { name, guideline } = typed;
    typed = {};
    if (name !== undefined) set(() => ({ name: name.trim() }));
    if (guideline !== undefined) customise({ guideline: guideline.trim() });
  }

  onDestroy(save);
</script>

<section aria-label="Label {shownName(label)}">
  <div class="row">
    <label class="wide">
      Name
      <input
        maxlength="60"
        value={shownName(label)}
        oninput={({ currentTarget }) => (typed.name = currentTarget.value)}
        onchange={save}
      />
    </label>
    <label>
      Key
      <select bind:value={() => label.custom.key, (key: string | null) => customise({ key })}>
        {#each KEYS as key (key)}<option value={key}>{LETTERS.includes(key) ? `Shift+${key}` : key}</option>{/each}
      </select>
    </label>
  </div>
  <div class="colours" role="radiogroup" aria-label="Colour">
    {#each COLOURS.slice(0, HUES) as name, colour (name)}
      <button
        class="swatch"
        role="radio"
        aria-label={name}
        aria-checked={label.custom.colour === colour}
        title={name}
        style:color={hue(colour)}
        onclick={() => customise({ colour })}
      ></button>
    {/each}
    {#if "joins" in label}
      <button role="radio" aria-checked={label.custom.colour === null} onclick={() => customise({ colour: null })}>
        As its end
      </button>
    {/if}
  </div>
  <label>
    Guideline
    <textarea
      rows="2"
      placeholder="What to mark with it, and what not. It shows while you label."
      value={label.custom.guideline}
      oninput={({ currentTarget }) => (typed.guideline = currentTarget.value)}
      onchange={save}></textarea>
  </label>
  {#if "joins" in label}
    <Joins entities={schema.entities} joins={label.joins} {join} />
    <label class="check">
      <input
        type="checkbox"
        bind:checked={
          () => label.level === "entity", (isOn: boolean) => set(() => ({ level: isOn ? "entity" : "mention" }))
        }
      />
      One decision covers all mentions of its two entities
    </label>
  {:else}
    <label class="check">
      <input type="checkbox" bind:checked={() => label.groups, (groups: boolean) => set(() => ({ groups }))} />
      Mentions with the same name are one entity
    </label>
  {/if}
  <div class="row">
    <select aria-label="Merge into" disabled={peers.length === 0} bind:value={into}>
      <option value="" disabled>Merge into…</option>
      {#each peers as peer (peer.id)}<option value={peer.id}>{shownName(peer)}</option>{/each}
    </select>
    <button disabled={!into} onclick={() => merge(into)}>Merge</button>
    <span class="wide"></span>
    <button
      title="Hide its marks. Restore brings them back."
      onclick={() => edit(() => ({ kind: "retire", label: id }))}
    >
      Retire
    </button>
  </div>
</section>

<style>
  section,
  label {
    display: grid;
    gap: 12px;
  }

  label {
    gap: 3px;
    color: var(--muted);
    font-size: 11.5px;
  }

  label > *,
  .check {
    color: var(--ink);
    font-size: 13.5px;
  }

  .row,
  .colours,
  .check {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .wide {
    flex: 1;
  }

  .colours button {
    min-height: 24px;
    border-radius: 12px;
    font-size: 12px;
  }

  .colours .swatch,
  .colours .swatch:hover:enabled {
    width: 24px;
    padding: 0;
    background: currentColor;
  }

  [aria-checked="true"] {
    box-shadow:
      0 0 0 2px var(--raised),
      0 0 0 4px currentColor;
  }
</style>
