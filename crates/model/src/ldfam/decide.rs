//! From what the network finds to what is suggested, and with which score.

use std::collections::{BTreeMap, HashMap, HashSet};

use longarc_text::{
    Entities, Entity, LabelId, Level, Mark, Marks, Mention, Reason, Relation, Scored, Text, normalised, words_between,
};

use super::{
    Header,
    calibration::{Evidence, probability},
};

/// A relation over so many words is the hardest to spot by eye, and is suggested from this share of the usual score.
const FAR_WORDS: usize = 20;
const FAR_SHARE: f32 = 0.5;

/// Of these claims about one pair, only the likelier is suggested.
const OPPOSITES: [[&str; 2]; 2] = [["raises", "lowers"], ["lowers", "raises"]];

#[derive(Clone, Default)]
pub struct Findings {
    /// In the order of the text.
    pub sightings: Vec<Sighting>,
    pub guesses: Vec<Guess>,
}

/// A possible mention.
#[derive(Clone)]
pub struct Sighting {
    pub mention: Mention,
    pub probability: f32,
    pub is_inner: bool,
}

/// A possible relation between two mentions.
#[derive(Clone)]
pub struct Guess {
    pub relation: Relation,
    pub odds: f32,
    /// The product of the two mentions' probabilities.
    pub ends: f32,
    /// The best odds of another relation of this label with the same head, and with the same tail.
    pub rivals: [f32; 2],
    /// The likeliest other label between the two, and its odds.
    pub runner_up: Option<(LabelId, f32)>,
}

impl Findings {
    pub fn extend(&mut self, more: Self) {
        self.sightings.extend(more.sightings);
        self.guesses.extend(more.guesses);
    }
}

impl Guess {
    fn evidence(&self, odds: f32) -> Evidence {
        [1., odds.ln(), self.ends.ln(), probability(self.rivals[0]), probability(self.rivals[1])]
    }
}

/// Takes one text's findings in their order. How they are cut into parts changes nothing.
pub struct Decider<'a> {
    header: &'a Header,
    text: &'a Text,
    /// For each label and name so far, how often it was sighted, and the sum of its probabilities.
    sighted: HashMap<(LabelId, String), (f32, f32)>,
    suggested: HashSet<Mention>,
    between_entities: Vec<Guess>,
    /// Every mark that was weighed, suggested or not, if that is asked for.
    weighed: Option<Vec<(Mark, Evidence)>>,
}

impl<'a> Decider<'a> {
    pub fn new(header: &'a Header, text: &'a Text) -> Self {
        let (sighted, suggested, between_entities) = Default::default();
        Self { header, text, sighted, suggested, between_entities, weighed: None }
    }

    pub fn all(&mut self, findings: Findings) -> Marks {
        let mut marks = self.next(findings);
        marks.extend(self.finish());
        marks
    }

    pub fn weighed(mut self, findings: Findings) -> Vec<(Mark, Evidence)> {
        self.weighed = Some(Vec::new());
        self.all(findings);
        self.weighed.unwrap_or_default()
    }

    pub fn next(&mut self, Findings { sightings, guesses }: Findings) -> Marks {
        let mentions = self.mentions(sightings);
        self.suggested.extend(mentions.iter().map(|mention| mention.mark.clone()));
        let is_joined =
            |it: &Guess| self.suggested.contains(&it.relation.head) && self.suggested.contains(&it.relation.tail);
        let is_entity_level = |it: &Guess| self.header.schema.level(&it.relation.label) == Level::Entity;
        let (later, now): (Vec<_>, Vec<_>) = guesses.into_iter().filter(is_joined).partition(is_entity_level);
        self.between_entities.extend(later);
        Marks { mentions, ..self.relations(now, |end| Entity::Alone(end.clone())) }
    }

    /// What needs the whole text.
    pub fn finish(&mut self) -> Marks {
        let (schema, suggested) = (&self.header.schema, std::mem::take(&mut self.suggested));
        let (entities, guesses) =
            (Entities::new(self.text, schema, &suggested), std::mem::take(&mut self.between_entities));
        let (groups, entity_level) = (entities.groups(), schema.entity_level());
        Marks { groups, entity_level, ..self.relations(guesses, |end| entities.of(end)) }
    }

    /// A name is usually marked alike throughout a paper, so its earlier sightings count as evidence.
    fn mentions(&mut self, sightings: Vec<Sighting>) -> Vec<Scored<Mention>> {
        let mut likely = Vec::new();
        for Sighting { mention, probability, is_inner } in sightings {
            let name = (mention.label.clone(), normalised(self.text.slice(mention.span)));
            let (count, sum) = self.sighted.entry(name).or_default();
            (*count, *sum) = (*count + 1., *sum + probability);
            let own = probability.min(1. - 1e-4);
            let evidence = [1., (own / (1. - own)).ln(), *sum / *count - probability, count.ln(), f32::from(is_inner)];
            if let Some(score) = self.weigh(Mark::Mention(mention.clone()), evidence) {
                likely.push(((mention.label.clone(), is_inner), mention, score));
            }
        }
        // Of overlapping mentions in one chain, the likelier stays.
        likely.sort_by(|one, other| (&one.0, &one.1).cmp(&(&other.0, &other.1)));
        likely.dedup_by(|next, last| {
            let overlaps = next.0 == last.0 && next.1.span.overlaps(last.1.span);
            if overlaps && next.2 > last.2 {
                *last = next.clone();
            }
            overlaps
        });
        likely.sort_by(|one, other| one.1.cmp(&other.1));
        likely.into_iter().map(|(_, mark, score)| Scored { mark, score: Some(score) }).collect()
    }

    /// Sums the odds of the mention pairs behind each relation, which is log-sum-exp of their scores. A likely
    /// relation is drawn between its best pair.
    fn relations(&mut self, mut guesses: Vec<Guess>, entity: impl Fn(&Mention) -> Entity) -> Marks {
        guesses.sort_by(|one, other| other.odds.total_cmp(&one.odds));
        let mut pools = BTreeMap::<_, Vec<_>>::new();
        for guess in guesses {
            let Relation { head, tail, label } = &guess.relation;
            pools.entry((entity(head), entity(tail), label.clone())).or_default().push(guess);
        }
        let (mut marks, calibration) = (Marks::default(), &self.header.calibration);
        let summed = |pool: &Vec<Guess>| pool.iter().map(|guess| guess.odds).sum();
        for ((head, tail, label), pool) in &pools {
            let (best, odds) = (&pool[0], summed(pool));
            let opposite = OPPOSITES.iter().find(|it| it[0] == label.as_str());
            let opposite = opposite.and_then(|it| pools.get(&(head.clone(), tail.clone(), it[1].into())));
            let score = self.weigh(Mark::Relation(best.relation.clone()), best.evidence(odds));
            let Some(score) = score.filter(|_| opposite.is_none_or(|pool| summed(pool) <= odds)) else { continue };
            marks.relations.push(Scored { mark: best.relation.clone(), score: Some(score) });
            let score = |label, guess: &Guess, odds| Some(calibration.of_relation(label).score(guess.evidence(odds)));
            let runner_up = best
                .runner_up
                .as_ref()
                .map(|(label, odds)| Scored { mark: label.clone(), score: score(label, best, *odds) });
            let pairs =
                pool[1..].iter().map(|it| Scored { mark: it.relation.clone(), score: score(label, it, it.odds) });
            if runner_up.is_some() || pool.len() > 1 {
                marks.reasons.push(Reason { relation: best.relation.clone(), runner_up, pairs: pairs.collect() });
            }
        }
        marks
    }

    /// The mark's score, if it is high enough to suggest it.
    fn weigh(&mut self, mark: Mark, evidence: Evidence) -> Option<f32> {
        let (scale, is_far) = match &mark {
            Mark::Mention(mention) => (self.header.calibration.of_mention(&mention.label), false),
            Mark::Relation(Relation { head, tail, label }) => (
                self.header.calibration.of_relation(label),
                words_between(self.text, head.span, tail.span) >= FAR_WORDS,
            ),
        };
        if let Some(weighed) = &mut self.weighed {
            weighed.push((mark, evidence));
        }
        Some(scale.score(evidence)).filter(|&score| score >= scale.least * if is_far { FAR_SHARE } else { 1. })
    }
}
