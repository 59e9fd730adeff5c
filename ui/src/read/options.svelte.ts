import { NO_FILTER } from "./filter";

/** The switches of Read and Review, which stay as they are from paper to paper. */
export class Options {
  filter = $state.raw(NO_FILTER);
  showsFilters = $state(false);
  allTrees = $state(false);
  /** Whether selections and edges move by characters, rather than by words. */
  isExact = $state(false);
  /** What Review deals. */
  reviewing = $state<{ allPapers: boolean; kind?: string }>({ allPapers: false });
}
