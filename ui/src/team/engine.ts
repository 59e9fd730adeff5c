// The commands for working as a group. Each fails with a message that is fit for users.

import { invoke } from "@tauri-apps/api/core";

import type * as wire from "../bindings";

export const team = {
  team: () => invoke<wire.Team>("team"),
  previewMerge: (other: string) => invoke<wire.Merged>("preview_merge", { other }),
  merge: (other: string) => invoke<wire.Merged>("merge", { other }),
  savePerson: (person: wire.Person): Promise<unknown> => invoke("save_person", { person }),
};
