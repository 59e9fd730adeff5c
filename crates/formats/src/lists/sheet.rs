//! Spreadsheets with a column of text: Scopus, Web of Science, or the user's own CSV or Excel file.

use std::io::Cursor;

use calamine::{DataType, Reader, Xlsx};

use super::{Field, NAMES, Record, between_semicolons, with_tags};
use crate::{FormatError, file::Archive};

/// How far down the header may stand, under a title and notes.
const HEADER_ROWS: usize = 30;
/// The least mean number of words in an unnamed column of running text.
const LEAST_WORDS: usize = 5;
/// Further right, a cell is taken for a stray one.
const MAX_COLUMNS: usize = 256;

type Row = Vec<String>;

/// Whether a text is a sheet: Web of Science's, or one with tabs whose header names the text and another field.
pub fn opens(source: &str) -> bool {
    let lines = source.lines().take(HEADER_ROWS).map(|line| line.split('\t').take(MAX_COLUMNS).map(String::from));
    let rows: Vec<Row> = lines.map(Iterator::collect).collect();
    named_header(&rows).is_some_and(|header| fields_named(&rows[header]) > 1) || web_of_science_header(source).is_some()
}

/// The line that names Web of Science's columns, also after the file has been through a spreadsheet.
fn web_of_science_header(source: &str) -> Option<&str> {
    source.lines().take(HEADER_ROWS).find(|line| {
        let cells = || line.split(['\t', ',', ';']).map(|cell| cell.trim_matches([' ', '"']));
        ["PT", "TI", "AB"].iter().all(|tag| cells().any(|cell| cell.eq_ignore_ascii_case(tag)))
    })
}

pub fn read_csv(source: &str) -> Result<Vec<Record>, FormatError> {
    // Web of Science quotes nothing, so a title may open with a quotation mark.
    let is_unquoted = web_of_science_header(source).is_some_and(|header| header.contains("PT\t"));
    let rows = |delimiter| {
        let mut format = csv::ReaderBuilder::new();
        format.delimiter(delimiter).has_headers(false).flexible(true).quoting(!is_unquoted);
        format.from_reader(source.as_bytes()).into_records().flatten()
    };
    let cells = |row: &csv::StringRecord| row.iter().map(String::from).collect::<Row>();
    // The true delimiter shows the fullest header, and parts most rows as it does that one.
    let fit = |&delimiter: &u8| {
        let opening: Vec<Row> = rows(delimiter).take(2 * HEADER_ROWS).map(|row| cells(&row)).collect();
        let header = named_header(&opening);
        let width = header.map(|header| &opening[header]).or(opening.last()).map_or(0, Vec::len);
        let named = header.map(|header| fields_named(&opening[header]));
        (named, if width > 1 { opening.iter().filter(|row| row.len() == width).count() } else { 0 })
    };
    let delimiter = [b'|', b';', b'\t', b','].into_iter().max_by_key(fit).unwrap_or(b',');
    let all: Vec<csv::StringRecord> = rows(delimiter).collect();
    for (index, row) in all.iter().enumerate().filter(|(_, row)| row.as_slice().contains('\n')) {
        let offset = |row: &csv::StringRecord| row.position().map_or(0, |position| position.byte() as usize);
        let written = source.get(offset(row)..all.get(index + 1).map_or(source.len(), offset)).unwrap_or_default();
        if !written.matches('"').count().is_multiple_of(2) {
            return Err(FormatError::at(source, offset(row), "a quotation mark opens a cell, and none closes it"));
        }
    }
    records(all.iter().map(cells).collect(), char::from(delimiter)).ok_or(FormatError::NoTextColumn)
}

/// Reads every sheet that has a column of text.
pub fn read_xlsx(bytes: &[u8]) -> Result<Vec<Record>, FormatError> {
    Archive::open(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(FormatError::damaged)?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        // Cell by cell, since a stray one in a far corner would make a whole range huge.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let (mut rows, mut last_row) = (Vec::<Row>::new(), None);
        while let Some(cell) = cells.next_cell().map_err(FormatError::damaged)? {
            let (row, column) = cell.get_position();
            let Some(text) = cell.get_value().as_string().filter(|_| (column as usize) < MAX_COLUMNS) else { continue };
            if last_row.replace(row) != Some(row) {
                rows.push(Row::new());
            }
            if let Some(cells) = rows.last_mut() {
                cells.resize(column as usize, String::new());
                cells.push(text);
            }
        }
        sheets.push(rows);
    }
    let has_named = sheets.iter().any(|rows| named_header(rows).is_some());
    sheets.retain(|rows| !has_named || named_header(rows).is_some());
    let records: Vec<Record> = sheets.into_iter().filter_map(|rows| records(rows, ' ')).flatten().collect();
    if records.is_empty() { Err(FormatError::NoTextColumn) } else { Ok(records) }
}

/// The row that names a column of text. A title above it may do so too, but has fewer cells.
fn named_header(rows: &[Row]) -> Option<usize> {
    let named = (0..rows.len().min(HEADER_ROWS)).filter(|&index| column(&rows[index], Field::Text).is_some());
    named.rev().max_by_key(|&index| fields_named(&rows[index]))
}

fn fields_named(header: &Row) -> usize {
    NAMES.iter().filter(|names| column(header, names.0).is_some()).count()
}

fn column(header: &Row, field: Field) -> Option<usize> {
    field.among(header.iter().map(String::as_str))
}

/// The first row of data, and the column with the most words.
fn wordiest_column(rows: &[Row]) -> Option<(usize, usize)> {
    let words = |row: &Row, column: usize| row.get(column).map_or(0, |cell| cell.split_whitespace().count());
    let width = rows.iter().map(Vec::len).max()?.min(MAX_COLUMNS);
    let column = (0..width).max_by_key(|&column| rows.iter().map(|row| words(row, column)).sum::<usize>())?;
    let is_header = |row: &Row| (1..4).contains(&words(row, column)) && !row[column].ends_with('.');
    let first =
        rows.iter().take(HEADER_ROWS.min(rows.len().div_ceil(2))).position(is_header).map_or(0, |header| header + 1);
    let filled: Vec<usize> = rows[first..].iter().map(|row| words(row, column)).filter(|&count| count > 0).collect();
    (!filled.is_empty() && filled.iter().sum::<usize>() >= LEAST_WORDS * filled.len()).then_some((first, column))
}

fn records(mut rows: Vec<Row>, delimiter: char) -> Option<Vec<Record>> {
    rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    let named = named_header(&rows).and_then(|header| Some((header + 1, column(&rows[header], Field::Text)?)));
    let (first, text) = named.or_else(|| wordiest_column(&rows))?;
    let header = rows[..first].last().cloned().unwrap_or_default();
    let others = [Field::Title, Field::Authors, Field::Year, Field::Doi].map(|field| column(&header, field));
    let record = |row: &Row| {
        // Text typed into the last column, without quotation marks, is cut at its commas.
        let end = if text + 1 == header.len() { row.len() } else { row.len().min(text + 1) };
        let written = row.get(text..end).unwrap_or_default().join(&delimiter.to_string());
        let mut fields =
            vec![("text".into(), written.trim_end_matches(|last| last == delimiter && end > text + 1).into())];
        let others = others.iter().flatten().filter(|&&other| other != text);
        fields.extend(others.filter_map(|&other| Some((header[other].clone(), row.get(other)?.clone()))));
        Record { fields, phrase: with_tags, names: between_semicolons }
    };
    Some(rows[first..].iter().filter(|row| **row != header).map(record).collect())
}
