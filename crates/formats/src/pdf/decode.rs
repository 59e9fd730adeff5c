//! What a glyph means. A file's own word for it is often missing or false: a `μ` is called `m`, and `=` is `¼`.

use hayro_cmap::BfString;
use hayro_font::{CharCode, FontGlyph, kurbo::BezPath};

use super::{fonts::Font, shapes};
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

/// The glyph's text, which is empty for a space and [`DOUBTFUL`] where it cannot be told.
pub fn text(font: &Font<'_>, code: CharCode) -> String {
    let (claim, outline) = claim_and_outline(&font.program, code);
    let claim = claim.filter(|claim| !claim.chars().any(means_nothing));
    if let Some(character) = in_tex_font(font, code, claim.as_deref()) {
        return character.into();
    }
    let read = match (claim, outline) {
        (Some(claim), Some(outline)) if may_be_false(font, &claim) => shapes::read(&outline(), Some(&claim)),
        (Some(claim), _) => Some(claim),
        (None, Some(outline)) => shapes::read(&outline(), None),
        (None, None) => None,
    };
    read.map_or(DOUBTFUL.into(), |text| text.trim().into())
}

/// What the file says that a glyph is, and a way to get its outline.
pub fn claim_and_outline(
    font: &hayro_font::Font<'_>,
    code: CharCode,
) -> (Option<String>, Option<impl Fn() -> BezPath + use<>>) {
    let (claim, outline) = match font.glyph(font.map_code(code), code) {
        FontGlyph::Outline(glyph) => (glyph.as_unicode(), Some(move || glyph.outline())),
        FontGlyph::Type3(glyph) => (glyph.as_unicode(), None),
    };
    let claim = claim.map(|claim| match claim {
        BfString::Char(character) => character.into(),
        BfString::String(string) => string,
    });
    (claim, outline)
}

pub fn means_nothing(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fff0}'..='\u{ffff}')
}

/// The typesetting system Advent 3B2, which many journals use, names the glyphs of its symbol fonts after
/// the Latin ones in the same position. So do the old "pi" and Greek fonts.
fn may_be_false(font: &Font<'_>, claim: &str) -> bool {
    let is_latin = claim.chars().all(|character| character <= 'ÿ');
    let is_in_words = font.sets_words && !claim.contains([':', ';', '=']);
    is_latin && !is_in_words && pattern!("^Adv|Pi([^a-z]|$)|Greek|Symbol").is_match(&font.name)
}

/// 3B2's copies of TeX's fonts name a glyph `C14` after its position, or after the Latin glyph in that position.
fn in_tex_font(font: &Font<'_>, code: CharCode, claim: Option<&str>) -> Option<char> {
    let table = match font.name.as_str() {
        "AdvP4C4E74" => TEX_SYMBOLS,
        "AdvP4C4E51" => TEX_ITALIC,
        "AdvP4C4E59" => TEX_ROMAN,
        "AdvP4C4E46" => TEX_LARGE,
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
