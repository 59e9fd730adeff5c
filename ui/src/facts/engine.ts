// The commands of src-tauri on facts and samples.

import { invoke } from "@tauri-apps/api/core";
import { save } from "@tauri-apps/plugin-dialog";

import type * as wire from "../bindings";
import { messages } from "../messages.svelte";
import { edits } from "./answer.svelte";

const ask = <T>(command: string, parts = {}) => invoke<wire.SoFar<T>>(command, parts);

async function change(command: string, parts: Record<string, unknown>) {
  await invoke(command, parts);
  edits.count++;
}

export const facts = {
  page: (query: wire.FactQuery, start: number, length: number) => ask<wire.FactPage>("facts", { query, start, length }),
  row: (row: wire.RowId) => ask<wire.FactRow | null>("fact", { row }),
  plot: (query: wire.FactQuery, axis: wire.Axis) => ask<wire.Plot>("plot", { query, axis }),
  neighbours: (query: wire.FactQuery, name: string, most: number) =>
    ask<wire.Neighbours>("neighbours", { query, name, most }),
  findNames: (words: string) => ask<wire.NameClass[]>("find_names", { words }),
  nameHints: () => ask<wire.NameHint[]>("name_hints"),
  spotCheck: () => ask<wire.SpotCheck>("spot_check"),
  edit: (edit: wire.FactEdit) => change("edit_facts", { edit }),
};

export const samples = {
  sheet: (query: wire.FactQuery) => ask<wire.SampleSheet>("sample_sheet", { query }),
  of: async (paper: wire.ContentHash) => ({
    answer: await invoke<wire.PaperSamples>("paper_samples", { paper }),
    pending: 0,
  }),
  edit: (paper: wire.ContentHash, edit: wire.SampleEdit) => change("edit_samples", { paper, edit }),
  pasted: (text: string, sample: string) => invoke<wire.TableDraft>("pasted_table", { text, sample }),
  guess: (table: wire.TableDraft, keepsHeader: boolean) =>
    invoke<wire.TableDraft>("guess_table", { table, keepsHeader }),
};

async function saveAs(name: string, ending: string, write: (to: string) => Promise<unknown>) {
  const chosen = await save({ title: "Save", defaultPath: `${name.replace(/[/\\:]/g, "-")}.${ending}` });
  if (!chosen) return;
  // Adding an ending here could replace a file that the dialog did not ask about.
  await write(chosen);
  messages.say(`Saved as ${chosen}`);
}

export const exportAnswer = (name: string, query: wire.FactQuery, format: wire.TableFormat) =>
  saveAs(name, format === "samples" ? "csv" : format, (to) => invoke("export_answer", { query, format, to }));

/** Saves the sentences that a span touches, with their arcs and trees. */
export const saveFigure = (paper: wire.ContentHash, span: wire.Span) =>
  saveAs("Sentence", "svg", (to) => invoke("save_figure", { paper, span, to }));

export const savePicture = (name: string, ending: "svg" | "png", picture: Blob) =>
  saveAs(name, ending, async (to) =>
    invoke("save_picture", { bytes: [...new Uint8Array(await picture.arrayBuffer())], to }),
  );
