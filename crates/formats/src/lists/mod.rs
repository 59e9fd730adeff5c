//! Lists of abstracts, which become one document a record.

pub mod bibtex;
pub mod sheet;
pub mod tagged;

use longarc_text::{About, BlockKind, Document};
use regex::regex;

use crate::{
    FormatError,
    builder::{Builder, Height, Phrase},
    citation::{find_doi, find_year},
    markup::entity,
    plain,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Title,
    Text,
    Authors,
    Year,
    Doi,
}

/// The names that exports and people give each field, the best first.
#[rustfmt::skip]
const NAMES: [(Field, &[&str]); 5] = [
    (Field::Title, &["title", "article title", "document title", "ti", "t1"]),
    (Field::Text, &["abstract", "abstract note", "abstracts", "ab", "n2",
        "text", "full text", "paragraph", "sentence", "passage"]),
    (Field::Authors, &["authors", "author", "af", "au", "a1"]),
    (Field::Year, &["year", "publication year", "py", "y1", "date"]),
    (Field::Doi, &["doi", "di", "do"]),
];

impl Field {
    /// The index of the name that best says this field.
    fn among<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        let known = NAMES.iter().find(|entry| entry.0 == self)?.1;
        known.iter().find_map(|known| names.clone().position(|name| name.trim().eq_ignore_ascii_case(known)))
    }
}

pub struct Record {
    /// Names and values.
    fields: Vec<(String, String)>,
    /// Reads the markup of its values.
    phrase: fn(&str) -> Phrase,
    /// Parts its authors.
    names: fn(&str) -> Vec<&str>,
}

impl Record {
    fn get(&self, field: Field) -> &str {
        field.among(self.fields.iter().map(|field| field.0.as_str())).map_or("", |index| self.fields[index].1.trim())
    }

    fn paper(&self) -> Option<Builder> {
        let text = Some(self.get(Field::Text))
            .filter(|text| text.contains(char::is_alphanumeric) && *text != "[No abstract available]")?;
        let mut paper = Builder::default();
        paper.push(BlockKind::Title, (self.phrase)(self.get(Field::Title)));
        for paragraph in plain::paragraphs(text) {
            paper.push(BlockKind::Paragraph, (self.phrase)(&text[paragraph]));
        }
        let authors = (self.names)(self.get(Field::Authors)).into_iter();
        let authors = authors.map(|name| Builder::tidied(&(self.phrase)(name))).filter(|name| !name.is_empty());
        paper.about = About {
            title: None,
            authors: authors.collect(),
            // A spreadsheet may have grouped its digits.
            year: find_year(&regex!(r"^([12])\W([0-9]{3})$").replace(self.get(Field::Year), "$1$2")),
            doi: find_doi(self.get(Field::Doi)),
        };
        (!paper.is_empty()).then_some(paper)
    }
}

pub fn papers(records: Vec<Record>, warnings: &mut Vec<String>) -> Result<Vec<Document>, FormatError> {
    let papers: Vec<Document> =
        records.iter().filter_map(Record::paper).map(Builder::finish).collect::<Result<_, _>>()?;
    if papers.is_empty() {
        return Err(if records.is_empty() { FormatError::NoRecords } else { FormatError::NoAbstracts });
    }
    if papers.len() < records.len() {
        warnings.push(format!(
            "Skipped {} of {} records, for want of an abstract.",
            records.len() - papers.len(),
            records.len()
        ));
    }
    Ok(papers)
}

/// The semicolon of an entity parts nothing. Scopus has also written `Kim M., Yoo S.`.
fn between_semicolons(names: &str) -> Vec<&str> {
    match names.contains(';') {
        true => regex!("(&#?[a-zA-Z0-9]{1,8};|[^;])+").find_iter(names).map(|name| name.as_str()).collect(),
        false => regex!(r"(?s)(.*?\.),\s|(.+)").captures_iter(names).map(|name| name.extract::<1>().1[0]).collect(),
    }
}

/// Databases keep a few of HTML's tags and entities in their text. Any other `<` is a sign.
fn with_tags(text: &str) -> Phrase {
    let (mut phrase, mut height, mut reached) = (Phrase::default(), Height::Level, 0);
    for tag in regex!("(?i)</?(sup|sub|inf|i|b|em|italic)>|&#?[a-z0-9]{1,8};").find_iter(text) {
        phrase.push_str(&text[reached..tag.start()], height);
        reached = tag.end();
        if tag.as_str().starts_with('&') {
            phrase.push_str(entity(tag.as_str()).as_deref().unwrap_or(tag.as_str()), height);
        }
        height = match tag.as_str().to_lowercase().as_str() {
            "<sup>" => Height::Raised,
            "<sub>" | "<inf>" => Height::Lowered,
            "</sup>" | "</sub>" | "</inf>" => Height::Level,
            _ => height,
        };
    }
    phrase.push_str(&text[reached..], height);
    phrase
}
