import type { Carried, Choices, ContentHash, Hit, Imported, PaperSummary, Preview, Progress } from "../bindings";
import { attempt, messages } from "../messages.svelte";
import type { Project } from "../project.svelte";
import { count } from "../wording";
import { library as engine } from "./engine";
import { copiesByPaper, type Filter, type Order } from "./list";

const REST_MS = 150;

/** What the Papers screen does and remembers, also while another screen is shown. */
export class Library {
  readonly #project: Project;
  importing = $state.raw<Progress>();
  /** What became of the files that were added last. */
  imported = $state.raw<Imported[]>([]);
  /** The annotated files that wait for an answer. */
  preview = $state.raw<Preview>();
  wasCancelled = $state(false);
  /** The last change of text, if it left decisions behind. */
  carried = $state.raw<Carried>();

  query = $state("");
  /** The answer to the last query that has one. */
  found = $state.raw<{ query: string; hits: Map<ContentHash, Hit> }>();
  filter = $state<Filter>("All");
  order = $state<Order>("First added");
  scrolled = $state(0);

  /** The project's papers in the order of import, as they were a moment ago at most. */
  papers = $state.raw<PaperSummary[]>([]);
  readonly copies = $derived(copiesByPaper(this.papers));

  #imports = 0;
  #isSearching = false;
  #list: "idle" | "resting" | "behind" = "idle";

  constructor(project: Project) {
    this.#project = project;
  }

  /** An import sends news of every paper, and filtering the whole list for each would grow with their square. */
  follow() {
    if (this.#list !== "idle") {
      this.#list = "behind";
      return;
    }
    this.papers = [...this.#project.papers.values()].sort((one, other) => one.position - other.position);
    this.#list = "resting";
    setTimeout(() => {
      const isBehind = this.#list === "behind";
      this.#list = "idle";
      if (isBehind) this.follow();
    }, REST_MS);
  }

  /** Searches for the query, and again if that has changed meanwhile, so that typing piles up no searches. */
  async search() {
    if (this.#isSearching) return;
    const query = this.query;
    this.#isSearching = true;
    const hits = await (query.trim() ? engine.search(query) : undefined)?.finally(() => (this.#isSearching = false));
    this.#isSearching = false;
    if (hits && !this.found && this.order === "First added") this.order = "Best match";
    if (!hits && this.order === "Best match") this.order = "First added";
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, and never changed
    this.found = hits && { query, hits: new Map(hits.map((hit) => [hit.paper, hit])) };
    if (this.query !== query) await this.search();
  }

  async import(paths: string[]) {
    const begin = async () => {
      const { files, preview } = await engine.beginImport(paths);
      this.preview = preview ?? undefined;
      return files;
    };
    await this.#report(begin());
  }

  /** Without choices, the files that wait are not imported. */
  async answer(choices?: Choices) {
    if (!this.preview) return;
    const earlier = this.imported;
    this.preview = undefined;
    const finished = engine.finishImport(choices);
    await (choices ? this.#report(finished.then((files) => [...earlier, ...files])) : finished);
  }

  async importSample() {
    await this.#report(engine.importSample().then((sample) => [sample]));
  }

  async importText(title: string, text: string) {
    await this.#report(engine.importText(title, text).then((pasted) => [pasted]));
  }

  cancelImport() {
    this.wasCancelled = true;
    attempt(engine.cancelImport());
  }

  async #report(work: Promise<Imported[]>) {
    this.#project.show("papers");
    if (this.#imports++ === 0) [this.imported, this.wasCancelled] = [[], false];
    this.importing ??= { stage: "importing", done: 0, total: 0 };
    const files = await work.finally(() => --this.#imports === 0 && (this.importing = undefined));
    this.imported = [...this.imported, ...files];

    // Whoever adds a single paper wants to read it.
    const [file, ...otherFiles] = this.imported;
    const [paper, ...otherPapers] = file ? [...file.added, ...file.duplicates] : [];
    if (!file || !paper || otherFiles.length > 0 || otherPapers.length > 0 || this.wasCancelled || this.preview) return;
    for (const warning of file.warnings) messages.warn(`${file.file}: ${warning}`);
    if (file.duplicates.length > 0 && !file.tool) messages.say("This paper was here already.");
    if (this.#project.screen === "papers") this.#project.read(paper);
  }

  remove(papers: PaperSummary[]) {
    this.#project.queue(async () => {
      await engine.remove(papers.map(({ id }) => id));
      this.imported = [];
      const [only, other] = papers;
      const what =
        only && !other ? `“${only.title}”. Undo brings it` : `${count(papers.length, "paper")}. Undo brings them`;
      messages.say(`Removed ${what} back.`);
    });
  }

  async readAgain(paper: PaperSummary) {
    const carried = await engine.readAgain(paper.id);
    if (carried) this.#tell("The paper has a new text.", carried);
    else messages.say("Reading the file again gave the same text.");
  }

  async typeReadings(paper: ContentHash, typed: [number, string][]) {
    const wasReading = this.#project.screen === "read";
    const carried = await engine.typeReadings(paper, typed);
    this.#tell(`Typed in ${count(typed.length, "character")}.`, carried);
    const start = typed[0]?.[0] ?? 0;
    if (wasReading && !this.carried) this.#project.read(carried.paper, { start, end: start + 1 });
  }

  async keepCopy(kept: PaperSummary, removed: PaperSummary) {
    this.#tell(`Kept the copy from ${kept.file_name}.`, await engine.keepCopy(kept.id, removed.id));
  }

  #tell(news: string, carried: Carried) {
    this.imported = [];
    this.carried = carried.unplaced.length > 0 ? carried : undefined;
    messages.say(carried.placed > 0 ? `${news} ${count(carried.placed, "decision")} came along.` : news);
  }
}
