//! Prodigy's JSON Lines.

use serde::Deserialize;

use super::{
    Losses, Tool,
    draft::{Draft, Link, StatedSpan},
    json,
    units::Unit,
};

pub const TOOL: Tool = Tool {
    name: "Prodigy",
    recognises: |source| source.sample["spans"][0].get("start").is_some(),
    read: |source, losses| json::read(source, &[Unit::Points, Unit::Utf16], losses, draft),
};

#[derive(Deserialize)]
struct Task {
    text: String,
    #[serde(default)]
    spans: Vec<Phrase>,
    #[serde(default)]
    relations: Vec<Relation>,
    /// Nobody has seen a task without one.
    answer: Option<String>,
}

#[derive(Deserialize)]
struct Phrase {
    start: usize,
    end: usize,
    label: Option<String>,
    text: Option<String>,
    score: Option<f32>,
}

#[derive(Deserialize)]
struct Relation {
    head_span: Phrase,
    child_span: Phrase,
    #[serde(default)]
    label: String,
    score: Option<f32>,
}

impl Phrase {
    fn key(&self) -> String {
        format!("{} {}–{}", self.label.as_deref().unwrap_or("word"), self.start, self.end)
    }
}

fn draft(task: Task, id: String, losses: &mut Losses) -> Option<Draft> {
    if task.answer.as_ref().is_some_and(|answer| answer != "accept") {
        losses.add("Texts left out, having been rejected or ignored", id);
        return None;
    }
    let is_visited = task.answer.is_some();
    let guessed = |score: Option<f32>| score.filter(|_| !is_visited);
    let span = |phrase: Phrase| StatedSpan {
        quote: phrase.text.clone(),
        score: guessed(phrase.score),
        ..StatedSpan::new(phrase.key(), phrase.label.unwrap_or_default(), phrase.start, phrase.end)
    };
    let link = |it: Relation| Link {
        score: guessed(it.score),
        ..Link::new(it.head_span.key(), it.child_span.key(), it.label)
    };
    Some(Draft {
        spans: task.spans.into_iter().map(span).collect(),
        links: task.relations.into_iter().map(link).collect(),
        is_visited,
        ..Draft::new(id, task.text)
    })
}
