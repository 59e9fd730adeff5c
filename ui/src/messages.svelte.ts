export interface Message {
  text: string;
  isProblem: boolean;
}

const SHOWN_FOR_MS = 6000;
/** A long message stays for as long as it takes to read. */
const MS_PER_CHARACTER = 70;

/** Short notes at the foot of the window. News goes away by itself; a problem stays until it is dismissed. */
class Messages {
  shown = $state.raw<Message[]>([]);

  say(text: string) {
    const message = { text, isProblem: false };
    this.shown = [...this.shown.filter((other) => other.isProblem), message];
    setTimeout(() => this.dismiss(message), Math.max(SHOWN_FOR_MS, text.length * MS_PER_CHARACTER));
  }

  warn(text: string) {
    this.shown = [...this.shown.filter((other) => other.text !== text), { text, isProblem: true }];
  }

  dismiss(message: Message) {
    this.shown = this.shown.filter((other) => other !== message);
  }
}

export const messages = new Messages();

/** Starts work that nobody waits for, and shows its failure. */
export function attempt(work: Promise<unknown>) {
  work.catch((error: unknown) => messages.warn(String(error)));
}
