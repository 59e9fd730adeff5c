//! One HTML file with the table, and each fact's sentence and arcs. It loads nothing and runs nothing.

use std::io::{self, Write};

use longarc_facts::{Cell, Line, Listing, Standing};
use longarc_text::Schema;

use super::{Figure, escaped};

/// A browser is slow to open more.
pub const MOST_REPORTED: usize = 20_000;

const STYLE: &str = "
body { margin: 32px; color: #1f2328; font: 14px/1.45 system-ui, sans-serif; }
h1, h2 { font-family: Georgia, serif; }
table { border-collapse: collapse; }
th, td { padding: 5px 10px; border-bottom: 1px solid #e2dfd6; text-align: left; vertical-align: top; }
th { position: sticky; top: 0; background: #f6f4ee; }
td { max-width: 260px; }
tr.unchecked, section.unchecked h3 { background: #fff3d6; font-style: italic; }
section { margin: 22px 0; content-visibility: auto; contain-intrinsic-size: auto 220px; }
h3 { margin: 0; font-size: 14px; }
p { max-width: 820px; margin: 4px 0; }
figure { margin: 0; overflow-x: auto; }
small { color: #62676f; }";

pub fn write_report(mut to: impl Write, title: &str, tables: &[(&str, Listing)], schema: &Schema) -> io::Result<()> {
    let title = escaped(title);
    let lines = || tables.iter().flat_map(|(_, listing)| &listing.lines);
    let checked = lines().filter(|line| line.fact().standing == Standing::Checked).count();
    writeln!(to, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(
        to,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
    )?;
    writeln!(to, "<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>")?;
    writeln!(
        to,
        "<p>Facts: {}. Checked by a person: {checked}. The others, in italics on amber and with dashed arcs, are a model's suggestions.</p>",
        lines().count()
    )?;
    let mut numbers = 1..;
    for (name, listing) in tables.iter().filter(|(_, listing)| !listing.lines.is_empty()) {
        let rows: Vec<Vec<String>> =
            listing.lines.iter().map(|line| listing.cells(*line).iter().map(shown).collect()).collect();
        let is_told = |(column, heading): &(usize, &str)| {
            *heading != "sentence" && rows.iter().any(|row| !row[*column].is_empty())
        };
        let columns: Vec<(usize, &str)> = listing.headings().enumerate().filter(is_told).collect();
        let headings: String = columns.iter().map(|(_, heading)| format!("<th>{}", escaped(heading))).collect();
        writeln!(to, "<h2>{name}</h2>\n<table>\n<tr><th>source{headings}")?;
        for ((line, row), number) in listing.lines.iter().zip(&rows).zip(&mut numbers) {
            let cells: String = columns.iter().map(|(column, _)| format!("<td>{}", row[*column])).collect();
            writeln!(to, "<tr{}><td><a href=\"#fact-{number}\">{number}</a>{cells}", class(*line))?;
        }
        writeln!(to, "</table>")?;
    }
    writeln!(to, "<h2>Sources</h2>")?;
    for (number, line) in (1..).zip(lines()) {
        let status = line.fact().standing.word();
        writeln!(
            to,
            "<section id=\"fact-{number}\"{}>\n<h3>{number}. {} ({status})</h3>",
            class(*line),
            escaped(&line.paper.title)
        )?;
        for fact in line.facts() {
            let page = fact.page.map(|page| format!(" <small>Page {page}</small>")).unwrap_or_default();
            writeln!(to, "<p>{}{page}</p>", escaped(&fact.sentence()))?;
            if !fact.marks.is_empty() {
                writeln!(to, "<figure>{}</figure>", Figure::of_fact(fact, schema).svg())?;
            }
        }
        writeln!(to, "</section>")?;
    }
    writeln!(to, "</html>")
}

fn class(line: Line) -> &'static str {
    if line.fact().standing == Standing::Checked { "" } else { " class=\"unchecked\"" }
}

fn shown(cell: &Cell) -> String {
    cell.number.map_or_else(|| escaped(&cell.text), longarc_facts::written)
}
