//! Reads a glyph by its outline, against those of the standard fonts.

use std::sync::LazyLock;

use hayro_font::{
    CharCode, FontGlyph,
    kurbo::{self, Affine, BezPath, PathEl, Point, Rect, Shape as _, Vec2},
};

use super::{decode, fonts};

const SAMPLES: usize = 80;
/// How much the direction of an outline counts, against its position.
const DIRECTION: f64 = 0.1;
/// A model that lies further off than this is another character.
const NEAR: f32 = 0.1;
/// Not even the file's own claim stands at this distance.
const FAR: f32 = 0.18;
/// The nearest model must beat that of any other character by this factor.
const CLEAR: f32 = 1.08;
/// The file's own claim stands unless the nearest model beats it by this factor.
const REFUTED: f32 = 1.3;

const TEXT_FONTS: [&str; 4] = [
    "<</Subtype/Type1/BaseFont/Times-Roman/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>",
    "<</Subtype/Type1/BaseFont/Times-Italic/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>",
    "<</Subtype/Type1/BaseFont/Helvetica/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>",
    "<</Subtype/Type1/BaseFont/Times-Bold/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>",
];
const TEXT_SIGNS: &str = "ﬁﬂ$!#%&()*+,-./:;<=>?@[]{}|§©®°±·×÷†‡•–—‰’‘“”";
const SYMBOLS: &str = "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθκλμνξπρστφϕχψω−+=<>≤≥≈∼≠≡±×°′″∞∝→←↔↑↓∂∇√∑∫⊥";
const LIGATURES: [&str; 10] = ["ff", "fi", "fl", "ft", "ffi", "ffl", "tt", "ti", "tf", "Th"];
/// Characters that look alike and mean much the same, so that taking one for another does no harm.
const ALIKE: [&str; 7] = ["−–-—", "·•", "’′'", "”″\"", "∼~", "Σ∑", "φϕ"];

/// A glyph's outline as points and directions spread evenly along it, in a unit box, and how it sits on the line.
struct Shape {
    points: [[f32; 4]; SAMPLES],
    bounds: Rect,
    contours: usize,
}

static MODELS: LazyLock<Vec<(String, Shape)>> = LazyLock::new(models);

/// The text that an outline shows: empty if it is blank, and none if it is like no one character.
pub fn read(outline: &BezPath, claim: Option<&str>, is_possible: impl Fn(&str) -> bool) -> Option<String> {
    let Some(shape) = Shape::of(outline) else { return Some(String::new()) };
    let claimed =
        shape.nearest(|text| claim.is_some_and(|claim| are_alike(claim, text))).first().map(|nearest| nearest.0);
    if claimed.is_some_and(|distance| distance < 0.7 * NEAR) {
        return claim.map(String::from);
    }
    let all = shape.nearest(is_possible);
    let &(nearest, text) = all.first()?;
    let rival = all.iter().find(|other| !are_alike(other.1, text)).map_or(f32::MAX, |other| other.0);
    // Typefaces differ enough for one Latin letter or digit to lie nearer to another, so those refute nothing.
    let is_plain = text.chars().all(|character| character.is_ascii_alphanumeric());
    match claimed {
        Some(distance) if distance < nearest * REFUTED || (is_plain && distance < 1.2 * NEAR) => {
            claim.map(String::from)
        }
        _ => (nearest < NEAR && rival > nearest * CLEAR)
            .then(|| if are_alike(text, "-") { shape.dash() } else { text }.into()),
    }
}

fn are_alike(one: &str, other: &str) -> bool {
    one == other || ALIKE.iter().any(|class| class.contains(one) && class.contains(other))
}

fn models() -> Vec<(String, Shape)> {
    let mut outlines = Vec::new();
    for font in TEXT_FONTS {
        let glyphs = standard_glyphs(font);
        for ligature in LIGATURES {
            let (mut joined, mut pen) = (BezPath::new(), 0.0);
            for (_, outline, advance) in ligature.chars().filter_map(|part| glyphs.iter().find(|glyph| glyph.0 == part))
            {
                joined.extend(Affine::translate((pen, 0.0)) * outline);
                pen += advance * 0.88;
            }
            outlines.push((ligature.to_owned(), joined));
        }
        let is_wanted = |character: char| {
            (character.is_alphanumeric() && (character.is_ascii() || !font.contains("Bold")))
                || TEXT_SIGNS.contains(character)
        };
        outlines.extend(
            glyphs
                .into_iter()
                .filter(|glyph| is_wanted(glyph.0))
                .map(|glyph| (glyph.0.to_string().replace('ﬁ', "fi").replace('ﬂ', "fl"), glyph.1)),
        );
    }
    for (character, outline, _) in standard_glyphs(fonts::SYMBOL).into_iter().filter(|glyph| SYMBOLS.contains(glyph.0))
    {
        if character == '°' {
            outlines.push(("◦".into(), Affine::translate((0.0, -280.0)) * &outline));
        } else if character.is_alphabetic() {
            outlines.push((character.into(), Affine::skew(0.22, 0.0) * &outline));
        }
        outlines.push((character.into(), outline));
    }
    outlines.into_iter().filter_map(|(text, outline)| Some((text, Shape::of(&outline)?))).collect()
}

/// Each glyph's character, outline and width.
fn standard_glyphs(dictionary: &'static str) -> Vec<(char, BezPath, f64)> {
    let Some(font) = fonts::standard(dictionary) else { return Vec::new() };
    let glyph = |value| {
        let code = CharCode { value, len: 1 };
        let FontGlyph::Outline(glyph) = font.glyph(font.map_code(code), code) else { return None };
        let character = match decode::claim(&font, code)?.chars().next()? {
            '\u{b5}' => 'μ',
            '\u{2206}' => 'Δ',
            '\u{2126}' => 'Ω',
            'º' | 'ª' => return None,
            character => character,
        };
        Some((character, glyph.outline(), font.code_advance(code).x))
    };
    (1..256).filter_map(glyph).collect()
}

impl Shape {
    fn of(outline: &BezPath) -> Option<Self> {
        let (mut edges, mut start, mut pen, mut contours) = (Vec::new(), Point::ZERO, Point::ZERO, 0);
        kurbo::flatten(outline, 5.0, |element| match element {
            PathEl::MoveTo(point) => (start, pen, contours) = (point, point, contours + 1),
            PathEl::LineTo(point) => edges.push((std::mem::replace(&mut pen, point), point)),
            _ => edges.push((pen, start)),
        });
        let step = edges.iter().map(|(from, to)| from.distance(*to)).sum::<f64>() / SAMPLES as f64;
        let bounds = outline.bounding_box();
        // Padding keeps a thin stroke, such as a dash, from being stretched into a square.
        let (width, height) = (bounds.width().max(bounds.height() * 0.6), bounds.height().max(bounds.width() * 0.6));
        // Font formats wind their outlines in opposite senses.
        let turn = DIRECTION.copysign(outline.area());
        let (mut points, mut ahead) = (Vec::new(), step / 2.0);
        for (from, to) in edges {
            let length = from.distance(to);
            while ahead < length && points.len() < SAMPLES {
                let offset = from.lerp(to, ahead / length) - bounds.center();
                let direction = Vec2::new((to.x - from.x) / width, (to.y - from.y) / height).normalize() * turn;
                points.push([offset.x / width, offset.y / height, direction.x, direction.y].map(|value| value as f32));
                ahead += step;
            }
            ahead -= length;
        }
        Some(Self { points: points.try_into().ok()?, bounds, contours })
    }

    /// Dashes have one shape. A minus sign is longer than an en dash, and leaves room at its sides.
    fn dash(&self) -> &'static str {
        match self.bounds.width() {
            ..380.0 => "-",
            850.0.. => "—",
            540.0.. if self.bounds.x0 > 25.0 => "−",
            _ => "–",
        }
    }

    /// The nearest of the wanted models first, and at least all that are not clearly further off.
    fn nearest(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(f32, &'static str)> {
        let mut models: Vec<_> = MODELS
            .iter()
            .filter(|(text, _)| is_wanted(text))
            .map(|(text, model)| (self.misfit(model), text, model))
            .collect();
        models.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut found, mut bound) = (Vec::new(), FAR);
        for (misfit, text, model) in models {
            let reach = |from: &Self, to| from.reach(to, bound - misfit);
            if let Some(reach) = reach(self, model).and_then(|there| Some(there.max(reach(model, self)?))) {
                bound = bound.min((reach + misfit) * CLEAR);
                found.push((reach + misfit, text.as_str()));
            }
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        found
    }

    /// The part of the distance that comes from size, place on the line, and number of parts.
    fn misfit(&self, other: &Self) -> f32 {
        let (one, two) = (self.bounds, other.bounds);
        let misplaced = (one.y0 - two.y0).abs() + (one.y1 - two.y1).abs() + 0.5 * (one.width() - two.width()).abs();
        misplaced as f32 / 10_000.0 + 0.008 * self.contours.abs_diff(other.contours).min(2) as f32
    }

    /// The root mean square of the distances from each point to the nearest one of `other`, unless it passes `bound`.
    fn reach(&self, other: &Self, bound: f32) -> Option<f32> {
        let most = bound.abs() * bound * SAMPLES as f32;
        let total = self.points.iter().try_fold(0.0, |total, from| {
            let mut least = 1.0;
            for to in &other.points {
                let (x, y, u, v) = (to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]);
                let squared = x * x + y * y + u * u + v * v;
                least = if squared < least { squared } else { least };
            }
            Some(total + least).filter(|&total| total <= most)
        })?;
        Some((total / SAMPLES as f32).sqrt())
    }
}
