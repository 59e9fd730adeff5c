//! The parts of a paper's citation, wherever they stand in a string.

use regex::regex;

pub fn find_doi(text: &str) -> Option<String> {
    let doi = regex!(r#"\b10\.[0-9]{4,9}/[^\s"|]+"#).find(text)?.as_str().trim_end_matches(['.', ',', ';', ']']);
    Some(if doi.contains('(') { doi } else { doi.trim_end_matches(')') }.into())
}

pub fn find_year(text: &str) -> Option<u16> {
    regex!(r"\b(1[89]|20)[0-9]{2}\b").find(text)?.as_str().parse().ok()
}
