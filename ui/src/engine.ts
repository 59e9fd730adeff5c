// The commands of src-tauri. Each fails with a message that is fit for users.

import { Channel, invoke } from "@tauri-apps/api/core";

import type * as wire from "./bindings";

type Done = Promise<unknown>;

export const engine = {
  openProject: (path: string | undefined, hear: (notice: wire.Notice) => void): Done =>
    invoke("open_project", { path, notices: new Channel(hear) }),
  overview: () => invoke<wire.Overview>("overview"),
  papers: () => invoke<wire.PaperSummary[]>("papers"),
  extensions: () => invoke<string[]>("extensions"),
  openPaper: (paper: wire.ContentHash) => invoke<wire.Paper>("open_paper", { paper }),
  trees: (paper: wire.ContentHash, span: wire.Span) => invoke<wire.Tree[]>("trees", { paper, span }),
  edit: (paper: wire.ContentHash, edit: wire.Edit) => invoke<wire.Edited>("edit", { paper, edit }),
  editSchema: (edit: wire.SchemaEdit): Done => invoke("edit_schema", { edit }),
  undo: () => invoke<wire.Step | null>("undo"),
  redo: () => invoke<wire.Step | null>("redo"),
  export: (format: wire.Format, suggestions: boolean, to: string) =>
    invoke<string[]>("export", { format, suggestions, to }),
};
