//! doccano's JSON Lines. Its spans quote nothing, and it does not say what its offsets count.

use serde::Deserialize;
use serde_json::Value;

use super::{
    Losses, Tool,
    draft::{Draft, Link, StatedSpan},
    json,
    units::Unit,
};

pub const TOOL: Tool = Tool {
    name: "doccano",
    recognises: |source| {
        let record = &source.sample;
        record["entities"][0].get("start_offset").is_some()
            || ["entities", "label", "labels"].iter().any(|key| record[key][0].is_array())
    },
    read: |source, losses| json::read(source, &[Unit::Utf16, Unit::Points, Unit::Graphemes], losses, draft),
};

#[derive(Deserialize)]
struct Record {
    #[serde(alias = "data")]
    text: String,
    #[serde(default, alias = "label", alias = "labels")]
    entities: Vec<Entity>,
    #[serde(default)]
    relations: Vec<Relation>,
    #[serde(default, alias = "Comments")]
    comments: Vec<Value>,
    #[serde(default)]
    cats: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a span needs a start, an end and a label")]
enum Entity {
    Short(usize, usize, String),
    Whole { id: Option<Value>, start_offset: usize, end_offset: usize, label: String },
}

#[derive(Deserialize)]
struct Relation {
    from_id: Value,
    to_id: Value,
    #[serde(default)]
    r#type: String,
}

fn draft(record: Record, id: String, losses: &mut Losses) -> Option<Draft> {
    record.comments.iter().for_each(|_| losses.add("Notes left out", &id));
    record.cats.iter().for_each(|class| losses.add("Labels of whole texts left out", json::name(class)));
    let span = |entity| match entity {
        Entity::Short(start, end, label) => StatedSpan::new("", label, start, end),
        Entity::Whole { id, start_offset, end_offset, label } => {
            StatedSpan::new(json::name(&id.unwrap_or_default()), label, start_offset, end_offset)
        }
    };
    let link = |it: Relation| Link::new(json::name(&it.from_id), json::name(&it.to_id), it.r#type);
    Some(Draft {
        spans: record.entities.into_iter().map(span).collect(),
        links: record.relations.into_iter().map(link).collect(),
        ..Draft::new(id, record.text)
    })
}
