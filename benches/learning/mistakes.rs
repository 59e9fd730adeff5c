//! Whether ten corrections of one mistake mend its other cases.

use std::{cmp::Reverse, collections::BTreeMap};

use anyhow::Result;
use longarc_text::{Document, Mark, Marks, Span, normalised};

use super::{
    Lab, Papers,
    user::{Suggestion, User, has, suggestions},
};
use crate::row;

const CORRECTED: usize = 10;
const LEAST_OTHERS: usize = 4;
/// Of each kind: phrases that are missed, and phrases that are wrongly marked.
const PHRASES: usize = 2;

/// A name, a label, and which marks of it the user rejects.
type Habit = (&'static str, &'static str, fn(&str) -> bool);

/// Users who differ from the corpus. The other cases are other phrases, so remembering the corrected ones is no help.
const HABITS: [Habit; 3] = [
    ("temperatures are no Values", "Value", |words| words.ends_with("°C") || words.ends_with(" K")),
    ("percentages are no Values", "Value", |words| words.ends_with('%')),
    ("abbreviations are no Techniques", "Technique", |words| words.chars().all(|it| it.is_ascii_uppercase())),
];

struct Mistake {
    name: String,
    /// Whether its marks should be there.
    is_missed: bool,
    corrected: Vec<Suggestion>,
    others: Vec<Suggestion>,
}

pub fn repeated(lab: &Lab) -> Result<()> {
    let papers = lab.papers("mulms-facts", &lab.options.split)?;
    let (before, mut mended, mut cases) = (lab.predict(lab.base, &papers)?, 0., 0);
    for Mistake { name, is_missed, corrected, others } in mistakes(&papers, &before) {
        let mut user = User::new(&papers.gold);
        corrected.into_iter().for_each(|case| user.decide(case.paper, case.mark, is_missed));
        let [right] = lab.mean(|seed| {
            let predicted = lab.predict(&lab.retrain(lab.base.schema(), &user.papers, seed)?, &papers)?;
            let is_mended = |case: &&Suggestion| {
                let after = &predicted[case.paper];
                has(after, &case.mark) == is_missed
                    && (is_missed || !has_shifted(&case.mark, &before[case.paper], after))
            };
            Ok([others.iter().filter(is_mended).count() as f64])
        })?;
        row(&format!("{name}: {} other cases", others.len()), "% right", 100. * right / others.len() as f64, None);
        (mended, cases) = (mended + right, cases + others.len());
    }
    anyhow::ensure!(cases > 0, "the base repeats no mistake often enough in these papers");
    row(&format!("all {cases} other cases of those mistakes"), "% right", 100. * mended / cases as f64, None);
    Ok(())
}

/// A wrong mark that has only moved its edges is not mended.
fn has_shifted(mark: &Mark, before: &Marks, after: &Marks) -> bool {
    let Mark::Mention(wrong) = mark else { return false };
    let mut alike = after.mentions().filter(|it| it.label == wrong.label && wrong.span.contains(it.span));
    alike.any(|mention| !has(before, &Mark::Mention(mention.clone())))
}

fn mistakes(papers: &Papers, predicted: &[Marks]) -> Vec<Mistake> {
    let user = User::new(&papers.gold);
    let document = |case: &Suggestion| -> &Document { &papers.gold[case.paper].document };
    let mention = |case: &Suggestion| match &case.mark {
        Mark::Mention(mention) => Some((mention.label.clone(), mention.span)),
        Mark::Relation(_) => None,
    };
    let words = |case: &Suggestion| mention(case).map_or("", |(_, span)| document(case).text().slice(span));
    let sentence = |case: &Suggestion| {
        let span = mention(case).map_or(Span::new(0, 0), |(_, span)| span);
        (case.paper, span.overlapped(document(case).sentences(), |it| *it).start)
    };
    let mistake = |name, is_missed, mut corrected: Vec<Suggestion>, is_other_phrase: bool| {
        let mut others = corrected.split_off(CORRECTED.min(corrected.len()));
        let repeats = |one, other| sentence(one) == sentence(other) || is_other_phrase && words(one) == words(other);
        others = others.iter().filter(|other| !corrected.iter().any(|one| repeats(one, other))).cloned().collect();
        (others.len() >= LEAST_OTHERS).then_some(Mistake { name, is_missed, corrected, others })
    };

    let (mut wrong, mut missed) = (suggestions(predicted), suggestions(papers.gold.iter().map(|paper| &paper.marks)));
    let mut mistakes = Vec::new();
    for (name, label, is_unwanted) in HABITS {
        let is_case =
            |case: &&Suggestion| mention(case).is_some_and(|it| it.0.as_str() == label) && is_unwanted(words(case));
        mistakes.extend(mistake(name.into(), false, wrong.iter().filter(is_case).cloned().collect(), true));
    }
    wrong.retain(|case| user.verdict(case) == Some(false));
    missed.retain(|case| !has(&predicted[case.paper], &case.mark));
    for (cases, is_missed) in [(wrong, false), (missed, true)] {
        let mut phrases = BTreeMap::<_, Vec<_>>::new();
        for (case, (label, _)) in cases.iter().filter_map(|case| Some((case, mention(case)?))) {
            phrases.entry((normalised(words(case)), label)).or_default().push(case.clone());
        }
        let mut phrases: Vec<_> = phrases.into_iter().collect();
        phrases.sort_by_key(|(_, cases)| Reverse(cases.len()));
        let named = phrases.into_iter().filter_map(|((phrase, label), cases)| {
            mistake(format!("“{phrase}” is {} {label}", if is_missed { "a" } else { "no" }), is_missed, cases, false)
        });
        mistakes.extend(named.take(PHRASES));
    }
    mistakes
}
