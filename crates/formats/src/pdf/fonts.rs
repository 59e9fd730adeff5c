//! A file's fonts, and the signs that it uses from them.

use std::{collections::HashMap, sync::Arc};

use hayro_font::{CMapResolverFn, CharCode, FontCache, FontQuery, FontResolverFn, UNITS_PER_EM};
use hayro_syntax::{
    object::{Array, Dict, FromBytes, Name, ObjRef, Object},
    page::Resources,
};
use regex::regex;

use super::{decode, sheet::Sheet};

const MAX_SHAPES: usize = 10_000;

pub type FontId = usize;
pub type SignId = u32;

/// A decoded glyph of a font.
pub struct Sign {
    /// Empty for a space.
    pub text: String,
    pub face: Face,
}

/// A typeface, which a file may split over several fonts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face {
    id: usize,
    pub is_bold: bool,
}

pub struct Font<'a> {
    pub program: hayro_font::Font<'a>,
    /// Without the tags of a subset.
    pub name: String,
    /// Names that the file gives to codes.
    pub glyph_names: HashMap<u32, String>,
    /// Whether it ever sets four glyphs side by side, which a font of symbols does not.
    pub sets_words: bool,
    pub is_embedded: bool,
    face: Face,
    em: f64,
    signs: HashMap<u32, (SignId, f64)>,
}

pub struct Fonts<'a> {
    cache: FontCache<'a>,
    by_reference: HashMap<ObjRef, Option<FontId>>,
    by_content: HashMap<&'a [u8], FontId>,
    fonts: Vec<Font<'a>>,
    faces: HashMap<String, usize>,
    signs: Vec<(FontId, CharCode)>,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        let (by_reference, by_content, faces) = Default::default();
        Self { cache: FontCache::new(), by_reference, by_content, fonts: Vec::new(), faces, signs: Vec::new() }
    }

    pub fn named(&mut self, name: &Name<'_>, resources: &Resources<'a>) -> Option<FontId> {
        let reference = resources.fonts.get_ref(name);
        if let Some(&known) = reference.and_then(|reference| self.by_reference.get(&reference)) {
            return known;
        }
        let font = resources.get_font(name).and_then(|dictionary| self.add(&dictionary));
        self.by_reference.extend(reference.map(|reference| (reference, font)));
        font
    }

    fn add(&mut self, dictionary: &Dict<'a>) -> Option<FontId> {
        if let Some(&known) = self.by_content.get(dictionary.data()) {
            return Some(known);
        }
        let program = load(&self.cache, dictionary)?;
        let full_name = dictionary.get::<Name>("BaseFont").map(|name| name.as_str().to_owned()).unwrap_or_default();
        let is_tag = |part: &&str| part.len() == 6 && part.bytes().all(|byte| byte.is_ascii_uppercase());
        let name = full_name.split('+').find(|part| !is_tag(part)).unwrap_or_default().to_owned();
        let next_face = self.faces.len();
        let face = Face { id: *self.faces.entry(name.clone()).or_insert(next_face), is_bold: is_bold(&name) };
        let (glyph_names, em) = (glyph_names(dictionary), em(dictionary));
        self.by_content.insert(dictionary.data(), self.fonts.len());
        self.fonts.push(Font {
            program,
            name,
            glyph_names,
            sets_words: false,
            is_embedded: is_embedded(dictionary),
            face,
            em,
            signs: HashMap::new(),
        });
        Some(self.fonts.len() - 1)
    }

    /// The height of the font's type, in its own units.
    pub fn em(&self, font: FontId) -> f64 {
        self.fonts[font].em
    }

    /// The sign at `offset` in a string, its code and its width.
    pub fn next_sign(&mut self, id: FontId, bytes: &[u8], offset: usize) -> (SignId, CharCode, f64) {
        let font = &mut self.fonts[id];
        let code = font.program.read_code(bytes, offset);
        let (sign, advance) = *font.signs.entry(code.value).or_insert_with(|| {
            self.signs.push((id, code));
            (self.signs.len() as SignId - 1, font.program.code_advance(code).x / f64::from(UNITS_PER_EM))
        });
        (sign, code, advance)
    }

    /// Reads every sign, now that it is known how each font is used.
    pub fn into_signs(mut self, sheets: &[Sheet]) -> Vec<Sign> {
        let font_of = |sign: SignId| self.signs[sign as usize].0;
        for sheet in sheets {
            let words = sheet.glyphs.chunk_by(|one, next| {
                font_of(one.sign) == font_of(next.sign)
                    && one.y == next.y
                    && (next.x - one.right()).abs() < 0.15 * one.size
            });
            words.filter(|word| word.len() >= 4).for_each(|word| self.fonts[font_of(word[0].sign)].sets_words = true);
        }
        let mut used = vec![Vec::new(); self.fonts.len()];
        self.signs.iter().for_each(|&(font, code)| used[font].push(code));
        let mut shapes_left = MAX_SHAPES;
        let mut texts: Vec<_> = self
            .fonts
            .iter()
            .zip(used)
            .map(|(font, codes)| decode::texts(font, &codes, &mut shapes_left).into_iter())
            .collect();
        let sign = |&(font, _): &(FontId, CharCode)| Sign {
            text: texts[font].next().unwrap_or_default(),
            face: self.fonts[font].face,
        };
        self.signs.iter().map(sign).collect()
    }
}

pub const SYMBOL: &str = "<</Subtype/Type1/BaseFont/Symbol>>";

/// One of the fonts that every PDF reader has.
pub fn standard(dictionary: &'static str) -> Option<hayro_font::Font<'static>> {
    load(&FontCache::new(), &Dict::from_bytes(dictionary.as_bytes())?)
}

fn is_embedded(font: &Dict<'_>) -> bool {
    let descendant = font.get::<Array>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict>().next());
    let descriptor = descendant.as_ref().unwrap_or(font).get::<Dict>("FontDescriptor").unwrap_or_default();
    ["FontFile", "FontFile2", "FontFile3"].into_iter().any(|key| descriptor.contains_key(key))
}

/// Loads a font. A standard one stands in for any that the file does not embed.
fn load<'a>(cache: &FontCache<'a>, dictionary: &Dict<'a>) -> Option<hayro_font::Font<'a>> {
    let programs: FontResolverFn = Arc::new(|query| match query {
        FontQuery::Standard(font) => Some(font.get_font_data()),
        FontQuery::Fallback(wanted) => Some(wanted.pick_standard_font().get_font_data()),
    });
    let character_maps: CMapResolverFn = Arc::new(hayro_cmap::load_embedded);
    cache.font(dictionary, &programs, &character_maps)
}

fn is_bold(name: &str) -> bool {
    regex!(r"(?i:bold|black|heavy|demi|medi)|-(Bd|Sb|Md)|BX|[.\-_]BI?$|(BD?|BD?I)$").is_match(name)
}

fn glyph_names(font: &Dict<'_>) -> HashMap<u32, String> {
    let differences = font.get::<Dict>("Encoding").and_then(|encoding| encoding.get::<Array>("Differences"));
    let (mut names, mut code) = (HashMap::new(), 0);
    for item in differences.iter().flat_map(Array::iter::<Object>) {
        if let Some(name) = item.clone().into_name() {
            names.insert(code, name.as_str().to_owned());
            code += 1;
        } else {
            code = item.into_u16().map_or(code, u32::from);
        }
    }
    names
}

/// A Type 3 font may use any unit. Where its letters are far from half an em wide, their width tells the unit.
fn em(font: &Dict<'_>) -> f64 {
    let Some([unit, ..]) = font.get::<[f64; 6]>("FontMatrix") else { return 1.0 };
    let widths = font.get::<Array>("Widths").unwrap_or_default();
    let widths: Vec<f64> = widths.iter::<f64>().filter(|&width| width > 0.0).collect();
    let em = 2.0 * unit.abs() * widths.iter().sum::<f64>() / widths.len() as f64;
    if widths.is_empty() || (0.4..2.5).contains(&em) { 1.0 } else { em }
}
