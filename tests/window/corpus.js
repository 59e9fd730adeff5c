// Projects with known marks, so that no test depends on what the starter happens to suggest.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { app, root } from "../../scripts/run.js";
import { closedPort } from "./desktop.js";

/** A line of a corpus. An entity is "words:Label", at the words' first place, and a relation "words label words". */
export function annotated(id, text, entities = [], relations = []) {
  const entity = (written) => {
    const [words, label] = written.split(":");
    return { id: words, start: text.indexOf(words), end: text.indexOf(words) + words.length, label };
  };
  const relation = ([head, label, tail]) => ({ head, label, tail });
  return { id, text, entities: entities.map(entity), relations: relations.map(relation), annotated: [] };
}

export function longarc(desktop, ...args) {
  return execFileSync(join(dirname(app), "longarc"), args, { env: desktop.env, encoding: "utf8", stdio: "pipe" });
}

/** Imports documents into a project in the user's folder, and gives its path. */
export function importInto(desktop, name, documents) {
  const project = join(desktop.home, `${name}.longarc`);
  const corpus = desktop.write(`${name}.jsonl`, documents.map((document) => JSON.stringify(document)).join("\n"));
  longarc(desktop, "import", project, corpus);
  return project;
}

/** The environment of a machine on which the model suggests nothing, having no encoder. */
export async function withoutSuggestions(desktop) {
  return { HF_ENDPOINT: `http://127.0.0.1:${await closedPort()}`, HF_HOME: join(desktop.home, "no-models") };
}

export const shared = join(root, "../shared/data");
export const hasShared = existsSync(shared);

/** Each annotated sentence of a real corpus as a document, with the marks that lie within it. */
export function sentencesOf(corpus, splits = ["train", "dev", "test"]) {
  const lines = splits.flatMap((split) =>
    readFileSync(join(shared, `corpora/${corpus}/${split}.jsonl`), "utf8")
      .trim()
      .split("\n"),
  );
  return lines
    .map((line) => JSON.parse(line))
    .flatMap(({ text, sentences, annotated, entities, relations }) => {
      const characters = [...text];
      const read = sentences.filter(
        ([start]) => !annotated || annotated.some(([from, to]) => from <= start && start < to),
      );
      return read.map(([from, to]) => {
        const own = entities.filter(({ start, end }) => from <= start && end <= to);
        const ids = new Set(own.map(({ id }) => id));
        return {
          text: characters.slice(from, to).join(""),
          entities: own.map(({ id, start, end, label }) => ({ id, start: start - from, end: end - from, label })),
          relations: relations.filter(({ head, tail }) => ids.has(head) && ids.has(tail)),
        };
      });
    });
}
