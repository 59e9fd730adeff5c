//! Hashed features of how a word is written. An uncased encoder cannot tell Co from CO; these can.

use longarc_text::flatten_raised;

/// The whole word as written and in lower case come first, then its affixes and its shape.
pub type Spelling = [u32; 6];

/// How many of the features name the whole word.
pub const WHOLE_WORD: usize = 2;

pub fn spelling(word: &str) -> Spelling {
    let flat = flatten_raised(word);
    let characters: Vec<char> =
        flat.chars().map(|character| if character.is_ascii_digit() { '0' } else { character }).collect();
    let lower: Vec<char> = characters.iter().flat_map(|character| character.to_lowercase()).collect();
    let suffix = |length| &lower[lower.len().saturating_sub(length)..];
    let prefix = &characters[..characters.len().min(2)];
    let features = [&characters[..], &lower, prefix, suffix(2), suffix(3), &shape(&characters)];
    std::array::from_fn(|kind| hash(kind, features[kind]))
}

/// `La0.0Sr0.0` becomes `Xx0.0Xx0.0`, with longer runs of one kind cut to two.
fn shape(characters: &[char]) -> Vec<char> {
    let mut shape = Vec::new();
    for &character in characters {
        let kind = match character {
            _ if character.is_uppercase() => 'X',
            _ if character.is_alphabetic() => 'x',
            _ => character,
        };
        if !shape.ends_with(&[kind, kind]) {
            shape.push(kind);
        }
    }
    shape.truncate(8);
    shape
}

/// FNV-1a. Model files depend on these values, which the standard library's hasher does not promise to keep.
fn hash(kind: usize, characters: &[char]) -> u32 {
    let units = [kind as u32].into_iter().chain(characters.iter().map(|&character| u32::from(character)));
    let hash =
        units.fold(0xcbf2_9ce4_8422_2325_u64, |hash, unit| (hash ^ u64::from(unit)).wrapping_mul(0x100_0000_01b3));
    (hash ^ hash >> 32) as u32
}
