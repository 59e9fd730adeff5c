<!-- Who accepted a mark and who rejected it, side by side. -->
<script lang="ts">
  import type { Stance } from "../bindings";

  const { stances }: { stances: Stance[] } = $props();
  const day = (time: number) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });
</script>

<div role="group" aria-label="Who says what">
  {#each [true, false] as isAccepted (isAccepted)}
    <ul class={isAccepted ? "for" : "against"}>
      <li><strong>{isAccepted ? "Accepted by" : "Rejected by"}</strong></li>
      {#each stances.filter((stance) => stance.is_accepted === isAccepted) as { author, time, is_silent }, index (index)}
        <li>
          {author} <small class="muted">{day(time)}{is_silent ? ", by finishing the passage without it" : ""}</small>
        </li>
      {:else}
        <li class="muted">Nobody, but an end is in doubt</li>
      {/each}
    </ul>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }

  ul {
    padding: 8px 10px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--side) 10%, var(--page));
    overflow-wrap: anywhere;
  }

  .for {
    --side: var(--good);
  }

  .against {
    --side: var(--bad);
  }

  strong {
    color: var(--side);
    font-weight: 600;
  }
</style>
