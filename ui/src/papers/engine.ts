// The commands about papers and their files. Each fails with a message that is fit for users.

import { invoke } from "@tauri-apps/api/core";

import type * as wire from "../bindings";

export const library = {
  places: (paper: wire.ContentHash, spans: wire.Span[]) => invoke<wire.Places>("places", { paper, spans }),
  original: (paper: wire.ContentHash) => invoke<ArrayBuffer>("original", { paper }),
};
