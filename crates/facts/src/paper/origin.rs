//! A first guess at whose number a value is.
//!
//! Word boundaries are ASCII's: with Unicode's, a sentence with a ° or μ in it is searched many times more slowly.

use regex::regex;

use crate::Origin;

/// `before` and `after` are the value's sentence on either side of it.
pub fn origin(before: &str, after: &str, heading: &str) -> Origin {
    let turn = regex!(
        r";|(?-u:\b)(?:whereas|while|than|compared|unlike|agrees?|agreement|consistent|coincid[a-z]+|match[a-z]+|(?:close|similar) to)(?-u:\b)|, (?:which|but)(?-u:\b)"
    );
    let start = turn.find_iter(before).last().map_or(0, |turn| turn.end());
    let end = turn.find(after).map_or(after.len(), |turn| turn.start());
    let clause = format!("{} {}", &before[start..], &after[..end]);
    let is_own =
        regex!(r"(?i)(?-u:\b)(?:we|our|here(?:in)?|(?:this|present) (?:work|study|paper))(?-u:\b)").is_match(&clause);
    let is_background = regex!(r"(?i)introduction|background|related work|literature").is_match(heading);
    let calculated = regex!(
        r"(?i)(?-u:\b)(?:calculated|calculations?|simulat[a-z]+|computed|predict(?:ed|s)|theoretical(?:ly)?|DFT|first.principles|ab initio)(?-u:\b)"
    );
    // Of "measured" and "calculated", the last before the value is about it.
    let last = |cue: &regex::Regex| cue.find_iter(&before[start..]).last().map(|found| found.start());
    let measured = last(regex!(r"(?i)(?-u:\b)(?:measured|measurements?|experimental(?:ly)?)(?-u:\b)"));
    let is_calculated = last(calculated) > measured || (measured.is_none() && calculated.is_match(&after[..end]));
    if !is_own && (cites(&clause) || is_background) {
        Origin::Cited
    } else if is_calculated {
        Origin::Calculated
    } else {
        Origin::Measured
    }
}

pub fn cites(words: &str) -> bool {
    // Three low digits in brackets are a direction in a crystal.
    let mut numbered = regex!(r"\[[0-9][0-9,–\-− ]*\]").find_iter(words);
    let named = regex!(
        r"(?-u:\b)et al(?-u:\b)|(?-u:\b)[Rr]efs?\. ?[0-9]|\p{Lu}\p{Ll}+,? \(?(?:19|20)[0-9]{2}[a-z]?[);]|(?-u:\b)(?:literature|previously reported|reported (?:by|for|previously)|been reported)(?-u:\b)"
    );
    named.is_match(words) || numbered.any(|mark| !regex!(r"^\[[0-2]{3,4}\]$").is_match(mark.as_str()))
}
