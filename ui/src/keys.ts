import { onMount } from "svelte";
import { SvelteSet } from "svelte/reactivity";

export interface Command {
  /** Names of keys as `keyName` gives them. */
  keys: string[];
  /** How the keys are listed, where that is not one by one. */
  shown?: string;
  does: string;
  run: (key: string) => unknown;
  /** Whether it can run while a long paper's far marks are still on their way. */
  isEarly?: boolean;
}

export function command(keys: string[], does: string, run: Command["run"], shown?: string): Command {
  return { keys, does, run, shown };
}

/** Runs an action in its turn, after those that came before it. */
export type Act = (action: () => unknown) => void;

export interface CommandGroup {
  title: string;
  commands: Command[];
}

const offered = new SvelteSet<() => CommandGroup[]>();

/** Offers keys, and lists them under `?`, for as long as the calling component is shown. */
export function useKeys(groups: () => CommandGroup[]) {
  onMount(() => {
    offered.add(groups);
    return () => offered.delete(groups);
  });
}

export const offeredKeys = () => [...offered].flatMap((groups) => groups());

/** Whether the control that has the focus needs a key for itself. */
export function isForControl(key: string, target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement) || /^Ctrl\+\d$/.test(key)) return false;
  if (target.matches("button, a, summary, [type=checkbox]")) return key === "Enter" || key === "Space";
  if (target.matches("select")) return /^([↑↓]|Space|Home|End)$/.test(key);
  if (target.matches("[type=radio], [type=range]")) return /^([↑↓←→]|Space|Home|End)$/.test(key);
  return target.matches("input, textarea") || target.isContentEditable;
}

const SYMBOLS: Partial<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  " ": "Space",
};

/** "X", "Ctrl+Shift+Z", "Shift+→". A sign or digit is named alone, whether or not the keyboard needs Shift for it. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSign = /^\P{L}$/u.test(key);
  const name = SYMBOLS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}
