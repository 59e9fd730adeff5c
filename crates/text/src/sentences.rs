//! Sentence boundaries, by rule. Abbreviations keep their full stop as words, so a full stop alone is a candidate.

use crate::{Span, Text, words};

/// Words that open a sentence, and never follow an initial or `et al.` inside one.
#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "A", "After", "All", "Also", "Although", "An", "As", "At", "Both", "By", "Finally", "For", "From", "Furthermore",
    "Hence", "Here", "However", "If", "In", "It", "Its", "Moreover", "On", "Our", "Since", "Such", "The", "Their", "Then",
    "There", "Therefore", "These", "They", "This", "Thus", "To", "We", "When", "While", "With",
];

/// Text that runs on for longer without a stop is a list or debris, and is cut so that no later stage chokes on it.
const MOST_WORDS: usize = 400;

/// The sentences of `span`, in order, without the white space around them.
pub fn sentences(text: &Text, span: Span) -> Vec<Span> {
    let spans = words(text, span);
    let row = Row { words: spans.iter().map(|&word| text.slice(word)).collect(), spans: &spans };
    let mut found = Vec::new();
    let (mut first, mut index) = (0, 0);
    while index < spans.len() {
        let stops = matches!(row.words[index], "." | "!" | "?" | "al.");
        let next = if stops { row.after_closers(index + 1).min(first + MOST_WORDS) } else { index + 1 };
        if next == spans.len() || next - first >= MOST_WORDS || (stops && row.breaks(first, index, next)) {
            found.push(spans[first].join(spans[next - 1]));
            first = next;
        }
        index = next;
    }
    found
}

struct Row<'a> {
    words: Vec<&'a str>,
    spans: &'a [Span],
}

impl Row<'_> {
    fn word(&self, index: usize) -> &str {
        self.words.get(index).copied().unwrap_or_default()
    }

    fn is_glued(&self, index: usize) -> bool {
        index > 0 && index < self.spans.len() && self.spans[index - 1].end == self.spans[index].start
    }

    /// Passes the quotes, brackets and citation marks that trail a full stop.
    fn after_closers(&self, mut index: usize) -> usize {
        let cites = |index| is_number(self.word(index)) || matches!(self.word(index), "," | "-" | "–" | "−");
        loop {
            if self.word(index) == "[" {
                let close = (index + 1..).find(|&inner| !cites(inner)).unwrap_or(index);
                if self.word(close) != "]" || close == index + 1 {
                    return index;
                }
                index = close;
            } else if !self.is_glued(index) || !(cites(index) || ")]\"'”’".contains(self.word(index))) {
                return index;
            }
            index += 1;
        }
    }

    fn breaks(&self, first: usize, stop: usize, next: usize) -> bool {
        let opener = self.word(next);
        if self.is_glued(next) || self.word(next - 1) == "," {
            return false;
        }
        // A lone capital is a unit after a number (`1 K.`), but elsewhere most often an initial (`J. Smith`).
        let before = if stop > first { self.word(stop - 1) } else { "" };
        let is_capital = before.chars().count() == 1 && before.chars().all(char::is_uppercase);
        let is_unit = stop > first + 1 && (is_number(self.word(stop - 2)) || matches!(self.word(stop - 2), "/" | "°"));
        if self.word(stop) == "al." || (is_capital && !is_unit) {
            return OPENERS.contains(&opener) && self.word(next + 1) != ".";
        }
        let numbers_a_heading = stop == first + 1 && is_number(before);
        let lead = match opener {
            // A caption's sentences open with their panel's letter.
            "(" if self.word(next + 2) == ")" => self.word(next + 3),
            "(" | "[" | "\"" | "“" | "‘" => self.word(next + 1),
            _ => opener,
        };
        let opens = lead.chars().any(|character| character.is_uppercase() || ('α'..='ω').contains(&character));
        !numbers_a_heading && (opens || is_number(opener))
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|character: char| character.is_ascii_digit())
}
