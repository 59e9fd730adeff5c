//! One document as a tool's file states it, and the checks that turn it into marks.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use longarc_text::{About, Annotated, Coverage, Document, LabelId, Marks, Mention, Relation, Scored, Span, Text};

use super::{
    Losses,
    units::{Ruler, Unit},
};
use crate::{FormatError, jsonl::paragraphs};

#[derive(Default)]
pub struct Draft {
    pub id: String,
    pub text: String,
    pub about: About,
    /// Split by rule, if there are none. In the first of the units.
    pub sentences: Vec<(usize, usize)>,
    pub spans: Vec<StatedSpan>,
    pub links: Vec<Link>,
    /// Whether the file says that a person worked on this text, even if they marked nothing.
    pub is_visited: bool,
}

#[derive(Clone, Default)]
pub struct StatedSpan {
    /// What links call it. A span with several labels is stated once for each.
    pub key: String,
    pub label: String,
    /// The code point from which `ranges` count.
    pub base: usize,
    pub ranges: Vec<(usize, usize)>,
    pub quote: Option<String>,
    pub score: Option<f32>,
    /// Shared by the mentions of one entity.
    pub group: Option<String>,
    /// The ids in some database, by which a link may name its entity.
    pub concepts: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Link {
    pub head: String,
    pub tail: String,
    pub label: String,
    pub score: Option<f32>,
    pub joins: Joins,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Joins {
    #[default]
    Mentions,
    /// The entities of two mentions.
    Entities,
    /// Two concepts, wherever they are mentioned.
    Concepts,
}

impl StatedSpan {
    pub fn new(key: impl Into<String>, label: impl Into<String>, start: usize, end: usize) -> Self {
        Self { key: key.into(), label: label.into(), ranges: vec![(start, end)], ..Self::default() }
    }

    /// With the concepts in a list such as `D003409,D008569`. Mentions of the same ones are one entity.
    pub fn of_concepts(self, list: &str) -> Self {
        let ids = list.split([',', ';', '|']).map(str::trim).filter(|id| !["", "-", "-1", "None"].contains(id));
        let concepts: Vec<String> = ids.map(String::from).collect();
        let group = self.group.or((!concepts.is_empty()).then(|| format!("{} {list}", self.label)));
        Self { group, concepts, ..self }
    }

    /// Its pieces, if they lie in the text and read as it says.
    fn pieces(&self, text: &Text, ruler: &Ruler) -> Option<Vec<Span>> {
        let pieces: Vec<Span> = self.ranges.iter().map(|range| ruler.span(self.base, *range)).collect::<Option<_>>()?;
        let found = pieces.iter().flat_map(|piece| text.slice(*piece).split_whitespace());
        let is_as_quoted = self.quote.as_ref().is_none_or(|quote| {
            // Label Studio spells out a line break.
            found.clone().eq(quote.split_whitespace()) || found.clone().eq(quote.replace("\\n", " ").split_whitespace())
        });
        (is_as_quoted && !pieces.is_empty()).then_some(pieces)
    }
}

impl Link {
    pub fn new(head: impl Into<String>, tail: impl Into<String>, label: impl Into<String>) -> Self {
        Self { head: head.into(), tail: tail.into(), label: label.into(), ..Self::default() }
    }
}

impl Draft {
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// Takes another reading of the text, unless fewer spans fit it.
    pub fn prefer_text(&mut self, other: String, units: &[Unit]) {
        let fitting =
            |text: &str| self.places(&Text::new(text), units, &mut Losses::default()).iter().flatten().count();
        if other != self.text && fitting(&other) >= fitting(&self.text) {
            self.text = other;
        }
    }

    /// `units` are those that the tool's offsets may count, the likeliest first. A blank text gives no document.
    pub fn finish(mut self, units: &[Unit], losses: &mut Losses) -> Result<Option<Annotated>, FormatError> {
        if self.text.trim().is_empty() {
            losses.add("Records left out, having no text", &self.id);
            return Ok(None);
        }
        let text = Text::new(std::mem::take(&mut self.text));
        let mut checked = Checked { losses, marks: Marks::default(), spoilt: BTreeSet::new() };
        let places = self.places(&text, units, checked.losses);
        let stated = self.spans.iter().zip(places);
        let mentions: Vec<_> = stated.filter_map(|(span, place)| checked.mention(span, place, &text)).collect();
        checked.group(&mentions);
        checked.link(&self.links, &mentions);
        let Checked { mut marks, spoilt, .. } = checked;
        drop_repeats(&mut marks.mentions, |mention| &mention.label, losses);
        drop_repeats(&mut marks.relations, |relation| &relation.label, losses);

        let mut coverage = Coverage::default();
        if self.is_visited || marks.mentions.iter().any(|scored| scored.score.is_none()) {
            coverage = Coverage::new(vec![text.whole()]);
            // A mark that was lost here would otherwise be taught as wrong.
            spoilt.into_iter().for_each(|label| coverage.narrow(label, Vec::new()));
        }
        let document = Arc::new(document(text, &self.sentences, units[0], self.about)?);
        Ok(Some(Annotated { marks, coverage, ..Annotated::unmarked(self.id, document) }))
    }

    /// Each span's pieces, in the unit under which most spans read as quoted or, unquoted, end at the edges of words.
    fn places(&self, text: &Text, units: &[Unit], losses: &mut Losses) -> Vec<Option<Vec<Span>>> {
        let is_edge = |point: usize| {
            let around = text.slice(Span::new(point.saturating_sub(1), point + 1));
            point == 0 || around.chars().filter(|character| character.is_alphanumeric()).count() < 2
        };
        let is_clean = |piece: &Span| {
            is_edge(piece.start) && is_edge(piece.end) && text.slice(*piece).trim() == text.slice(*piece)
        };
        let trial = |unit: &Unit| {
            let ruler = Ruler::new(text, *unit);
            let places: Vec<_> = self.spans.iter().map(|span| span.pieces(text, &ruler)).collect();
            let found = places.iter().flatten();
            (Reverse((found.clone().count(), found.filter(|pieces| pieces.iter().all(is_clean)).count())), places)
        };
        let usual = trial(&units[0]);
        if self.spans.iter().zip(&usual.1).all(|(span, place)| span.quote.is_some() && place.is_some()) {
            return usual.1;
        }
        let mut trials: Vec<_> = [usual].into_iter().chain(units[1..].iter().map(trial)).collect();
        trials.sort_by_key(|(fit, _)| *fit);
        let (fit, best) = trials.remove(0);
        if trials.iter().any(|other| other.0 == fit && other.1 != best) {
            losses.add("Texts whose offsets can be read in two ways, so check their marks", &self.id);
        }
        best
    }
}

fn document(text: Text, stated: &[(usize, usize)], unit: Unit, about: About) -> Result<Document, FormatError> {
    let ruler = Ruler::new(&text, unit);
    let mut sentences: Vec<Span> = stated.iter().filter_map(|range| ruler.span(0, *range)).collect();
    sentences.sort();
    if sentences.is_empty() || sentences.windows(2).any(|pair| pair[0].overlaps(pair[1])) {
        let blocks = paragraphs(&text, &[]);
        return Ok(Document::new(text, blocks, Vec::new(), about)?);
    }
    let blocks = paragraphs(&text, &sentences);
    Ok(Document::with_sentences(text, blocks, sentences, about)?)
}

struct Checked<'a> {
    losses: &'a mut Losses,
    marks: Marks,
    /// The labels of the marks that were left out.
    spoilt: BTreeSet<LabelId>,
}

impl Checked<'_> {
    fn label(&mut self, stated: &str, fallback: &str) -> LabelId {
        if stated.trim().is_empty() {
            self.losses.add("Marks without a label, which were given one", fallback);
            return fallback.into();
        }
        stated.into()
    }

    fn mention<'a>(
        &mut self,
        stated: &'a StatedSpan,
        pieces: Option<Vec<Span>>,
        text: &Text,
    ) -> Option<(&'a StatedSpan, Mention)> {
        let label = self.label(&stated.label, "Entity");
        let Some(mut pieces) = pieces else {
            let (start, end) = stated.ranges.first().copied().unwrap_or_default();
            let quote = stated.quote.as_ref().map(|quote| format!(" “{quote}”")).unwrap_or_default();
            self.losses
                .add("Spans left out, as their offsets do not fit the text", format!("{label} {start}–{end}{quote}"));
            self.spoilt.insert(label);
            return None;
        };
        pieces.sort();
        let span = pieces.iter().copied().reduce(Span::join)?;
        if pieces.windows(2).any(|pair| !text.slice(Span::new(pair[0].end, pair[1].start)).trim().is_empty()) {
            self.losses.add("Spans in several pieces, which now take in the words between", text.slice(span));
        }
        let mark = Mention { span, label };
        self.marks.mentions.push(Scored { mark: mark.clone(), score: stated.score.map(share) });
        Some((stated, mark))
    }

    fn group(&mut self, mentions: &[(&StatedSpan, Mention)]) {
        let (mut groups, mut seen) = (BTreeMap::<_, Vec<Mention>>::new(), HashSet::new());
        for (stated, mention) in mentions {
            if let Some(group) = stated.group.as_ref().filter(|_| seen.insert(mention)) {
                groups.entry(group).or_default().push(mention.clone());
            }
        }
        self.marks.groups = groups.into_values().filter(|group| group.len() > 1).collect();
    }

    fn link(&mut self, links: &[Link], mentions: &[(&StatedSpan, Mention)]) {
        let mut named = HashMap::<(bool, &str), Vec<&Mention>>::new();
        for (stated, mention) in mentions {
            named.entry((false, &stated.key)).or_default().push(mention);
            stated.concepts.iter().for_each(|concept| named.entry((true, concept)).or_default().push(mention));
        }
        named.values_mut().for_each(|mentions| mentions.sort());
        for Link { head, tail, label, score, joins } in links {
            let label = self.label(label, "related");
            let ends = |name: &str| named.get(&(*joins == Joins::Concepts, name)).cloned().unwrap_or_default();
            let Some((head, tail)) = nearest(&ends(head), &ends(tail)) else {
                let name = format!("{label} from {head} to {tail}");
                self.losses.add("Relations left out, as they do not join two marked spans", name);
                self.spoilt.insert(label);
                continue;
            };
            if *joins != Joins::Mentions {
                self.marks.entity_level.insert(label.clone());
            }
            self.marks.relations.push(Scored { mark: Relation { head, tail, label }, score: score.map(share) });
        }
    }
}

/// A tool's score, which may be on another scale or no number, as one from 0 to 1.
fn share(score: f32) -> f32 {
    if score.is_nan() { 0. } else { score.clamp(0., 1.) }
}

/// The closest pair of different mentions. The tails are in order.
fn nearest(heads: &[&Mention], tails: &[&Mention]) -> Option<(Mention, Mention)> {
    let pairs = heads.iter().flat_map(|&head| {
        let next = tails.partition_point(|&tail| tail < head);
        tails[next.saturating_sub(1)..tails.len().min(next + 2)].iter().map(move |&tail| (head, tail))
    });
    let (head, tail) =
        pairs.filter(|(head, tail)| head != tail).min_by_key(|(head, tail)| head.span.join(tail.span).len())?;
    Some((head.clone(), tail.clone()))
}

/// A person's mark outranks a prediction of the same.
fn drop_repeats<T: Ord>(marks: &mut Vec<Scored<T>>, label: fn(&T) -> &LabelId, losses: &mut Losses) {
    marks.sort_by(|one, other| (&one.mark, one.score.is_some()).cmp(&(&other.mark, other.score.is_some())));
    marks.dedup_by(|next, kept| {
        if next.mark == kept.mark && next.score.is_none() {
            losses.add("Marks that are stated twice, and count once", label(&next.mark));
        }
        next.mark == kept.mark
    });
}
