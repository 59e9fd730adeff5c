//! A user who answers from gold.

use longarc_text::{Annotated, ContentHash, Judge, Mark, Marks};

pub struct User<'a> {
    judges: Vec<Judge<'a>>,
    /// Each paper with the decisions so far.
    pub papers: Vec<Annotated>,
}

#[derive(Clone)]
pub struct Suggestion {
    pub paper: usize,
    pub mark: Mark,
    pub score: f32,
}

impl<'a> User<'a> {
    pub fn new(gold: &'a [Annotated]) -> Self {
        let papers = gold.iter().map(|it| Annotated::unmarked(it.id.clone(), it.document.clone())).collect();
        Self { judges: gold.iter().map(Judge::new).collect(), papers }
    }

    /// Where the corpus was not annotated for a label, the user does not know.
    pub fn verdict(&self, Suggestion { paper, mark, .. }: &Suggestion) -> Option<bool> {
        match mark {
            Mark::Mention(mention) => self.judges[*paper].mention(mention),
            Mark::Relation(relation) => self.judges[*paper].relation(relation),
        }
    }

    /// An arc goes with a rejected end, as in the window.
    pub fn is_open(&self, Suggestion { paper, mark, .. }: &Suggestion) -> bool {
        let Annotated { marks, rejected, .. } = &self.papers[*paper];
        let is_lost = |mark: &Mark| match mark {
            Mark::Mention(_) => false,
            Mark::Relation(arc) => {
                [&arc.head, &arc.tail].iter().any(|end| rejected.contains(&Mark::Mention((*end).clone())))
            }
        };
        !(has(marks, mark) || rejected.contains(mark) || is_lost(mark))
    }

    /// Decides on the first so many suggestions that are open and that the user can judge.
    pub fn review(&mut self, suggestions: &[Suggestion], mut decisions: usize) {
        for suggestion in suggestions {
            if let Some(is_right) = self.verdict(suggestion).filter(|_| decisions > 0 && self.is_open(suggestion)) {
                self.decide(suggestion.paper, suggestion.mark.clone(), is_right);
                decisions -= 1;
            }
        }
    }

    /// Accepting a relation accepts its ends.
    pub fn decide(&mut self, paper: usize, mark: Mark, is_right: bool) {
        match mark {
            _ if !is_right => self.papers[paper].rejected.push(mark),
            _ if has(&self.papers[paper].marks, &mark) => {}
            Mark::Mention(mention) => self.papers[paper].marks.mentions.push(mention.into()),
            Mark::Relation(arc) => {
                [&arc.head, &arc.tail].into_iter().for_each(|end| self.decide(paper, Mark::Mention(end.clone()), true));
                self.papers[paper].marks.relations.push(arc.into());
            }
        }
    }
}

pub fn has(marks: &Marks, mark: &Mark) -> bool {
    match mark {
        Mark::Mention(mention) => marks.mentions().any(|other| other == mention),
        Mark::Relation(relation) => marks.relations().any(|other| other == relation),
    }
}

/// Paper by paper, the mentions before the relations.
pub fn suggestions<'a>(papers: impl IntoIterator<Item = &'a Marks>) -> Vec<Suggestion> {
    let in_paper = |(paper, marks): (usize, &'a Marks)| {
        let mentions = marks.mentions.iter().map(|it| (Mark::Mention(it.mark.clone()), it.score));
        let relations = marks.relations.iter().map(|it| (Mark::Relation(it.mark.clone()), it.score));
        mentions.chain(relations).map(move |(mark, score)| Suggestion { paper, mark, score: score.unwrap_or(1.) })
    };
    papers.into_iter().enumerate().flat_map(in_paper).collect()
}

pub fn shuffled(mut suggestions: Vec<Suggestion>, seed: u64) -> Vec<Suggestion> {
    suggestions.sort_by_cached_key(|it| ContentHash::of(format!("{seed} {} {:?}", it.paper, it.mark)));
    suggestions
}
