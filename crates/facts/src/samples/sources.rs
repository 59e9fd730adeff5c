//! Finds where the paper has the words that a user typed, so that they lead back to it.

use longarc_text::{BlockKind, Document, Span};
use regex::Regex;

use crate::{
    names::process_noun,
    said::{Card, Sourced},
};

/// Whether `words` stand whole in `text`.
pub fn has_word(text: &str, words: &str) -> bool {
    let is_part = |sign: char| sign.is_alphanumeric();
    text.match_indices(words).map(|(start, _)| start..start + words.len()).any(|found| {
        !words.is_empty() && !text[..found.start].ends_with(is_part) && !text[found.end..].starts_with(is_part)
    })
}

/// Matches typed words as a paper may print them, but never a part of a longer word or number.
struct Wanted(Option<Regex>);

impl Wanted {
    fn new(words: &str) -> Self {
        let sign = |sign: char| match sign {
            '-' | '–' | '−' => "[-–−]".into(),
            '°' => "[°◦º]".into(),
            'µ' | 'μ' => "[µμ]".into(),
            other => regex::escape(other.encode_utf8(&mut [0; 4])),
        };
        let signs: Vec<String> = words.replace("+-", "±").chars().filter(|it| !it.is_whitespace()).map(sign).collect();
        let shape = format!(r"(?:^|[^\p{{L}}0-9.−])({})(?:$|[^\p{{L}}0-9])", signs.join(r"\s?"));
        Self(Regex::new(&shape).ok().filter(|_| !signs.is_empty()))
    }

    fn within(&self, document: &Document, passage: Span) -> Option<Span> {
        let text = document.text();
        let (found, start) = (self.0.as_ref()?.captures(text.slice(passage))?.get(1)?, text.to_byte(passage.start));
        Some(Span::new(text.point_at_byte(start + found.start())?, text.point_at_byte(start + found.end())?))
    }
}

/// The sentence that holds all the `needed` words and most of `topic`, with where each needed one stands.
pub fn find_together(document: &Document, needed: &[&str], topic: &str) -> Option<(Span, Vec<Span>)> {
    let wanted: Vec<Wanted> = needed.iter().map(|words| Wanted::new(words)).collect();
    let tables = document.blocks().iter().filter(|block| block.kind == BlockKind::Table).map(|block| block.span);
    let found = document.sentences().iter().copied().chain(tables).filter_map(|passage| {
        let places = wanted.iter().map(|words| words.within(document, passage)).collect::<Option<_>>()?;
        Some((passage, places))
    });
    let stems = process_noun(topic).to_lowercase();
    let nearness = |passage: Span| {
        let words = process_noun(&document.text().slice(passage).replace([',', '.', '(', ')'], " ")).to_lowercase();
        stems.split(' ').filter(|stem| has_word(&words, stem)).count()
    };
    // A number alone could be anything's.
    let rated = found
        .map(|found: (Span, Vec<Span>)| (nearness(found.0), found))
        .filter(|(near, _)| *near > 0 || topic.is_empty());
    rated.min_by_key(|(near, _)| usize::MAX - near).map(|(_, found)| found)
}

/// Gives a source to each part that has none, where the paper has its words.
pub fn link(document: &Document, card: &mut Card) {
    let find = |part: &mut Sourced, topic: &str| {
        part.source = part.source.or_else(|| Some(find_together(document, &[&part.text], topic)?.1[0]));
    };
    find(&mut card.name, "");
    find(&mut card.material, "");
    for share in &mut card.composition {
        find(&mut share.amount, &share.of);
    }
    for step in &mut card.steps {
        let needed: Vec<&str> = step.conditions.iter().map(|condition| condition.text.as_str()).collect();
        if let Some((sentence, places)) = find_together(document, &needed, &step.name.text) {
            step.name.source =
                step.name.source.or(Wanted::new(&step.name.text).within(document, sentence)).or(Some(sentence));
            step.conditions
                .iter_mut()
                .zip(places)
                .for_each(|(condition, place)| condition.source = condition.source.or(Some(place)));
        }
        step.conditions.iter_mut().for_each(|condition| find(condition, &step.name.text));
        step.name.source = step.name.source.or(step.conditions.iter().find_map(|condition| condition.source));
    }
}
