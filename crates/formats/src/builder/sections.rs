//! Sets references and back matter apart, by their headings and their wording.

use longarc_text::BlockKind;

use crate::{
    citation::find_year,
    prose::{Section, ends_sentence, is_notice, known_section, opens_reference, small_word_share},
};

/// A longer section is part of the paper, whatever its heading: the next heading may have been missed.
const MAX_BACK_MATTER_BYTES: usize = 4_000;

const MAX_FRONT_BLOCKS: usize = 40;

pub fn set_apart(kinds: &mut [BlockKind], texts: &[String]) {
    set_front_matter_apart(kinds, texts);
    let starts: Vec<usize> =
        (0..kinds.len()).filter(|&index| index == 0 || kinds[index] == BlockKind::Heading).collect();
    for (&start, end) in starts.iter().zip(starts.iter().skip(1).copied().chain([kinds.len()])) {
        let (kinds, texts) = (&mut kinds[start..end], &texts[start..end]);
        let section = known_section(&texts[0]).filter(|_| kinds[0] == BlockKind::Heading);
        let is_first_reference = |index: &usize| {
            pattern!(r"^\W?1\W").is_match(&texts[*index])
                && texts[*index..].iter().take(4).filter(|text| opens_reference(text)).count() >= 2
        };
        let references = if section == Some(Section::References) {
            0
        } else {
            (0..texts.len()).find(is_first_reference).unwrap_or(texts.len())
        };
        let paragraphs = (0..references).filter(|&index| kinds[index] == BlockKind::Paragraph);
        let is_back_matter = section == Some(Section::BackMatter)
            && paragraphs.map(|index| texts[index].len()).sum::<usize>() < MAX_BACK_MATTER_BYTES;
        for (index, (kind, text)) in kinds.iter_mut().zip(texts).enumerate() {
            if !matches!(kind, BlockKind::Heading | BlockKind::Paragraph | BlockKind::Boilerplate) {
                continue;
            }
            let is_running_text = || text.len() > 600 && small_word_share(text) > 0.75 && find_year(text).is_none();
            if index >= references
                && !is_running_text()
                && (*kind != BlockKind::Boilerplate
                    || opens_reference(text)
                    || (find_year(text).is_some() && !is_notice(text)))
            {
                *kind = BlockKind::Reference;
            } else if is_back_matter && index < references {
                *kind = BlockKind::Boilerplate;
            }
        }
    }
}

/// Above a paper's abstract or introduction, what is no sentence is names, addresses and dates.
fn set_front_matter_apart(kinds: &mut [BlockKind], texts: &[String]) {
    let mut headings = (0..kinds.len().min(MAX_FRONT_BLOCKS)).filter(|&index| kinds[index] == BlockKind::Heading);
    let first = headings.clone().next().filter(|&index| known_section(&texts[index]) == Some(Section::Body));
    let end = first.or(headings.find(|&index| texts[index].eq_ignore_ascii_case("abstract")));
    let end = end.filter(|_| kinds[0] == BlockKind::Title).unwrap_or(0);
    for (kind, text) in kinds.iter_mut().zip(texts).take(end) {
        let is_no_sentence = !ends_sentence(text) && (small_word_share(text) < 0.6 || text.len() < 60);
        if matches!(kind, BlockKind::Paragraph | BlockKind::Heading)
            && text.len() < 600
            && (is_notice(text) || is_no_sentence)
        {
            *kind = BlockKind::Boilerplate;
        }
    }
}
