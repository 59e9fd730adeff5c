<script lang="ts">
  import Check from "@lucide/svelte/icons/check";

  import type { Act } from "../keys";
  import type { Choice } from "./choices";

  /** `active` is the choice that Enter takes. */
  const { choices, act, active }: { choices: Choice[]; act: Act; active?: number } = $props();
</script>

{#each choices as { name, key, hint, colour, isCurrent, run }, index (index)}
  <button
    class={["quiet", { active: index === active }]}
    role={active === undefined ? undefined : "menuitem"}
    title={hint}
    aria-current={isCurrent}
    style:color={colour}
    onclick={() => act(run)}
  >
    {#if key}<kbd>{key.replace("Shift+", "⇧")}</kbd>{/if}
    <span>{name}</span>
    {#if isCurrent}<Check />{/if}
  </button>
{/each}

<style>
  button {
    min-width: 50%;
    min-height: 27px;
  }

  button.active {
    background: color-mix(in srgb, currentColor 12%, transparent);
  }
</style>
