//! Stacks into pieces: paragraphs, headings, captions and the rest, as far as each goes in one column.

use regex::regex;

use super::{
    lines::Line,
    measure::{Area, is_same_size, median},
    stacks::{Body, Stack},
};
use crate::prose::{ends_sentence, is_known_heading, opens_caption, opens_list_item, opens_reference};

pub struct Piece {
    /// Never empty.
    pub lines: Vec<Line>,
    pub area: Area,
    /// The lines, parted by spaces.
    pub text: String,
    pub is_indented: bool,
    /// Whether its last line reaches the right edge of the column.
    pub ends_full: bool,
    /// Whether it is the first and the last of its stack.
    pub is_first: bool,
    pub is_last: bool,
}

impl Piece {
    pub fn first(&self) -> &Line {
        &self.lines[0]
    }

    pub fn page(&self) -> u32 {
        self.first().frame.page
    }

    pub fn size(&self) -> f32 {
        self.first().size
    }
}

/// The pieces of a sheet's stacks, in their order.
pub fn pieces(stacks: Vec<Stack>, body: Body) -> Vec<Piece> {
    let columns: Vec<Area> = stacks
        .iter()
        .filter(|stack| stack.lines.len() >= 3 && is_same_size(stack.lines[0].size, body.size))
        .map(|stack| stack.area)
        .collect();
    let mut pieces = Vec::new();
    for stack in stacks {
        let layout = Layout::of(&stack, &columns, body);
        let mut lines = stack.lines.into_iter().peekable();
        let (mut open, mut is_first) = (Vec::new(), true);
        while let Some(line) = lines.next() {
            open.push(line);
            if lines.peek().is_none_or(|next| layout.breaks(&open, next)) {
                pieces.extend(layout.piece(std::mem::take(&mut open), is_first, lines.peek().is_none()));
                is_first = false;
            }
        }
    }
    pieces
}

struct Layout {
    body: Body,
    left: f32,
    right: f32,
    leading: f32,
    is_justified: bool,
    /// Whether paragraphs start further left than they go on, as in a list of references.
    hangs: bool,
    lists_references: bool,
}

impl Layout {
    fn of(stack: &Stack, columns: &[Area], body: Body) -> Self {
        let (lines, area, size) = (&stack.lines, stack.area, stack.lines[0].size);
        // A line or two do not show the edges of their column, but the longer stacks in it do.
        let holds =
            |column: &&Area| (-1.0..3.0 * size).contains(&(area.left - column.left)) && area.right < column.right + 2.0;
        let column = columns.iter().filter(holds).min_by(|one, other| one.width().total_cmp(&other.width()));
        let edges = column.filter(|_| lines.len() < 3 && is_same_size(size, body.size)).map_or(area, |column| *column);
        let right = median(lines.iter().map(|line| line.right));
        let is_justified =
            lines.len() >= 3 && lines.iter().filter(|line| (line.right - right).abs() < 1.0).count() * 2 > lines.len();
        let indents = lines.windows(2).filter(|pair| pair[1].left > pair[0].left + 0.5 * size);
        let mid_sentence: i32 = indents
            .map(|pair| if ends_sentence(&pair[0].text) || pair[0].right < right - 3.0 * size { -1 } else { 1 })
            .sum();
        Self {
            body,
            left: edges.left,
            right: if is_justified { right } else { edges.right },
            leading: median(lines.windows(2).map(|pair| pair[1].baseline - pair[0].baseline)),
            is_justified,
            hangs: mid_sentence > 0,
            lists_references: lines.iter().filter(|line| opens_reference(&line.text)).count() >= 2,
        }
    }

    fn breaks(&self, open: &[Line], next: &Line) -> bool {
        let (first, last, size) = (&open[0], &open[open.len() - 1], next.size);
        if self.lists_references && (opens_reference(&first.text) || opens_reference(&next.text)) {
            return opens_reference(&next.text) || next.text.starts_with('[') || next.left < first.left + 1.0;
        }
        let is_display =
            |line: &Line| line.has_one_face() && (line.face != self.body.face || line.size > 1.1 * self.body.size);
        let opens_heading = is_display(first) && open.len() < 4 && open.iter().all(|line| line.face == first.face);
        if opens_heading && next.face == first.face && !ends_sentence(&last.text) && size > 0.96 * self.body.size {
            return (open.len() == 1
                && is_known_heading(&last.text)
                && next.text.starts_with(|first: char| !first.is_lowercase()))
                || regex!(r"^[0-9]+(\.[0-9]+)+\.?\s").is_match(&next.text);
        }
        let stops = ends_sentence(&last.text);
        let starts_anew = !next.text.starts_with(char::is_lowercase);
        let is_centred =
            ((last.left + last.right) - (next.left + next.right)).abs() < 2.0 && (last.left - next.left).abs() > 2.0;
        let indent = (next.left - last.left) / size;
        let is_indented = indent > 0.5 && !is_centred && !self.hangs && stops;
        let is_outdented = indent < -0.5 && !is_centred && open.len() > 1 && (self.hangs || stops) && starts_anew;
        let is_spaced = next.baseline - last.baseline > self.leading + 0.25 * size && stops && starts_anew;
        // Lines that run beside a picture are short, but flush with one another.
        let is_flush = |other: &Line| (other.right - last.right).abs() < 0.5 && last.text.len() > 25;
        let is_beside_picture = is_flush(next) || (open.len() > 1 && is_flush(&open[open.len() - 2]));
        let is_short = !is_beside_picture
            && self.has_room(last, next)
            && (!is_centred || stops)
            && (starts_anew || last.right < self.right - 8.0 * size);
        let changes_face =
            opens_heading && next.lead.0 != first.face && next.face != first.face && starts_anew && first.face.is_bold;
        // A loosely justified line has wide gaps too, but it fills the column exactly.
        let fills = |line: &Line| {
            self.is_justified && (line.left - self.left).abs() < 0.5 && (line.right - self.right).abs() < 0.5
        };
        let is_row = |line: &Line| line.gaps() >= 2 && !fills(line);
        is_indented
            || is_outdented
            || is_spaced
            || is_short
            || changes_face
            || is_row(last) != is_row(next) && starts_anew
            || (stops
                && (opens_list_item(&next.text) && opens_list_item(&first.text)
                    || opens_caption(&next.text) && next.lead.0 != last.face))
    }

    /// Whether the next line's first word would have fitted on this one.
    fn has_room(&self, line: &Line, next: &Line) -> bool {
        let word = next.text.split_whitespace().next().unwrap_or_default().chars().count() as f32;
        let needed = if self.is_justified && ends_sentence(&line.text) { 1.0 } else { 0.6 * word + 3.0 };
        self.right - line.right > needed * line.size
    }

    fn piece(&self, lines: Vec<Line>, is_first: bool, is_last: bool) -> Option<Piece> {
        let (first, last) = (lines.first()?, lines.last()?);
        let slack = if self.is_justified { 1.0 } else { 4.0 };
        Some(Piece {
            area: lines.iter().map(Line::area).reduce(Area::join)?,
            text: lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "),
            is_indented: first.left > lines.get(1).map_or(self.left, |second| second.left) + 0.5 * first.size,
            ends_full: last.right > self.right - slack * last.size && last.text.len() > 20,
            is_first,
            is_last,
            lines,
        })
    }
}
