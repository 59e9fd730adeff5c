//! Raised text. An exponent, charge or mass number becomes Unicode superscripts, and a citation mark ` [12,13]`.

use longarc_text::raised;
use regex::regex;

use super::phrase::{Height, Letter, Phrase, spelled};

#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Superscript,
    Citation,
    /// A citation mark if the paper sets its marks raised, and otherwise a superscript.
    Either,
}

/// Whether the paper sets its citation marks as bare raised numbers.
pub fn cites_by_raising<'a>(phrases: impl Iterator<Item = &'a Phrase> + Clone) -> bool {
    let marks_in = |phrase: &'a Phrase| {
        runs(phrase).filter(|&(start, end)| {
            let is_bare = phrase[start].character != '[' && phrase[start].height != Height::Citing;
            is_bare && sense(&phrase[..start], &phrase[start..end], &phrase[end..]) == Sense::Citation
        })
    };
    let opens_bracketed = |pair: &&[Letter]| {
        pair[0].character == '[' && pair[0].height == Height::Level && pair[1].character.is_ascii_digit()
    };
    let bracketed = phrases.clone().flat_map(|phrase| phrase.windows(2).filter(opens_bracketed)).count();
    phrases.flat_map(marks_in).count() > (bracketed / 3).max(1)
}

pub fn set_on_line(phrase: &Phrase, cites_by_raising: bool) -> Phrase {
    let (mut set, mut reached) = (Vec::with_capacity(phrase.len()), 0);
    for (start, end) in runs(phrase) {
        set.extend(&phrase[reached..start]);
        let start = start + write_exponent_before_citation(&mut set, &phrase[start..end], cites_by_raising);
        let run = &phrase[start..end];
        match sense(&phrase[..start], run, &phrase[end..]) {
            Sense::Citation => write_citation(&mut set, run),
            Sense::Either if cites_by_raising => write_citation(&mut set, run),
            _ => write_superscript(&mut set, run),
        }
        reached = end;
    }
    set.extend(&phrase[reached..]);
    Phrase(set)
}

/// The ranges of raised letters. A space or comma on the line does not end a list of citations.
fn runs(letters: &[Letter]) -> impl Iterator<Item = (usize, usize)> {
    let is_up = |index: usize| {
        letters.get(index).is_some_and(|letter| matches!(letter.height, Height::Raised | Height::Citing))
    };
    let is_joint = |index: usize| letters.get(index).is_some_and(|letter| ",–-−".contains(letter.character));
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..letters.len()).find(|&index| is_up(index))?;
        end = start + 1;
        loop {
            let is_same = |index: usize| is_up(index) && letters[index].height == letters[start].height;
            let is_space = letters.get(end).is_some_and(|letter| letter.character == ' ');
            let follows_number = letters[end - 1].character.is_ascii_digit()
                && is_citation(&spelled(&letters[start.max(end.saturating_sub(40))..end]));
            // A list whose commas stand on the line.
            if follows_number
                && is_joint(end)
                && is_same(end + 2)
                && letters[end + 1].character == ' '
                && letters[end + 2].character.is_ascii_digit()
                && letters[start].height == Height::Citing
            {
                end += 2;
                continue;
            }
            let bridges = (is_space && is_joint(end - 1) && end > start + 1)
                || (follows_number && (is_joint(end) || (is_space && is_joint(end + 1))));
            if !(is_same(end) || (bridges && is_same(end + 1))) {
                return Some((start, end));
            }
            end += 1;
        }
    })
}

fn is_citation(run: &str) -> bool {
    regex!(r"^[\[(]?[1-9][0-9]{0,2}[a-z]?( ?[,–−-] ?([1-9][0-9]{0,2}[a-z]?|[a-z]))*[\])]?,?$").is_match(run)
}

fn sense(before: &[Letter], run: &[Letter], after: &[Letter]) -> Sense {
    let text = spelled(run);
    if run[0].height == Height::Citing {
        return Sense::Citation;
    }
    if !is_citation(&text) || regex!("[0-9][-−–][xyn]$|^[0-9][xyn]$").is_match(&text) {
        return Sense::Superscript;
    }
    let base = spelled(&before[before.len().saturating_sub(24)..]);
    let last = before.last().copied().unwrap_or(' '.into());
    let is_list = text.contains(['[', ',', '–', '−', '-']);
    let is_prefix = after.first().is_some_and(|next| next.character.is_alphabetic());

    if before.is_empty()
        || (is_prefix && !text.contains('[') && (" ([{/-–".contains(last.character) || last.character.is_uppercase()))
    {
        Sense::Superscript
    } else if is_list || ".,;:!?”’\"%".contains(last.character) || last.height == Height::Raised {
        Sense::Citation
    } else if last.height == Height::Lowered {
        // The square of a variable with an index, or the filling of an orbital.
        let stem = before.iter().rposition(|letter| letter.height != Height::Lowered).map_or(0, |stem| stem + 1);
        let stem = spelled(&before[stem.saturating_sub(2)..stem]);
        let is_variable = regex!(r"(^|[^\p{L}0-9])[\p{Ll}RET]$").is_match(&stem);
        if is_variable && text.len() == 1 { Sense::Superscript } else { Sense::Either }
    } else if takes_exponent(&base, &text) {
        Sense::Superscript
    } else if regex!(r"\p{L}\p{Ll}{3}$|al\.? ?$").is_match(&base) {
        Sense::Citation
    } else {
        Sense::Either
    }
}

/// Whether the text before a raised number ends in something that is usually raised to that power.
fn takes_exponent(base: &str, number: &str) -> bool {
    let is_ten = regex!(r"(^|[^\p{L}0-9.,])10 ?$|[0-9]x10$").is_match(base)
        && !regex!(r"(Fig\.|Figure|Table|[Ee]q\.) 10$").is_match(base);
    let is_length_or_function = regex!(r"(^|[^\p{L}])([kcdmnμpf]?m|Å|ft|inch|bohr|sin|cos|tan|sp|dsp)$").is_match(base);
    let ends_compound_unit = regex!(r"(/|[⁻−][0-9] ?)\p{L}{1,3}$").is_match(base);
    let is_variable_or_orbital = regex!(r"(^|[^\p{L}0-9.])([1-7][spdf]|[\p{Greek}a-z\u{fffd}]|R)$").is_match(base)
        && !regex!(r"[0-9] [a-z]$").is_match(base);
    let is_term =
        regex!(r"(^|[ (=×])[0-9]{1,3}$|\([^ ()]*[\p{Greek}+−/][^ ()]*\)$|[\p{Greek}=] ?\p{L}$").is_match(base);
    is_ten
        || is_variable_or_orbital
        || ((is_length_or_function || ends_compound_unit) && matches!(number, "2" | "3" | "4"))
        || (is_term && matches!(number, "2" | "3"))
}

/// Parts `cm⁻¹,¹²` or `Li⁺¹²` into a superscript, which it writes, and a citation. Returns the length written.
fn write_exponent_before_citation(set: &mut Vec<Letter>, run: &[Letter], cites_by_raising: bool) -> usize {
    let text = spelled(run);
    let after_unit = set.last().is_some_and(|last| last.character.is_alphabetic() && last.character != 'e');
    let parts = regex!("^([−–-][1-4]|[1-7]?[+]|[1-4][−–-]$)(.+)$").captures(&text);
    let Some(parts) =
        parts.filter(|parts| cites_by_raising && after_unit && is_citation(parts[2].trim_start_matches(',')))
    else {
        return 0;
    };
    if !parts[1].ends_with(|character: char| character.is_ascii_digit()) && parts[1].len() == 1 && parts[2].len() == 1 {
        // An oxidation state, as in `Fe⁺³`.
        return 0;
    }
    let length = parts[1].chars().count();
    write_superscript(set, &run[..length]);
    length + usize::from(parts[2].starts_with(','))
}

fn write_citation(set: &mut Vec<Letter>, run: &[Letter]) {
    if set.last().is_some_and(|last| !" ([".contains(last.character)) {
        set.push(' '.into());
    }
    let mut numbers: Vec<Letter> = run.iter().filter(|letter| !" []()".contains(letter.character)).copied().collect();
    let comma = numbers.pop_if(|last| last.character == ',');
    numbers.iter_mut().filter(|letter| "-−".contains(letter.character)).for_each(|dash| dash.character = '–');
    set.extend([Letter::from('[')].into_iter().chain(numbers).chain([']'.into()]).chain(comma));
}

fn write_superscript(set: &mut Vec<Letter>, run: &[Letter]) {
    let text = spelled(run);
    if text.starts_with(['−', '–', '-']) && text.len() > 1 {
        set.pop_if(|last| last.character == ' ');
    }
    let raise = |letter: &Letter| raised(letter.character);
    let is_mark = |letter: &Letter| !letter.character.is_alphanumeric() && !"./".contains(letter.character);
    if ["st", "nd", "rd", "th", "TM"].contains(&text.as_str()) {
        set.extend(run);
    } else if run.iter().all(|letter| raise(letter).is_some() || is_mark(letter)) {
        set.extend(run.iter().map(|letter| Letter { character: raise(letter).unwrap_or(letter.character), ..*letter }));
    } else {
        // Unicode has no raised form of `1/2` or `0.5`.
        set.push('^'.into());
        set.extend(run);
    }
}
