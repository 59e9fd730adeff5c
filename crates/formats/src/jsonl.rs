//! The corpus format: JSON Lines, one document a line.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::Hash,
    io::{self, Write},
    sync::Arc,
};

use longarc_text::{
    About, Annotated, Block, BlockKind, Coverage, Document, LabelId, Level, Mark, Marks, Mention, Relation, Scored,
    Span, Text,
};
use regex::regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{FormatError, exchange::whole_number, file::opening, ids::MentionIds, plain};

type Ranges = Vec<(Offset, Offset)>;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a `text`")]
struct Line {
    id: Option<Name>,
    text: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<About>,
    blocks: Option<Vec<(Offset, Offset, BlockKind)>>,
    sentences: Option<Ranges>,
    annotated: Option<Ranges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotated_for: Option<BTreeMap<LabelId, Ranges>>,
    entities: Option<Vec<Entity>>,
    relations: Option<Vec<Link>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<Vec<Mark>>,
    meta: Option<Map<String, Value>>,
}

#[derive(Serialize, Deserialize)]
struct Entity {
    id: Option<Name>,
    start: Offset,
    end: Offset,
    label: LabelId,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
}

#[derive(Serialize, Deserialize)]
struct Link {
    head: Name,
    tail: Name,
    label: LabelId,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
}

/// An id, which other tools write as a string or as a number.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Value")]
struct Name(String);

impl TryFrom<Value> for Name {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(name) => Ok(Self(name)),
            Value::Number(number) => Ok(Self(number.to_string())),
            _ => Err("an id must be a string or a number"),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value")]
struct Offset(usize);

impl TryFrom<Value> for Offset {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        whole_number(&value).map(Self).ok_or("an offset must be a whole number, from 0")
    }
}

pub(crate) fn read(stem: &str, source: &str) -> Result<Vec<Annotated>, FormatError> {
    if is_array(source) {
        let lines: Vec<Line> = serde_json::from_str(source).map_err(FormatError::damaged)?;
        let read_record = |(number, line): (usize, Line)| {
            let fault = |cause| FormatError::damaged(format!("in record {number}, {cause}"));
            line.into_annotated(|| format!("{stem}-{number}")).map_err(fault)
        };
        return (1..).zip(lines).map(read_record).collect();
    }
    let lines = (1..).zip(source.lines()).filter(|(_, json)| !json.trim().is_empty());
    let read_line = |json, number| parse(json)?.into_annotated(|| format!("{stem}-{number}"));
    lines.map(|(line, json)| read_line(json, line).map_err(|cause| FormatError::Line { line, cause })).collect()
}

pub(crate) fn opens(source: &str) -> bool {
    is_array(source) || source.trim_start().lines().next().is_some_and(|json| parse(json).is_ok())
}

/// Scripts often save the documents as one array.
fn is_array(source: &str) -> bool {
    regex!(r#"(?s)^\[\s*\{.*"text"\s*:"#).is_match(opening(source))
}

fn parse(json: &str) -> Result<Line, String> {
    serde_json::from_str(json).map_err(|error| match error.is_eof() {
        true => "the JSON stops short. Each document must stand whole on one line".into(),
        false => error.to_string().replace(" at line 1 column ", " at column "),
    })
}

impl Line {
    fn into_annotated(self, fallback_id: impl Fn() -> String) -> Result<Annotated, String> {
        let text = &self.text;
        let whole = self.entities.as_ref().map(|_| vec![(Offset(0), Offset(text.len()))]);
        let mut coverage = Coverage::new(spans(self.annotated.or(whole).unwrap_or_default(), text)?);
        for (label, ranges) in self.annotated_for.unwrap_or_default() {
            coverage.narrow(label, spans(ranges, text)?);
        }
        let marks = marks(self.entities.unwrap_or_default(), self.relations.unwrap_or_default(), text)?;
        let rejected = self.rejected.unwrap_or_default();
        for mark in &rejected {
            match mark {
                Mark::Mention(mention) => check(mention, text)?,
                Mark::Relation(relation) => check(&relation.head, text).and(check(&relation.tail, text))?,
            }
        }
        let sentences = self.sentences.map(|ranges| spans(ranges, text)).transpose()?;
        let blocks = match self.blocks {
            Some(given) => {
                given.into_iter().map(|(start, end, kind)| Block { span: Span::new(start.0, end.0), kind }).collect()
            }
            None => paragraphs(text, sentences.as_deref().unwrap_or_default()),
        };
        let meta = self.meta.unwrap_or_default();
        let named = |key| meta.get(key).and_then(Value::as_str).map(String::from);
        let about =
            self.about.unwrap_or_else(|| About { title: named("title"), doi: named("doi"), ..About::default() });
        let document = match sentences {
            Some(sentences) => Document::with_sentences(self.text, blocks, sentences, about),
            None => Document::new(self.text, blocks, Vec::new(), about),
        };
        let document = Arc::new(document.map_err(|error| error.to_string())?);
        Ok(Annotated { id: self.id.map_or_else(fallback_id, |id| id.0), document, marks, rejected, coverage, meta })
    }
}

fn spans(ranges: Ranges, text: &Text) -> Result<Vec<Span>, String> {
    let span = |(Offset(start), Offset(end))| match start <= end && end <= text.len() {
        true => Ok(Span::new(start, end)),
        false => Err(format!("the range {start}–{end} does not lie in the text of {} characters", text.len())),
    };
    ranges.into_iter().map(span).collect()
}

fn check(Mention { span, label }: &Mention, text: &Text) -> Result<(), String> {
    if span.is_empty() || span.end > text.len() {
        let (start, end, length) = (span.start, span.end, text.len());
        return Err(format!("the {label} at {start}–{end} is empty or lies outside the text of {length} characters"));
    }
    Ok(())
}

/// The text's paragraphs, joined where a given sentence runs from one into the next.
pub(crate) fn paragraphs(text: &Text, sentences: &[Span]) -> Vec<Block> {
    let point = |byte| text.point_at_byte(byte).unwrap_or(text.len());
    let found =
        plain::paragraphs(text.as_str()).into_iter().map(|bytes| Span::new(point(bytes.start), point(bytes.end)));
    let mut spans: Vec<Span> = found.chain(sentences.iter().copied()).collect();
    spans.sort();
    spans.dedup_by(|next, last| {
        let overlaps = next.overlaps(*last);
        if overlaps {
            *last = last.join(*next);
        }
        overlaps
    });
    spans.into_iter().map(|span| Block { span, kind: BlockKind::Paragraph }).collect()
}

fn marks(entities: Vec<Entity>, links: Vec<Link>, text: &Text) -> Result<Marks, String> {
    let mut marks = Marks::default();
    let (mut by_id, mut group_indexes) = (HashMap::new(), HashMap::new());
    for Entity { id, start, end, label, group, score } in entities {
        let mark = Mention { span: Span::new(start.0, end.0), label };
        check(&mark, text)?;
        if let Some(id) = id
            && by_id.insert(id.clone(), mark.clone()).is_some_and(|other| other != mark)
        {
            return Err(format!("two entities have the id `{}`", id.0));
        }
        if let Some(group) = group {
            let index = *group_indexes.entry(group).or_insert_with(|| {
                marks.groups.push(Vec::new());
                marks.groups.len() - 1
            });
            marks.groups[index].push(mark.clone());
        }
        marks.mentions.push(scored(mark, score)?);
    }
    for Link { head, tail, label, level, score } in links {
        let end = |id: Name| {
            by_id
                .get(&id)
                .cloned()
                .ok_or_else(|| format!("a {label} relation names `{}`, which is no entity's id", id.0))
        };
        let (head, tail) = (end(head)?, end(tail)?);
        if level == Some(Level::Entity) {
            marks.entity_level.insert(label.clone());
        }
        marks.relations.push(scored(Relation { head, tail, label }, score)?);
    }
    drop_repeats(&mut marks.mentions);
    drop_repeats(&mut marks.relations);
    Ok(marks)
}

fn scored<T>(mark: T, score: Option<f32>) -> Result<Scored<T>, String> {
    match score {
        Some(score) if !(0.0..=1.0).contains(&score) => Err(format!("the score {score} is not between 0 and 1")),
        _ => Ok(Scored { mark, score }),
    }
}

fn drop_repeats<T: Clone + Eq + Hash>(marks: &mut Vec<Scored<T>>) {
    let mut seen = HashSet::new();
    marks.retain(|scored| seen.insert(scored.mark.clone()));
}

/// Writes one document as one line.
pub fn write(out: &mut impl Write, annotated: &Annotated) -> io::Result<()> {
    let Annotated { id, document, marks, rejected, coverage, meta } = annotated;
    let ranges = |spans: &[Span]| spans.iter().map(|span| (Offset(span.start), Offset(span.end))).collect::<Ranges>();
    let ids = MentionIds::new(marks);
    let groups = (1..).zip(&marks.groups);
    let groups: HashMap<&Mention, usize> =
        groups.flat_map(|(number, group)| group.iter().map(move |mention| (mention, number))).collect();
    let entities = marks.mentions.iter().map(|Scored { mark, score }| {
        Ok(Entity {
            id: Some(Name(ids.of(mark)?)),
            start: Offset(mark.span.start),
            end: Offset(mark.span.end),
            label: mark.label.clone(),
            group: groups.get(mark).map(|number| Name(format!("g{number}"))),
            score: *score,
        })
    });
    let links = marks.relations.iter().map(|Scored { mark, score }| {
        let end = |mention| ids.of(mention).map(Name);
        let level = Some(marks.level(&mark.label)).filter(|level| *level == Level::Entity);
        Ok(Link { head: end(&mark.head)?, tail: end(&mark.tail)?, label: mark.label.clone(), level, score: *score })
    });
    let narrowed = coverage.narrowed().iter().map(|(label, spans)| (label.clone(), ranges(spans)));
    let line = Line {
        id: Some(Name(id.clone())),
        text: document.text().clone(),
        about: Some(document.about().clone()).filter(|about| *about != About::default()),
        blocks: Some(
            document
                .blocks()
                .iter()
                .map(|block| (Offset(block.span.start), Offset(block.span.end), block.kind))
                .collect(),
        ),
        sentences: Some(ranges(document.sentences())),
        annotated: Some(ranges(coverage.annotated())),
        annotated_for: (!coverage.narrowed().is_empty()).then(|| narrowed.collect()),
        entities: Some(entities.collect::<io::Result<_>>()?),
        relations: Some(links.collect::<io::Result<_>>()?),
        rejected: (!rejected.is_empty()).then(|| rejected.clone()),
        meta: Some(meta.clone()),
    };
    let mut json = serde_json::to_vec(&line)?;
    json.push(b'\n');
    out.write_all(&json)
}
