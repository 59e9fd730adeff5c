<!-- "Apply to all like this": lists the places with the same words, and decides the ticked ones as one undo step. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";

  import type { Caution, ContentHash, Match, Settle, ShownMark } from "../bindings";
  import { messages } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { ask } from "../read/requests";
  import { nameOf } from "../read/schema";
  import Dialog from "../shell/Dialog.svelte";
  import { count } from "../wording";
  import ExcerptView from "./ExcerptView.svelte";

  interface Props {
    project: Project;
    paper: ContentHash;
    shown: ShownMark;
    close: () => void;
  }

  const { project, paper, shown, close }: Props = $props();
  const { schema } = $derived(project.overview);

  const PAGE = 100;
  const CAUTIONS: Record<Caution, string> = { overlaps: "overlaps a mark", finished: "in a finished passage" };

  let verdict = $state<Settle>(untrack(() => shown.status) === "rejected" ? "reject" : "accept");
  let everywhere = $state(false);
  let listed = $state(PAGE);
  let matches = $state.raw<Match[]>();
  let failure = $state<string>();
  const ticks = new SvelteMap<Match, boolean>();
  const isTicked = (match: Match) => ticks.get(match) ?? match.caution === null;
  const chosen = $derived(matches?.filter(isTicked) ?? []);
  const verb = $derived(verdict === "accept" ? "Accept" : "Reject");

  $effect(() => {
    let isWanted = true;
    matches = undefined;
    ask.matches(paper, shown.mark, verdict, everywhere).then(
      (found) => isWanted && (matches = found),
      (error: unknown) => (failure = String(error)),
    );
    return () => (isWanted = false);
  });

  function apply() {
    if (chosen.length === 0) return;
    const edits = chosen.map(({ excerpt, edit }): [ContentHash, Match["edit"]] => [excerpt.paper, edit]);
    const done = `${verb}ed ${count(edits.length, "mark")}. Undo takes them all back.`;
    project.queue(async () => {
      await ask.editAll(edits);
      await project.onChange?.([...new Set(edits.map(([paper]) => paper))]);
      messages.say(done);
    });
    close();
  }

  function press(event: KeyboardEvent) {
    const isEnter = event.key === "Enter" && !(event.target instanceof HTMLButtonElement);
    if (isEnter) apply();
    else if (event.key.toUpperCase() === "X") verdict = verdict === "accept" ? "reject" : "accept";
    else return;
    event.preventDefault();
  }
</script>

<svelte:document onkeydown={press} />

<Dialog title="Apply to all like this" {close}>
  <div class="options">
    <label>
      <input type="radio" name="verdict" value="accept" bind:group={verdict} /> Accept as {nameOf(schema, shown.mark)}
    </label>
    <label><input type="radio" name="verdict" value="reject" bind:group={verdict} /> Reject</label>
    <kbd title="Switches between the two">X</kbd>
    {#if project.papers.size > 1}
      <label class="scope"><input type="checkbox" bind:checked={everywhere} /> In all papers</label>
    {/if}
  </div>
  <ul aria-label="Matches" aria-busy={!matches}>
    {#each matches?.slice(0, listed) ?? [] as match, index (match)}
      {#if everywhere && match.excerpt.paper !== matches?.[index - 1]?.excerpt.paper}
        <li class="paper muted">{project.papers.get(match.excerpt.paper)?.title}</li>
      {/if}
      <li>
        <label>
          <input type="checkbox" bind:checked={() => isTicked(match), (tick: boolean) => ticks.set(match, tick)} />
          <span class="words"><ExcerptView {schema} mark={match.mark} excerpt={match.excerpt} kept={3} /></span>
          <small class="muted">
            {#if match.caution}
              {CAUTIONS[match.caution]}
            {:else if match.edit.kind === "relabel"}
              was {nameOf(schema, match.edit.mark)}
            {/if}
          </small>
        </label>
      </li>
    {:else}
      <li class="empty muted">{failure ?? (matches ? "No other place with these words is undecided." : "Looking…")}</li>
    {/each}
    {#if matches && matches.length > listed}
      <li><button class="quiet" onclick={() => (listed += PAGE)}>List more of the {matches.length}</button></li>
    {/if}
  </ul>
  <footer>
    <button onclick={close}>Cancel</button>
    <button class="primary" disabled={chosen.length === 0} onclick={apply}>
      {verb}
      {count(chosen.length, "place")} <kbd>↵</kbd>
    </button>
  </footer>
</Dialog>

<style>
  .options,
  footer,
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }

  .options {
    gap: 14px;
  }

  .scope {
    margin-left: auto;
  }

  ul {
    width: min(820px, 100vw - 140px);
    height: min(440px, 100vh - 260px);
    margin: 12px 0 16px;
    overflow-y: auto;
    border-block: 1px solid var(--rule);
  }

  li label {
    padding: 5px 4px;
  }

  .words {
    flex: 1;
    font: 400 15px/1.5 var(--serif);
  }

  .paper {
    padding: 10px 4px 2px;
    font-weight: 600;
  }

  .empty {
    padding: 40px;
    text-align: center;
  }

  footer {
    justify-content: end;
  }
</style>
