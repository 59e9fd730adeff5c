//! The tables of HTML, JATS, CALS, TEI and Word, with an empty cell wherever another one reaches over.

use super::tree::Element;
use crate::builder::Phrase;

/// Cells beyond this column are kept, but not lined up.
const MAX_COLUMNS: usize = 100;

pub fn rows<'a>(table: &'a Element, mut read: impl FnMut(&'a Element) -> Phrase) -> Vec<Vec<Phrase>> {
    let names: Vec<&str> =
        table.all(&["colspec"]).take(MAX_COLUMNS).map(|column| column.attribute("colname")).collect();
    let column = |name: &str| names.iter().position(|known| *known == name && !name.is_empty());
    // For each column, the first row that no cell above reaches into.
    let mut free_from = [0; MAX_COLUMNS];
    let mut rows = Vec::new();
    for (index, row) in table.all(&["tr", "row"]).enumerate() {
        let mut cells = Vec::new();
        for cell in row.all(&["td", "th", "entry", "cell", "tc"]) {
            let number = |name| cell.attribute(name).parse::<usize>().ok().map(|number| number.min(10_000));
            let named = column(cell.attribute("namest")).or(column(cell.attribute("colname")));
            while cells.len() < named.unwrap_or(0) || free_from.get(cells.len()).is_some_and(|&free| free > index) {
                cells.push(Phrase::default());
            }
            let start = cells.len();
            let in_word = cell
                .child("tcPr")
                .and_then(|properties| properties.child("gridSpan")?.attribute("val").parse::<u8>().ok());
            let width = number("colspan").or(number("cols")).or(in_word.map(usize::from)).unwrap_or(1);
            let end = column(cell.attribute("nameend"))
                .map_or(start + width, |last| last + 1)
                .min(MAX_COLUMNS)
                .max(start + 1);
            let height = number("rowspan").or(number("morerows").map(|more| more + 1)).unwrap_or(1);
            free_from.iter_mut().take(end).skip(start).for_each(|free| *free = index + height);
            cells.push(read(cell));
            cells.resize(end, Phrase::default());
        }
        rows.push(cells);
    }
    rows
}
