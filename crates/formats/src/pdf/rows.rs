//! Glyphs into rows, in whatever order they were drawn.

use super::{
    measure::{commonest, median},
    sheet::Glyph,
};

/// How many lines back, down the page, a neighbour is looked for. It keeps crowded charts from taking long.
pub const LOOK_BACK: usize = 40;

/// Glyphs that stand side by side.
pub struct Row {
    pub glyphs: Vec<Glyph>,
    pub baseline: f32,
    pub size: f32,
    pub left: f32,
    pub right: f32,
    pub drawn: usize,
}

impl Row {
    fn new(glyphs: Vec<Glyph>, drawn: usize) -> Self {
        // Subscripts can outnumber the letters that they hang on, so size weighs more than number.
        let main =
            commonest(glyphs.iter().map(|glyph| ((glyph.size * 4.0).round() as u32, glyph.size.powi(4).min(1e5))));
        let on_line = || glyphs.iter().filter(|glyph| Some((glyph.size * 4.0).round() as u32) == main);
        let (baseline, size) = (median(on_line().map(|glyph| glyph.y)), median(on_line().map(|glyph| glyph.size)));
        let left = glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
        let right = glyphs.iter().map(Glyph::right).fold(left, f32::max);
        Self { glyphs, baseline, size, left, right, drawn }
    }

    fn takes(&self, other: &Row) -> bool {
        let size = self.size.max(other.size);
        let gap = (other.left - self.right).max(self.left - other.right);
        let is_script = self.size.min(other.size) < 0.85 * size && self.glyphs.len().min(other.glyphs.len()) < 12;
        let (reach, widest_gap) = if is_script { (0.55, 0.3) } else { (0.25, 0.7) };
        (self.baseline - other.baseline).abs() < reach * size
            && gap < widest_gap * size
            && size < 1.9 * self.size.min(other.size)
    }

    fn take(&mut self, other: Row) {
        let mut merged = Vec::with_capacity(self.glyphs.len() + other.glyphs.len());
        let mut others = other.glyphs.into_iter().peekable();
        for glyph in self.glyphs.drain(..) {
            merged.extend(std::iter::from_fn(|| others.next_if(|other| other.x < glyph.x)));
            merged.push(glyph);
        }
        merged.extend(others);
        *self = Row::new(merged, self.drawn.min(other.drawn));
    }
}

/// From the top down.
pub fn rows(glyphs: &[Glyph]) -> Vec<Row> {
    join_fragments(part_columns(rows_as_drawn(glyphs)))
}

fn rows_as_drawn(glyphs: &[Glyph]) -> Vec<Row> {
    let (mut rows, mut first, mut anchor) = (Vec::new(), 0, 0);
    for index in 1..=glyphs.len() {
        let (last, main) = (glyphs[index - 1], glyphs[anchor]);
        let next = glyphs.get(index).filter(|next| {
            let size = main.size.max(next.size);
            let is_initial = index - first == 1 && last.size > 1.9 * next.size && last.size > 16.0;
            let is_apart = next.x - last.right() > size && next.size > 0.85 * main.size;
            let reach = if is_apart { 0.45 * main.size.min(next.size) } else { 0.62 * size };
            (next.y - main.y).abs() < reach && next.x > last.x - 1.5 * size && (!is_initial || next.y == last.y)
        });
        match next {
            Some(next) if next.size > 1.05 * main.size => anchor = index,
            Some(_) => {}
            None => {
                rows.push(Row::new(glyphs[first..index].to_vec(), first));
                (first, anchor) = (index, index);
            }
        }
    }
    rows
}

/// Some programs draw a page's columns across, line by line. Their gutter is a gap with much text on both sides.
fn part_columns(rows: Vec<Row>) -> Vec<Row> {
    let mut edges = Vec::new();
    for row in &rows {
        let cells: Vec<_> = row.glyphs.chunk_by(|one, next| next.x - one.right() < row.size).collect();
        if cells.iter().all(|cell| cell.len() >= 22) {
            edges.extend(cells[1..].iter().map(|cell| (cell[0].x, row.size)));
        }
    }
    edges.sort_by(|one, other| one.0.total_cmp(&other.0));
    let gutters = edges.chunk_by(|one, next| next.0 - one.0 < 1.0).filter(|edge| edge.len() >= 3);
    let gutters: Vec<f32> = gutters.map(|edge| edge[0].0 - 0.5 * edge[0].1).collect();
    if gutters.is_empty() {
        return rows;
    }
    let column = |x: f32| gutters.partition_point(|&gutter| gutter < x);
    let part = |row: &Row| {
        let parts = row.glyphs.chunk_by(|one, next| column(one.x) == column(next.x) || next.x - one.right() < row.size);
        parts.map(|glyphs| Row::new(glyphs.to_vec(), row.drawn)).collect::<Vec<_>>()
    };
    rows.iter().flat_map(part).collect()
}

/// Joins the pieces of a line that were drawn apart, and gives a paragraph back its large initial.
fn join_fragments(rows: Vec<Row>) -> Vec<Row> {
    let mut whole: Vec<Row> = Vec::new();
    for mut row in rows {
        let is_initial = |last: &mut Row| {
            let is_beside =
                (row.left - last.right).abs() < row.size && (0.0..last.size).contains(&(last.baseline - row.baseline));
            last.glyphs.len() == 1 && last.size > 1.9 * row.size && row.glyphs.len() > 10 && is_beside
        };
        if let Some(Row { glyphs, left, .. }) = whole.pop_if(is_initial) {
            row.glyphs.insert(0, Glyph { y: row.baseline, size: row.size, width: row.left - left, ..glyphs[0] });
        }
        whole.push(row);
    }
    whole.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let mut joined: Vec<Row> = Vec::new();
    for mut row in whole {
        while let Some(back) =
            joined.iter().rev().take(LOOK_BACK).position(|other| other.glyphs.len() < 1000 && other.takes(&row))
        {
            let mut other = joined.remove(joined.len() - 1 - back);
            other.take(row);
            row = other;
        }
        joined.push(row);
    }
    joined.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    joined
}
