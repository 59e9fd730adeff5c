import { untrack } from "svelte";

import type { SoFar } from "../bindings";
import type { Project } from "../project.svelte";

/** Counts the edits of facts, names and samples, of which not all show in the list of papers. */
export const edits = $state({ count: 0 });

/** For `Project.follow`: undo and redo are edits too. */
export function countEdit() {
  edits.count++;
  return Promise.resolve();
}

/** The engine's latest answer to a question, which is asked again whenever it or the project changes. */
export class Answer<Question, T> {
  value = $state.raw<T>();
  /** The papers that the answer does not yet take in. */
  pending = $state(0);
  problem = $state<string>();

  #ask: (question: Question) => Promise<SoFar<T>>;
  #next?: { question: Question; asOf: unknown[] };
  #isAsking = false;
  #isWanted = true;

  /** Must be made while a component starts. The question is plain data. */
  constructor(project: () => Project, question: () => Question, ask: (question: Question) => Promise<SoFar<T>>) {
    this.#ask = ask;
    $effect(() => {
      const { schema, changes } = project();
      this.#next = {
        question: JSON.parse(JSON.stringify(question())) as Question,
        // Reading these is what makes a change in them ask again.
        asOf: [edits.count, schema, changes],
      };
      untrack(() => void this.#catchUp());
    });
    $effect(() => () => (this.#isWanted = false));
  }

  /** One question at a time, and always the newest, so that typing never queues work. */
  async #catchUp() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let turn = this.#next; turn && this.#isWanted; turn = this.#next) {
      try {
        const { answer, pending } = await this.#ask(turn.question);
        [this.value, this.pending, this.problem] = [answer, pending, undefined];
      } catch (error) {
        [this.pending, this.problem] = [0, String(error)];
      }
      if (this.#next === turn && this.pending === 0) this.#next = undefined;
    }
    this.#isAsking = false;
  }
}
