//! Unicode's raised and lowered characters, and their forms on the line.

const FLAT: &str = "0123456789+−-–=()abcdefghijklmnoprstuvwxyzIVTδ";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴵⱽᵀᵟ";
/// The digits and signs, with which both tables open.
const NUMERIC: usize = 12;

pub fn raised(character: char) -> Option<char> {
    FLAT.chars().zip(RAISED.chars()).find_map(|(flat, raised)| (flat == character).then_some(raised))
}

/// The form on the line of a raised digit, plus or minus.
pub fn unraised(character: char) -> Option<char> {
    if character.is_ascii() {
        return None;
    }
    FLAT.chars().zip(RAISED.chars()).take(NUMERIC).find_map(|(flat, raised)| (raised == character).then_some(flat))
}

/// A word with its raised digits and signs set on the line, as corpora print them. It is for the models' eyes only.
pub fn flatten_raised(word: &str) -> String {
    word.chars().map(|character| unraised(character).unwrap_or(character)).collect()
}

/// With its lowered digits on the line, as a paper's text holds them.
pub fn flatten_lowered(text: &str) -> String {
    let flat = |character| ('₀'..='₉').zip('0'..='9').find_map(|(low, flat)| (low == character).then_some(flat));
    text.chars().map(|character| flat(character).unwrap_or(character)).collect()
}
