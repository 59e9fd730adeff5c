//! RIS and Web of Science's plain text: a tag of two letters opens each field, and `ER` ends a record.

use regex::regex;

use super::{Record, between_semicolons, with_tags};
use crate::file::opening;

/// Some publishers put a few lines above the first record.
pub fn opens(source: &str) -> bool {
    regex!(r"(?m)^\s*(TY\s{1,2}[-–]\s|FN (Clarivate|Thomson|ISI))").is_match(opening(source))
}

pub fn read(source: &str) -> Vec<Record> {
    let is_ris = regex!(r"(?m)^\s*TY\s{1,2}[-–]\s").is_match(source);
    let field = if is_ris {
        regex!(r"^\s*([A-Z][A-Z0-9])\s{1,2}[-–](?:\s(.*)|$)")
    } else {
        regex!(r"^([A-Z][A-Z0-9])(?:\s(.*)|$)")
    };
    let mut records: Vec<Vec<(String, String)>> = Vec::new();
    let mut open = None;
    for line in source.lines() {
        let parts = field.captures(line);
        let tag = parts.as_ref().map(|parts| &parts[1]);
        if tag == Some(if is_ris { "TY" } else { "PT" }) {
            records.push(Vec::new());
        }
        let Some(fields) = records.last_mut() else { continue };
        if let Some(tag) = tag {
            open = fields.iter().position(|field| field.0 == tag).or(Some(fields.len()));
            fields.extend((open == Some(fields.len())).then(|| (tag.into(), String::new())));
        }
        if let Some((name, value)) = open.and_then(|index| fields.get_mut(index)) {
            value.push(if ["AU", "AF", "A1"].contains(&name.as_str()) { ';' } else { ' ' });
            value.push_str(parts.as_ref().map_or(line, |parts| parts.get(2).map_or("", |text| text.as_str())));
        }
    }
    records.into_iter().map(|fields| Record { fields, phrase: with_tags, names: between_semicolons }).collect()
}
