//! Finds the pieces that are the cells of a captioned table, whatever they look like by themselves.

use super::{
    measure::{Area, is_same_size},
    pieces::Piece,
    roles::Role,
    stacks::Body,
};

/// Marks the cells of one sheet's tables, and moves them together, beside their caption.
pub fn gather(sheet: &mut [(Piece, Role)], body: Body) {
    let mut as_drawn: Vec<usize> = (0..sheet.len()).collect();
    as_drawn.sort_by_key(|&index| sheet[index].0.first().drawn);
    let mut places: Vec<usize> = (0..sheet.len()).map(|index| 3 * index + 1).collect();
    for caption in 0..sheet.len() {
        if sheet[caption].1 == Role::Caption && sheet[caption].0.text.starts_with('T') {
            for cell in cells(sheet, &as_drawn, caption, body) {
                let is_below = sheet[cell].0.area.top > sheet[caption].0.area.top;
                (sheet[cell].1, places[cell]) = (Role::Cell, 3 * caption + if is_below { 2 } else { 0 });
            }
        }
    }
    let mut places = places.into_iter();
    sheet.sort_by_cached_key(|_| places.next());
}

/// A table starts just under or over its caption, and is drawn in one go.
fn cells(sheet: &[(Piece, Role)], as_drawn: &[usize], caption: usize, body: Body) -> Vec<usize> {
    let (caption, piece) = (sheet[caption].0.area, |place: usize| &sheet[as_drawn[place]].0);
    let may_be_cell = |place: usize| match sheet[as_drawn[place]].1 {
        Role::Loose | Role::Heading => true,
        Role::Prose => !is_same_size(piece(place).size(), body.size) || piece(place).area.width() < 18.0 * body.size,
        _ => false,
    };
    let is_loose = |place: &usize| sheet[as_drawn[*place]].1 == Role::Loose;
    let is_below = |place: usize| piece(place).area.top > caption.top;
    let near = (0..sheet.len()).filter(|&place| {
        may_be_cell(place)
            && piece(place).area.shares_column_with(caption)
            && gap(caption, piece(place).area) < 4.0 * body.size
    });
    // Whatever lies close under a caption is its table, even if another table lies closer above.
    let is_close_under =
        |place: usize| is_below(place) && (is_loose(&place) || gap(caption, piece(place).area) < 1.5 * body.size);
    let seed = near
        .filter(|&place| is_close_under(place) || is_loose(&place))
        .min_by_key(|&place| (!is_close_under(place), gap(caption, piece(place).area) as u32));
    let Some(seed) = seed else { return Vec::new() };

    let (mut area, mut found) = (piece(seed).area, vec![seed]);
    let mut take = |place: &usize| {
        let belongs = may_be_cell(*place)
            && is_below(*place) == is_below(seed)
            && gap(area, piece(*place).area) < 3.0 * body.size;
        area = if belongs { area.join(piece(*place).area) } else { area };
        belongs
    };
    found.extend((seed + 1..sheet.len()).take_while(&mut take));
    found.extend((0..seed).rev().take_while(&mut take));
    // Notes and headings under the last row are no part of it, and neither is the rest of the caption.
    let rows = found.iter().filter(|place| is_loose(place)).map(|&place| piece(place).area).reduce(Area::join);
    found.retain(|&place| rows.is_some_and(|rows| gap(rows, piece(place).area) <= 0.0));
    found.into_iter().map(|place| as_drawn[place]).collect()
}

/// The height of the space between two areas.
fn gap(one: Area, other: Area) -> f32 {
    (one.top - other.bottom).max(other.top - one.bottom)
}
