/** "1 word", "2,000 words". */
export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** From seconds since 1970. */
export const moment = (time: number) => dates.format(time * 1000);

export const fileName = (path: string) => path.replace(/^.*[/\\]/, "");

export const projectName = (path: string) => fileName(path).replace(/\.longarc$/, "");
