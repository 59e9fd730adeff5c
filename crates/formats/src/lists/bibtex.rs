//! BibTeX. Databases write keys and field names that BibTeX itself would refuse, so only the braces are trusted.

use regex::regex;

use super::Record;
use crate::{FormatError, tex};

pub fn opens(source: &str) -> bool {
    regex!(r"^\s*((%|Scopus|EXPORT DATE).*\s*)*@[A-Za-z]+\s*\{").is_match(source)
}

pub fn read(source: &str) -> Result<Vec<Record>, FormatError> {
    let (mut records, mut reached) = (Vec::new(), 0);
    while let Some(opening) = regex!(r"(?m)(?:^|\},?)[ \t]*@\s*([A-Za-z]+)\s*\{").captures_at(source, reached) {
        let start = opening.get_match().end();
        let unclosed = || FormatError::at(source, start, "this entry's braces never close");
        let (parts, length) = parts(&source[start..]).ok_or_else(unclosed)?;
        reached = start + length;
        if !["comment", "string", "preamble"].contains(&opening[1].to_lowercase().as_str()) {
            let fields = parts.iter().filter_map(|part| part.split_once('='));
            let fields = fields.map(|(name, value)| (name.into(), unquoted(value.trim()).replace('\n', " ")));
            records.push(Record { fields: fields.collect(), phrase: tex::text, names });
        }
    }
    Ok(records)
}

fn names(authors: &str) -> Vec<&str> {
    regex!(r"\sand\s").split(authors).collect()
}

/// An entry's parts between commas, and its length up to the closing brace.
fn parts(entry: &str) -> Option<(Vec<&str>, usize)> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    let mut characters = entry.char_indices();
    while let Some((offset, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '"' if depth == 0 => is_quoted = !is_quoted,
            ',' | '}' if depth == 0 && !is_quoted => {
                parts.push(&entry[start..offset]);
                start = offset + 1;
                if character == '}' {
                    return Some((parts, offset));
                }
            }
            _ => {}
        }
    }
    None
}

fn unquoted(value: &str) -> &str {
    let within = |open, close| value.strip_prefix(open)?.strip_suffix(close);
    within('"', '"').or(within('{', '}')).unwrap_or(value)
}
