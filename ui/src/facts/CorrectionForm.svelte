<script lang="ts">
  import { untrack } from "svelte";

  import type { FactRow } from "../bindings";
  import { attempt } from "../messages.svelte";
  import { facts } from "./engine";

  const { row, done }: { row: FactRow; done: () => void } = $props();

  const before = untrack(() => row);
  const { correction } = before;
  const first = {
    material: before.material,
    property: before.property,
    value: correction?.value ?? before.value,
    origin: before.origin,
  };
  const typed = $state({ ...first, reason: correction?.reason ?? "" });

  /** A part that is left alone keeps its earlier correction, and an emptied one goes back to the paper's words. */
  function part<Name extends keyof typeof first>(name: Name) {
    return typed[name] === first[name] ? ((correction?.[name] ?? null) as (typeof first)[Name] | null) : typed[name];
  }

  async function save() {
    const parts = { material: part("material"), property: part("property"), value: part("value") };
    await facts.edit({
      kind: "correct",
      row: row.id,
      correction: { ...parts, origin: part("origin"), reason: typed.reason },
    });
    done();
  }
</script>

<form
  aria-label="Correction"
  onsubmit={(event) => {
    event.preventDefault();
    attempt(save());
  }}
>
  <label>Material <input name="material" bind:value={typed.material} /></label>
  <label>Property <input name="property" bind:value={typed.property} /></label>
  <label>
    Value <input name="value" bind:value={typed.value} {@attach (input: HTMLInputElement) => input.select()} />
  </label>
  <label>
    Origin
    <select bind:value={typed.origin}>
      <option value="measured">Measured in this paper</option>
      <option value="cited">Cited from another</option>
      <option value="calculated">Calculated</option>
    </select>
  </label>
  <label>Reason <input name="reason" placeholder="The unit is a misprint" bind:value={typed.reason} /></label>
  <p>
    <button type="button" onclick={done}>Cancel</button>
    <button class="primary">Save</button>
  </p>
</form>

<style>
  form {
    display: grid;
    gap: 6px;
  }

  label {
    display: grid;
    grid-template-columns: 70px minmax(0, 1fr);
    align-items: center;
  }

  p {
    display: flex;
    justify-content: end;
    gap: 6px;
  }
</style>
