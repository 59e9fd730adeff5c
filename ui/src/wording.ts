/** "1 word", "2,000 words". */
export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;
