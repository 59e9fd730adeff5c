import type { Counts, Estimate, Origin, Taught, Verdict } from "../bindings";
import { count } from "../wording";

/** No more exact than a guess can be. */
export function duration(seconds: number): string {
  if (seconds < 55) return count(seconds < 10 ? Math.max(seconds, 1) : Math.round(seconds / 5) * 5, "second");
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? count(minutes, "minute") : count(Math.round(minutes / 30) / 2, "hour");
}

export const versionName = (number: number) => (number === 0 ? "the starter" : `version ${number}`);

export const points = (share: number) => String(Math.round(share * 100));

export const interval = ({ low, high }: Estimate) => `${points(low)}–${points(high)}`;

export const tally = ({ hits, misses, false_alarms }: Counts) =>
  `${hits} of ${hits + misses} found, ${false_alarms} wrong`;

export function data({ decisions, passages, papers }: Taught): string {
  const finished = passages > 0 ? ` and ${count(passages, "finished passage")}` : "";
  return `${count(decisions, "decision")}${finished} in ${count(papers, "paper")}`;
}

export function story(origin: Origin): string {
  switch (origin.kind) {
    case "starter":
      return "Comes with Longarc";
    case "loaded":
      return `Loaded from ${origin.file}`;
    case "trained":
      return `${origin.is_deep ? "Deep training on" : "Learned from"} ${data(origin.taught)}`;
  }
}

export function judgement({ against, gain, passages, new: { hits, misses } }: Verdict): string {
  const signed = (share: number) =>
    (share * 100).toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 });
  const how = gain.high < 0 ? "clearly worse" : gain.low > 0 ? "better" : "not clearly better or worse";
  return (
    `When it was made, it was ${how} than ${versionName(against)}: ${signed(gain.value)} in F1 ` +
    `(${signed(gain.low)} to ${signed(gain.high)}), on ${count(hits + misses, "mark")} in ${count(passages, "passage")}.`
  );
}
