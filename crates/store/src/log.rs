//! What the log means. A project's state is a function of its set of events: order and clocks decide nothing.
//!
//! The JSON of these types is the file format, and a subject's JSON is its identity.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use longarc_facts::said::{Said, Topic};
use longarc_text::{ContentHash, EntityLabel, LabelId, Mark, Mention, RelationLabel, Span};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// One statement about one subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub id: Uuid,
    /// Shared by the events that are undone together.
    pub action: Uuid,
    pub author: String,
    /// Milliseconds since 1970, for people to read.
    pub time: i64,
    pub subject: Subject,
    /// Without a value, the event only takes back those that it supersedes.
    pub value: Option<Value>,
    /// The events on the same subject that were live when this one was made.
    pub supersedes: Vec<Uuid>,
}

/// The id of an event that follows from another, which is the same in every copy of the project.
pub fn derived_id(from: Uuid, purpose: impl Serialize) -> Uuid {
    let hash = ContentHash::of(serde_json::json!([from, purpose]).to_string());
    Uuid::from_u128(u128::from_str_radix(&hash.as_str()[..32], 16).unwrap_or_default())
}

/// Named by content, so that two people who mean the same thing name the same subject.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Paper(ContentHash),
    Mark(ContentHash, Mark),
    Passage(ContentHash, Span),
    /// A mark that another tool's model suggested, in a file that was imported.
    Predicted(ContentHash, Mark),
    /// Text that is kept for testing, and never trained on.
    SetAside(ContentHash, Span),
    /// On some words, an entity, or the ends of an arc.
    Note(ContentHash, Vec<Span>),
    Entity(ContentHash, Member),
    /// Something about one of a paper's facts or samples.
    Fact(ContentHash, Topic),
    /// Whether two names, in order, are one.
    Names(String, String),
    EntityLabel(LabelId),
    RelationLabel(LabelId),
    Model,
    /// Undo gives an action the value [`Value::Retracted`], and redo takes that back.
    Action(Uuid),
}

/// What entities are merged from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Member {
    /// All mentions with a label and a normalised name.
    Name(LabelId, String),
    Mention(Mention),
}

impl Subject {
    pub fn paper(&self) -> Option<&ContentHash> {
        match self {
            Self::Paper(paper)
            | Self::Fact(paper, _)
            | Self::SetAside(paper, _)
            | Self::Mark(paper, _)
            | Self::Passage(paper, _)
            | Self::Predicted(paper, _)
            | Self::Note(paper, _)
            | Self::Entity(paper, _) => Some(paper),
            Self::Names(..) | Self::EntityLabel(_) | Self::RelationLabel(_) | Self::Model | Self::Action(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Present,
    /// Another text of the paper took this one's place.
    Replaced(ContentHash),
    Accepted,
    Rejected,
    /// The author finished the passage without the mark. Against an acceptance it counts as a rejection, and otherwise
    /// as nothing.
    Unmarked,
    /// A prediction's score.
    Percent(u8),
    /// The whole passage was read for these labels.
    Finished(BTreeSet<LabelId>),
    /// These ranges of the passage were read for each label, as a corpus may say.
    FinishedInPart(BTreeMap<LabelId, Vec<Span>>),
    Note(String),
    /// The member is of the same entity as this one.
    SameAs(Member),
    EntityLabel {
        position: usize,
        label: EntityLabel,
        retired: bool,
    },
    RelationLabel {
        position: usize,
        label: RelationLabel,
        retired: bool,
    },
    SetAside,
    Said(Box<Said>),
    Model(ContentHash),
    Retracted,
}

/// Each subject's distinct live values, in order. None means that nothing is said; several are a conflict.
pub type State = BTreeMap<Subject, Vec<Value>>;

/// A set of events, by subject. With a subject's events, it must hold all undoing and redoing of their actions.
pub struct Log<'a> {
    histories: HashMap<&'a Subject, Vec<&'a Event>>,
    retracted: HashSet<Uuid>,
    ignored: HashSet<Uuid>,
}

impl<'a> Log<'a> {
    pub fn new(events: &'a [Event]) -> Self {
        let mut histories: HashMap<_, Vec<_>> = HashMap::new();
        for event in events {
            histories.entry(&event.subject).or_default().push(event);
        }
        // Undoing is never itself retracted, so it can be read before any retraction is known.
        let log = Self { histories, retracted: HashSet::new(), ignored: HashSet::new() };
        let retracted = log.histories.keys().filter_map(|subject| match subject {
            Subject::Action(action) if !log.values(subject).is_empty() => Some(*action),
            _ => None,
        });
        Self { retracted: retracted.collect(), ..log }
    }

    /// The log as if some events were retracted. Undoing and redoing still count, whoever did it.
    pub fn ignoring(self, is_ignored: impl Fn(&Event) -> bool) -> Self {
        let ignored = self.histories.values().flatten().filter(|event| is_ignored(event)).map(|event| event.id);
        Self { ignored: ignored.collect(), ..self }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &'a Subject> {
        self.histories.keys().copied()
    }

    /// The subject's events whose actions are not retracted.
    pub fn in_force(&self, subject: &Subject) -> impl Iterator<Item = &'a Event> {
        let counts = |event: &&Event| !self.retracted.contains(&event.action) && !self.ignored.contains(&event.id);
        self.history(subject).iter().copied().filter(counts)
    }

    /// The events in force that no other in force supersedes, directly or by way of retracted ones.
    pub fn live(&self, subject: &Subject) -> Vec<&'a Event> {
        let mut unvisited: HashMap<Uuid, &Event> =
            self.history(subject).iter().map(|&event| (event.id, event)).collect();
        let mut superseded: Vec<&Uuid> = self.in_force(subject).flat_map(|event| &event.supersedes).collect();
        while let Some(id) = superseded.pop() {
            superseded.extend(unvisited.remove(id).into_iter().flat_map(|event| &event.supersedes));
        }
        self.in_force(subject).filter(|event| unvisited.contains_key(&event.id)).collect()
    }

    pub fn values(&self, subject: &Subject) -> Vec<Value> {
        let mut distinct: BTreeSet<&Value> =
            self.live(subject).iter().filter_map(|event| event.value.as_ref()).collect();
        if distinct.remove(&Value::Unmarked) && distinct.contains(&Value::Accepted) {
            distinct.insert(&Value::Rejected);
        }
        distinct.into_iter().cloned().collect()
    }

    /// Every subject but the actions.
    pub fn state(&self) -> State {
        let subjects = self.histories.keys().filter(|subject| !matches!(subject, Subject::Action(_)));
        subjects.map(|&subject| (subject.clone(), self.values(subject))).collect()
    }

    pub fn history(&self, subject: &Subject) -> &[&'a Event] {
        self.histories.get(subject).map_or(&[], Vec::as_slice)
    }
}
