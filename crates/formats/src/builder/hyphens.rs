//! Joins printed lines. Whether a hyphen at a line's end belongs to its word is told by the rest of the paper.

use std::collections::HashMap;

use super::{
    characters::SOFT_HYPHEN,
    phrase::{Height, LINE_END, Letter, Phrase},
};

/// Words that keep their hyphen before, and after, another word.
#[rustfmt::skip]
const HEADS: &[&str] = &[
    "high", "low", "well", "self", "non", "single", "two", "three", "four", "first", "half", "cross", "long", "short",
    "large", "small", "room", "solid", "quasi", "ion", "thin", "ball", "hot", "cold", "lead", "open", "full",
];
#[rustfmt::skip]
const TAILS: &[&str] = &[
    "based", "like", "doped", "free", "type", "induced", "dependent", "rich", "coated", "assisted", "shaped", "sized",
    "scale", "phase", "state", "dimensional", "containing", "derived", "related", "treated", "driven", "ion", "ray",
    "prepared", "resolved", "temperature", "energy", "performance", "layer", "level", "range", "order", "site",
];
/// Words that are as often the first or last syllables of another.
#[rustfmt::skip]
const SYLLABLES: &[&str] = &[
    "in", "re", "de", "un", "an", "as", "at", "be", "to", "on", "or", "of", "is", "it", "al", "ex", "co", "con", "per",
    "pre", "pro", "for", "the", "can", "with", "there", "where", "over", "under", "further", "more", "how", "inter",
    "intra", "micro", "nano", "electro", "photo", "thermo", "poly", "super", "ultra", "sub", "multi", "semi", "able",
    "less", "out", "off", "up", "ed", "ing", "ment", "age", "ten", "some", "through",
];

/// How often each word, and each pair with a hyphen, stands unbroken in the paper.
#[derive(Default)]
pub struct Vocabulary {
    counts: HashMap<String, usize>,
    /// Whether the paper breaks words at all. Word processors most often do not.
    hyphenates: bool,
}

impl Vocabulary {
    pub fn of<'a>(phrases: impl Iterator<Item = &'a Phrase> + Clone) -> Self {
        let mut vocabulary = Self::default();
        let broken = phrases.clone().flat_map(|phrase| (0..phrase.len()).filter_map(|index| halves(phrase, index)));
        let broken: Vec<(String, String)> = broken.collect();
        if broken.is_empty() {
            return vocabulary;
        }
        for phrase in phrases {
            let text = phrase.to_string().to_lowercase().replace(SOFT_HYPHEN, "-");
            let unbroken = text.replace(&format!("-{LINE_END}"), "\0");
            for compound in
                unbroken.split(|character: char| !character.is_alphabetic() && !matches!(character, '-' | '\0'))
            {
                let parts: Vec<&str> = compound.split('-').collect();
                let pairs = parts.windows(2).map(|pair| pair.join("-").replace('\0', ""));
                for entry in parts.iter().map(|part| part.to_string()).chain(pairs) {
                    *vocabulary.counts.entry(entry).or_default() += 1;
                }
            }
        }
        let seen = |joint: &str| {
            broken.iter().filter(|(head, tail)| vocabulary.count(&format!("{head}{joint}{tail}")) > 0).count()
        };
        vocabulary.hyphenates = seen("") > 0 || seen("-") < 2;
        vocabulary
    }

    fn count(&self, entry: &str) -> usize {
        self.counts.get(entry).copied().unwrap_or(0)
    }

    fn keeps_hyphen(&self, head: &str, tail: &str) -> bool {
        let (joined, hyphenated) = (self.count(&format!("{head}{tail}")), self.count(&format!("{head}-{tail}")));
        if joined + hyphenated > 0 {
            return hyphenated > joined;
        }
        let is_word = |half: &str| self.count(half) > 0 && half.len() > 2 && !SYLLABLES.contains(&half);
        let is_compound = (HEADS.contains(&head) && tail.len() > 3)
            || (TAILS.contains(&tail) && !SYLLABLES.contains(&head) && tail != "ion");
        !self.hyphenates || head.chars().count() == 1 || is_compound || (is_word(head) && is_word(tail))
    }

    pub fn join_lines(&self, phrase: &Phrase) -> Phrase {
        let mut joined: Vec<Letter> = Vec::with_capacity(phrase.len());
        for (index, &letter) in phrase.iter().enumerate() {
            if letter.character != LINE_END {
                joined.push(if letter.character == SOFT_HYPHEN { Letter { character: '-', ..letter } } else { letter });
                continue;
            }
            let at = |index: usize| phrase.get(index).copied().unwrap_or(' '.into());
            let (before, last, next) = (at(index.wrapping_sub(2)), at(index.wrapping_sub(1)), at(index + 1));
            let is_attached =
                !before.character.is_whitespace() && (last.height == Height::Level || next.height == last.height);
            let is_word_broken = halves(phrase, index).is_some_and(|(head, tail)| {
                let is_one_case = next.character.is_lowercase() == before.character.is_lowercase();
                let is_name = next.character.is_uppercase() && self.count(&format!("{head}{tail}")) == 0;
                is_one_case && !is_name && !is_suspended(&tail) && !self.keeps_hyphen(&head, &tail)
            });
            let is_suspended = last.character == '-' && is_suspended(&word(phrase[index + 1..].iter()));
            if is_word_broken {
                joined.pop();
            } else if !(is_attached && matches!(last.character, '-' | SOFT_HYPHEN | '–' | '—' | '/')) || is_suspended
            {
                joined.push(' '.into());
            }
        }
        Phrase(joined)
    }
}

/// The hyphen of `micro- and nanoscale` stays, and so does the space.
fn is_suspended(tail: &str) -> bool {
    ["and", "or"].contains(&tail)
}

/// The letters before and after a hyphen that ends the line at `index`, in lower case.
fn halves(letters: &[Letter], index: usize) -> Option<(String, String)> {
    let hyphen = index.checked_sub(1)?;
    if letters[index].character != LINE_END || !matches!(letters[hyphen].character, '-' | SOFT_HYPHEN) {
        return None;
    }
    let head: String = word(letters[..hyphen].iter().rev()).chars().rev().collect();
    let tail = word(letters[index + 1..].iter());
    (!head.is_empty() && !tail.is_empty()).then_some((head, tail))
}

fn word<'a>(letters: impl Iterator<Item = &'a Letter>) -> String {
    letters
        .map(|letter| letter.character)
        .take_while(|character| character.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}
