//! One corpus's table, in Markdown.

use longarc_text::DISTANCE_BANDS;

use crate::{
    bootstrap::{Outcome, Part, interval},
    corpus::{Corpus, Splits},
};

pub fn print(splits: &Splits, outcomes: &[(&str, Outcome)]) {
    let Some((baseline_name, baseline)) = outcomes.first() else { return };
    let [train, dev, scored] = [&splits.train, &splits.dev, &splits.scored].map(Vec::len);
    println!("### `{}`\n\nDocuments: {train} to train on, {dev} for dev and {scored} scored.\n", splits.corpus);
    println!(
        "| Words apart | Model | Precision | Recall | F1 | 95% | Right | Predicted | F1 less that of {baseline_name} |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    for (band, part) in parts(splits.corpus).into_iter().filter(|(_, part)| baseline.total(part).gold() > 0) {
        let (first, first_resampled) = (baseline.total(&part), baseline.resampled(&part));
        for (place, (name, outcome)) in outcomes.iter().enumerate() {
            let (counts, resampled) = (outcome.total(&part), outcome.resampled(&part));
            let differences = resampled.iter().zip(&first_resampled).map(|(own, first)| own - first).collect();
            let [least, most] = interval(differences).map(|bound| 100. * bound);
            let gain = 100. * (counts.f1().unwrap_or(0.) - first.f1().unwrap_or(0.));
            let (band, gain) = match place {
                0 => (format!("**{band}** ({} gold)", first.gold()), String::new()),
                _ => (String::new(), format!("{gain:+.1} ({least:+.1} to {most:+.1})")),
            };
            let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()].map(percent);
            let ([low, high], right) = (interval(resampled).map(Some).map(percent), counts.hits);
            let predicted = right + counts.false_alarms;
            println!(
                "| {band} | {name} | {precision} | {recall} | {f1} | {low}–{high} | {right} | {predicted} | {gain} |"
            );
        }
    }
    println!();
}

fn parts(corpus: Corpus) -> Vec<(&'static str, Part)> {
    let bands = DISTANCE_BANDS.into_iter().enumerate().map(|(band, name)| (name, Part::band(band)));
    let detail = match corpus {
        Corpus::Biored => {
            vec![("within a sentence", Part::WithinSentences), ("across sentences", Part::AcrossSentences)]
        }
        _ => bands.chain([("20+", Part::LONG)]).collect(),
    };
    [vec![("all", Part::ALL)], detail].concat()
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "–".to_owned(), |share| format!("{:.1}", 100. * share))
}
