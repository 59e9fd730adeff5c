<script lang="ts">
  import Check from "@lucide/svelte/icons/check";

  import type { FactRow } from "../bindings";
  import { percent } from "../wording";

  const { row, isLong = false }: { row: FactRow; isLong?: boolean } = $props();
  const { standing, confidence, checked_by } = $derived(row);

  const sure = $derived(confidence === null ? "" : percent(confidence));
  const by = $derived(checked_by.length > 0 ? ` by ${checked_by.join(" and ")}` : "");
  const [short, long] = $derived(
    {
      checked: ["", row.is_typed ? `Entered by hand${by && `,${by}`}` : `Checked${by}`],
      disputed: ["disputed", "Colleagues disagree. Accept or correct it to settle that"],
      partly_checked: ["partly", `Partly checked; the model is ${sure} sure of the rest`],
      suggested: [sure, `Suggested; the model is ${sure} sure`],
      rejected: ["rejected", "Rejected"],
    }[standing],
  );
</script>

<span class={["badge", standing]} role="img" title={long} aria-label={long}>
  {#if standing === "checked"}<Check size={14} strokeWidth={3} />{/if}
  {isLong ? long : short}
</span>

<style>
  .badge {
    display: inline-flex;
    align-items: center;
    gap: 4px;
    min-height: 20px;
    padding: 0 6px;
    border: 1px dashed var(--hue-1);
    border-radius: 10px;
    color: var(--hue-1);
    font-size: 11.5px;
    font-style: normal;
    font-weight: 500;
    vertical-align: top;
  }

  .checked {
    border: 1px solid transparent;
    background: color-mix(in srgb, var(--good) 14%, transparent);
    color: var(--good);
  }

  .rejected,
  .disputed {
    border: 1px dotted;
    color: var(--bad);
  }
</style>
