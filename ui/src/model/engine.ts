// The commands of src-tauri that retrain and manage the project's models.

import { invoke } from "@tauri-apps/api/core";
import { open, save } from "@tauri-apps/plugin-dialog";

import type * as wire from "../bindings";
import { messages } from "../messages.svelte";

type Done = Promise<unknown>;

const ENDING = "safetensors";
const filters = [{ name: "Longarc models", extensions: [ENDING] }];

export const models = {
  cancelRetrain: (): Done => invoke("cancel_retrain"),
  retrainEvery: (decisions: number | null): Done => invoke("retrain_every", { decisions }),
  stoppedTraining: () => invoke<wire.Taught | null>("stopped_training"),
  estimate: (effort: wire.Effort) => invoke<number | null>("estimate", { effort }),
  cancelEstimate: (): Done => invoke("cancel_estimate"),
  versions: () => invoke<wire.Version[]>("versions"),
  use: (number: number): Done => invoke("use_version", { number }),
  scoreboard: () => invoke<wire.Scoreboard>("scoreboard"),
  differences: (number: number) => invoke<wire.Differences | null>("differences", { number }),
  doubts: () => invoke<wire.Findings>("doubts"),
  downloadEncoder: (): Done => invoke("download_encoder"),
  useEncoderFolder: (folder: string): Done => invoke("use_encoder_folder", { folder }),
};

export async function retrain(effort: wire.Effort) {
  tellOf(await invoke<wire.Retrained>("retrain", { effort }));
}

/** That a model was not adopted stays until it is dismissed. */
export function tellOf({ outcome, message }: wire.Retrained) {
  if (outcome === "not_adopted") messages.warn(message);
  else messages.say(message);
}

export async function exportModel(project: string, number: number) {
  const to = await save({ title: "Export the model", defaultPath: `${project} model ${number}.${ENDING}`, filters });
  if (!to) return;
  await invoke("export_model", { number, to });
  messages.say(`Exported to ${to}`);
}

export async function loadModel() {
  const path = await open({ title: "Load a model", filters: [...filters, { name: "All files", extensions: ["*"] }] });
  if (!path) return;
  const number = await invoke<number>("load_model", { path });
  messages.say(`The model is in use, as version ${number}. Retraining now starts from it.`);
}
