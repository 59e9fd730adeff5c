//! One spelling for each sign, and one space between words. Never NFKC, which would turn 10³ into 103.

use unicode_normalization::char::{compose, decompose_compatible};

use super::phrase::{Height, LINE_END, Letter, Phrase};

pub const SOFT_HYPHEN: char = '\u{ad}';

pub fn tidy(phrase: &Phrase) -> Phrase {
    let mut tidied: Vec<Letter> = Vec::with_capacity(phrase.len());
    for (index, &letter) in phrase.iter().enumerate() {
        let next = phrase.get(index + 1).map_or(' ', |next| next.character);
        let last = tidied.last().map_or(' ', |last| last.character);
        let level = |character| Letter { character, height: Height::Level, ..letter };
        let spelled = |character| Letter { character, ..letter };
        let is_raised = letter.height == Height::Raised;
        let before_scale = matches!(next, 'C' | 'F') && !last.is_alphabetic();
        match letter.character {
            space if space.is_whitespace() => {
                if space == LINE_END && last == ' ' && tidied.pop().is_some() || !last.is_whitespace() {
                    tidied.push(if space == LINE_END { LINE_END } else { ' ' }.into());
                }
            }
            'o' | 'O' if is_raised && before_scale => tidied.push(level('°')),
            '!'..='~' => tidied.push(letter),
            SOFT_HYPHEN if next != LINE_END && letter.place.is_none() => {}
            SOFT_HYPHEN if next != LINE_END => tidied.push(spelled('-')),
            '\u{200b}' | '\u{200c}' | '\u{200e}' | '\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => {}
            control if control.is_control() => {}
            '◦' | '∘' | '○' if is_raised || before_scale => tidied.push(level('°')),
            'º' | '˚' if before_scale || last.is_ascii_digit() => tidied.push(level('°')),
            '°' | '′' | '″' | '®' | '™' => tidied.push(level(letter.character)),
            '\u{2010}' | '\u{2011}' => tidied.push(spelled('-')),
            '\u{2206}' => tidied.push(spelled('Δ')),
            'µ' | 'ﬀ'..='ﬆ' | '℃' | '\u{2126}' | '\u{212a}' | '₀'..='₎' | '\u{1d400}'..='\u{1d7ff}' | 'ℎ' =>
            {
                decompose_compatible(letter.character, |part| tidied.push(spelled(part)));
            }
            '\u{212b}' => tidied.push(spelled('Å')),
            other => match (compose(last, other), tidied.last_mut()) {
                (Some(accented), Some(base)) => base.character = accented,
                _ => tidied.push(letter),
            },
        }
    }
    tidied.pop_if(|last| last.character.is_whitespace());
    Phrase(tidied)
}
