<!-- The project's schema. Each change is saved at once, as one undo step. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import Undo from "@lucide/svelte/icons/undo-2";

  import type { LabelId, Schema, SchemaEdit, Template } from "../bindings";
  import { engine } from "../engine";
  import { messages } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { colourOfLabel, keyOfLabel, type Label, shownName } from "../read/schema";
  import Dialog from "../shell/Dialog.svelte";
  import LabelForm from "./LabelForm.svelte";
  import Templates from "./Templates.svelte";

  const { project, close }: { project: Project; close: () => void } = $props();
  const { schema, undo } = $derived(project.overview);
  const used = $derived([...schema.entities, ...schema.relations]);
  const retired = $derived([...schema.retired.entities, ...schema.retired.relations]);

  let chosen = $state<LabelId | null>();
  const label = $derived(chosen === null ? undefined : (used.find(({ id }) => id === chosen) ?? used[0]));
  let refusal = $state<string>();

  /** Messages lie under an open dialog. */
  function refuse(error: unknown) {
    if (project.dialog === "labels") refusal = String(error);
    else messages.warn(String(error));
  }

  /** An edit is made of the schema as it is when its turn comes, so that quick changes do not undo each other. */
  function edit(make: (schema: Schema) => SchemaEdit | undefined) {
    project.queue(async () => {
      refusal = undefined;
      const before = await engine.overview();
      const edit = make(before.schema);
      if (edit) await engine.editSchema(edit).catch(refuse);
      project.overview = await engine.overview();
      const known = [...before.schema.entities, ...before.schema.relations].map(({ id }) => id);
      if (edit?.kind !== "use_template") chosen = used.find(({ id }) => !known.includes(id))?.id ?? chosen;
    });
  }

  function add(kind: "add_entity" | "add_relation", event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const name = event.currentTarget.querySelector("input")?.value ?? "";
    event.currentTarget.reset();
    edit(() => ({ kind, name }));
  }

  function fateOf({ id }: Label): string {
    const absorbers = used.filter(({ custom }) => custom.absorbs.includes(id));
    return absorbers.length > 0 ? `Counts as ${absorbers.map(shownName).join(" or ")}` : "Retired";
  }
</script>

{#snippet list(title: string, noun: string, labels: Label[], kind: "add_entity" | "add_relation")}
  <h3>{title}</h3>
  {#each labels as own (own.id)}
    <button class="quiet" aria-current={own === label} onclick={() => (chosen = own.id)}>
      <span class="name" style:color={colourOfLabel(own)}>{shownName(own)}</span>
      {#if own.custom.key}<kbd>{keyOfLabel(own)?.replace("Shift+", "⇧")}</kbd>{/if}
    </button>
  {/each}
  <form onsubmit={(event) => add(kind, event)}>
    <input aria-label="New {noun}" placeholder="New {noun}" maxlength="60" required />
    <button class="quiet" aria-label="Add the {noun}"><Plus /></button>
  </form>
{/snippet}

<Dialog title="Labels" {close}>
  <div class="panes">
    <nav aria-label="Entity labels">
      {@render list("Entities", "entity label", schema.entities, "add_entity")}
      {#if retired.length > 0}<h3>Out of use</h3>{/if}
      {#each retired as own (own.id)}
        <button
          class="quiet muted"
          aria-label="Restore {shownName(own)}"
          title="{fateOf(own)}. Click to bring it back, with its decisions."
          onclick={() => edit(() => ({ kind: "restore", label: own.id }))}
        >
          <span class="name">{shownName(own)}</span><small>Restore</small>
        </button>
      {/each}
    </nav>
    <nav aria-label="Relation labels">{@render list("Relations", "relation", schema.relations, "add_relation")}</nav>
    <div class="form">
      {#if label}
        {#key label.id}<LabelForm {schema} {label} {edit} />{/key}
      {:else}
        <Templates choose={(template: Template) => edit(() => ({ kind: "use_template", template }))} />
      {/if}
    </div>
  </div>
  <footer>
    <button aria-pressed={!label} onclick={() => (chosen = null)}>Templates…</button>
    <p role="alert">{refusal}</p>
    {#if undo && /label|template/.test(undo.name)}
      <button class="quiet" onclick={() => project.queue(() => project.retrace("undo"))}>
        <Undo />Undo {undo.name}
      </button>
    {/if}
    <button class="primary" onclick={close}>Done</button>
  </footer>
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template-columns: 190px 220px 1fr;
    gap: 14px;
    width: min(1060px, 100vw - 130px);
    height: min(520px, 100vh - 210px);
  }

  nav,
  .form {
    padding: 3px;
    overflow-y: auto;
  }

  .form {
    padding-left: 20px;
    border-left: 1px solid var(--rule);
  }

  h3 {
    padding: 0 8px 4px;
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 500;
  }

  form + h3 {
    margin-top: 14px;
  }

  nav > button {
    width: 100%;
    min-height: 29px;
  }

  nav > button[aria-current="true"] {
    background: color-mix(in srgb, var(--ink) 9%, transparent);
  }

  .name {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  form {
    display: flex;
    margin-top: 6px;
  }

  input {
    flex: 1;
    min-width: 0;
  }

  footer {
    display: flex;
    align-items: center;
    gap: 10px;
    margin-top: 14px;
  }

  p {
    flex: 1;
    color: var(--bad);
  }
</style>
