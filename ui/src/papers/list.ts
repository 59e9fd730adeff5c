// Which papers the list shows, and in what order.

import type { ContentHash, Hit, PaperSummary } from "../bindings";

export const decisions = (paper: PaperSummary) => paper.accepted + paper.rejected;

/** From 0 to 1: the share of passages that are finished or, if that is more, of marks that are decided. */
export function reviewed(paper: PaperSummary): number {
  const marks = paper.reading.state === "read" ? decisions(paper) + paper.suggested : 0;
  return Math.max(paper.finished_passages / Math.max(paper.passages, 1), marks > 0 ? decisions(paper) / marks : 0);
}

/** The copies of each paper that came from several files under one DOI. A corpus may well repeat a DOI in one file. */
export function copiesByPaper(papers: readonly PaperSummary[]): Map<ContentHash, PaperSummary[]> {
  const byDoi = new Map<string, PaperSummary[]>();
  for (const paper of papers) {
    const doi = paper.about.doi?.toLowerCase();
    if (!doi) continue;
    if (!byDoi.has(doi)) byDoi.set(doi, []);
    byDoi.get(doi)?.push(paper);
  }
  const sets = [...byDoi.values()].filter((copies) => new Set(copies.map((copy) => copy.file_name)).size > 1);
  return new Map(sets.flatMap((copies) => copies.map((copy) => [copy.id, copies])));
}

const isBegun = (paper: PaperSummary) => decisions(paper) + paper.finished_passages > 0;

export const FILTERS = {
  All: () => true,
  "Not begun": (paper) => !isBegun(paper),
  "In progress": (paper) => isBegun(paper) && reviewed(paper) < 1,
  Reviewed: (paper) => reviewed(paper) >= 1,
  "Need a look": (paper, hasCopies) => hasCopies || paper.doubtful > 0 || paper.reading.state === "failed",
} satisfies Record<string, (paper: PaperSummary, hasCopies: boolean) => boolean>;

const collator = new Intl.Collator(undefined, { numeric: true });
/** Sorts after every name. */
const LAST = "\uffff";
/** From "Smith, J.", "Smith J." or "Jo Smith". */
const surname = (name = LAST) => (name.split(",")[0] ?? "").split(" ").findLast((word) => !word.endsWith(".")) ?? name;

type Compare = (one: PaperSummary, other: PaperSummary) => number;

/** Each is applied to the papers in the order of import. */
export const ORDERS = {
  "First added": () => 0,
  "Last added": () => 0,
  Title: (one, other) => collator.compare(one.title, other.title),
  "First author": (one, other) => collator.compare(surname(one.about.authors[0]), surname(other.about.authors[0])),
  Newest: (one, other) => (other.about.year ?? 0) - (one.about.year ?? 0),
  "Least reviewed": (one, other) => reviewed(one) - reviewed(other),
  "Most to check": (one, other) => other.suggested - one.suggested,
} satisfies Record<string, Compare>;

export type Filter = keyof typeof FILTERS;
export type Order = keyof typeof ORDERS | "Best match";

export function sorted(papers: readonly PaperSummary[], order: Order, hits?: Map<ContentHash, Hit>): PaperSummary[] {
  if (order === "Last added") return papers.toReversed();
  // A paper whose details match has no hit in its text, or else many.
  const matches = (paper: PaperSummary) => hits?.get(paper.id)?.count ?? Number.MAX_SAFE_INTEGER;
  return papers.toSorted(order === "Best match" ? (one, other) => matches(other) - matches(one) : ORDERS[order]);
}

/** Whether every word stands in what is known about a paper, not all of which is in its text. */
export function hasInDetails({ title, file_name, about }: PaperSummary, query: string): boolean {
  const details = [title, file_name, ...about.authors, about.year, about.doi].join(" ").toLowerCase();
  // A word that is this short is an element or a unit more often than part of a name.
  const isThere = (word: string) => (word.length > 3 ? details : details.split(/[\s,.]+/)).includes(word);
  return !/["“]/.test(query) && query.toLowerCase().split(/\s+/).filter(Boolean).every(isThere);
}
