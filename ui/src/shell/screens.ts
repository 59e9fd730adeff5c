import type { Component } from "svelte";

import Facts from "../facts/Facts.svelte";
import Model from "../model/Model.svelte";
import Papers from "../papers/Papers.svelte";
import type { Project } from "../project.svelte";
import Read from "../read/Read.svelte";
import Review from "../review/Review.svelte";
import Samples from "../samples/Samples.svelte";
import Team from "../team/Team.svelte";

export type ScreenId = "papers" | "read" | "review" | "samples" | "facts" | "model" | "team";

interface Screen {
  id: ScreenId;
  name: string;
  View: Component<{ project: Project }>;
}

/** In the order of the work. */
export const screens: Screen[] = [
  { id: "papers", name: "Papers", View: Papers },
  { id: "read", name: "Read", View: Read },
  { id: "review", name: "Review", View: Review },
  { id: "samples", name: "Samples", View: Samples },
  { id: "facts", name: "Facts", View: Facts },
  { id: "model", name: "Model", View: Model },
  { id: "team", name: "Team", View: Team },
];
