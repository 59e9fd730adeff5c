//! A paper's title, authors, year and DOI, from the file's own record and from its first page.

use hayro_syntax::metadata::Metadata;
use longarc_text::About;
use regex::regex;

use super::{pieces::Piece, roles::Role};
use crate::{
    builder::{Builder, Height},
    citation::{find_doi, find_year},
};

pub fn stated(field: &Option<Box<[u8]>>) -> Option<String> {
    field.as_ref().map(|bytes| encoding_rs::WINDOWS_1252.decode(bytes).0.trim().to_owned())
}

/// All but the title, which is the title block's text.
pub fn about(record: &Metadata, pieces: &[Piece], roles: &[Role], furniture: &[String]) -> About {
    let first_page = pieces.first().map(Piece::page);
    let notes =
        pieces.iter().zip(roles).filter(|(piece, role)| Some(piece.page()) == first_page && **role != Role::Prose);
    let subject = stated(&record.subject);
    let sources: Vec<&String> = subject.iter().chain(furniture).chain(notes.map(|(piece, _)| &piece.text)).collect();
    let dated = |cue: &regex::Regex| sources.iter().find_map(|text| find_year(cue.find(text)?.as_str()));
    let year =
        dated(regex!(r"\([12][0-9]{3}\)")).or_else(|| dated(regex!(r"(?i)(published|available online|©).{0,40}")));
    let byline = roles
        .iter()
        .position(|role| *role == Role::Title)
        .map(|title| title + 1)
        .filter(|&next| roles.get(next) == Some(&Role::Aside));
    About {
        title: None,
        authors: byline.map(|next| authors(&pieces[next..], &roles[next..])).unwrap_or_default(),
        year: year.or_else(|| furniture.iter().find_map(|text| find_year(text))),
        doi: sources.iter().find_map(|text| find_doi(text)),
    }
}

/// The names in the lines under the title.
fn authors(pieces: &[Piece], roles: &[Role]) -> Vec<String> {
    let mut text = String::new();
    let is_alike = |piece: &Piece| piece.size() == pieces[0].size() && piece.first().face == pieces[0].first().face;
    let byline = pieces.iter().zip(roles).take_while(|(piece, role)| **role == Role::Aside && is_alike(piece));
    for line in byline.flat_map(|(piece, _)| &piece.lines) {
        text.extend(
            line.phrase.iter().map(|letter| if letter.height == Height::Level { letter.character } else { ',' }),
        );
        text.push(' ');
    }
    let names = regex!(r"[,;&·•|*†‡§✉]|\band\b").split(&text).map(|name| Builder::tidied(&name.into()));
    let names: Vec<String> = names.filter(|name| name.contains(' ')).collect();
    let is_name = |name: &String| regex!(r"^\p{Lu}[\p{L}\p{M}.’'-]*( [\p{L}\p{M}.’'-]+){1,4}$").is_match(name);
    names.into_iter().take_while(is_name).collect()
}
