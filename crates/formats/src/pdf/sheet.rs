//! A page, turned so that its text runs from left to right.

use super::fonts::SignId;
use crate::builder::Place;

/// One drawn sign. `x` and `y` give the left end of its baseline, in points from the sheet's top left corner.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub sign: SignId,
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub width: f32,
    /// Whether a space was drawn just before it.
    pub follows_space: bool,
}

impl Glyph {
    pub fn right(&self) -> f32 {
        self.x + self.width
    }
}

pub struct Sheet {
    pub frame: Frame,
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub page: u32,
    pub width: f32,
    pub height: f32,
    /// Quarter turns clockwise from the page's own horizontal to the text's.
    pub turns: usize,
}

impl Sheet {
    pub fn in_all_directions(page: u32, width: f32, height: f32) -> Vec<Self> {
        let sides = [(width, height), (height, width)];
        let frame = |turns: usize| Frame { page, width: sides[turns % 2].0, height: sides[turns % 2].1, turns };
        (0..4).map(|turns| Self { frame: frame(turns), glyphs: Vec::new() }).collect()
    }

    /// Slanting text, such as a watermark, runs along no sheet.
    pub fn runs_along(&self, x: f64, y: f64) -> bool {
        let (along, across) = [(x, y), (y, x), (-x, y), (-y, x)][self.frame.turns];
        along > 10.0 * across.abs()
    }

    pub fn locate(&self, x: f32, y: f32) -> (f32, f32) {
        let Frame { width, height, turns, .. } = self.frame;
        [(x, y), (y, height - x), (width - x, height - y), (width - y, x)][turns]
    }
}

impl Frame {
    /// Where a glyph stands on the page as it is shown.
    pub fn place(self, glyph: &Glyph) -> Place {
        let Self { page, width, height, turns } = self;
        let on_page = |x: f32, y: f32| [(x, y), (height - y, x), (width - x, height - y), (y, width - x)][turns];
        let (one, other) =
            (on_page(glyph.x, glyph.y - 0.8 * glyph.size), on_page(glyph.right(), glyph.y + 0.2 * glyph.size));
        Place { page, rect: [one.0.min(other.0), one.1.min(other.1), one.0.max(other.0), one.1.max(other.1)] }
    }
}
