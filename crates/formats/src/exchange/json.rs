//! What the tools that write JSON share. A file is an array of records, or records one after another.

use longarc_text::Annotated;
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use super::{Losses, Source, draft::Draft, units::Unit};
use crate::FormatError;

fn records(content: &str) -> impl Iterator<Item = Result<Value, FormatError>> {
    Deserializer::from_str(content).into_iter().flat_map(|value| match value {
        Ok(Value::Array(records)) => records.into_iter().map(Ok).collect(),
        Ok(record) => vec![Ok(record)],
        Err(error) if error.is_eof() => vec![Err(FormatError::CutOff)],
        Err(error) => vec![Err(FormatError::damaged(error))],
    })
}

/// The first record with marks. Those without look alike in most tools.
pub fn sample(content: &str) -> Value {
    let is_telling = |record: &Value| {
        let has_items = |key: &&str| record[*key].get(0).is_some();
        ["entities", "label", "labels", "spans", "documents", "sentences"].iter().any(has_items)
            || record["data"].is_object()
    };
    records(content).map_while(Result::ok).find(is_telling).unwrap_or_default()
}

/// An id, which may be a string or a number.
pub fn name(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), String::from)
}

/// A file that went through a script or a table may have `3.0` or `"3"` for 3.
pub fn whole_number(json: &Value) -> Option<usize> {
    let number = json.as_f64().or_else(|| json.as_str()?.parse().ok())?;
    (number.fract() == 0. && number >= 0.).then_some(number as usize)
}

fn with_whole_offsets(mut json: Value) -> Value {
    for (key, field) in json.as_object_mut().into_iter().flatten() {
        let is_offset = ["start", "end", "start_offset", "end_offset", "offset", "length"].contains(&key.as_str());
        *field = match whole_number(field) {
            Some(offset) if is_offset => offset.into(),
            _ => with_whole_offsets(field.take()),
        };
    }
    json.as_array_mut().into_iter().flatten().for_each(|item| *item = with_whole_offsets(item.take()));
    json
}

/// `drafts` is given each record, and an id for it should it have none.
pub fn read<Record: DeserializeOwned, Drafts: IntoIterator<Item = Draft>>(
    source: &Source,
    units: &[Unit],
    losses: &mut Losses,
    drafts: impl Fn(Record, String, &mut Losses) -> Drafts,
) -> Result<Vec<Annotated>, FormatError> {
    let mut documents = Vec::new();
    for (number, record) in (1..).zip(records(source.content)) {
        let record = serde_json::from_value(with_whole_offsets(record?));
        let record = record.map_err(|error| FormatError::damaged(format!("in record {number}, {error}")))?;
        for draft in drafts(record, format!("{}-{number}", source.stem), losses) {
            documents.extend(draft.finish(units, losses)?);
        }
    }
    Ok(documents)
}
