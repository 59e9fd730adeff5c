import { invoke } from "@tauri-apps/api/core";
import { getCurrentWindow } from "@tauri-apps/api/window";

import type { Look, Place, Preferences } from "./bindings";
import { attempt } from "./messages.svelte";
import { clamp } from "./read/layout/geometry";

const ZOOM_STEP = 1.1;
const ZOOMS = [-3, 6] as const;

/** What the window remembers on this computer. */
class Remembered {
  look = $state.raw<Look>({ zoom: 0, theme: null, shows_page: false, order: "teaching" });
  /** The projects that were open last, the latest first. */
  recent = $state.raw<Place[]>([]);
  /** How much larger than usual the paper's text is drawn. */
  readonly scale = $derived(ZOOM_STEP ** clamp(this.look.zoom, ...ZOOMS));

  async load() {
    const { look, recent } = await invoke<Preferences>("preferences");
    if (look.theme !== this.look.theme) attempt(getCurrentWindow().setTheme(look.theme));
    [this.look, this.recent] = [look, recent];
  }

  change(change: Partial<Look>) {
    this.look = { ...this.look, ...change };
    if (change.theme !== undefined) attempt(getCurrentWindow().setTheme(change.theme));
    attempt(invoke("remember_look", { look: this.look }));
  }

  zoom(steps: number) {
    this.change({ zoom: clamp(this.look.zoom + steps, ...ZOOMS) });
  }

  /** A place that cannot be remembered is not worth a message at every scroll. */
  leaveOff(place: Place) {
    invoke("remember_place", { place }).catch(() => undefined);
  }
}

export const preferences = new Remembered();
