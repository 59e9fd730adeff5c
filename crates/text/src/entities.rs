//! Which mentions of a text stand for one thing: by name, by an abbreviation that the text defines, or by pointing
//! back, as "the coating" does to "8YSZ coating".

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{LabelId, Mention, Schema, Span, Text};

/// Mentions with equal keys are one entity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    Alone(Mention),
    Named(LabelId, String),
}

pub struct Entities<'a> {
    text: &'a Text,
    schema: &'a Schema,
    mentions: BTreeSet<&'a Mention>,
    /// From an abbreviation to the name that it was first defined by.
    long_forms: HashMap<(&'a LabelId, String), String>,
    antecedents: HashMap<&'a Mention, &'a Mention>,
}

impl<'a> Entities<'a> {
    pub fn new(text: &'a Text, schema: &'a Schema, mentions: impl IntoIterator<Item = &'a Mention>) -> Self {
        let mentions = mentions.into_iter().filter(|mention| has_name(mention, schema)).collect();
        let mut entities = Self { text, schema, mentions, long_forms: HashMap::new(), antecedents: HashMap::new() };
        entities.find_abbreviations();
        entities.find_antecedents();
        entities
    }

    /// It also answers for a mention that was not given, by its name.
    pub fn of(&self, mention: &Mention) -> Entity {
        if !has_name(mention, self.schema) {
            return Entity::Alone(mention.clone());
        }
        let written = self.text.slice(self.antecedents.get(mention).unwrap_or(&mention).span);
        let name = normalised(definition(written).map_or(written, |(_, short)| short));
        let long_form = self.long_forms.get(&(&mention.label, name.clone())).cloned();
        Entity::Named(mention.label.clone(), long_form.unwrap_or(name))
    }

    /// The entities that have several mentions, each in the order of the text.
    pub fn groups(&self) -> Vec<Vec<Mention>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.mentions.iter().for_each(|&mention| groups.entry(self.of(mention)).or_default().push(mention.clone()));
        groups.into_values().filter(|group| group.len() > 1).collect()
    }

    /// The definition is one mention, "X-ray diffraction (XRD)", or two, "zinc oxide" and "ZnO" in brackets.
    fn find_abbreviations(&mut self) {
        let mut by_end = HashMap::new();
        for &mention in &self.mentions {
            let Span { start, end } = mention.span;
            let bracketed = || {
                let is_bracketed = self.before(start, 2) == " (" && self.after(end, 1).starts_with([')', ',']);
                let outer: &Span = by_end.get(&(&mention.label, start.checked_sub(2)?)).filter(|_| is_bracketed)?;
                long_and_short(self.text.slice(*outer), self.text.slice(mention.span))
            };
            if let Some((long, short)) = definition(self.text.slice(mention.span)).or_else(bracketed) {
                self.long_forms.entry((&mention.label, normalised(short))).or_insert_with(|| normalised(long));
            }
            by_end.entry((&mention.label, end)).or_insert(mention.span);
        }
    }

    /// "The" and a plain noun for a material point to the last specific name that ended in that noun, or stood just before it.
    fn find_antecedents(&mut self) {
        let mut latest = HashMap::<_, &Mention>::new();
        // "The temperature" is seldom the last one named.
        for &mention in self.mentions.iter().filter(|mention| mention.label.as_str() == "Material") {
            let (name, Span { start, end }) = (self.text.slice(mention.span), mention.span);
            if is_specific(name) {
                let next = self.after(end, 24).strip_prefix(' ').and_then(|rest| rest.split(is_break).next());
                for noun in name.rsplit_once(' ').map(|(_, last)| last).into_iter().chain(next) {
                    // Of "Pt/C catalyst", the whole name counts, and not the C inside it.
                    let known = latest.entry((&mention.label, singular(noun))).or_insert(mention);
                    *known = if known.span.contains(mention.span) { known } else { mention };
                }
            } else if let Some(&antecedent) = latest.get(&(&mention.label, singular(name))) {
                let article = self.before(start, 8).trim_end().rsplit(is_break).next().unwrap_or_default();
                let points_back = ["the", "this", "these"].iter().any(|word| article.eq_ignore_ascii_case(word));
                if points_back && start.saturating_sub(antecedent.span.end) <= FARTHEST_ANTECEDENT {
                    self.antecedents.insert(mention, antecedent);
                }
            }
        }
    }

    fn before(&self, offset: usize, length: usize) -> &'a str {
        self.text.slice(Span::new(offset.saturating_sub(length), offset))
    }

    fn after(&self, offset: usize, length: usize) -> &'a str {
        self.text.slice(Span::new(offset, self.text.len().min(offset + length)))
    }
}

/// In characters: about two paragraphs.
const FARTHEST_ANTECEDENT: usize = 2000;

/// Spaces and hyphens do not count, nor the capital that a plain word gets at the start of a sentence. Any other
/// capital does: Co is not CO.
pub fn normalised(name: &str) -> String {
    let word = |word: &str| {
        let is_plain = word.chars().count() > 3 && word.chars().skip(1).all(char::is_lowercase);
        if is_plain { word.to_lowercase() } else { word.to_owned() }
    };
    name.split(|character: char| character.is_whitespace() || "-‐‑".contains(character)).map(word).collect()
}

fn has_name(mention: &Mention, schema: &Schema) -> bool {
    schema.entity(&mention.label).is_some_and(|label| label.groups)
}

/// Whether a name is a formula, a code or an abbreviation, rather than plain words.
fn is_specific(name: &str) -> bool {
    normalised(name).contains(|character: char| character.is_uppercase() || character.is_ascii_digit())
}

fn is_break(character: char) -> bool {
    !character.is_alphanumeric()
}

fn singular(noun: &str) -> &str {
    noun.strip_suffix('s').unwrap_or(noun)
}

/// The long and the short form in "one (other)".
fn definition(written: &str) -> Option<(&str, &str)> {
    let (one, other) = written.strip_suffix(')')?.rsplit_once(" (")?;
    long_and_short(one, other)
}

fn long_and_short<'a>(one: &'a str, other: &'a str) -> Option<(&'a str, &'a str)> {
    [(one, other), (other, one)].into_iter().find(|(long, short)| abbreviates(short, long))
}

/// The short form's letters stand in the long one, in their order, and the first of them starts a word.
fn abbreviates(short: &str, long: &str) -> bool {
    let letters: Vec<char> = short.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
    let long = long.to_lowercase();
    let starts_word = |start: &usize| !long[..*start].ends_with(char::is_alphabetic);
    let holds = |start: usize| {
        let mut rest = long[start..].chars();
        letters.iter().all(|&letter| rest.any(|it| it == letter))
    };
    is_specific(short)
        && letters.len() >= 2
        && 3 * short.len() <= 2 * long.len()
        && long.match_indices(letters[0]).map(|(start, _)| start).find(starts_word).is_some_and(holds)
}
