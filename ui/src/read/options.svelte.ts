import { NO_FILTER } from "./filter";

/** The switches of Read and Review, which stay as they are from paper to paper. */
export class Options {
  filter = $state.raw(NO_FILTER);
  showsFilters = $state(false);
  /** The sentences whose trees are open. */
  trees = $state<"selected" | "all" | "none">("selected");
  /** Whether selections and edges move by characters, rather than by words. */
  isExact = $state(false);
  /** What Review deals. */
  reviewing = $state<{ allPapers: boolean; kind?: string }>({ allPapers: false });

  switchTrees() {
    this.trees = ({ selected: "all", all: "none", none: "selected" } as const)[this.trees];
  }
}
