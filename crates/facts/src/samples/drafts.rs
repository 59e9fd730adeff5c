//! How a table is to be read: guessed here, and confirmed by the user.

use regex::regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::grid::{Cells, is_number, pasted, respelled, squared, without_citation};
use crate::{Elements, Refusal, Unit, names::element, quantities, said::Sourced};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TableDraft {
    pub caption: Sourced,
    /// A sample to a row.
    pub cells: Vec<Vec<Sourced>>,
    pub header_rows: usize,
    pub columns: Vec<TableColumn>,
    /// Whose table it is, if no column says.
    pub sample: String,
    /// The rows to leave out.
    pub skipped: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TableColumn {
    pub role: ColumnRole,
    pub name: String,
    /// For the cells that have none of their own.
    pub unit: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Sample,
    Composition,
    Property,
    Condition,
    /// The unit of each row, in a table that has one there.
    Unit,
    Skip,
}

impl TableDraft {
    pub fn from_clipboard(text: &str, sample: &str) -> Result<Self, Refusal> {
        let mut cells = pasted(text)?;
        let is_title = cells.len() > 2 && cells[0][1..].iter().all(|cell| cell.text.is_empty());
        let caption = if is_title { cells.remove(0).remove(0) } else { Sourced::default() };
        Ok(Self::guess(caption, cells, None, sample))
    }

    /// Guessed again, after its cells or its number of header rows changed.
    pub fn again(self, keeps_header: bool) -> Result<Self, Refusal> {
        Ok(Self::guess(self.caption, squared(self.cells)?, keeps_header.then_some(self.header_rows), &self.sample))
    }

    pub(super) fn guess(caption: Sourced, cells: Cells, header_rows: Option<usize>, sample: &str) -> Self {
        let cells = respelled(cells);
        let first_numbers = cells.iter().skip(1).position(|row| row.iter().any(is_number)).map_or(1, |index| index + 1);
        let header_rows = header_rows.unwrap_or(first_numbers).min(cells.len());
        let (header, body) = cells.split_at(header_rows);
        let headings = headings(header, cells.first().map_or(0, Vec::len));
        let corner = header.iter().map(|row| row[0].text.as_str()).collect::<Vec<_>>().join(" ");
        let common_unit = unit_in(&format!("{corner} {}", caption.text));
        let symbol = |name: &str| element(name.rsplit(' ').next()?).map(|(_, symbol)| symbol);
        let elements = headings.iter().filter(|(name, _)| symbol(name).is_some()).count();
        let names_samples = regex!(
            r"(?i)^(?:samples?|specimens?|alloys?|materials?|steels?|no|id|code)\b(?: ?(?:name|no|id|code))?\.?$"
        );
        let named = headings.iter().position(|(name, _)| names_samples.is_match(name));
        let filled = |index: usize| body.iter().map(move |row| &row[index]).filter(|cell| !cell.text.is_empty());
        let is_of_units = |index: usize| filled(index).next().is_some() && filled(index).all(is_unit_alone);
        let has_shares = common_unit.ends_with("t%")
            || (0..headings.len()).any(|index| is_of_units(index) && filled(index).all(|cell| cell.text.contains('%')));
        let column = |(index, (name, unit)): (usize, (String, Option<String>))| {
            let is_numeric = 2 * filled(index).filter(|cell| is_number(cell)).count() > filled(index).count();
            let is_share = elements >= 3 || (elements == 2 && has_shares);
            let (role, name) = match symbol(&name) {
                Some(symbol) if is_share && (index > 0 || is_numeric) => (ColumnRole::Composition, symbol.into()),
                _ if is_of_units(index) => (ColumnRole::Unit, name),
                _ if has_shares && is_numeric && !name.contains(' ') && !Elements::of(&name).is_empty() => {
                    (ColumnRole::Composition, name)
                }
                _ if named.map_or(index == 0 && !is_numeric, |named| index == named) => (ColumnRole::Sample, name),
                _ if regex!(r"(?i)^(?:ref(?:erence)?s?\.?|source)$").is_match(&name) => (ColumnRole::Skip, name),
                _ if regex!(r"(?i)(?:^t|(?:^|\b(?:age?ing|annealing|sintering|tempering|test(?:ing)?|holding|soaking) )(?:temperature|temp\.?|time|duration))$").is_match(&name) => (ColumnRole::Condition, name),
                _ => (ColumnRole::Property, name),
            };
            let takes_common =
                role == ColumnRole::Composition || (role == ColumnRole::Property && !common_unit.ends_with("t%"));
            let unit = unit.filter(|unit| unit != "%" || role != ColumnRole::Composition || common_unit.is_empty());
            TableColumn { role, name, unit: unit.or(takes_common.then(|| common_unit.clone())).unwrap_or_default() }
        };
        let columns = headings.iter().cloned().enumerate().map(column).collect();
        let is_summary = |row: &usize| regex!(r"(?i)^(?:total|sum|mean|average)$").is_match(&cells[*row][0].text);
        let skipped = (header_rows..cells.len()).filter(is_summary).collect();
        Self { caption, header_rows, columns, sample: sample.into(), skipped, cells }
    }
}

impl TableColumn {
    /// A cell's value with its row's unit or else this column's, or nothing for an empty cell.
    pub(super) fn value(&self, cell: &Sourced, row_unit: Option<&str>) -> Option<String> {
        let (words, unit) = (without_citation(&cell.text), row_unit.unwrap_or(&self.unit).trim());
        if regex!(r"(?i)^(?:[-–—−/]*|n[./]?[ad]\.?)$").is_match(&words) {
            return None;
        }
        let own = quantities(&words).pop().map(|quantity| quantity.unit.symbol);
        let has_power = regex!(r"^(?:× ?)?10").is_match(unit);
        Some(match own.as_deref() {
            _ if unit.is_empty() => words,
            Some("") if has_power => format!("({words}) × {}", unit.trim_start_matches(['×', ' '])),
            Some("") => format!("{words} {unit}"),
            Some("%") if unit.ends_with('%') => format!("{} {unit}", words.replace(" %", "").replace('%', "")),
            _ => words,
        })
    }
}

/// Each column's name and unit. A cell above the last header row reaches over the empty ones to its right.
fn headings(header: &[Vec<Sourced>], width: usize) -> Vec<(String, Option<String>)> {
    let heading = |column: usize| {
        let (mut words, mut unit) = (Vec::new(), None);
        for (index, row) in header.iter().enumerate() {
            let is_spanned = index + 1 < header.len() && column > 0;
            let reach = if is_spanned { &row[1..=column] } else { &row[column..=column] };
            let Some(cell) = reach.iter().rev().find(|cell| !cell.text.is_empty()) else { continue };
            let (name, own) =
                if index > 0 && is_unit_alone(cell) { ("", Some(cell.text.clone())) } else { split_unit(&cell.text) };
            words.extend(name.contains(char::is_alphanumeric).then_some(name));
            unit = own.or(unit);
        }
        (words.join(" "), unit)
    };
    (0..width).map(heading).collect()
}

fn is_unit(words: &str) -> bool {
    let bare = regex!(r"^(?:× ?)?10[⁻⁰¹²³⁴-⁹]+ ?").replace(words, "");
    !words.is_empty() && Unit::new(&bare).is_known()
}

/// Alone in a cell, K and N are as likely elements.
fn is_unit_alone(cell: &Sourced) -> bool {
    is_unit(&cell.text) && element(&cell.text).is_none()
}

fn split_unit(heading: &str) -> (&str, Option<String>) {
    let mut splits = regex!(r" ?[(\[]|, | ?/ ?| in ").find_iter(heading).map(|found| {
        let rest = &heading[found.end()..];
        (
            &heading[..found.start()],
            if found.as_str().ends_with(['(', '[']) { rest.strip_suffix([')', ']']).unwrap_or(rest) } else { rest },
        )
    });
    splits
        .find(|(_, unit)| is_unit(unit) && *unit != "N2" && *unit != "H2")
        .map_or((heading, None), |(name, unit)| (name.trim(), Some(unit.into())))
}

/// The unit that a caption gives for the whole table.
fn unit_in(caption: &str) -> String {
    let shares = [
        (regex!(r"(?i)\b(?:wt|weight|mass)[-. ]*(?:%|per ?cent|fraction.*(?:%|per ?cent))"), "wt%"),
        (regex!(r"(?i)\b(?:at|atomic)[-. ]*(?:%|per ?cent)"), "at%"),
        (regex!(r"(?i)\b(?:vol|volume)[-. ]*(?:%|per ?cent)"), "vol%"),
    ];
    let share = shares.iter().find(|(shape, _)| shape.is_match(caption)).map(|(_, unit)| *unit);
    let stated = regex!(r"\((?:in |unit: )?([^()]{2,20})\)|\bin (\S+?)[.,;)]*(?: |$)").captures_iter(caption);
    let units: Vec<&str> = stated
        .filter_map(|found| found.get(1).or(found.get(2)))
        .map(|it| it.as_str())
        .filter(|it| is_unit(it))
        .collect();
    // With two units in a caption, nothing says which column has which.
    share.or(units.first().copied().filter(|_| units.len() == 1)).unwrap_or_default().into()
}
