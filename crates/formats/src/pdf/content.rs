//! Runs a page's drawing instructions for their text alone: which glyph stands where.

use std::collections::HashSet;

use hayro_font::kurbo::{Affine, Point, Rect};
use hayro_syntax::{
    content::{Instruction, UntypedIter},
    object::{Dict, Name, Object, ObjectIdentifier, Stream},
    page::{Page, Resources},
};

use super::{
    fonts::{FontId, Fonts},
    sheet::{Glyph, Sheet},
};
use crate::builder::MAX_CHARACTERS;

/// Forms may call each other, so a small file could otherwise ask for endless work.
const MAX_INSTRUCTIONS: usize = 50_000_000;
const MAX_FORM_DEPTH: usize = 12;
pub const LIMITS: &str = "20 million characters or 50 million drawing instructions";

/// What a page shows.
pub struct Drawing {
    /// One for each direction in which text runs.
    pub sheets: Vec<Sheet>,
    pub has_image: bool,
    /// Whether some text is lost, since its font is missing or broken, or its form lies too deep.
    pub lacks_text: bool,
    /// Whether most of its text is unseen, as that which character recognition lays over a scan.
    pub is_recognised: bool,
}

pub struct Interpreter<'a> {
    pub fonts: Fonts<'a>,
    instructions: usize,
    glyphs: usize,
    forms_without_text: HashSet<ObjectIdentifier>,
    open_forms: Vec<ObjectIdentifier>,
    sheets: Vec<Sheet>,
    has_image: bool,
    lacks_text: bool,
    unseen: usize,
}

#[derive(Clone, Copy)]
struct State {
    transform: Affine,
    clip: Rect,
    font: Option<FontId>,
    size: f64,
    letter_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    rise: f64,
    is_unseen: bool,
    text: Affine,
    line: Affine,
}

impl State {
    fn move_line(&mut self, right: f64, up: f64) {
        self.set_line(self.line * Affine::translate((right, up)));
    }

    fn set_line(&mut self, line: Affine) {
        (self.line, self.text) = (line, line);
    }

    fn advance(&mut self, distance: f64) {
        self.text *= Affine::translate((distance * self.stretch, 0.0));
    }
}

impl<'a> Interpreter<'a> {
    pub fn new() -> Self {
        Self {
            fonts: Fonts::new(),
            instructions: 0,
            glyphs: 0,
            forms_without_text: HashSet::new(),
            open_forms: Vec::new(),
            sheets: Vec::new(),
            has_image: false,
            lacks_text: false,
            unseen: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.instructions > MAX_INSTRUCTIONS || self.glyphs > MAX_CHARACTERS
    }

    pub fn draw(&mut self, page: &Page<'a>, number: u32) -> Drawing {
        let (width, height) = page.render_dimensions();
        self.sheets = Sheet::in_all_directions(number, width, height);
        self.open_forms.clear();
        (self.has_image, self.lacks_text, self.unseen) = (false, false, 0);
        let before = self.glyphs;
        let state = State {
            transform: Affine::new(page.initial_transform(true).as_coeffs()),
            clip: Rect::new(0.0, 0.0, width.into(), height.into()),
            font: None,
            size: 1.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            is_unseen: false,
            text: Affine::IDENTITY,
            line: Affine::IDENTITY,
        };
        self.run(page.operations(), page.resources(), state);
        let sheets = self.sheets.drain(..).filter(|sheet| !sheet.glyphs.is_empty()).collect();
        Drawing {
            sheets,
            has_image: self.has_image,
            lacks_text: self.lacks_text,
            is_recognised: self.unseen * 2 > self.glyphs - before,
        }
    }

    /// Returns whether the instructions hold text, or call a form that may.
    fn run(&mut self, mut instructions: UntypedIter<'_>, resources: &Resources<'a>, mut state: State) -> bool {
        let (mut saved, mut has_text) = (Vec::new(), false);
        while !self.is_exhausted()
            && let Some(instruction) = instructions.next()
        {
            self.instructions += 1;
            let numbers = || numbers(&instruction);
            let first = instruction.operands().next();
            match (&instruction.operator[..], first) {
                (b"q", _) => saved.push(state),
                (b"Q", _) => {
                    state = saved.pop().map_or(state, |old| State { text: state.text, line: state.line, ..old })
                }
                (b"cm", _) => state.transform *= Affine::new(numbers()),
                (b"BT", _) => state.set_line(Affine::IDENTITY),
                (b"Tm", _) => state.set_line(Affine::new(numbers())),
                (b"Td", _) => state.move_line(numbers()[0], numbers()[1]),
                (b"TD", _) => {
                    state.leading = -numbers()[1];
                    state.move_line(numbers()[0], -state.leading);
                }
                (b"T*", _) => state.move_line(0.0, -state.leading),
                (b"Tc", _) => state.letter_spacing = numbers()[0],
                (b"Tw", _) => state.word_spacing = numbers()[0],
                (b"Tz", _) => state.stretch = numbers()[0] / 100.0,
                (b"TL", _) => state.leading = numbers()[0],
                (b"Ts", _) => state.rise = numbers()[0],
                (b"Tr", _) => state.is_unseen = numbers()[0] == 3.0,
                (b"Tf", Some(Object::Name(name))) => {
                    (state.font, state.size) = (self.fonts.named(name, resources), numbers()[0]);
                }
                (operator @ (b"Tj" | b"TJ" | b"'" | b"\""), _) => {
                    if operator == b"\"" {
                        [state.word_spacing, state.letter_spacing, ..] = numbers();
                    }
                    if matches!(operator, b"'" | b"\"") {
                        state.move_line(0.0, -state.leading);
                    }
                    instruction.operands().last().into_iter().for_each(|shown| self.show(shown, &mut state));
                    has_text = true;
                }
                (b"Do", Some(Object::Name(name))) => {
                    has_text |= resources.get_x_object(name).is_some_and(|object| self.call(&object, resources, state));
                }
                (b"BI", _) => self.has_image = true,
                _ => {}
            }
        }
        has_text
    }

    fn call(&mut self, object: &Stream<'a>, outer: &Resources<'a>, mut state: State) -> bool {
        let (id, dictionary) = (object.obj_id(), object.dict());
        if dictionary.get::<Name>("Subtype").as_deref() == Some(b"Image") {
            self.has_image = true;
            return false;
        }
        if self.forms_without_text.contains(&id) || self.open_forms.contains(&id) {
            return false;
        }
        if self.open_forms.len() == MAX_FORM_DEPTH {
            self.lacks_text = true;
            return true;
        }
        let Ok(content) = object.decoded_data() else { return false };
        self.instructions += content.len() / 100;
        state.transform *= dictionary.get("Matrix").map_or(Affine::IDENTITY, Affine::new);
        if let Some([left, bottom, right, top]) = dictionary.get::<[f64; 4]>("BBox") {
            state.clip = state.clip.intersect(state.transform.transform_rect_bbox(Rect::new(left, bottom, right, top)));
        }
        let own = dictionary.get::<Dict>("Resources").map(Resources::new);
        self.open_forms.push(id);
        let has_text = self.run(UntypedIter::new(&content), own.as_ref().unwrap_or(outer), state);
        self.open_forms.pop();
        if !has_text {
            self.forms_without_text.insert(id);
        }
        has_text
    }

    fn show(&mut self, shown: &Object<'_>, state: &mut State) {
        match shown {
            Object::String(string) => self.show_string(string, state),
            Object::Number(thousandths) => state.advance(-thousandths.as_f64() / 1000.0 * state.size),
            Object::Array(items) => items.iter::<Object>().for_each(|item| self.show(&item, state)),
            _ => {}
        }
    }

    fn show_string(&mut self, bytes: &[u8], state: &mut State) {
        let Some(font) = state.font else {
            self.lacks_text = true;
            return;
        };
        let mut offset = 0;
        while offset < bytes.len() {
            let (sign, code, advance) = self.fonts.next_sign(font, bytes, offset);
            offset += usize::from(code.len).max(1);
            let matrix = state.transform * state.text;
            let origin = matrix * Point::new(0.0, state.rise);
            let [along_x, along_y, up_x, up_y, ..] = matrix.as_coeffs();
            let scale = state.size * state.stretch;
            let (along_x, along_y) = (along_x * scale, along_y * scale);
            let length = along_x.abs().max(along_y.abs());
            // The height at right angles to the line, which slanting a font leaves the same.
            let size = ((along_x * up_y - along_y * up_x) / length * state.size * self.fonts.em(font)).abs();
            if (0.5..1000.0).contains(&size)
                && (advance * length).abs() < 10_000.0
                && state.clip.inflate(1.0, 1.0).contains(origin)
                && let Some(sheet) = self.sheets.iter_mut().find(|sheet| sheet.runs_along(along_x, along_y))
            {
                let (x, y) = sheet.locate(origin.x as f32, origin.y as f32);
                sheet.glyphs.push(Glyph {
                    sign,
                    x,
                    y,
                    size: size as f32,
                    width: (advance * length) as f32,
                    follows_space: false,
                });
                self.unseen += usize::from(state.is_unseen);
            }
            self.glyphs += 1;
            let word_spacing = if (code.value, code.len) == (32, 1) { state.word_spacing } else { 0.0 };
            state.advance(advance * state.size + state.letter_spacing + word_spacing);
        }
    }
}

fn numbers(instruction: &Instruction<'_, '_>) -> [f64; 6] {
    let mut given = instruction.operands().filter_map(|operand| match operand {
        Object::Number(number) => Some(number.as_f64()),
        _ => None,
    });
    std::array::from_fn(|_| given.next().unwrap_or(0.0))
}
