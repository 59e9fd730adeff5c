<script lang="ts">
  import type { Snippet } from "svelte";

  import { Answer } from "../facts/answer.svelte";
  import { samples } from "../facts/engine";
  import { EVERYTHING } from "../facts/inquiry.svelte";
  import SaveTable from "../facts/SaveTable.svelte";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import Cited from "./Cited.svelte";

  const { project, tabs }: { project: Project; tabs: Snippet } = $props();
  const query = $state({ ...EVERYTHING });
  const sheet = new Answer(
    () => project,
    () => query,
    samples.sheet,
  );
  const rows = $derived(sheet.value?.rows ?? []);
  const headings = $derived(sheet.value?.headings ?? []);
</script>

<header>
  {@render tabs()}
  <input name="composition" aria-label="Composition" placeholder="Mg > 0.5 wt%, no Cu" bind:value={query.composition} />
  <input name="condition" aria-label="Steps" placeholder="ageing > 150 °C" bind:value={query.condition} />
  <label>
    <input
      type="checkbox"
      bind:checked={() => !!query.standing, (isOn) => (query.standing = isOn ? "checked" : null)}
    />
    Only checked values
  </label>
  <span class="muted" role="status">
    {sheet.pending > 0 ? `Gathering ${count(sheet.pending, "more paper")}…` : count(sheet.value?.total ?? 0, "sample")}
    {#if sheet.value?.is_cut}· save the table to see all of it{/if}
  </span>
  <SaveTable name={project.overview.name} {query} formats={["xlsx", "samples"]} />
</header>
{#if sheet.problem}
  <p class="empty muted" role="alert">{sheet.problem}</p>
{:else if rows.length > 0}
  <div>
    <table aria-label="Samples">
      <thead>
        <tr>
          {#each headings as heading, column (column)}<th>{heading}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as { paper, cells }, row (row)}
          <tr>
            {#each cells as words, column (column)}
              <td class={{ open: headings[column]?.endsWith(", unconfirmed") }} title={words.text}>
                <Cited {project} {paper} {words} />
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{:else if sheet.value && sheet.pending === 0}
  <section class="empty">
    <h1>{query.composition || query.condition ? "No sample fits" : "No samples yet"}</h1>
    <p class="muted">Each card that you confirm becomes a row here, with its composition, steps and values.</p>
  </section>
{/if}

<style>
  [role="status"] {
    flex: 1;
    overflow: hidden;
    text-align: right;
  }

  input::placeholder {
    color: var(--faint);
  }

  div {
    flex: 1;
    overflow: auto;
  }

  table {
    border-spacing: 0;
  }

  th,
  td {
    max-width: 320px;
    padding: 7px 10px;
    overflow: hidden;
    border-right: 1px solid var(--rule);
    border-bottom: 1px solid var(--rule);
    background: var(--page);
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--panel);
    font-size: 12px;
    font-weight: 600;
  }

  tr > :first-child {
    position: sticky;
    left: 0;
    padding-left: 16px;
    font-weight: 600;
  }

  th:first-child {
    z-index: 1;
  }

  .open {
    color: var(--muted);
    font-style: italic;
  }
</style>
