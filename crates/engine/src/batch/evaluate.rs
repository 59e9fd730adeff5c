use std::{collections::BTreeSet, path::Path};

use longarc_model::{Encoder, Model, Parser};
use longarc_text::{Annotated, Counts, Judge, Marks, Mention, Scores, Span, Text};
use rayon::prelude::*;

use super::{Batch, Report, groups, models::Models, says_anything};
use crate::{
    Error, Result, corpus, input,
    wire::{Progress, Stage},
};

#[derive(Debug, Default)]
pub struct Evaluation {
    pub scores: Scores,
    /// Rows of the fact table whose material, property and value are all there, and must all be right.
    pub whole_facts: Counts,
    pub sentences_kept: usize,
    /// The sentences that the model or one of its ancestors trained on.
    pub sentences_left_out: usize,
}

impl Batch<'_> {
    /// Scores a model's marks against those in `gold`, on the sentences that it never trained on.
    pub fn evaluate(&self, gold: &Path, model: Option<&Path>) -> Result<Evaluation> {
        let files = self.read_annotated(&input::find(&[gold.into()]))?;
        let mut documents: Vec<Annotated> = files.into_iter().flatten().filter(says_anything).collect();
        if documents.is_empty() {
            return Err(Error::file(
                gold,
                "it has no marks and no annotated ranges, so there is nothing to score against",
            ));
        }
        let models = Models::new(self, model)?;
        let schema = models.with_all(|model, _, _| Ok(model.schema().clone()))?;
        let unused = corpus::unused_labels(&documents, &schema);
        corpus::uncover_unused_labels(&mut documents, &schema);

        let (mut evaluation, mut done, total) = (Evaluation::default(), 0, documents.len());
        for group in groups(documents.into_iter()) {
            (self.report)(Report::Progress(Progress { stage: Stage::Reading, done, total }));
            done += group.len();
            let trials: Vec<Trial> = models.with_all(|model, encoder, parser| {
                group.par_iter().map(|gold| Trial::new(gold.clone(), model, encoder, parser)).collect()
            })?;
            for Trial { gold, predicted, left_out } in trials {
                evaluation.scores.add(&gold, &predicted);
                count_whole_facts(&mut evaluation.whole_facts, &gold, &predicted);
                evaluation.sentences_left_out += left_out;
                evaluation.sentences_kept += gold.document.sentences().len() - left_out;
            }
        }

        if evaluation.scores.entities.is_empty() && evaluation.sentences_left_out > 0 {
            return Err(Error::file(
                gold,
                "the model trained on these sentences, so a score on them would mean nothing",
            ));
        }
        if !unused.is_empty() {
            let labels = unused.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(", ");
            let warning = format!("it never uses {labels}, so those labels are not scored");
            self.warn(gold, [warning]);
        }
        Ok(evaluation)
    }
}

/// Both sides' marks are joined into rows in the same way. A row is wrong only where all its parts were looked for.
fn count_whole_facts(counts: &mut Counts, gold: &Annotated, predicted: &Marks) {
    fn facts<'a>(text: &Text, marks: &'a Marks) -> BTreeSet<[&'a Mention; 3]> {
        let rows = longarc_facts::join(text, marks);
        rows.iter().filter_map(|row| Some([row.material()?, row.property()?, row.value])).collect()
    }
    let (judge, [right, mut found]) =
        (Judge::new(gold), [&gold.marks, predicted].map(|it| facts(gold.document.text(), it)));
    found.retain(|parts| parts.iter().all(|part| judge.mention(part).is_some()));
    right.union(&found).for_each(|fact| counts.count(right.contains(fact), found.contains(fact)));
}

/// A document's true and predicted marks, both without those in sentences that the model trained on.
struct Trial {
    gold: Annotated,
    predicted: Marks,
    left_out: usize,
}

impl Trial {
    fn new(mut gold: Annotated, model: &Model, encoder: &Encoder, parser: &Parser) -> Result<Self> {
        let document = &gold.document;
        let is_seen = |sentence: &Span| model.has_trained_on(document.text().slice(*sentence));
        let seen: Vec<Span> = document.sentences().iter().copied().filter(is_seen).collect();
        let mut predicted = match seen.len() < document.sentences().len() {
            true => model.predict(encoder, document, &parser.parse(document)?)?,
            false => Marks::default(),
        };
        let is_unseen = |mention: &Mention, _| mention.span.overlapped(&seen, |sentence| *sentence).is_empty();
        corpus::retain_mentions(&mut gold.marks, is_unseen);
        corpus::retain_mentions(&mut predicted, is_unseen);
        Ok(Self { gold, predicted, left_out: seen.len() })
    }
}
