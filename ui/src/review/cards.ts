import type { ReviewCard } from "../bindings";
import { keyOf } from "../read/marks";
import { ask } from "../read/requests";

export const cardKey = ({ excerpt, shown }: ReviewCard) => `${excerpt.paper}\n${keyOf(shown.mark)}`;
export const distinct = (cards: ReviewCard[]) => [...new Map(cards.map((card) => [cardKey(card), card])).values()];

/** The cards, with those of some papers as they are now: without the ones that are settled. */
export async function stillOpen(cards: ReviewCard[], papers = cards.map(({ excerpt }) => excerpt.paper)) {
  const now = new Map<ReviewCard, ReviewCard | null | undefined>();
  for (const [paper, own] of Map.groupBy(cards, ({ excerpt }) => excerpt.paper)) {
    if (!papers.includes(paper)) continue;
    const marks = own.map(({ shown }) => shown.mark);
    // A paper that was removed has no cards.
    const answers = await ask.cards(paper, marks).catch(() => []);
    own.forEach((card, index) => now.set(card, answers[index]));
  }
  return cards.flatMap((card) => (now.has(card) ? (now.get(card) ?? []) : card));
}
