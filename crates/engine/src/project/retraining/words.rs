//! What the window and the command say when a retraining ends.

use crate::{
    trial::scores::{LEAST_TEST, f1},
    wire::{Outcome, Retrained, Taught, TestSize, Verdict},
};

pub fn unchanged() -> Retrained {
    let message = "There is nothing new to learn: the model in use has learned from these decisions.";
    Retrained { outcome: Outcome::Unchanged, message: message.into() }
}

pub fn cancelled(is_deep: bool) -> Retrained {
    let message = match is_deep {
        true => "Deep training was stopped, and can be resumed. The suggestions are as they were.",
        false => "Retraining was cancelled. The suggestions are as they were.",
    };
    Retrained { outcome: Outcome::Cancelled, message: message.into() }
}

pub fn trained(number: u32, taught: Taught, verdict: Option<Verdict>, test: TestSize) -> String {
    let mut message = format!("Retrained on {}", count(taught.decisions, "decision"));
    if taught.passages > 0 {
        message += &format!(" and {}", count(taught.passages, "finished passage"));
    }
    let Some(verdict @ Verdict { against, passages, old, new, gain }) = verdict else {
        message += &format!(". Version {number} is in use.");
        if test.passages > 0 && !test.is_enough() {
            message += &format!(
                " Set aside to test it: {} with {}. A score needs {} with {}.",
                count(test.passages, "passage"),
                count(test.marks, "mark"),
                LEAST_TEST.passages,
                LEAST_TEST.marks
            );
        }
        return message;
    };
    let earlier = if against == 0 { "the starter".into() } else { format!("version {against}") };
    let judgement = match () {
        () if verdict.is_worse() => format!("is clearly worse than {earlier}, which stays in use"),
        () if gain.low > 0. => format!("is in use, and is better than {earlier}"),
        () => format!("is in use, and is not clearly better or worse than {earlier}"),
    };
    let [old_f1, new_f1, low, high] = [f1(old), f1(new), gain.low, gain.high].map(|share| 100. * share);
    format!(
        "{message}. Version {number} {judgement}: F1 {new_f1:.1} against {old_f1:.1} (a change of {low:+.1} to \
         {high:+.1}), on {} in {} that neither trained on.",
        count(new.gold(), "mark"),
        count(passages, "passage")
    )
}

fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
