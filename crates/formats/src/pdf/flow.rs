//! Pieces into blocks. A paragraph is followed across columns and pages, and what interrupts it comes after it.

use longarc_text::BlockKind;
use regex::regex;

use super::{
    lines::{GAP, Line, WIDE_SPACE},
    measure::is_same_size,
    pieces::Piece,
    roles::Role,
    stacks::Body,
};
use crate::{
    builder::{Builder, Phrase},
    prose::{ends_sentence, opens_list_item, opens_reference},
};

enum Item {
    Text(BlockKind, Vec<Piece>),
    Table(Vec<Piece>),
}

impl Item {
    fn pieces(&self) -> &[Piece] {
        let (Self::Text(_, pieces) | Self::Table(pieces)) = self;
        pieces
    }

    fn first(&self) -> &Piece {
        &self.pieces()[0]
    }

    fn last(&self) -> &Piece {
        &self.pieces()[self.pieces().len() - 1]
    }
}

pub fn build(pieces: Vec<Piece>, roles: Vec<Role>, body: Body) -> Builder {
    let mut builder = Builder::default();
    for item in items(pieces, roles, body) {
        match item {
            Item::Table(pieces) => builder.push_table(rows(pieces)),
            Item::Text(kind, pieces) => {
                let run_in = run_in_heading(&pieces[0], body).filter(|_| kind == BlockKind::Paragraph);
                let mut phrase =
                    Phrase::from_lines(pieces.into_iter().flat_map(|piece| piece.lines).map(|line| line.phrase));
                if let Some(length) = run_in {
                    let rest = phrase.split_off(length);
                    builder.push(BlockKind::Heading, std::mem::replace(&mut phrase, rest));
                }
                builder.push(kind, phrase);
            }
        }
    }
    builder
}

fn items(pieces: Vec<Piece>, roles: Vec<Role>, body: Body) -> Vec<Item> {
    let starts = pieces.iter().zip(&roles).filter(|(piece, role)| **role == Role::Prose && !piece.is_first);
    let indents = starts.map(|(piece, _)| if piece.is_indented { 2 } else { -1 }).sum::<i32>() > 0;
    let first_page = pieces.first().map_or(0, Piece::page);
    let title = roles.iter().position(|role| *role == Role::Title).unwrap_or(0);
    let (mut items, mut front_notes) = (Vec::<Item>::new(), Vec::new());
    // The paragraphs that may go on: the last in each size of type, and those that a box of other text cut short.
    let (mut open, mut last_heading) = (Vec::<usize>::new(), None);
    let mut rest = pieces.into_iter().zip(roles).enumerate().peekable();
    while let Some((index, (piece, role))) = rest.next() {
        let is_caption = |item: &Item| matches!(item, Item::Text(BlockKind::Caption, _));
        let after_caption = items.len().checked_sub(1).filter(|&last| is_caption(&items[last]));
        let continued = after_caption.filter(|&caption| {
            !matches!(role, Role::Caption | Role::Cell) && continues_caption(items[caption].last(), &piece, body)
        });
        let goes_on = |&item: &usize| {
            let last = items[item].last();
            let is_overtaken = last_heading > Some(item)
                || open.iter().any(|&other| other > item && is_same_size(items[other].last().size(), last.size()));
            matches!(role, Role::Prose | Role::Loose)
                && continues(last, &piece, role, indents)
                && (!is_overtaken || piece.text.starts_with(char::is_lowercase))
        };
        if let Some(item) = continued.or_else(|| open.iter().rev().copied().find(goes_on))
            && let Item::Text(_, pieces) = &mut items[item]
        {
            pieces.push(piece);
            continue;
        }
        match role {
            Role::Aside if index < title || (piece.page() == first_page && !open.is_empty()) => {
                front_notes.push(Item::Text(BlockKind::Boilerplate, vec![piece]))
            }
            Role::Aside => items.push(Item::Text(BlockKind::Boilerplate, vec![piece])),
            Role::Caption => items.push(Item::Text(BlockKind::Caption, vec![piece])),
            Role::Title | Role::Heading => {
                last_heading = Some(items.len());
                items.push(Item::Text(
                    if role == Role::Title { BlockKind::Title } else { BlockKind::Heading },
                    vec![piece],
                ));
            }
            Role::Prose => {
                let is_cut_short = |last: &Piece| last.is_last && last.ends_full && !ends_sentence(&last.text);
                open.retain(|&item| {
                    items[item].last().size() > 1.04 * piece.size() || is_cut_short(items[item].last())
                });
                open.drain(..open.len().saturating_sub(4));
                open.push(items.len());
                items.push(Item::Text(BlockKind::Paragraph, vec![piece]));
            }
            Role::Loose | Role::Cell => {
                let frame = piece.first().frame;
                let more =
                    std::iter::from_fn(|| rest.next_if(|(_, next)| next.1 == role && next.0.first().frame == frame));
                let mut group: Vec<Piece> = std::iter::once(piece).chain(more.map(|(_, (piece, _))| piece)).collect();
                let before = after_caption.map(|caption| items[caption].first());
                let after = rest.peek().filter(|(_, next)| next.1 == Role::Caption).map(|(_, next)| &next.0);
                let is_in_figure = [before, after]
                    .into_iter()
                    .flatten()
                    .any(|caption| caption.first().frame == frame && !caption.text.starts_with('T'));
                let rows = group.iter().flat_map(|piece| &piece.lines).filter(|line| line.gaps() >= 2).count();
                if role == Role::Cell || (rows >= 3 && !is_in_figure) {
                    items.push(Item::Table(group));
                    continue;
                }
                // What is written in a figure is left out.
                group.retain(|piece| {
                    !is_in_figure || (is_same_size(piece.size(), body.size) && piece.first().face == body.face)
                });
                items.extend((!group.is_empty()).then_some(Item::Text(BlockKind::Boilerplate, group)));
            }
        }
    }
    items.extend(front_notes);
    items
}

fn continues(last: &Piece, next: &Piece, role: Role, indents: bool) -> bool {
    if !is_same_size(last.size(), next.size()) || next.page() > last.page() + 3 || opens_reference(&next.text) {
        return false;
    }
    let is_unfinished = !ends_sentence(&last.text);
    let starts_small = next.text.starts_with(char::is_lowercase);
    let has_same_face = last.lines.iter().any(|line| line.face == next.first().face);
    let is_cut = last.is_last && last.ends_full && next.is_first && has_same_face;
    match role {
        Role::Prose if is_unfinished => {
            (starts_small && (last.ends_full || !next.is_first)) || (is_cut && !opens_list_item(&next.text))
        }
        Role::Prose => {
            is_cut
                && (starts_small
                    || (indents
                        && !next.is_indented
                        && !opens_list_item(&next.text)
                        && next.first().lead.0 == next.first().face))
        }
        _ => is_unfinished && is_cut && ends_sentence(&next.text) && next.first().gaps() == 0 && role == Role::Loose,
    }
}

/// A caption goes on in the lines right under it, and from one column into the next.
fn continues_caption(last: &Piece, next: &Piece, body: Body) -> bool {
    if last.first().frame != next.first().frame || next.lines.iter().any(|line| line.gaps() > 0) {
        return false;
    }
    let is_label = last.text.split_whitespace().count() <= 2;
    let is_under = (0.0..1.2 * last.size()).contains(&(next.area.top - last.area.bottom))
        && last.area.shares_column_with(next.area);
    let is_beside = (next.area.top - last.area.top).abs() < 2.0 && next.area.left > last.area.right;
    let is_own_size = is_same_size(last.size(), next.size()) && !is_same_size(last.size(), body.size);
    let is_unfinished = !ends_sentence(&last.text);
    (is_label && (is_under || is_beside))
        || (is_own_size
            && ((is_beside && last.ends_full)
                || (is_under && !next.is_first && (!last.text.starts_with('T') || is_unfinished && last.ends_full))))
}

/// The length of a heading that opens its paragraph's first line in another face: `Phase diagrams. The steel…`
fn run_in_heading(piece: &Piece, body: Body) -> Option<usize> {
    let (face, length) = piece.first().lead;
    let lead: String = piece.first().text.chars().take(length).collect();
    let is_heading = face != body.face && regex!(r"^[0-9. ]*\p{Lu}.*\p{L}{3}.*[.:—]\s*$").is_match(&lead);
    (is_heading && piece.lines.iter().any(|line| line.face != face) && !opens_reference(&piece.text)).then_some(length)
}

/// A table's lines, gathered into rows by their height on the page.
fn rows(pieces: Vec<Piece>) -> Vec<Vec<Phrase>> {
    let mut lines: Vec<Line> = pieces.into_iter().flat_map(|piece| piece.lines).collect();
    lines.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let rows = lines.chunk_by_mut(|one, next| next.baseline - one.baseline < 0.4 * one.size);
    let cells = |row: &mut [Line]| {
        row.sort_by(|one, other| one.left.total_cmp(&other.left));
        row.iter()
            .flat_map(|line| line.phrase.split(|letter| matches!(letter.character, GAP | WIDE_SPACE)))
            .map(|cell| cell.iter().copied().collect())
            .collect()
    };
    rows.map(cells).collect()
}
