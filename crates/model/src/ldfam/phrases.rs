//! Phrases that a user has corrected. Each gets tag scores of its own, added wherever it stands.
//!
//! The layers above the encoder would fit a handful of corrections by their contexts, and repeat the mistake in the
//! next sentence. These scores carry a correction to every other wording, and touch no other word.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use longarc_text::{Span, Text, normalised};
use serde::{Deserialize, Serialize};

use super::sentence::Batch;

/// In a phrase, it stands for any number. No word of a text is written so.
const NUMBER: &str = "<number>";
/// So many different numbers must be corrected before the same unit for the correction to hold for all numbers.
const LEAST_NUMBERS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Phrase {
    /// The index of the entity label that it was corrected under.
    label: usize,
    words: Vec<String>,
}

impl Phrase {
    pub fn new(label: usize, text: &Text, words: impl Iterator<Item = Span>) -> Self {
        Self { label, words: words.map(|word| normalised(text.slice(word))).collect() }
    }

    /// Its last number, as any number, with the words after it.
    fn quantity(&self) -> Option<Self> {
        let unit = &self.words[self.words.iter().rposition(|word| is_number(word))? + 1..];
        let words = [NUMBER.to_owned()].into_iter().chain(unit.iter().cloned()).collect();
        (!unit.is_empty()).then_some(Self { label: self.label, words })
    }
}

fn is_number(word: &str) -> bool {
    word.contains(|it: char| it.is_ascii_digit()) && !word.contains(char::is_alphabetic)
}

/// What a user said of a phrase in one place.
pub struct Decided {
    pub phrase: Phrase,
    pub is_right: bool,
    /// It was rejected, or marked where the base finds nothing.
    pub is_correction: bool,
}

/// The phrases that get scores: each that was corrected, and each kind of quantity that is corrected nearly always
/// in the same way.
pub fn corrected(decisions: Vec<Decided>) -> BTreeSet<Phrase> {
    let mut quantities = BTreeMap::<_, Vec<&Decided>>::new();
    for decided in &decisions {
        decided.phrase.quantity().into_iter().for_each(|kind| quantities.entry(kind).or_default().push(decided));
    }
    let is_habit = |all: &[&Decided], verdict: bool| {
        let alike = all.iter().filter(|it| it.is_right == verdict);
        let numbers: BTreeSet<_> = alike.clone().filter(|it| it.is_correction).map(|it| &it.phrase).collect();
        numbers.len() >= LEAST_NUMBERS && 10 * alike.count() >= 9 * all.len()
    };
    let habits = quantities.into_iter().filter(|(_, all)| is_habit(all, true) || is_habit(all, false));
    let phrases = decisions.iter().filter(|it| it.is_correction).map(|it| it.phrase.clone());
    habits.map(|(kind, _)| kind).chain(phrases).collect()
}

/// Finds phrases in a batch. Their words are numbered in a row, phrase after phrase.
#[derive(Default)]
pub struct Phrases {
    by_first_word: HashMap<String, Vec<(Phrase, usize)>>,
    pub words: usize,
    labels: usize,
}

impl Phrases {
    pub fn new(phrases: &[Phrase], labels: usize) -> Self {
        let mut index = Self { labels, ..Self::default() };
        for phrase in phrases {
            if let Some(first) = phrase.words.first().filter(|_| phrase.label < labels) {
                index.by_first_word.entry(first.clone()).or_default().push((phrase.clone(), index.words));
            }
            index.words += phrase.words.len();
        }
        index
    }

    /// For each word of each occurrence: its cell, counting the labels of each row in turn, and its number.
    pub fn find(&self, batch: &Batch) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (sentence, run) in batch.sentences.iter().zip(batch.runs.iter()).filter(|_| self.words > 0) {
            let words: Vec<_> = sentence.tree.words.iter().map(|it| normalised(sentence.text.slice(it.span))).collect();
            for (start, first) in words.iter().enumerate() {
                let keys = [Some(first.as_str()), is_number(first).then_some(NUMBER)].into_iter().flatten();
                let candidates = keys.filter_map(|key| self.by_first_word.get(key)).flatten();
                for (phrase, number) in
                    candidates.filter(|(phrase, _)| words[start + 1..].starts_with(&phrase.words[1..]))
                {
                    let cell = |word| (run.start + start + word) * self.labels + phrase.label;
                    found.extend((0..phrase.words.len()).map(|word| (cell(word), number + word)));
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phrase(words: &str) -> Phrase {
        Phrase { label: 0, words: words.split(' ').map(str::to_owned).collect() }
    }

    fn holds_for_any_number(rejected: &[&str], accepted: &[&str]) -> bool {
        let decided = |words: &&str, is_right| Decided { phrase: phrase(words), is_right, is_correction: !is_right };
        let decisions = rejected.iter().map(|it| decided(it, false)).chain(accepted.iter().map(|it| decided(it, true)));
        corrected(decisions.collect()).contains(&phrase("<number> K"))
    }

    #[test]
    fn a_unit_is_corrected_for_any_number_once_three_agree_and_none_disagrees() {
        let three = ["300 K", "about 4.2 K", "70 to 80 K"];
        assert!(holds_for_any_number(&three, &["5 GPa"]));
        assert!(!holds_for_any_number(&three, &["5 K"]));
        assert!(!holds_for_any_number(&["300 K", "300 K", "4.2 K", "5 GPa"], &[]));
    }
}
