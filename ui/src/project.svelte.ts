import { onMount, tick } from "svelte";
import { SvelteMap } from "svelte/reactivity";

import type {
  Changes,
  ContentHash,
  Mark,
  Notice,
  Overview,
  Paper,
  PaperSummary,
  Place,
  Schema,
  Span,
} from "./bindings";
import { engine } from "./engine";
import { attempt, messages } from "./messages.svelte";
import { tellOf } from "./model/engine";
import { Library } from "./papers/library.svelte";
import { preferences } from "./preferences.svelte";
import { Editor, wordsOf } from "./read/editor.svelte";
import { extentOf } from "./read/marks";
import { Options } from "./read/options.svelte";
import { OpenPaper } from "./read/paper.svelte";
import { ask } from "./read/requests";
import { loadFonts } from "./read/typesetting";
import { type ScreenId, screens } from "./shell/screens";

/** The window's picture of the open project, which the engine's notices keep current. */
export class Project {
  overview: Overview;
  readonly papers = new SvelteMap<ContentHash, PaperSummary>();
  /** Grows when any paper's marks or facts may have changed, which the progress of a reading does not mean. */
  changes = $state(0);
  screen = $state<ScreenId>("papers");
  dialog = $state<"export" | "labels" | "keys" | "backups">();
  editor = $state.raw<Editor>();
  readonly options = new Options();
  /** Lets the screen catch up with an action that was not its own, before the next key is heard. */
  onChange?: (papers?: ContentHash[]) => Promise<void>;
  /** Opens the project anew, which a change of person needs. */
  reopen?: () => void;
  readonly library = new Library(this);

  /** Most news of the project brings an equal schema, which must not have every mark drawn or counted again. */
  readonly #schemaText = $derived.by(() => JSON.stringify(this.overview.schema));
  readonly schema = $derived(JSON.parse(this.#schemaText) as Schema);

  /** The changes that arrive while a paper is on its way. */
  #opening?: Changes[];
  #lastInQueue = Promise.resolve();

  private constructor(overview: Overview, papers: PaperSummary[]) {
    this.overview = $state.raw(overview);
    for (const paper of papers) this.papers.set(paper.id, paper);
    this.library.follow();
  }

  /** Without a path, opens the project that the window was started with. */
  static async open(path?: string): Promise<Project> {
    const early: Notice[] = [];
    let hear: (notice: Notice) => void = (notice) => early.push(notice);
    await engine.openProject(path, (notice) => hear(notice));
    const project = new Project(...(await Promise.all([engine.overview(), engine.papers()])));
    hear = (notice) => project.#hear(notice);
    early.forEach(hear);
    await preferences.load();
    await project.#resume().catch((error: unknown) => messages.warn(String(error)));
    return project;
  }

  /** Goes to where the user left off. */
  async #resume() {
    const place = preferences.recent.find(({ project }) => project === this.overview.path);
    if (place?.paper && this.papers.has(place.paper)) {
      await this.#edit(place.paper, place.offset, (editor) => editor.showFrom(place.offset));
    }
    const screen = screens.find(({ id }) => id === place?.screen)?.id;
    if (screen && this.canShow(screen) && (screen !== "read" || this.editor)) this.screen = screen;
  }

  get place(): Place {
    const { overview, screen, editor } = this;
    const offset = editor?.onScreen.end ? editor.onScreen.start : (editor?.held ?? 0);
    return { project: overview.path, screen, paper: editor?.paper.id ?? null, offset };
  }

  get otherRecent(): string[] {
    return preferences.recent.map(({ project }) => project).filter((path) => path !== this.overview.path);
  }

  #hear(notice: Notice) {
    switch (notice.kind) {
      case "overview":
        this.overview = notice.overview;
        break;
      case "papers":
        for (const paper of notice.changed) this.papers.set(paper.id, paper);
        for (const id of notice.removed) this.papers.delete(id);
        if (notice.removed.length > 0 || notice.changed.some(({ reading }) => reading.state !== "reading"))
          this.changes++;
        this.library.follow();
        if (this.editor && notice.removed.includes(this.editor.paper.id)) {
          this.editor = undefined;
          this.screen = "papers";
        }
        break;
      case "marks":
        this.#opening?.push(notice.changes);
        this.editor?.paper.apply(notice.changes);
        break;
      case "importing":
        if (this.library.importing) this.library.importing = notice.progress;
        break;
      case "retrained":
        tellOf(notice.retrained);
        break;
      case "problem":
        messages.warn(notice.message);
    }
  }

  /** Has `onChange` called for as long as the calling component is shown. */
  follow(onChange: Project["onChange"]) {
    onMount(() => {
      this.onChange = onChange;
      return () => {
        if (this.onChange === onChange) this.onChange = undefined;
      };
    });
  }

  /**
   * Runs actions strictly in turn, so that each of a burst of keys sees what the one before it did. Unless it
   * `isEarly`, an action also waits for the last of a long paper's marks.
   */
  queue(action: () => unknown, isEarly = false) {
    const whole = () => (isEarly ? undefined : this.editor?.paper.whole);
    const done = this.#lastInQueue.then(whole).then(action).then(tick);
    attempt(done);
    this.#lastInQueue = done.catch(() => undefined);
  }

  /** One who works blind is kept from the screens that show suggestions or others' marks. */
  canShow(screen: ScreenId): boolean {
    if (screen === "read") return this.papers.size > 0;
    return !this.overview.person.is_blind || screen === "papers" || screen === "team";
  }

  /** Shows a screen. Read needs a paper: the one that was open last, or else the first. */
  show(screen: ScreenId) {
    if (!this.canShow(screen)) return;
    const paper = this.editor?.paper.id ?? this.papers.keys().next().value;
    if (screen !== "read") this.screen = screen;
    else if (paper) this.read(paper);
  }

  /** Opens a paper in Read, with a mark or some words selected if they are given. */
  read(id: ContentHash, at?: Mark | Span) {
    this.queue(async () => {
      await this.#edit(id, at && ("kind" in at ? extentOf(at) : at).start, (editor) => {
        if (at) editor.goTo("kind" in at ? at : wordsOf(at));
        this.screen = "read";
      });
    });
  }

  /** Makes a paper the open one. `show` is called once the text near `offset` is there, which may be before the rest. */
  async #edit(id: ContentHash, offset: number | undefined, show: (editor: Editor) => void) {
    if (this.editor?.paper.id === id) {
      show(this.editor);
      return;
    }
    const begin = async (source: Paper) => {
      await loadFonts(source.text);
      this.editor = new Editor(new OpenPaper(source), this.options, () => this.schema);
      show(this.editor);
      return this.editor.paper;
    };
    const complete = async (shown?: OpenPaper) => {
      const changes: Changes[] = (this.#opening = []);
      try {
        const source = await engine.openPaper(id);
        shown?.replaceMarks(source);
        const paper = shown ?? (await begin(source));
        for (const change of changes) paper.apply(change);
      } catch (error) {
        // A glimpse alone must not pass for the paper.
        if (this.editor?.paper.id === id) [this.editor, this.screen] = [undefined, "papers"];
        messages.warn(String(error));
      } finally {
        this.#opening = undefined;
      }
    };
    const glimpse = await ask.glimpse(id, offset ?? 0);
    if (!glimpse) return complete();
    const shown = await begin(glimpse);
    shown.whole = complete(shown);
  }

  async retrace(way: "undo" | "redo") {
    const revision = this.editor?.paper.revision ?? 0;
    const step = await engine[way]();
    if (!step) {
      messages.say(`There is nothing to ${way}.`);
      return;
    }
    await this.onChange?.(step.paper ? [step.paper] : undefined);
    const isShown = this.screen === "read" && step.paper === this.editor?.paper.id;
    if (isShown) this.editor?.showDecisionSince(revision);
    const title = !isShown && step.paper ? this.papers.get(step.paper)?.title : undefined;
    messages.say(`${way === "undo" ? "Undone" : "Redone"}: ${step.name}${title ? `, in “${title}”` : ""}.`);
  }
}
