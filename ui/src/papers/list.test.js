import { expect, test } from "vitest";

import { copiesByPaper, FILTERS, hasInDetails, reviewed, sorted } from "./list";

const paper = (id, about = {}, more = {}) => ({
  ...{ id, title: id, file_name: `${id}.pdf`, about: { authors: [], year: null, doi: null, ...about } },
  ...{ accepted: 0, rejected: 0, suggested: 0, passages: 10, finished_passages: 0, reading: { state: "read" } },
  ...more,
});

test("authors sort by surname however it is written, and papers without one come last", () => {
  const papers = [["none"], ["z", "Anna Zhou"], ["m", "Meyer, B."], ["b", "Brown J.R."]];
  const listed = papers.map(([id, ...authors]) => paper(id, { authors }));
  expect(sorted(listed, "First author").map(({ id }) => id)).toEqual(["b", "m", "z", "none"]);
});

test("a paper is not reviewed just because the model has yet to read it", () => {
  const decided = { accepted: 2, rejected: 1 };
  expect(reviewed(paper("a", {}, { ...decided, suggested: 9 }))).toBe(0.25);
  expect(FILTERS.Reviewed(paper("a", {}, { ...decided, reading: { state: "waiting" } }))).toBe(false);
  expect(FILTERS.Reviewed(paper("a", {}, decided))).toBe(true);
});

test("one DOI in two files makes copies, and within one file it does not", () => {
  const inCorpus = (id) => paper(id, { doi: "10.1/c" }, { file_name: "corpus.jsonl" });
  const papers = [paper("a", { doi: "10.1/X" }), paper("b", { doi: "10.1/x" }), inCorpus("c"), inCorpus("d")];
  expect([...copiesByPaper(papers).keys()]).toEqual(["a", "b"]);
});

test("an author and a year find a paper, and an element is not found in a name", () => {
  const coatings = paper("Coatings", { authors: ["Wei Li"], year: 2020 });
  expect(["li 2020", "coating", "Co"].map((query) => hasInDetails(coatings, query))).toEqual([true, true, false]);
});
