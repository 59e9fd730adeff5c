<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import Upload from "@lucide/svelte/icons/upload";
  import { untrack } from "svelte";

  import type { Findings, Scoreboard, Version } from "../bindings";
  import { attempt } from "../messages.svelte";
  import type { Project } from "../project.svelte";
  import { type Label, shownName } from "../read/schema";
  import { count } from "../wording";
  import Curve from "./Curve.svelte";
  import Differences from "./Differences.svelte";
  import { exportModel, loadModel, models } from "./engine";
  import FindingList from "./FindingList.svelte";
  import ScoreTable from "./ScoreTable.svelte";
  import VersionList from "./VersionList.svelte";
  import { interval, judgement, points, story, tally } from "./wording";

  const { project }: { project: Project } = $props();

  let versions = $state.raw<Version[]>([]);
  let board = $state.raw<Scoreboard>();
  let doubts = $state.raw<Findings>();
  let chosen = $state<number>();

  const inUse = $derived(versions.find(({ is_in_use }) => is_in_use));
  const shown = $derived(versions.find(({ number }) => number === chosen) ?? inUse ?? versions.at(-1));
  const number = $derived(shown?.number);
  const card = $derived(board?.cards.find((card) => card.number === number));

  let latest = 0;
  /** The quickest first. A later refresh ends an earlier one. */
  async function refresh() {
    const turn = ++latest;
    const listed = await models.versions();
    if (turn !== latest) return;
    versions = listed;
    const scored = await models.scoreboard();
    if (turn !== latest) return;
    board = scored;
    const doubted = await models.doubts();
    if (turn === latest) doubts = doubted;
  }

  /** Changes when a retraining begins or ends, an encoder arrives, or a decision is undone or redone. */
  const circumstances = $derived.by(() => {
    const { retraining, encoder, undo, redo } = project.overview;
    return JSON.stringify([retraining === null, encoder.state === "ready", undo, redo]);
  });
  $effect(() => {
    if (circumstances) untrack(() => attempt(refresh()));
    return () => latest++;
  });

  const labelled = <T,>(rows: [string, T][], labels: Label[]): [string, T][] =>
    labels.flatMap((label) =>
      rows.filter(([id]) => id === label.id).map(([, row]): [string, T] => [shownName(label), row]),
    );

  function change(work: Promise<unknown>) {
    chosen = undefined;
    attempt(work.then(refresh));
  }
</script>

<main>
  <aside>
    <header>
      <h1>Model</h1>
      <button onclick={() => change(loadModel())}><Upload /> Load…</button>
    </header>
    <VersionList
      {versions}
      {board}
      {number}
      choose={(it: number) => (chosen = it)}
      use={(it: number) => change(models.use(it))}
    />
    <p class="muted">Ten versions are kept: the newest, the one in use, and fewer the older they are.</p>
  </aside>

  {#if shown}
    <article>
      <header>
        <div>
          <h2>{shown.number === 0 ? "The starter" : `Version ${shown.number}`}</h2>
          <p class="muted">
            {story(shown.origin)}.
            {#if shown.origin.kind === "trained" && shown.origin.verdict}{judgement(shown.origin.verdict)}{/if}
          </p>
        </div>
        <button onclick={() => attempt(exportModel(project.overview.name, shown.number))}>
          <Download /> Save as a file…
        </button>
      </header>

      {#if !board}
        <p class="note muted" role="status">Testing on the passages that are set aside…</p>
      {:else if board.cards.length === 0}
        <p class="note" role="status">
          <strong>No score yet.</strong> Finish passages in Read, then press Retrain. About one in five is set aside and
          never trained on, so that each version can be tested honestly. A score needs
          {count(board.least.passages, "such passage")} with {count(board.least.marks, "mark")}; so far there
          {board.test.passages === 1 ? "is" : "are"}
          {board.test.passages} with {board.test.marks}.
        </p>
      {:else if !card}
        <p class="note" role="status">
          <strong>No score.</strong> This version has trained on the passages that are set aside, or cannot run on this computer.
        </p>
      {:else}
        <section class="pair" aria-label="Scores">
          <div class="headline">
            <dl>
              {#each [{ name: "Entities", ...card.entities }, { name: "Relations", ...card.relations }] as { name, f1, counts } (name)}
                <div>
                  <dt>{name}</dt>
                  <dd class="figure">
                    {f1 ? points(f1.value) : "–"}
                    <small class="muted">{f1 ? interval(f1) : "too few"}</small>
                  </dd>
                  <dd class="muted">{tally(counts)}</dd>
                </div>
              {/each}
            </dl>
            <p class="muted">
              F1 out of 100, with its 95% interval: it falls with each mark that is missed or wrong. All versions are
              tested on the same {count(board.test.passages, "passage")}, which none of them trained on.
            </p>
          </div>
          <div>
            <h3>Learning curve</h3>
            <Curve {versions} cards={board.cards} {number} />
          </div>
        </section>
        <section class="pair">
          <div class="stack">
            <ScoreTable title="By entity" rows={labelled(card.by_entity, project.overview.schema.entities)} />
            <ScoreTable
              title="By distance"
              rows={card.by_distance.map(([band, measure]) => [`${band.replace("-", "–")} words`, measure])}
            />
          </div>
          <ScoreTable title="By relation" rows={labelled(card.by_relation, project.overview.schema.relations)} />
        </section>
        <section aria-label="Confusions">
          <h3>Commonest confusions</h3>
          <FindingList {project} findings={card.confusions} empty="It makes no mistake in these passages." />
        </section>
      {/if}

      {#if number}
        <Differences {project} {number} />
      {/if}

      {#if shown.is_in_use}
        <section aria-label="Likely slips">
          <h3>Likely slips</h3>
          <p class="muted">Decisions that the model is sure are wrong, or that go against your own elsewhere.</p>
          <FindingList {project} findings={doubts?.commonest} empty="None found." />
        </section>
      {/if}
    </article>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 14px;
    width: 320px;
    padding: 28px 16px;
    overflow-y: auto;
    border-right: 1px solid var(--rule);
    background: var(--panel);
  }

  aside > header,
  aside > p {
    padding: 0 4px;
  }

  aside > p {
    font-size: 12px;
  }

  article {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 30px;
    min-width: 0;
    padding: 28px max(32px, 50% - 680px) 48px;
    overflow-y: auto;
  }

  header {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 24px;
  }

  header button {
    flex: none;
  }

  h1,
  h2 {
    font: 600 26px var(--serif);
  }

  article :global(h3) {
    margin-bottom: 6px;
    font: 600 17px var(--serif);
  }

  article :global(.pair) {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(340px, 1fr));
    align-items: start;
    gap: 24px 40px;
  }

  .stack,
  .headline {
    display: grid;
    gap: 24px;
  }

  .note,
  .headline {
    padding: 18px 20px;
    border-radius: 10px;
    background: var(--panel);
  }

  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px;
  }

  dt,
  strong {
    font-weight: 600;
  }

  .figure {
    font: 600 44px/1.2 var(--serif);
  }

  small {
    font: 14px var(--sans);
  }
</style>
