//! Sets references and back matter apart, by their headings and their wording.

use longarc_text::BlockKind;
use regex::regex;

use crate::{
    citation::find_year,
    prose::{Section, is_front_matter, is_notice, known_section, opens_reference, small_word_share},
};

/// A longer section is part of the paper, whatever its heading: the next heading may have been missed.
const MAX_BACK_MATTER_BYTES: usize = 4_000;

const MAX_FRONT_BLOCKS: usize = 40;

pub fn set_apart(kinds: &mut [BlockKind], texts: &[String]) {
    set_front_matter_apart(kinds, texts);
    let starts: Vec<usize> =
        (0..kinds.len()).filter(|&index| index == 0 || kinds[index] == BlockKind::Heading).collect();
    let mut is_in_references = false;
    for (&start, end) in starts.iter().zip(starts.iter().skip(1).copied().chain([kinds.len()])) {
        let is_early = start * 2 < kinds.len();
        let (kinds, texts) = (&mut kinds[start..end], &texts[start..end]);
        let section = known_section(&texts[0]).filter(|_| kinds[0] == BlockKind::Heading);
        let prose = || kinds.iter().zip(texts).filter(|(kind, _)| **kind == BlockKind::Paragraph).map(|(_, text)| text);
        let is_back_matter =
            section == Some(Section::BackMatter) && prose().map(String::len).sum::<usize>() < MAX_BACK_MATTER_BYTES;
        // Authors in bold look like a heading, but what follows them is dated and is no running text.
        let goes_on = is_in_references
            && section.is_none()
            && !prose().any(|text| is_running_text(text))
            && texts.iter().take(3).any(|text| find_year(text).is_some());
        let references = if goes_on || section == Some(Section::References) { Some(0) } else { first_reference(texts) };
        is_in_references = references.is_some();
        for (index, (kind, text)) in kinds.iter_mut().zip(texts).enumerate() {
            let is_listed = references.is_some_and(|first| index >= first);
            *kind = match *kind {
                BlockKind::Heading | BlockKind::Paragraph if is_listed && !is_running_text(text) => {
                    BlockKind::Reference
                }
                BlockKind::Boilerplate
                    if is_listed && (opens_reference(text) || (find_year(text).is_some() && !is_notice(text))) =>
                {
                    BlockKind::Reference
                }
                BlockKind::Heading | BlockKind::Paragraph
                    if is_back_matter && !is_listed && !(is_early && is_running_text(text)) =>
                {
                    BlockKind::Boilerplate
                }
                other => other,
            };
        }
    }
}

/// Where numbered references begin without a heading.
fn first_reference(texts: &[String]) -> Option<usize> {
    (0..texts.len()).find(|&index| {
        regex!(r"^\W?1\W").is_match(&texts[index])
            && texts[index..].iter().take(4).filter(|text| opens_reference(text)).count() >= 2
    })
}

fn is_running_text(text: &str) -> bool {
    text.len() > 400 && small_word_share(text) > 0.75 && !opens_reference(text)
}

/// Above a paper's abstract or introduction, what is no sentence is names, addresses and dates.
fn set_front_matter_apart(kinds: &mut [BlockKind], texts: &[String]) {
    let mut headings = (0..kinds.len().min(MAX_FRONT_BLOCKS)).filter(|&index| kinds[index] == BlockKind::Heading);
    let first = headings.clone().next().filter(|&index| known_section(&texts[index]) == Some(Section::Body));
    let end = first.or(headings.find(|&index| texts[index].eq_ignore_ascii_case("abstract")));
    let end = end.filter(|_| kinds[0] == BlockKind::Title).unwrap_or(0);
    for (kind, text) in kinds.iter_mut().zip(texts).take(end) {
        if matches!(kind, BlockKind::Paragraph | BlockKind::Heading) && is_front_matter(text) {
            *kind = BlockKind::Boilerplate;
        }
    }
}
