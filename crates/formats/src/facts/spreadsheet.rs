//! CSV and XLSX, in which numbers are numbers and text stays text.

use std::io::{self, Write};

use longarc_facts::{Cell, Listing, SampleSheet, Standing};
use regex::regex;
use rust_xlsxwriter::{Color, Format, Workbook, XlsxError};

/// Excel's limit on a cell.
const MOST_CHARACTERS: usize = 32_767;

pub struct Worksheet<'a> {
    name: &'static str,
    headings: Vec<String>,
    /// Each with whether it is checked.
    rows: Box<dyn Iterator<Item = (bool, Vec<Cell>)> + 'a>,
}

impl<'a> Worksheet<'a> {
    pub fn of_facts(name: &'static str, listing: &'a Listing) -> Self {
        let rows = listing.lines.iter().map(|line| (line.fact().standing == Standing::Checked, listing.cells(*line)));
        Self { name, headings: listing.headings().map(Into::into).collect(), rows: Box::new(rows) }
    }

    /// Where a number does not say all that its cell does, a second column has the rest.
    pub fn of_samples(sheet: &'a SampleSheet) -> Self {
        let says_more =
            |cell: &Cell| cell.number.is_some() && (cell.text.contains(['±', '≈']) || cell.text.contains(" at "));
        let is_doubled: Vec<bool> = (0..sheet.headings.len())
            .map(|column| sheet.rows.iter().any(|row| says_more(&row.cells[column])))
            .collect();
        let headings = sheet.headings.iter().zip(&is_doubled);
        let headings =
            headings.flat_map(|(heading, twice)| [Some(heading.clone()), twice.then(|| format!("{heading}, in full"))]);
        let headings = headings.flatten().collect();
        let rows = sheet.rows.iter().map(move |row| {
            let cells = row.cells.iter().zip(&is_doubled);
            let cells = cells
                .flat_map(|(cell, twice)| [Some(cell.clone()), twice.then(|| Cell { number: None, ..cell.clone() })]);
            (true, cells.flatten().collect())
        });
        Self { name: "Samples", headings, rows: Box::new(rows) }
    }
}

/// With the byte-order mark by which Excel knows UTF-8.
pub fn write_csv(mut to: impl Write, sheet: Worksheet) -> io::Result<()> {
    to.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(to);
    let unwrapped = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    writer.write_record(sheet.headings.iter().map(|heading| guarded(heading))).map_err(unwrapped)?;
    for (_, cells) in sheet.rows {
        let field = |cell: &Cell| match cell.number {
            Some(number) if number == 0. || (1e-5..1e15).contains(&number.abs()) => number.to_string(),
            Some(number) => format!("{number:E}"),
            None => guarded(&cell.text),
        };
        writer.write_record(cells.iter().map(field)).map_err(unwrapped)?;
    }
    writer.flush()
}

/// CSV cannot say that a field is text, so one that a spreadsheet would run or take for a date gets an apostrophe.
fn guarded(text: &str) -> String {
    let is_harmless = regex!(r"^-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?%?$").is_match(text);
    let is_risky = regex!(
        r"(?xi)^\s*([=+\-@\t\r]|(
            [0-9][0-9\ .,:/\-]*(e[+\-]?[0-9]+|\ ?[ap]m?)?|true|false|
            # A month has a number before it, after it, or both.
            ([0-9]+[\ \-/]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
                (uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[\ \-/.,]*[0-9]+|
            [0-9]+[\ \-/]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
                (uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?
        )\s*$)"
    )
    .is_match(text);
    // Where Excel parts cells by semicolons, a cell also begins after one of those or a line break, whatever the quotes.
    let text = regex!(r#"([;\t\r\n])("*[=+\-@])"#).replace_all(text, "$1 $2");
    if is_risky && !is_harmless { format!("'{text}") } else { text.into() }
}

/// Rows that nobody has checked are set in italics on amber, besides saying so.
pub fn xlsx(sheets: Vec<Worksheet>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let (bold, plain) = (Format::new().set_bold(), Format::new());
    let unchecked = Format::new().set_italic().set_background_color(Color::RGB(0xfff3d6));
    for Worksheet { name, headings, rows } in sheets {
        let sheet = workbook.add_worksheet_with_constant_memory()?.set_name(name)?.set_freeze_panes(1, 0)?;
        for (column, heading) in (0..).zip(&headings) {
            let is_long = ["material", "property", "paper", "sentence", "from", "to"].contains(&heading.as_str());
            sheet.set_column_width(
                column,
                if is_long { 30. } else { heading.chars().count().clamp(9, 36) as f64 + 4. },
            )?;
            sheet.write_string_with_format(0, column, heading, &bold)?;
        }
        let mut last = 0;
        for (row, (is_checked, cells)) in (1..).zip(rows) {
            let format = if is_checked { &plain } else { &unchecked };
            for (column, Cell { text, number, .. }) in (0..).zip(cells) {
                match number {
                    Some(number) => sheet.write_number_with_format(row, column, number, format)?,
                    None => sheet.write_string_with_format(
                        row,
                        column,
                        text.chars().take(MOST_CHARACTERS).collect::<String>(),
                        format,
                    )?,
                };
            }
            last = row;
        }
        sheet.autofilter(0, 0, last, headings.len().saturating_sub(1) as u16)?;
    }
    workbook.save_to_buffer()
}
