//! What a glyph means. A file's own word for it is often missing or false: a `μ` is called `m`, and `=` is `¼`.

use std::sync::LazyLock;

use hayro_cmap::BfString;
use hayro_font::{CharCode, FontGlyph, GlyphId, kurbo::BezPath};
use regex::regex;

use super::{
    fonts::{self, Font},
    shapes,
};
use crate::DOUBTFUL;

/// TeX's fonts, by position. A space stands for a glyph that is left to its shape.
const TEX_SYMBOLS: &str = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙○◦•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽/ ∀∃¬∅ℜℑ⊤⊥\
    ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";
const TEX_ITALIC: &str = "ΓΔΘΛΞΠΣΥΦΨΩαβγδεζηθικλμνξπρστυφχψωεϑϖϱςφ↼↽⇀⇁  ▷◁0123456789.,</>⋆\
    ∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘";
const TEX_ROMAN: &str = "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ !”#$%&’()*+,-./0123456789:;¡=¿?\
    @ABCDEFGHIJKLMNOPQRSTUVWXYZ[“]ˆ˙‘abcdefghijklmnopqrstuvwxyz–—˝˜¨";
const TEX_LARGE: &str = "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\()[][][]{}{}{}||\
    ()||⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫∪∩⊎∧∨∑∏∫∪∩⊎∧∨∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√";

/// Which Greek letter most Greek fonts put in the place of each Latin one.
const LATIN: &str = "abcdefghjklmnpqrstwxyzDFGLPQSWXY";
const GREEK: &str = "αβχδεφγηφκλμνπθρστωξψζΔΦΓΛΠΘΣΩΞΨ";

/// The text of each code, which is empty for a space and [`DOUBTFUL`] where it cannot be told.
/// At most `shapes_left` glyphs are read by their shapes, which is slow.
pub fn texts(font: &Font<'_>, codes: &[CharCode], shapes_left: &mut usize) -> Vec<String> {
    let mut read_all = |is_greek| codes.iter().map(|&code| read(font, code, is_greek, shapes_left)).collect::<Vec<_>>();
    let mut texts = read_all(false);
    // One Latin letter that proves to be Greek gives away the rest, even `ν`, which looks like `v`.
    let proves_greek = |(&code, text): (&CharCode, &Option<String>)| {
        claim(&font.program, code).is_some_and(|claim| LATIN.contains(&claim))
            && text.as_ref().is_some_and(|text| !text.is_empty() && GREEK.contains(text))
    };
    if !font.sets_words && codes.iter().zip(&texts).any(proves_greek) {
        texts = read_all(true);
    }
    texts.into_iter().map(|text| text.map_or(DOUBTFUL.into(), |text| text.trim().into())).collect()
}

fn read(font: &Font<'_>, code: CharCode, is_greek: bool, shapes_left: &mut usize) -> Option<String> {
    let claim = claim(&font.program, code).map(|claim| in_true_case(font, code, claim));
    if let Some(character) = in_tex_font(font, code, claim.as_deref()) {
        return Some(character.into());
    }
    // This en dash is drawn just like a minus sign.
    if font.name == "AdvPS44A44B" && claim.as_deref() == Some("e") {
        return Some("–".into());
    }
    if claim.is_none()
        && let Some(symbol) = in_symbol_font(font, code)
    {
        return Some(symbol);
    }
    if claim.as_ref().is_some_and(|claim| !may_be_false(font, claim)) {
        return claim;
    }
    let Some(outline) = outline(font, code) else { return claim };
    *shapes_left = shapes_left.checked_sub(1)?;
    if is_greek {
        let greek =
            LATIN.chars().zip(GREEK.chars()).find(|pair| claim == Some(pair.0.into())).map(|pair| pair.1.into());
        let is_latin = |text: &str| text.starts_with(|character: char| character.is_alphabetic() && character <= 'ž');
        let claim = greek.or(claim.filter(|claim| !is_latin(claim)));
        return shapes::read(&outline, claim.as_deref(), |text| !is_latin(text));
    }
    let is_accented =
        |text: &str| text.starts_with(|character: char| character.is_alphabetic() && ('À'..='ž').contains(&character));
    let is_claimed_plain = claim.as_ref().is_some_and(|claim| claim.is_ascii());
    shapes::read(&outline, claim.as_deref(), |text| !(is_claimed_plain && is_accented(text)))
}

/// InDesign calls a capital by its small letter throughout, once it has set that letter in capitals anywhere.
fn in_true_case(font: &Font<'_>, code: CharCode, claim: String) -> String {
    let coded = char::from_u32(code.value).filter(|_| code.len == 1 && !font.glyph_names.contains_key(&code.value));
    coded.map(String::from).filter(|coded| coded.eq_ignore_ascii_case(&claim)).unwrap_or(claim)
}

/// Word calls the glyphs of the font Symbol by their codes, moved into Unicode's private area.
fn in_symbol_font(font: &Font<'_>, code: CharCode) -> Option<String> {
    let private = u32::from(stated(&font.program, code)?.chars().next()?);
    let value = private.checked_sub(0xf000).filter(|&value| value < 256 && font.name.starts_with("Symbol"))?;
    symbol(value as u8).map(String::from)
}

/// The character that the font Symbol draws for a code: `μ` for that of `m`.
pub fn symbol(code: u8) -> Option<char> {
    static CHARACTERS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
        let font = fonts::standard(fonts::SYMBOL);
        (0..256).map(|value| claim(font.as_ref()?, CharCode { value, len: 1 })?.chars().next()).collect()
    });
    CHARACTERS[usize::from(code)]
}

fn stated(font: &hayro_font::Font<'_>, code: CharCode) -> Option<String> {
    let claim = match font.glyph(font.map_code(code), code) {
        FontGlyph::Outline(glyph) => glyph.as_unicode(),
        FontGlyph::Type3(glyph) => glyph.as_unicode(),
    };
    Some(match claim? {
        BfString::Char(character) => character.into(),
        BfString::String(string) => string,
    })
}

/// What the file says that a glyph is, if that means anything.
pub fn claim(font: &hayro_font::Font<'_>, code: CharCode) -> Option<String> {
    let claim = stated(font, code)?;
    let is_private = |character| matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fff0}'..='\u{ffff}');
    (!claim.chars().any(|character| is_private(character) || (character.is_control() && character != '\t')))
        .then_some(claim)
}

/// None where the file does not hold the glyph, for a stand-in font's shapes say nothing about it.
fn outline(font: &Font<'_>, code: CharCode) -> Option<BezPath> {
    match font.program.glyph(font.program.map_code(code), code) {
        FontGlyph::Outline(glyph) if font.is_embedded && glyph.glyph_id() != GlyphId::NOTDEF => Some(glyph.outline()),
        _ => None,
    }
}

/// The typesetting system Advent 3B2, which many journals use, names the glyphs of its symbol fonts after
/// the Latin ones in the same position. So do the old "pi" and Greek fonts.
fn may_be_false(font: &Font<'_>, claim: &str) -> bool {
    let is_latin = claim.chars().all(|character| character <= 'ÿ') && claim != " ";
    let is_in_words = font.sets_words && !claim.contains([':', ';', '=']);
    is_latin && !is_in_words && regex!("^Adv|Pi([^a-z]|$)|Greek").is_match(&font.name)
}

/// 3B2's copies of TeX's fonts name a glyph `C14` after its position, or after the Latin glyph in that position.
fn in_tex_font(font: &Font<'_>, code: CharCode, claim: Option<&str>) -> Option<char> {
    let table = match font.name.as_str() {
        "AdvP4C4E74" => TEX_SYMBOLS,
        "AdvP4C4E51" => TEX_ITALIC,
        "AdvP4C4E59" => TEX_ROMAN,
        "AdvP4C4E46" => TEX_LARGE,
        name if name.starts_with("CMEX") && claim.is_none() => return TEX_LARGE.chars().nth(code.value as usize),
        _ => return None,
    };
    let numbered = font.glyph_names.get(&code.value).and_then(|name| name.strip_prefix('C')?.parse().ok());
    let position = match numbered.or_else(|| Some(claim?.chars().next()? as usize))? {
        0x2019 => 0x27,
        0x2018 => 0x60,
        position => position,
    };
    const ADDED: [(usize, char); 7] =
        [(0xf0, '('), (0xde, ')'), (0xfe, '+'), (0xbc, '='), (0xbd, '['), (138, ']'), (0xd0, '⇌')];
    let added = ADDED.iter().find(|added| table == TEX_SYMBOLS && added.0 == position).map(|added| added.1);
    // The bar of a root is drawn as a row of pieces that are named after ligatures.
    let bar = (table == TEX_LARGE && (0xfb00..=0xfb04).contains(&position)).then_some('\u{200b}');
    added.or(bar).or_else(|| table.chars().nth(position).filter(|&character| character != ' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tex_tables_hold_their_letters_where_ascii_does() {
        for table in [TEX_SYMBOLS, TEX_ITALIC, TEX_ROMAN] {
            assert_eq!(table.chars().nth(0x5a), Some('Z'));
        }
        assert_eq!(TEX_SYMBOLS.chars().nth(0x70), Some('√'));
        assert_eq!(TEX_LARGE.chars().nth(0x58), Some('∑'));
        assert_eq!(TEX_LARGE.chars().nth(0x70), Some('√'));
    }
}
