//! WebAnno TSV 3, as INCEpTION exports it: a row for each token, and columns for each layer's features.

mod write;

use std::{collections::HashMap, ops::Range};

use longarc_text::Annotated;
use regex::{Captures, regex};

pub use self::write::WebannoWriter;
use super::{
    Losses, Source, Tool,
    draft::{Draft, Link, StatedSpan},
    units::{MOST_PADDING, Unit, padding},
};
use crate::FormatError;

pub const TOOL: Tool = Tool {
    name: "INCEpTION (WebAnno TSV)",
    recognises: |source| source.opening().starts_with("#FORMAT=WebAnno TSV 3"),
    read,
};

pub const LABEL_FEATURES: [&str; 2] = ["value", "label"];
/// Where Longarc writes a suggestion's score.
const SCORE_FEATURE: &str = "suggested";

/// Whether a layer is one of those that come with INCEpTION for grammar and layout.
pub fn is_grammar(layer: &str) -> bool {
    (layer.contains("dkpro.core") || layer.contains("clarin.webanno")) && !layer.ends_with(".NamedEntity")
}

struct Layer<'a> {
    name: &'a str,
    features: Vec<&'a str>,
    /// Its cells in a row. A layer without features has one all the same.
    columns: Range<usize>,
    /// The layer whose spans it joins, if it holds relations.
    base: Option<&'a str>,
    is_read: bool,
}

/// One annotation, as one row states it.
struct Entry<'a> {
    label: String,
    score: Option<f32>,
    /// What joins the rows of one span.
    number: Option<&'a str>,
}

#[derive(Default)]
struct Table<'a> {
    layers: Vec<Layer<'a>>,
    draft: Draft,
    /// Of the text so far, in UTF-16 units.
    length: usize,
    /// The lines of the sentence whose first row is yet to come.
    lines: Vec<String>,
    /// Each span's place in the draft, by its key.
    spans: HashMap<String, usize>,
    /// The key of a span in each layer and row, for the relations that name only the row.
    in_row: HashMap<String, String>,
    /// Each row's range and token.
    tokens: Vec<((usize, usize), String)>,
}

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    let mut table = Table { draft: Draft::new(source.stem, ""), ..Table::default() };
    for (number, line) in source.lines() {
        let fault = |cause: &str| FormatError::Line { line: number, cause: cause.into() };
        match line.split_once('=').filter(|_| line.starts_with('#')) {
            Some(("#Text", text)) => table.lines.push(unescaped(text)),
            Some((kind @ ("#T_SP" | "#T_CH" | "#T_RL"), layer)) => table.declare(kind, layer.trim_end()),
            Some(_) => {}
            None if line.trim().is_empty() => {}
            None => table.row(line, losses).map_err(fault)?,
        }
    }
    let Table { mut draft, in_row, tokens, .. } = table;
    for end in draft.links.iter_mut().flat_map(|link| [&mut link.head, &mut link.tail]) {
        *end = in_row.get(end).unwrap_or(end).clone();
    }
    quote(&mut draft, &tokens);
    Ok(Vec::from_iter(draft.finish(&[Unit::Utf16, Unit::Points], losses)?))
}

/// Gives each span the words of its rows, to be checked against the sentence's text.
fn quote(draft: &mut Draft, tokens: &[((usize, usize), String)]) {
    let token_at: HashMap<_, _> = tokens.iter().map(|(range, token)| (*range, token.as_str())).collect();
    for span in &mut draft.spans {
        span.quote = Some(span.ranges.iter().map(|range| token_at[range]).collect::<Vec<_>>().join(" "));
    }
}

impl<'a> Table<'a> {
    fn declare(&mut self, kind: &str, declaration: &'a str) {
        let mut features: Vec<&str> = declaration.split('|').collect();
        let name = features.remove(0);
        features.retain(|feature| !feature.is_empty());
        let start = self.layers.last().map_or(3, |last| last.columns.end);
        let columns = start..start + features.len().max(1);
        let base = features.pop_if(|_| kind == "#T_RL").map(|base| base.trim_start_matches("BT_"));
        self.layers.push(Layer { name, features, columns, base, is_read: kind != "#T_CH" && !is_grammar(name) });
    }

    fn row(&mut self, line: &'a str, losses: &mut Losses) -> Result<(), &'static str> {
        let cells: Vec<&str> = line.split('\t').collect();
        let range = cells.get(1).and_then(|range| range.split_once('-'));
        let range = range.and_then(|(start, end)| Some((start.parse().ok()?, end.parse().ok()?)));
        let range: (usize, usize) = range.ok_or("a token's row must have offsets, as in `4-8`")?;
        if cells.len() < self.layers.last().map_or(3, |last| last.columns.end) {
            return Err("the row has fewer columns than the header declares");
        }
        if !self.lines.is_empty() {
            let gap = range.0.checked_sub(self.length).filter(|&gap| gap <= MOST_PADDING);
            let gap = gap.ok_or("the sentence's offset does not follow from the one before")?;
            let sentence = std::mem::take(&mut self.lines).join("\n");
            self.draft.text.extend([padding(gap), sentence.clone()]);
            self.length = range.0 + sentence.encode_utf16().count();
            self.draft.sentences.push((range.0, self.length));
        }
        self.tokens.push((range, unescaped(cells[2])));

        for layer in &self.layers {
            let cells_of_layer = &cells[layer.columns.clone()];
            if cells_of_layer.iter().all(|cell| *cell == "_") {
                continue;
            }
            if !layer.is_read {
                losses
                    .add("Tokens with annotations left out, being of layers that hold no entities", short(layer.name));
                continue;
            }
            for (index, Entry { label, score, number }) in layer.entries(cells_of_layer, losses).into_iter().enumerate()
            {
                let Some(base) = layer.base else {
                    let row = format!("{} {}", short(layer.name), cells[0]);
                    let key = match (number, row.rsplit_once('.').filter(|_| cells[0].contains('.'))) {
                        (Some(number), _) => format!("{} [{number}]", short(layer.name)),
                        // A token repeats the label of a span that is only its beginning.
                        (None, Some((token, _)))
                            if let Some(&whole) = self.spans.get(&format!("{token} {index}"))
                                && self.draft.spans[whole].label == label
                                && self.draft.spans[whole].ranges[0].0 == range.0 =>
                        {
                            format!("{token} {index}")
                        }
                        (None, _) => format!("{row} {index}"),
                    };
                    self.in_row.entry(row).or_insert(key.clone());
                    let place = *self.spans.entry(key.clone()).or_insert(self.draft.spans.len());
                    match self.draft.spans.get_mut(place) {
                        // A token and its part both bear a span that starts or ends in it. The part is the truth.
                        Some(span) if cells[0].contains('.') => {
                            span.ranges.pop_if(|whole| whole.0 <= range.0 && range.1 <= whole.1);
                            span.ranges.push(range);
                        }
                        Some(span) => span.ranges.push(range),
                        None => {
                            self.draft.spans.push(StatedSpan { score, ..StatedSpan::new(key, label, range.0, range.1) })
                        }
                    }
                    continue;
                };
                let source = stacked(cells_of_layer[cells_of_layer.len() - 1]).get(index).copied().unwrap_or_default();
                let (row, numbers) = numbered(source);
                let (head, tail) = numbers.and_then(|numbers| numbers.split_once('_')).unwrap_or(("0", "0"));
                let key = |row, number| match number {
                    "0" => format!("{} {row}", short(base)),
                    _ => format!("{} [{number}]", short(base)),
                };
                self.draft.links.push(Link { score, ..Link::new(key(row, head), key(cells[0], tail), label) });
            }
        }
        Ok(())
    }
}

impl Layer<'_> {
    fn entries<'a>(&self, cells: &[&'a str], losses: &mut Losses) -> Vec<Entry<'a>> {
        let columns: Vec<Vec<&str>> = cells.iter().map(|cell| stacked(cell)).collect();
        // A slot takes two columns, and lists its own items in them.
        let slots =
            self.features.iter().position(|feature| feature.starts_with("ROLE_")).unwrap_or(self.features.len());
        let entry = |index: usize| {
            let value = |column: usize| columns[column].get(index).map(|value| numbered(value).0);
            let stated = (0..self.features.len()).filter_map(|column| Some((column, value(column)?)));
            let mut stated: Vec<_> = stated.filter(|(_, value)| !["*", "_", "false"].contains(value)).collect();
            let mut take = |wanted: &dyn Fn(usize, &str) -> bool| {
                stated.iter().position(|(column, value)| wanted(*column, value)).map(|found| stated.remove(found).1)
            };
            let score = take(&|column, _| self.features[column] == SCORE_FEATURE).and_then(|score| score.parse().ok());
            let label = take(&|column, _| LABEL_FEATURES.contains(&self.features[column])).or_else(|| {
                take(&|column, value| column < slots && value != "true" && self.features[column] != "identifier")
            });
            stated.iter().for_each(|(column, _)| losses.add("Attributes left out", self.features[*column]));
            Entry {
                label: label.map_or_else(|| short(self.name).into(), unescaped),
                score,
                number: numbered(columns[0][index]).1,
            }
        };
        (0..columns[0].len()).map(entry).collect()
    }
}

fn short(layer: &str) -> &str {
    layer.rsplit('.').next().unwrap_or(layer)
}

/// The values that unescaped bars part.
fn stacked(cell: &str) -> Vec<&str> {
    regex!(r"(?s)(\\.|[^|\\])+").find_iter(cell).map(|value| value.as_str()).collect()
}

/// A value, and what stands in brackets after it.
fn numbered(value: &str) -> (&str, Option<&str>) {
    match regex!(r"(?s)^((?:\\.|[^\\])*)\[([0-9_]+)\]$").captures(value).map(|found| found.extract().1) {
        Some([value, number]) => (value, Some(number)),
        None => (value, None),
    }
}

/// Serves values and text alike, and the Java escapes of the versions before 3.2.
fn unescaped(written: &str) -> String {
    let character = |found: &Captures| match &found[1] {
        "t" => "\t".into(),
        "n" => "\n".into(),
        "r" => "\r".into(),
        "f" => "\u{c}".into(),
        "b" => "\u{8}".into(),
        units if units.starts_with('u') && units.len() > 1 => {
            let units: Vec<u16> =
                units.split(['\\', 'u']).filter_map(|hex| u16::from_str_radix(hex, 16).ok()).collect();
            String::from_utf16_lossy(&units)
        }
        other => other.to_owned(),
    };
    regex!(r#"\\(u[0-9A-Fa-f]{4}(?:\\u[0-9A-Fa-f]{4})*|->|[tnrfb\\\[\]|_;*"'])"#).replace_all(written, character).into()
}
