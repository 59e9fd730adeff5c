import type { Attachment } from "svelte/attachments";
import { on } from "svelte/events";

import type { Editor } from "./editor.svelte";

/** Keeps a field's focus and `editor.focus` in step. Escape gives the keys back to the text. */
export function focusAs(editor: Editor, name: Editor["focus"]): Attachment<HTMLElement> {
  return (field) => {
    if (editor.focus === name && document.activeElement !== field) field.focus();
    const leave = () => {
      if (editor.focus === name) editor.focus = undefined;
    };
    const listeners = [
      on(field, "focusin", () => (editor.focus = name)),
      // Removing a field takes its focus in the middle of an update, when no state may change. When it is the window
      // that loses the focus, the field stays the active one.
      on(field, "focusout", () => queueMicrotask(() => document.activeElement === field || leave())),
      on(field, "keydown", (event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        field.blur();
        leave();
      }),
    ];
    return () => {
      listeners.forEach((stop) => stop());
      queueMicrotask(() => field.isConnected || leave());
    };
  };
}
