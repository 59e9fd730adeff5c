//! Looking across marks: the queue of cards, what stands behind a mark, and the marks that are like it.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use longarc_store::log::{Subject, Value};
use longarc_text::{ContentHash, Mark};

use super::Engine;
use crate::{
    Result,
    review::{self, Pile},
    sheet::Sheet,
    wire::{Background, Deal, Hand, Match, Order, ReviewCard, Settle, Stance, Status},
};

const HAND: usize = 30;
/// Cards are ranked among the next papers that hold this many open marks, so that a deal costs the same in any project.
const POOL: usize = 4000;
const POOL_PAPERS: usize = 40;

impl Engine {
    pub async fn deal(&self, deal: &Deal) -> Result<Hand> {
        let (papers, disputed) = self.papers_to_deal(deal).await?;
        let except: HashSet<_> = deal.except.iter().map(|(paper, mark)| (paper, mark)).collect();
        let wanted = if deal.order == Order::Paper { HAND } else { POOL };
        let (mut piles, mut left, mut pooled, mut rest) = (Vec::new(), 0, 0, papers.iter());
        while pooled < wanted
            && piles.len() < POOL_PAPERS
            && let Some((paper, _)) = rest.next()
        {
            let pile = self.look_at(paper, |sheet| {
                let open = sheet.open().filter(|it| deal.labels.is_empty() || deal.labels.contains(it.mark.label()));
                let marks = open.inspect(|_| left += 1).filter(|it| !except.contains(&(paper, &it.mark))).collect();
                Pile { paper: paper.clone(), document: sheet.document().clone(), marks }
            });
            let pile = pile.await?;
            pooled += pile.marks.len();
            piles.extend((!pile.marks.is_empty()).then_some(pile));
        }

        let mut by_pile = BTreeMap::<usize, Vec<(usize, Mark)>>::new();
        for (place, (pile, shown)) in review::ordered(&piles, deal.order).into_iter().take(HAND).enumerate() {
            by_pile.entry(pile).or_default().push((place, shown.mark.clone()));
        }
        let mut cards = BTreeMap::new();
        for (pile, chosen) in by_pile {
            let (places, marks): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
            cards.extend(places.into_iter().zip(self.cards(&piles[pile].paper, &marks).await?));
        }
        let unread = rest.as_slice();
        Ok(Hand {
            cards: cards.into_values().flatten().collect(),
            left: left + unread.iter().map(|(_, count)| count).sum::<usize>(),
            next: deal.from + (papers.len() - unread.len()).saturating_sub(disputed),
        })
    }

    /// Each with its count of the wanted suggestions. Those with disagreements, whose number is given too, come first.
    async fn papers_to_deal(&self, deal: &Deal) -> Result<(Vec<(ContentHash, usize)>, usize)> {
        if let Some(paper) = &deal.paper {
            return Ok((vec![(paper.clone(), 0)], 0));
        }
        let disputed = self.0.store.disputed_papers().await?;
        let desk = self.desk().await?;
        let papers = desk.shelf.in_order().into_iter();
        let papers =
            papers.map(|it| (it.row.id.clone(), it.count.as_ref().map_or(0, |count| count.suggested(&deal.labels))));
        let (first, mut rest): (Vec<_>, Vec<_>) = papers.partition(|(paper, _)| disputed.contains(paper));
        rest.retain(|(paper, count)| *count > 0 || desk.open_paper() == Some(paper));
        if deal.order != Order::Paper && !rest.is_empty() {
            let turn = deal.from % rest.len();
            rest.rotate_left(turn);
        }
        let count = first.len();
        Ok(([first, rest].concat(), count))
    }

    /// A card for each mark that awaits a decision, and none for the others.
    pub async fn cards(&self, paper: &ContentHash, marks: &[Mark]) -> Result<Vec<Option<ReviewCard>>> {
        let card = |sheet: &Sheet, mark: &Mark| {
            let shown =
                sheet.shown_mark(mark).filter(|it| matches!(it.status, Status::Suggested | Status::Conflict))?;
            Some((ReviewCard { shown, excerpt: sheet.excerpt(mark), stances: Vec::new() }, subjects(sheet, mark)))
        };
        let found: Vec<_> = self.look_at(paper, |sheet| marks.iter().map(|mark| card(sheet, mark)).collect()).await?;
        let mut cards = Vec::new();
        for found in found {
            cards.push(match found {
                Some((card, subjects)) if card.shown.status == Status::Conflict => {
                    Some(ReviewCard { stances: self.stances(&subjects).await?, ..card })
                }
                other => other.map(|(card, _)| card),
            });
        }
        Ok(cards)
    }

    async fn stances(&self, subjects: &[Subject]) -> Result<Vec<Stance>> {
        let events = self.0.store.live_events(subjects).await?.into_iter();
        let stances = events.filter_map(|event| {
            let (is_accepted, is_silent) =
                event.value.map(|value| (value == Value::Accepted, value == Value::Unmarked))?;
            Some(Stance { is_accepted, is_silent, author: event.author, time: event.time as f64 })
        });
        Ok(stances.collect())
    }

    pub async fn background(&self, paper: &ContentHash, mark: &Mark) -> Result<Background> {
        let (background, subjects) =
            self.look_at(paper, |sheet| (sheet.background(mark), subjects(sheet, mark))).await?;
        Ok(Background { stances: self.stances(&subjects).await?, ..background })
    }

    /// What accepting or rejecting all that is like a mark would do, in its paper or in all.
    pub async fn matches(
        &self,
        paper: &ContentHash,
        mark: &Mark,
        verdict: Settle,
        everywhere: bool,
    ) -> Result<Vec<Match>> {
        let pattern = Arc::new(self.look_at(paper, |sheet| sheet.pattern(mark)).await?);
        let mut papers = vec![paper.clone()];
        if everywhere {
            let (pattern, own) = (pattern.clone(), paper.clone());
            papers.extend(self.scan(move |id, text| (id != own && pattern.may_be_in(text)).then_some(id)).await?);
        }
        let matches = self.side_by_side(papers, move |engine, paper| {
            let pattern = pattern.clone();
            async move { engine.look_at(&paper, |sheet| sheet.matches(&pattern, verdict)).await }
        });
        Ok(matches.all().await?.into_iter().flatten().collect())
    }
}

/// Under which the log may speak of a mark.
fn subjects(sheet: &Sheet, mark: &Mark) -> Vec<Subject> {
    sheet.forms_of(mark).map(|form| Subject::Mark(sheet.paper().clone(), form.clone())).collect()
}
