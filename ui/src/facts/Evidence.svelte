<!-- @component The sentences behind an edge of the graph. -->
<script lang="ts">
  import type { FactQuery, GraphEdge, NameClass } from "../bindings";
  import type { Project } from "../project.svelte";
  import { count } from "../wording";
  import { Answer } from "./answer.svelte";
  import Badge from "./Badge.svelte";
  import { facts } from "./engine";
  import { rowKey } from "./inquiry.svelte";
  import Panel from "./Panel.svelte";
  import Source from "./Source.svelte";

  const STEP = 20;

  interface Props {
    project: Project;
    head: NameClass;
    edge: GraphEdge;
    tail: NameClass;
    query: FactQuery;
    close: () => void;
  }

  const { project, head, edge, tail, query, close }: Props = $props();
  let length = $state(STEP);
  const page = new Answer(
    () => project,
    () => ({ ...query, relation: edge.relation, between: [head.key, tail.key] as [string, string], length }),
    ({ length, ...query }) => facts.page(query, 0, length),
  );
</script>

<Panel label="Evidence" {close}>
  <h2>{head.text} <span class="muted">{edge.name}</span> {tail.text}</h2>
  {#each page.value?.rows ?? [] as row (rowKey(row.id))}
    <article>
      <p><Badge {row} /> <b>{row.value}</b> <span class="muted">{row.title}</span></p>
      {#each row.sources.slice(0, 1) as source (source)}<Source {project} paper={row.id.paper} {source} />{/each}
    </article>
  {/each}
  {#if page.value && page.value.total > length}
    <button onclick={() => (length += STEP)}>More of {count(page.value.total, "row")}</button>
  {/if}
</Panel>

<style>
  h2 {
    padding-right: 28px;
    font: 600 19px/1.3 var(--serif);
  }

  h2 span {
    font-weight: 400;
  }

  article {
    padding-top: 12px;
    border-top: 1px solid var(--rule);
  }

  p {
    margin-bottom: 6px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
