//! Rows of glyphs into lines of text, with their spaces, accents, and raised and lowered parts.

use super::{
    fonts::{Face, Sign},
    measure::{Area, commonest, median},
    rows::{Row, rows},
    sheet::{Frame, Glyph, Sheet},
};
use crate::builder::{Height, Letter, Phrase};

/// Parts the cells of a line: a gap too wide to be a space.
pub const GAP: char = '\t';
/// Parts the cells of a table, but is only a space elsewhere.
pub const WIDE_SPACE: char = '\u{2003}';
const WIDE: f32 = 0.55;

const ACCENTS: [(&str, char); 13] = [
    ("`", '\u{300}'),
    ("´", '\u{301}'),
    ("ˆ", '\u{302}'),
    ("˜", '\u{303}'),
    ("¯", '\u{304}'),
    ("˘", '\u{306}'),
    ("˙", '\u{307}'),
    ("¨", '\u{308}'),
    ("˚", '\u{30a}'),
    ("˝", '\u{30b}'),
    ("ˇ", '\u{30c}'),
    ("¸", '\u{327}'),
    ("˛", '\u{328}'),
];

pub struct Line {
    pub frame: Frame,
    pub phrase: Phrase,
    /// The phrase's characters.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// The face of most of its letters.
    pub face: Face,
    /// The face of its first word, and for how many of the phrase's letters it lasts.
    pub lead: (Face, usize),
    /// Its place in the order of drawing.
    pub drawn: usize,
}

impl Line {
    pub fn area(&self) -> Area {
        Area {
            left: self.left,
            right: self.right,
            top: self.baseline - 0.7 * self.size,
            bottom: self.baseline + 0.1 * self.size,
        }
    }

    pub fn gaps(&self) -> usize {
        self.text.matches(GAP).count()
    }

    /// How many words of the language it holds, as against numbers and the letters of a formula.
    pub fn words(&self) -> usize {
        let runs = self.phrase.split(|letter| letter.height != Height::Level || !letter.character.is_alphabetic());
        runs.filter(|run| {
            run.len() >= 3
                && run.iter().any(|letter| "aeiouyAEIOUY".contains(letter.character) || letter.character > 'ϵ')
        })
        .count()
    }

    /// Returns false if the line has no other cell.
    pub fn drop_first_cell(&mut self) -> bool {
        let Some(gap) = self.phrase.iter().position(|letter| letter.character == GAP) else { return false };
        self.phrase = self.phrase.split_off(gap + 1);
        self.text = self.text.chars().skip(gap + 1).collect();
        self.lead.1 = self.lead.1.saturating_sub(gap + 1);
        self.left = self.phrase.first().and_then(|letter| letter.place).map_or(self.left, |place| place.rect[0]);
        true
    }

    pub fn has_one_face(&self) -> bool {
        self.lead.1 == self.phrase.len()
    }
}

/// The sheet's lines, from the top down.
pub fn lines(sheet: Sheet, signs: &[Sign]) -> Vec<Line> {
    let frame = sheet.frame;
    let mut glyphs = sheet.glyphs;
    let mut was_space = false;
    glyphs.retain_mut(|glyph| {
        glyph.follows_space = std::mem::replace(&mut was_space, signs[glyph.sign as usize].text.is_empty());
        !was_space
    });
    rows(&glyphs).into_iter().map(|row| spell(row, frame, signs)).collect()
}

fn spell(row: Row, frame: Frame, signs: &[Sign]) -> Line {
    let Row { mut glyphs, baseline, size, left, right, drawn } = row;
    let sign = |glyph: &Glyph| &signs[glyph.sign as usize];
    // Bold is sometimes made by drawing each glyph twice.
    glyphs.dedup_by(|next, last| {
        next.sign == last.sign && (next.x - last.x).abs() < 0.3 * last.width && (next.y - last.y).abs() < 1.0
    });
    let accents = lift_accents(&mut glyphs, signs);
    let mut reached = f32::MAX;
    let gap_before = |glyph: &Glyph| {
        let gap = glyph.x - reached;
        reached = if reached == f32::MAX { glyph.right() } else { reached.max(glyph.right()) };
        gap
    };
    let gaps: Vec<f32> = glyphs.iter().map(gap_before).collect();
    let tracking = if gaps.len() > 8 { median(gaps.iter().copied()) } else { 0.0 };
    let least_space = 0.115 * size + if (0.0..0.4 * size).contains(&tracking) { tracking } else { 0.0 };
    let space = median(gaps.iter().copied().filter(|&gap| gap > least_space));
    let least_gap = (1.8 * space).clamp(0.8 * size, 1.6 * size);

    let mut phrase = Phrase::default();
    let (mut lead_face, mut lead_length) = (None, None);
    for ((glyph, gap), accent) in glyphs.iter().zip(gaps).zip(accents) {
        let Sign { text, face } = sign(glyph);
        let rise = (baseline - glyph.y) / size;
        let height = match glyph.size < 0.9 * size {
            true if rise > 0.15 => Height::Raised,
            true if rise < -0.06 => Height::Lowered,
            false
                if rise > 0.25
                    && text.chars().all(|character| character.is_ascii_digit() || "−-–+".contains(character)) =>
            {
                Height::Raised
            }
            _ => Height::Level,
        };
        if height == Height::Level
            && text.starts_with(|character: char| character.is_ascii_alphabetic())
            && lead_face.get_or_insert(*face) != face
        {
            lead_length.get_or_insert(phrase.len());
        }
        if gap > least_gap {
            phrase.push_char(GAP);
        } else if gap > WIDE * size {
            phrase.push_char(WIDE_SPACE);
        } else if gap > least_space || (glyph.follows_space && gap > 0.05 * size) {
            phrase.push_char(' ');
        }
        let place = Some(frame.place(glyph));
        let text = if accent.is_some() && text == "ı" { "i" } else { text };
        phrase.extend(text.chars().chain(accent).map(|character| Letter { character, height, place }));
    }
    let letters = glyphs.iter().map(sign).filter(|sign| sign.text.starts_with(char::is_alphabetic));
    let face = commonest(letters.map(|sign| (sign.face, 1.0))).unwrap_or(sign(&glyphs[0]).face);
    let lead = (lead_face.unwrap_or(face), lead_length.unwrap_or(phrase.len()));
    Line {
        frame,
        text: phrase.to_string().replace(WIDE_SPACE, " "),
        phrase,
        left,
        right,
        baseline,
        size,
        face,
        lead,
        drawn,
    }
}

/// Takes out the accents that were drawn over a letter, and returns the combining mark of each glyph that is left.
fn lift_accents(glyphs: &mut Vec<Glyph>, signs: &[Sign]) -> Vec<Option<char>> {
    let text = |glyph: &Glyph| signs[glyph.sign as usize].text.as_str();
    let accent = |glyph: &Glyph| ACCENTS.iter().find(|accent| accent.0 == text(glyph)).map(|accent| accent.1);
    let mut marks = vec![None; glyphs.len()];
    let mut is_lifted = vec![false; glyphs.len()];
    for (index, glyph) in glyphs.iter().enumerate() {
        let Some(mark) = accent(glyph) else { continue };
        let middle = glyph.x + glyph.width / 2.0;
        let bears = |&other: &usize| {
            glyphs.get(other).is_some_and(|base| {
                (base.x..base.right()).contains(&middle) && text(base).starts_with(char::is_alphanumeric)
                    // Unicode counts some accents as letters.
                    && accent(base).is_none()
            })
        };
        if let Some(base) = [index.wrapping_sub(1), index + 1].into_iter().find(bears) {
            (marks[base], is_lifted[index]) = (Some(mark), true);
        }
    }
    let kept = glyphs.iter().copied().zip(marks).zip(is_lifted).filter(|(_, is_lifted)| !is_lifted);
    (*glyphs, marks) = kept.map(|(pair, _)| pair).unzip();
    marks
}
