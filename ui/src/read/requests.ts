// The engine's commands for Read and Review.

import { invoke } from "@tauri-apps/api/core";

import type { Background, ReviewCard, ContentHash, Deal, Edit, Hand, Mark, Match, Paper, Settle } from "../bindings";

export const ask = {
  glimpse: (paper: ContentHash, offset: number) => invoke<Paper | null>("glimpse", { paper, offset }),
  background: (paper: ContentHash, mark: Mark) => invoke<Background>("background", { paper, mark }),
  matches: (paper: ContentHash, mark: Mark, verdict: Settle, everywhere: boolean) =>
    invoke<Match[]>("matches", { paper, mark, verdict, everywhere }),
  editAll: (edits: [ContentHash, Edit][]): Promise<unknown> => invoke("edit_all", { edits }),
  deal: (deal: Deal) => invoke<Hand>("deal", { deal }),
  cards: (paper: ContentHash, marks: Mark[]) => invoke<(ReviewCard | null)[]>("cards", { paper, marks }),
};
