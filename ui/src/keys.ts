export interface Command {
  /** Names of keys as `keyName` gives them. */
  keys: string[];
  /** How the keys are listed, where that is not one by one. */
  shown?: string;
  does: string;
  run: (key: string) => unknown;
}

export interface CommandGroup {
  title: string;
  commands: Command[];
}

const SYMBOLS: Partial<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

/** "X", "Ctrl+Shift+Z", "Shift+→". A sign or digit is named alone, whether or not the keyboard needs Shift for it. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSign = /^\P{L}$/u.test(key);
  const name = SYMBOLS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}
