// Stacks the level stretches of arcs in lanes beside one line of text, and finds room for their labels.

import { common, freePlace, grown, type Interval, joined, length, overlap } from "./geometry";

export interface Wording {
  text: string;
  width: number;
}

export interface Run {
  /** An end that leads into a margin is infinite. */
  extent: Interval;
  /** Where it drops to the text, through every lane beneath its own. */
  legs: number[];
  /** Ways to word the label, from the fullest to the shortest. Without any, the run has no label. */
  wordings: Wording[];
}

export interface Seat {
  lane: number;
  label?: Wording & Interval;
}

/** Where labels may stand: within the column of text or, when that is full, from `spill` on. */
export interface Room {
  column: Interval;
  spill: number;
}

const CLEARANCE = 2;
/** How much of a run shows on each side of a label that fits on it. */
const SHOULDER = 6;
/** How much of a label that overhangs its run must still lie on it. */
const GRIP = 10;

/**
 * No two runs or labels in a lane meet, and no leg passes through a label. To that end a label keeps clear of the legs
 * of all runs that are not yet seated, and a run whose label is hemmed in by them waits until they are.
 */
export function seatRuns<R extends Run>(runs: readonly R[], room: Room): Map<R, Seat> {
  const shownLength = (run: R) => length(common(run.extent, room.column));
  const waiting = runs.toSorted((one, other) => shownLength(one) - shownLength(other));
  const lanes: { taken: Interval; legs: number[] }[][] = [];
  const seats = new Map<R, Seat>();

  function trySeat(run: R, findLabel: typeof labelOnRun): boolean {
    for (let lane = 0; lane <= lanes.length; lane++) {
      const neighbours = (lanes[lane] ?? []).map((other) => other.taken);
      if (neighbours.some((other) => overlap(other, run.extent))) continue;
      const passing = [...waiting.filter((other) => other !== run), ...lanes.slice(lane + 1).flat()];
      const legs = passing.flatMap((other) => other.legs.map((x) => grown({ start: x, end: x }, CLEARANCE)));
      const label = findLabel(run, [...neighbours, ...legs], room);
      if (!label && run.wordings.length > 0) continue;
      const extent = label ? joined(run.extent, label) : run.extent;
      if (neighbours.some((other) => overlap(other, extent))) continue;

      (lanes[lane] ??= []).push({ taken: grown(extent, CLEARANCE), legs: run.legs });
      seats.set(run, { lane, label });
      waiting.splice(waiting.indexOf(run), 1);
      return true;
    }
    return false;
  }

  for (let first; (first = waiting[0]);) {
    if (!waiting.some((run) => trySeat(run, labelOnRun))) trySeat(first, labelAnywhere);
  }
  return seats;
}

function labelOnRun(run: Run, taken: Interval[], { column }: Room): Seat["label"] {
  for (const wording of run.wordings) {
    const label = place(wording, run, common(grown(run.extent, -SHOULDER), column), taken);
    if (label) return label;
  }
  const shortest = run.wordings.at(-1);
  return shortest && place(shortest, run, common(grown(run.extent, shortest.width - GRIP), column), taken);
}

/** The last resort, which always succeeds in an empty lane. A leader line then ties the label to its run. */
function labelAnywhere(run: Run, taken: Interval[], { column, spill }: Room): Seat["label"] {
  const shortest = run.wordings.at(-1);
  if (!shortest) return undefined;
  return place(shortest, run, column, taken) ?? { ...shortest, start: spill, end: spill + shortest.width };
}

function place(wording: Wording, run: Run, bounds: Interval, taken: Interval[]): Seat["label"] {
  const centre = run.legs.reduce((sum, x) => sum + x, 0) / run.legs.length;
  const found = freePlace(grown({ start: centre, end: centre }, wording.width / 2), bounds, taken);
  return found && { ...wording, ...found };
}
