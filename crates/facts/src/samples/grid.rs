//! A table's cells, from a paper or from the clipboard.

use longarc_text::{BlockKind, Document, Span};
use regex::regex;

use crate::{Refusal, quantities, quantity::narrow, said::Sourced};

pub type Cells = Vec<Vec<Sourced>>;

const MOST_ROWS: usize = 500;

/// Each table of a paper, with its caption.
pub fn tables(document: &Document) -> impl Iterator<Item = (Sourced, Cells)> {
    let (blocks, text) = (document.blocks(), document.text());
    let mut taken = None;
    let tables = blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::Table);
    tables.filter_map(move |(index, table)| {
        let is_caption = |index: &usize| {
            blocks
                .get(*index)
                .is_some_and(|block| block.kind == BlockKind::Caption && text.slice(block.span).starts_with(['T', 't']))
        };
        // Where captions stand under their tables, the one above is the last table's.
        taken = [index.wrapping_sub(1), index + 1].into_iter().filter(is_caption).find(|index| Some(*index) != taken);
        let caption = taken.map(|index| Sourced::new(text.slice(blocks[index].span), Some(blocks[index].span)));
        let mut start = table.span.start;
        let mut cell = |words: &str| {
            let span = Span::new(start, start + words.chars().count());
            start = span.end + 1;
            Sourced::new(words, (!span.is_empty()).then_some(span))
        };
        let cells = text.slice(table.span).split('\n').map(|line| line.split('\t').map(&mut cell).collect()).collect();
        Some((caption.unwrap_or_default(), unfolded(squared(cells).ok()?)))
    })
}

/// Cells as a spreadsheet copies them, between tabs.
pub fn pasted(text: &str) -> Result<Cells, Refusal> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| record.iter().map(|words| Sourced::new(words, None)).collect();
    let rows: csv::Result<Cells> = reader.records().map(|record| record.map(row)).collect();
    let cells = squared(rows.map_err(|error| Refusal::new(format!("The cells could not be read: {error}")))?)?;
    match cells.first().is_some_and(|row| row.len() > 1) {
        true => Ok(cells),
        false => {
            Err(Refusal::new("That has no tabs between its cells. Copy the cells from a spreadsheet or a web page."))
        }
    }
}

/// With rows of one length, and without empty rows or columns.
pub fn squared(mut cells: Cells) -> Result<Cells, Refusal> {
    cells.retain(|row| row.iter().any(|cell| !cell.text.is_empty()));
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    if width.max(cells.len()) > MOST_ROWS {
        return Err(Refusal::new(format!("A table may have {MOST_ROWS} rows and as many columns at most.")));
    }
    cells.iter_mut().for_each(|row| row.resize(width, Sourced::default()));
    let is_used: Vec<bool> = (0..width).map(|column| cells.iter().any(|row| !row[column].text.is_empty())).collect();
    for row in &mut cells {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
    Ok(cells)
}

/// With plain digits and brackets and, in a table that has decimal commas, with decimal points.
pub fn respelled(mut cells: Cells) -> Cells {
    cells.iter_mut().flatten().for_each(|cell| cell.text = cell.text.chars().map(narrow).collect());
    let is_numeric = |words: &str| regex!(r"^[-−–<>≤≥~±0-9.,%\s]+$").is_match(words);
    let has_comma = |words: &str| regex!(r"\b0,[0-9]|[0-9],[0-9]{1,2}\b|[0-9]{4},[0-9]").is_match(words);
    let has_point = |words: &str| regex!(r"\b0\.[0-9]|\.([0-9]{1,2}|[0-9]{4,})\b").is_match(words);
    let any = |has: &dyn Fn(&str) -> bool| cells.iter().flatten().any(|cell| is_numeric(&cell.text) && has(&cell.text));
    let is_all_commas = any(&has_comma) && !any(&has_point);
    for cell in cells.iter_mut().flatten().filter(|it| is_numeric(&it.text) && (is_all_commas || has_comma(&it.text))) {
        let ungrouped = regex!(r"\b([1-9][0-9]{0,2})[.\s]([0-9]{3})\b").replace_all(&cell.text, "$1$2");
        cell.text = regex!(r",([0-9])").replace_all(&ungrouped, ".$1").into();
    }
    cells
}

pub fn is_number(cell: &Sourced) -> bool {
    !quantities(&without_citation(&cell.text)).is_empty()
}

pub fn without_citation(words: &str) -> String {
    regex!(r" ?\[[0-9][0-9,–\- ]*\]| ?[*†‡ᵃᵇᶜᵈ]+$").replace_all(words, "").into()
}

/// A wide table that is printed in strips, each a row of names over a row of numbers, as one strip.
fn unfolded(cells: Cells) -> Cells {
    let filled = |row: &[Sourced], is_numbers: bool| {
        row.iter().filter(|it| !it.text.is_empty()).all(|it| is_number(it) == is_numbers)
    };
    let is_strip = |strip: &[Vec<Sourced>]| matches!(strip, [names, numbers] if filled(names, false) && filled(numbers, true) && !names[1..].iter().all(|it| it.text.is_empty()));
    if cells.len() < 4 || !cells.chunks(2).all(is_strip) {
        return cells;
    }
    let joined = [0, 1].map(|first| cells.iter().skip(first).step_by(2).flatten().cloned().collect());
    squared(joined.into()).unwrap_or(cells)
}
