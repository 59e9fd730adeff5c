//! Teaching a corpus's own labels, those of `mspt`, to a base that has not seen it.

use anyhow::Result;
use longarc_engine::{Doubt, teaching_order, uncover_unused_labels};
use longarc_text::{Annotated, Schema};

use super::{
    Lab, f1, mean, rows,
    user::{Suggestion, User, shuffled, suggestions},
};
use crate::{
    data::count_words,
    peer::{Peer, Size},
    row, timed,
};

const DOCUMENTS: usize = 10;
/// The user finishes the first few, so that there are suggestions with the new labels, and reviews the next ones.
const FINISHED: usize = 2;
const REVIEWED: usize = 30;
const CORRECTED_WORDS: f64 = 20_000.;
/// Within so many points, two F1 scores count as the same.
const SAME_F1: f64 = 0.5;

pub fn ten_documents(lab: &Lab) -> Result<()> {
    let (schema, examples) = lessons(lab, lab.unseen("mspt", "train", DOCUMENTS)?);
    let scored = lab.papers("mspt", &lab.options.split)?;
    let scores = lab.mean(|seed| Ok(f1(&lab.score(&lab.retrain(&schema, &examples, seed)?, &scored)?)))?;
    rows(&format!("{} documents of `mspt`, on its {}", examples.len(), lab.options.split), "F1", scores);
    Ok(())
}

/// F1 against decisions, for Review's order and for a random one. Each round reviews the latest model's suggestions.
pub fn order(lab: &Lab) -> Result<()> {
    let (schema, mut finished) = lessons(lab, lab.unseen("mspt", "train", FINISHED + REVIEWED)?);
    let pool = lab.parsed(finished.split_off(FINISHED.min(finished.len())))?;
    let (scored, seeds) = (lab.papers("mspt", &lab.options.split)?, &lab.options.seeds);
    let first = seeds.iter().map(|&seed| lab.retrain(&schema, &finished, seed)).collect::<Result<Vec<_>>>()?;
    let start = mean(first.iter().map(|model| Ok(f1(&lab.score(model, &scored)?))))?;
    rows(&format!("{FINISHED} finished documents of `mspt`"), "F1", start);

    for is_random in [false, true] {
        let begin = |model| Ok((User::new(&pool.gold), suggestions(&lab.predict(model, &pool)?)));
        let (mut users, mut made) = (first.iter().map(begin).collect::<Result<Vec<_>>>()?, 0);
        for &decisions in &lab.options.decisions {
            let scores = mean(users.iter_mut().zip(seeds).map(|((user, open), &seed)| {
                open.retain(|suggestion| user.is_open(suggestion) && user.verdict(suggestion).is_some());
                let queue = if is_random { shuffled(open.clone(), seed) } else { as_in_review(open, &pool.gold) };
                user.review(&queue, decisions.saturating_sub(made));
                let model = lab.retrain(&schema, &[finished.as_slice(), &user.papers].concat(), seed)?;
                *open = suggestions(&lab.predict(&model, &pool)?);
                Ok(f1(&lab.score(&model, &scored)?))
            }))?;
            rows(
                &format!("{decisions} decisions in {} order", if is_random { "random" } else { "Review's" }),
                "F1",
                scores,
            );
            made = decisions;
        }
    }
    Ok(())
}

fn as_in_review(open: &[Suggestion], papers: &[Annotated]) -> Vec<Suggestion> {
    let doubts: Vec<_> = open
        .iter()
        .map(|it| Doubt { text: papers[it.paper].document.text(), mark: &it.mark, score: it.score })
        .collect();
    teaching_order(&doubts).into_iter().map(|index| open[index].clone()).collect()
}

/// Both sides' times include parsing and encoding, and leave out starting up.
pub fn speed(lab: &Lab, peer: Option<&Peer>) -> Result<()> {
    let (mut documents, mut words) = (lab.unseen("mspt", "train", usize::MAX)?, 0.);
    documents.retain(|document| {
        let is_needed = words < CORRECTED_WORDS;
        words += if is_needed { count_words(std::slice::from_ref(document)) } else { 0. };
        is_needed
    });
    let (schema, examples) = lessons(lab, documents);
    let cold = Lab { encoder: lab.data.encoder.clone(), ..*lab };
    let (seconds, model) = timed(|| cold.retrain(&schema, &examples, 0))?;
    let ours = f1(&lab.score(&model, &lab.parsed(lab.data.split("mspt", &lab.options.split)?)?)?);
    row(&format!("retraining on {words} words of `mspt`"), "s", seconds, None);
    rows(&format!("… on its {}", lab.options.split), "F1", ours);

    for (peer, &epochs) in peer.iter().flat_map(|peer| lab.options.peer_epochs.iter().map(move |epochs| (peer, epochs)))
    {
        let base = lab.options.peer_base.as_deref();
        let (peer_seconds, theirs) =
            peer.learn("mspt", &lab.options.split, Size { documents: examples.len(), epochs }, base)?;
        let has_reached = theirs.iter().zip(ours).all(|(theirs, ours)| theirs + SAME_F1 >= ours);
        row(&format!("… the peer in {epochs} epochs: entities"), "F1", ours[0], Some(theirs[0]));
        row("… relations", "F1", ours[1], Some(theirs[1]));
        let work = if has_reached { "… to the same F1" } else { "… the peer still short of that F1" };
        row(work, "retrainings an hour", 3600. / seconds, Some(3600. / peer_seconds));
        if has_reached {
            break;
        }
    }
    Ok(())
}

/// The base's schema with the corpus's labels, and documents that say nothing about the base's other labels.
fn lessons(lab: &Lab, mut documents: Vec<Annotated>) -> (Schema, Vec<Annotated>) {
    let mut schema = lab.base.schema().clone();
    documents.iter().for_each(|document| schema.extend_to(&document.marks));
    uncover_unused_labels(&mut documents, &schema);
    (schema, documents)
}
