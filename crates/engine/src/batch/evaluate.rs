use std::path::Path;

use longarc_text::{Annotated, Mention, Scores, Span};

use super::{Batch, Report, load_model, says_anything};
use crate::{
    Error, Result, assets, corpus, input,
    wire::{Progress, Stage},
};

#[derive(Debug, Default)]
pub struct Evaluation {
    pub scores: Scores,
    pub sentences_kept: usize,
    /// The sentences that the model or one of its ancestors trained on.
    pub sentences_left_out: usize,
}

impl Batch<'_> {
    /// Scores a model's marks against those in `gold`, on the sentences that it never trained on.
    pub fn evaluate(&self, gold: &Path, model: Option<&Path>) -> Result<Evaluation> {
        let files = self.read_annotated(&input::find(&[gold.into()]))?;
        let documents: Vec<Annotated> = files.into_iter().flatten().filter(says_anything).collect();
        if documents.is_empty() {
            return Err(Error::file(
                gold,
                "it has no marks and no annotated ranges, so there is nothing to score against",
            ));
        }
        let (model, parser) = (load_model(model)?, assets::parser()?);
        let encoder = self.encoder_for(&model)?;
        let unused = corpus::unused_labels(&documents, model.schema());

        let (mut evaluation, total) = (Evaluation::default(), documents.len());
        for (done, mut annotated) in documents.into_iter().enumerate() {
            (self.report)(Report::Progress(Progress { stage: Stage::Reading, done, total }));
            let document = annotated.document.clone();
            let (seen, unseen): (Vec<Span>, Vec<Span>) = document
                .sentences()
                .iter()
                .partition(|sentence| model.has_trained_on(document.text().slice(**sentence)));
            evaluation.sentences_left_out += seen.len();
            evaluation.sentences_kept += unseen.len();
            let mut predicted = match unseen.is_empty() {
                true => Default::default(),
                false => model.predict(&encoder, &document, &parser.parse(&document)?)?,
            };
            let is_unseen = |mention: &Mention, _| mention.span.overlapped(&seen, |sentence| *sentence).is_empty();
            corpus::retain_mentions(&mut annotated.marks, is_unseen);
            corpus::retain_mentions(&mut predicted, is_unseen);
            evaluation.scores.add(&annotated, &predicted);
        }

        if evaluation.scores.entities.is_empty() && evaluation.sentences_left_out > 0 {
            return Err(Error::file(
                gold,
                "the model trained on these sentences, so a score on them would mean nothing",
            ));
        }
        if !unused.is_empty() {
            let labels = unused.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(", ");
            let warning = format!("it never uses {labels}, so in its annotated ranges every such mark counts as wrong");
            self.warn(gold, [warning]);
        }
        Ok(evaluation)
    }
}
