//! What the words around a value add to it.

use longarc_text::{Span, Text};
use regex::regex;

use super::{Qualifier, Quantity, numbers::normalised, phrase::qualifier, quantities};

/// How many characters on either side are looked at.
const REACH: usize = 60;

/// The quantities of a marked value, with a sign, bound, "by", shared unit or unit's end that stands just outside the mark.
pub fn quantities_at(text: &Text, span: Span) -> Vec<Quantity> {
    let before = text.slice(Span::new(span.start.saturating_sub(REACH), span.start));
    let after = text.slice(Span::new(span.end, span.end + REACH));
    // An unreadable glyph may be a minus, and a mark that cuts a number holds a wrong one.
    let is_cut = regex!(r"(\u{fffd} ?|[0-9][.,]?)$").is_match(before) && text.slice(span).starts_with(char::is_numeric)
        || text.slice(span).ends_with(char::is_numeric) && regex!(r"^(\.?[0-9]|[⁰¹²³⁴-⁹⁻]| ?× ?10)").is_match(after);
    if is_cut {
        return Vec::new();
    }
    let sign = if regex!(r"(^|[\p{L},] |[(=~∼≈<>] ?)[−-]$").is_match(before) { "-" } else { "" };
    let mut found = with_whole_unit(&format!("{sign}{}", text.slice(span)), after);
    let (before, after) = (normalised(before), normalised(after));
    let before = before.trim_end_matches(['-', ' ']);
    let hedge = regex!(
        r"(?i)([~<>≤≥]|\b(?:about|approximately|approx\.|ca\.|around|roughly|nearly|almost|up to|at least|at most|below|above|exceeding|(?:not? )?(?:more|less|\w+er) than))$"
    );
    // What is heated up to a temperature reaches it.
    let hedge = hedge.find(before).filter(|_| !regex!(r"(?i)\b(heat|warm|ramp)\w* up to$").is_match(before));
    let bound = regex!(r"^or (more|less)\b").find(&after).or(hedge).and_then(|words| qualifier(words.as_str()));
    let lead = before[..hedge.map_or(before.len(), |hedge| hedge.start())].trim_end();
    let is_change = is_change(lead, &after);
    let shared = shared_unit(&after);
    for quantity in &mut found {
        quantity.is_change |= is_change;
        if let (Qualifier::Exact, Some(bound)) = (quantity.qualifier, bound) {
            quantity.qualifier = bound;
        }
        if let (true, Some(next)) = (quantity.unit.symbol.is_empty(), &shared) {
            quantity.unit = next.unit.clone();
        }
    }
    found
}

/// A mark may stop within its unit, as "2.4 MPa" does in "2.4 MPa√m", and would then hold another kind of quantity.
fn with_whole_unit(marked: &str, after: &str) -> Vec<Quantity> {
    let rest = regex!(
        r"^(?:⁻[¹²³]|[ ·⋅]?(?:[/·⋅√] ?\p{L}{1,4}(?:¹ᐟ²|1/2|[−-]?[1-3]|⁻?[¹²³])?|\p{L}{1,4}(?:¹ᐟ²|1/2|[−-][1-3]|⁻[¹²³]))\b{end-half})+"
    );
    let rest = rest.find(after).filter(|_| marked.contains(|it: char| it.is_alphabetic() || it == '%'));
    let is_sound = |whole: &Vec<Quantity>| !whole.is_empty() && whole.iter().all(|it| it.unit.is_known());
    let whole = rest.map(|rest| quantities(&[marked, rest.as_str()].concat()));
    whole.filter(is_sound).unwrap_or_else(|| quantities(marked))
}

/// "By" makes a change unless it names a means, a sequel or a size.
fn is_change(before: &str, after: &str) -> bool {
    let leads = regex!(r"(?i)(\bby|\b(increase|decrease|rise|drop|reduction|gain|difference|shift) of|[Δ∆]T ?(=|of))$");
    let is_other_by = regex!(r"(?i)(\w+ed|given|shown|[0-9]|\b[cnμm]?m) by$").is_match(before)
        && !regex!(r"(?i)(creas|reduc|rais|lower|dropp|shift|chang|improv|enhanc|differ|vari|exceed|grow|expand|cool|heat|declin|degrad|boost|extend|shorten|broaden|widen|narrow)ed by$").is_match(before);
    let follows = regex!(r"^(higher|lower|greater|more|less|hotter|colder) than\b|^(above|below) (the|that|its)\b");
    (leads.is_match(before) && !is_other_by) || follows.is_match(after)
}

/// The end of the list that a bare number begins, as "2 GPa" is after the 1 of "1 and 2 GPa".
fn shared_unit(after: &str) -> Option<Quantity> {
    let list =
        regex!(r"^(?:, [-~]?[0-9.]+(?: ?± ?[0-9.]+)?)*(?:,? ?(?:and|or|to)|,) ([-~]?[0-9].*)").captures(after)?;
    let words: Vec<&str> = list.get(1)?.as_str().split(' ').take(7).collect();
    let has_unit = |last: &Quantity| last.unit.is_known() && !last.unit.symbol.is_empty();
    (1..=words.len()).rev().find_map(|count| quantities(&words[..count].join(" ")).pop().filter(has_unit))
}
