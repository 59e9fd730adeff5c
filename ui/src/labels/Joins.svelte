<!-- The entity labels that a relation may join: a row for each head, and a column for each tail. -->
<script lang="ts">
  import type { EntityLabel, LabelId, RelationLabel } from "../bindings";
  import { colourOfLabel, shownName } from "../read/schema";

  interface Props {
    entities: EntityLabel[];
    joins: RelationLabel["joins"];
    join: (head: LabelId, tail: LabelId, isAllowed: boolean) => void;
  }

  const { entities, joins, join }: Props = $props();
  const allows = (head: LabelId, tail: LabelId) => joins.some(([from, to]) => from === head && to === tail);
  const joinsNothing = $derived(!entities.some((head) => entities.some((tail) => allows(head.id, tail.id))));
</script>

<div>
  <table>
    <caption class={{ joinsNothing }}>
      {joinsNothing ? "Tick what it may join, or it cannot be drawn" : "What it may join"}
    </caption>
    <thead>
      <tr>
        <td class="muted">from ↓ to →</td>
        {#each entities as tail (tail.id)}<th scope="col" style:color={colourOfLabel(tail)}>
            {shownName(tail)}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each entities as head (head.id)}
        <tr>
          <th scope="row" style:color={colourOfLabel(head)}>{shownName(head)}</th>
          {#each entities as tail (tail.id)}
            <td>
              <input
                type="checkbox"
                aria-label="From {shownName(head)} to {shownName(tail)}"
                checked={allows(head.id, tail.id)}
                onchange={({ currentTarget }) => join(head.id, tail.id, currentTarget.checked)}
              />
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }

  table {
    border-collapse: collapse;
    font-size: 11.5px;
    white-space: nowrap;
  }

  caption {
    color: var(--muted);
    text-align: left;
  }

  .joinsNothing {
    color: var(--bad);
  }

  th,
  td {
    padding: 1px 5px;
    border-bottom: 1px solid var(--rule);
    font-weight: 500;
    text-align: center;
  }

  tr > :first-child {
    padding-left: 0;
    text-align: left;
  }
</style>
