//! Label Studio's JSON: tasks, each with annotations and predictions.

use longarc_text::{Annotated, Mention, Relation, Scored};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    Losses, Piece, Tool, Writer,
    draft::{Draft, Link, StatedSpan},
    json as records,
    units::Unit,
    writing::{count_groups, count_levels, count_verdicts},
};
use crate::ids::numbered;

pub const TOOL: Tool = Tool {
    name: "Label Studio",
    recognises: |source| {
        let record = &source.sample;
        (record["data"].is_object() && record.get("text").is_none()) || record["label"][0]["labels"].is_array()
    },
    read: |source, losses| records::read(source, &[Unit::Points, Unit::Utf16, Unit::WithoutCr], losses, draft),
};

/// For a prediction that gives none.
const UNKNOWN_SCORE: f32 = 0.5;

#[derive(Deserialize)]
struct Task {
    #[serde(default)]
    data: Map<String, Value>,
    #[serde(default, alias = "completions")]
    annotations: Vec<Answer>,
    /// An export may list only their ids.
    #[serde(default)]
    predictions: Vec<Value>,
    /// The JSON-MIN export has only these two.
    text: Option<String>,
    label: Option<Vec<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    result: Vec<Outcome>,
    was_cancelled: bool,
    ground_truth: bool,
    score: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Outcome {
    id: Value,
    r#type: String,
    value: Value,
    from_id: Value,
    to_id: Value,
    direction: String,
    labels: Option<Vec<String>>,
    score: Option<f32>,
}

#[derive(Deserialize)]
struct Region {
    /// Spans in a web page or a sound have none that count characters, and are then named as lost.
    #[serde(default)]
    start: Value,
    #[serde(default)]
    end: Value,
    text: Option<String>,
    labels: Vec<String>,
}

fn draft(task: Task, id: String, losses: &mut Losses) -> Option<Draft> {
    let field = |key| task.data.get(key).and_then(Value::as_str);
    let longest = || task.data.values().filter_map(Value::as_str).max_by_key(|text| text.len());
    let text = field("text").or(task.text.as_deref()).or_else(longest).unwrap_or_default();
    let mut draft = Draft::new(field("paper").map_or(id, String::from), text);

    let flat = task.label.map(|values| Answer {
        result: values.into_iter().map(|value| Outcome { value, ..Outcome::default() }).collect(),
        ..Answer::default()
    });
    let mut answers: Vec<Answer> = task.annotations.into_iter().chain(flat).collect();
    answers.sort_by_key(|answer| (!answer.was_cancelled, answer.ground_truth));
    if let Some(answer) = answers.pop_if(|answer| !answer.was_cancelled) {
        draft.is_visited = true;
        add(&mut draft, answer.result, "", None, losses);
    }
    for _ in answers {
        losses.add("Annotations left out, being cancelled or not the task's last or ground truth", &draft.id);
    }
    for (number, prediction) in task.predictions.into_iter().enumerate() {
        match serde_json::from_value(prediction) {
            Ok(Answer { result, score, .. }) => {
                add(&mut draft, result, &format!("{number}:"), score.or(Some(UNKNOWN_SCORE)), losses);
            }
            Err(_) => losses.add("Predictions left out, as the file does not hold their results", &draft.id),
        }
    }
    Some(draft)
}

/// Ids count within one answer, which `scope` names. Only a prediction has a `score`.
fn add(draft: &mut Draft, outcomes: Vec<Outcome>, scope: &str, score: Option<f32>, losses: &mut Losses) {
    let key = |id: &Value| format!("{scope}{}", records::name(id));
    let or_unlabelled = |labels: Vec<String>| if labels.is_empty() { vec![String::new()] } else { labels };
    for outcome in outcomes {
        let score = score.map(|whole| outcome.score.unwrap_or(whole));
        if outcome.r#type == "relation" {
            let (from, to) = (key(&outcome.from_id), key(&outcome.to_id));
            let ways = [("left", &from, &to), ("right", &to, &from)];
            for label in or_unlabelled(outcome.labels.unwrap_or_default()) {
                let direction = if outcome.direction.is_empty() { "right" } else { &outcome.direction };
                let ways = ways.iter().filter(|(unless, ..)| *unless != direction);
                draft.links.extend(ways.map(|(_, head, tail)| Link { score, ..Link::new(*head, *tail, &label) }));
            }
        } else if let Ok(Region { start, end, text, labels }) = serde_json::from_value(outcome.value) {
            let [start, end] = [start, end].map(|offset| offset.as_u64().unwrap_or(0) as usize);
            let span = |label| StatedSpan {
                quote: text.clone(),
                score,
                ..StatedSpan::new(key(&outcome.id), label, start, end)
            };
            draft.spans.extend(or_unlabelled(labels).into_iter().map(span));
        } else {
            losses.add("Results left out, being neither spans nor relations", outcome.r#type);
        }
    }
}

/// For a project that has `<Labels name="label" toName="text">` and `<Text name="text" value="$text"/>`.
#[derive(Default)]
pub struct LabelStudioWriter {
    has_begun: bool,
}

impl Writer for LabelStudioWriter {
    fn paper(&mut self, paper: &Annotated, losses: &mut Losses) -> Vec<Piece> {
        count_verdicts(paper, losses);
        count_levels(paper, losses);
        count_groups(paper, losses);
        let (text, marks, numbers) = (paper.document.text(), &paper.marks, numbered(&paper.marks));
        let id = |mention: &Mention| format!("e{}", numbers[mention]);
        let region = |mention: &Mention| {
            let Mention { span, label } = mention;
            let value = json!({"start": span.start, "end": span.end, "text": text.slice(*span), "labels": [label]});
            json!({"id": id(mention), "type": "labels", "from_name": "label", "to_name": "text", "value": value})
        };
        let arrow = |Relation { head, tail, label }: &Relation| json!({"type": "relation", "from_id": id(head), "to_id": id(tail), "direction": "right", "labels": [label]});
        let regions = marks.mentions.iter().map(|Scored { mark, score }| (region(mark), *score));
        let arrows = marks.relations.iter().map(|Scored { mark, score }| (arrow(mark), *score));
        let results: Vec<(Value, Option<f32>)> = regions.chain(arrows).collect();

        let decided: Vec<&Value> = results.iter().filter(|(_, score)| score.is_none()).map(|(it, _)| it).collect();
        let mut task =
            json!({"data": {"text": text.as_str(), "paper": paper.id}, "annotations": [], "predictions": []});
        if !decided.is_empty() {
            task["annotations"] = json!([{"result": decided}]);
        }
        // The decisions stand in the prediction too: a suggested relation may end on one.
        if decided.len() < results.len() {
            let scored = results.into_iter().map(|(mut result, score)| {
                result["score"] = score.unwrap_or(1.).into();
                result
            });
            task["predictions"] = json!([{"model_version": "Longarc", "result": Value::from_iter(scored)}]);
        }
        let before = if std::mem::replace(&mut self.has_begun, true) { ',' } else { '[' };
        vec![Piece::Stream(format!("{before}\n{task}"))]
    }

    fn close(&mut self) -> Vec<Piece> {
        vec![Piece::Stream(if self.has_begun { "\n]\n" } else { "[]\n" }.into())]
    }
}
