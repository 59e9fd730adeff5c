//! Words, cut finely enough that any mention can start and end on their edges, yet keeping formulas whole.

use crate::{Span, Text, unraised};

/// Words that hold punctuation. Where one begins another, the longer comes first.
#[rustfmt::skip]
const FIXED: &[&str] = &[
    "+/-", "+/−", "wt.%", "at.%", "vol.%", "mol.%", "e.g.", "i.e.", "a.u.", "r.t.", "Ph.D.",
    "al.", "approx.", "ca.", "cf.", "vs.", "viz.", "resp.", "wt.", "vol.", "Vol.", "pp.", "Dr.", "Prof.", "St.", "Inc.",
    "Ltd.", "Corp.", "Fig.", "Figs.", "fig.", "figs.", "Tab.", "Eq.", "Eqs.", "eq.", "eqs.", "Eqn.", "eqn.", "Ref.",
    "Refs.", "ref.", "refs.", "Sec.", "Sect.", "No.", "Nos.", "Suppl.",
];

/// Capitalised units that are written against their number. Any other capital continues a name, as in `8YSZ`.
#[rustfmt::skip]
const CAPITAL_UNITS: &[&str] = &[
    "A", "Ah", "Amg", "Å", "F", "GHz", "GPa", "GW", "HB", "HRC", "HV", "Hz", "J", "Jg", "Jm", "K", "Ks", "L", "M", "MHz",
    "MJ", "MPa", "MV", "MW", "MeV", "MΩ", "N", "Nm", "Oe", "Pa", "S", "Scm", "T", "THz", "Torr", "V", "VRHE", "W", "Wh",
    "Wm", "Ω",
];

/// The words of `span`, in order. Every character but white space belongs to one.
pub fn words(text: &Text, span: Span) -> Vec<Span> {
    let characters: Vec<char> = text.slice(span).chars().collect();
    let mut found = Vec::new();
    let mut start = 0;
    while start < characters.len() {
        if characters[start].is_whitespace() {
            start += 1;
            continue;
        }
        let rest = &characters[start..];
        let mut length = word_length(rest);
        length += run(&rest[length..], |character| is_raised(character) || is_combining(character));
        found.push(Span::new(span.start + start, span.start + start + length));
        start += length;
    }
    found
}

/// The distance between two spans: the runs of non-space characters between them that hold a letter or digit.
pub fn words_between(text: &Text, one: Span, other: Span) -> usize {
    let gap = Span::new(one.end.min(other.end), one.start.max(other.start));
    text.slice(gap).split_whitespace().filter(|word| word.chars().any(char::is_alphanumeric)).count()
}

fn word_length(rest: &[char]) -> usize {
    let begins_with = |word: &str| word.chars().enumerate().all(|(index, character)| at(rest, index) == character);
    if let Some(word) = FIXED.iter().find(|word| begins_with(word)) {
        return word.chars().count();
    }
    match rest[0] {
        '°' | 'º' if matches!(at(rest, 1), 'C' | 'F' | 'K') && !at(rest, 2).is_uppercase() => 2,
        first if first.is_ascii_digit() => number_length(rest),
        first if first.is_alphabetic() => name_length(rest),
        _ => 1,
    }
}

fn number_length(rest: &[char]) -> usize {
    let mut length = digits(rest);
    loop {
        let group = digits(rest.get(length + 1..).unwrap_or_default());
        match at(rest, length) {
            '.' if group > 0 => length += 1 + group,
            ',' if group == 3 => length += 1 + group,
            _ => break,
        }
    }
    if rest[..length] == ['1', '0'] {
        length += exponent_length(&rest[length..]);
    }
    let letters: String = rest[length..].iter().take_while(|character| character.is_alphabetic()).collect();
    let is_name = at(rest, length).is_uppercase() && !CAPITAL_UNITS.contains(&letters.as_str());
    if is_name || ["st", "nd", "rd", "th"].contains(&letters.as_str()) {
        length += name_length(&rest[length..]);
    }
    length
}

fn name_length(rest: &[char]) -> usize {
    // Digits after a plain word are a citation mark that lost its height, as in `graphene51`.
    let plain = 1 + run(&rest[1..], |character| character.is_ascii_lowercase());
    if plain > 4 && at(rest, plain).is_ascii_digit() {
        return plain;
    }
    let mut length = 1;
    loop {
        let (before, here, next) = (rest[length - 1], at(rest, length), at(rest, length + 1));
        let goes_on = match here {
            '.' => before.is_ascii_digit() && next.is_ascii_digit(),
            // The open stoichiometry of `CoO3−δ` and `Zr1−xNbx`.
            '−' | '-' | '–' | '+' | '±' if before.is_ascii_digit() => {
                matches!(next, 'δ' | 'x' | 'y' | 'z') && !at(rest, length + 2).is_lowercase()
            }
            _ => (here.is_alphanumeric() && !is_raised(here)) || is_combining(here),
        };
        if !goes_on {
            return length + exponent_length(&rest[length..]);
        }
        length += 1;
    }
}

/// A flat negative exponent stays with its base, so that `cm−1` is one word just as `cm⁻¹` is.
fn exponent_length(rest: &[char]) -> usize {
    let length = if at(rest, 0) == '−' { digits(&rest[1..]) } else { 0 };
    if (1..=2).contains(&length) { 1 + length } else { 0 }
}

fn at(characters: &[char], index: usize) -> char {
    characters.get(index).copied().unwrap_or(' ')
}

fn run(characters: &[char], belongs: impl Fn(char) -> bool) -> usize {
    characters.iter().take_while(|&&character| belongs(character)).count()
}

fn digits(characters: &[char]) -> usize {
    run(characters, |character| character.is_ascii_digit())
}

fn is_raised(character: char) -> bool {
    unraised(character).is_some()
}

fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}')
}
