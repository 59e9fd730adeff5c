<script lang="ts">
  import type { Scoreboard, Version } from "../bindings";
  import { moment } from "../wording";
  import { points, story, versionName } from "./wording";

  interface Props {
    versions: Version[];
    board: Scoreboard | undefined;
    /** Of the version that is shown. */
    number: number | undefined;
    choose: (number: number) => void;
    use: (number: number) => void;
  }

  const { versions, board, number: shown, choose, use }: Props = $props();
</script>

<ol aria-label="Versions">
  {#each versions.toReversed() as { number, time, origin, is_in_use } (number)}
    {const card = $derived(board?.cards.find((card) => card.number === number))}
    <li class={{ shown: number === shown }}>
      <button class="about" aria-current={number === shown} onclick={() => choose(number)}>
        <strong>{number === 0 ? "Starter" : `Version ${number}`}</strong>
        {#if time}<span class="muted">{moment(time)}</span>{/if}
        <span class="muted">{story(origin)}</span>
        {#if card?.entities.f1}
          <span>
            Entities {points(card.entities.f1.value)}
            {#if card.relations.f1}· Relations {points(card.relations.f1.value)}{/if}
          </span>
        {/if}
        {#if origin.kind === "trained" && origin.verdict && origin.verdict.gain.high < 0}
          <span class="worse">Clearly worse than {versionName(origin.verdict.against)}</span>
        {/if}
      </button>
      {#if is_in_use}
        <span class="corner in-use">In use</span>
      {:else}
        <button class="corner" aria-label="Use {versionName(number)}" onclick={() => use(number)}>Use</button>
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 4px;
  }

  li {
    position: relative;
    border: 1px solid transparent;
    border-radius: 9px;
  }

  .shown {
    border-color: var(--rule);
    background: var(--raised);
  }

  .about {
    display: grid;
    gap: 1px;
    width: 100%;
    padding: 10px 12px;
    border: none;
    background: none;
    font-size: 12.5px;
    font-weight: 400;
    overflow-wrap: anywhere;
  }

  strong {
    margin-bottom: 2px;
    font-size: 14px;
    font-weight: 600;
  }

  .corner {
    position: absolute;
    top: 9px;
    right: 10px;
    min-height: 24px;
    padding: 0 10px;
    font-size: 12px;
    line-height: 22px;
  }

  .in-use {
    border-radius: 12px;
    background: color-mix(in srgb, var(--good) 14%, transparent);
    color: var(--good);
    font-weight: 600;
    line-height: 24px;
  }

  .worse {
    color: var(--bad);
  }
</style>
