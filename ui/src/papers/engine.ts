// The commands about papers and their files. Each fails with a message that is fit for users.

import { invoke } from "@tauri-apps/api/core";

import type * as wire from "../bindings";

type Done = Promise<unknown>;
type Id = wire.ContentHash;

export const library = {
  beginImport: (paths: string[]) => invoke<wire.Begun>("begin_import", { paths }),
  finishImport: (choices?: wire.Choices) => invoke<wire.Imported[]>("finish_import", { choices }),
  importSample: () => invoke<wire.Imported>("import_sample"),
  importText: (title: string, text: string) => invoke<wire.Imported>("import_text", { title, text }),
  textOfHtml: (html: string) => invoke<string>("text_of_html", { html }),
  cancelImport: (): Done => invoke("cancel_import"),
  remove: (papers: Id[]): Done => invoke("remove_papers", { papers }),
  search: (query: string) => invoke<wire.Hit[]>("search", { query }),
  readAgain: (paper: Id) => invoke<wire.Carried | null>("read_again", { paper }),
  doubtfulGlyphs: (paper: Id) => invoke<wire.DoubtfulGlyph[]>("doubtful_glyphs", { paper }),
  typeReadings: (paper: Id, typed: [number, string][]) => invoke<wire.Carried>("type_readings", { paper, typed }),
  keepCopy: (kept: Id, removed: Id) => invoke<wire.Carried>("keep_copy", { kept, removed }),
  places: (paper: Id, spans: wire.Span[]) => invoke<wire.Places>("places", { paper, spans }),
  original: (paper: Id) => invoke<ArrayBuffer>("original", { paper }),
};
