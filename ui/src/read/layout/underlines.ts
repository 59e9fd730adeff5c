// Sets the underlines and tags of the mentions on one line, so that nested ones all show.

import { common, freePlace, grown, type Interval, length, middle, stack } from "./geometry";

/** The part of a mention that is on one line. */
export interface Piece {
  extent: Interval;
  /** Only one piece of a mention carries its tag. */
  tagWidth?: number;
}

export interface Underline<P> {
  piece: P;
  depth: number;
  tag?: Interval & { row: number };
}

const TAG_GAP = 3;

export function underline<P extends Piece>(pieces: readonly P[], column: Interval): Underline<P>[] {
  const rows: Interval[][] = [];

  function placeTag(extent: Interval, width: number) {
    const wanted = grown({ start: middle(extent), end: middle(extent) }, width / 2);
    // A tag may slide, as long as it stays plain whose it is.
    const bounds = common(grown(extent, width - Math.min(width, length(extent)) / 2), column);
    for (let row = 0; ; row++) {
      const taken = (rows[row] ??= []);
      const found = freePlace(wanted, bounds, taken);
      if (!found && taken.length > 0) continue;
      const tag = found ?? wanted;
      taken.push(grown(tag, TAG_GAP));
      return { ...tag, row };
    }
  }

  return stack(pieces, (piece) => piece.extent).map(([piece, depth]) => ({
    piece,
    depth,
    tag: piece.tagWidth === undefined ? undefined : placeTag(piece.extent, piece.tagWidth),
  }));
}
