//! Facts and samples, to spreadsheets, reports and figures.

mod figure;
mod report;
mod spreadsheet;

pub use self::{
    figure::Figure,
    report::{MOST_REPORTED, write_report},
    spreadsheet::{Worksheet, write_csv, xlsx},
};

/// Text that stays text in HTML and SVG. XML has no way to write control characters.
fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text)
        .replace(|sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}'), " ")
}
