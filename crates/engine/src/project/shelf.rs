//! The list of papers, and which of them the model has yet to read.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    mem,
    sync::{Arc, Weak},
};

use longarc_store::{Count, PaperRow};
use longarc_text::{ContentHash, Schema};

use super::reading::Loaded;
use crate::{
    Error, Result, assets, labels,
    sheet::Sheet,
    wire::{Notice, PaperSummary, Reading},
};

pub struct Shelf {
    /// The adopted model. Without one, the starter reads.
    model: Option<ContentHash>,
    schema: Arc<Schema>,
    entries: HashMap<ContentHash, Entry>,
    /// Counts from the cache, and of removed papers, until their papers appear.
    spare_counts: HashMap<ContentHash, Count>,
    /// The papers to read or to count again, by position.
    queue: BTreeMap<i64, ContentHash>,
    unannounced: BTreeSet<(i64, ContentHash)>,
}

pub struct Entry {
    pub row: PaperRow,
    pub count: Option<Count>,
    /// Set while the model reads the paper, or after it failed to.
    pub activity: Option<Reading>,
    pub loaded: Weak<Loaded>,
    /// The schema's [`labels::bearing`] on the paper. Until it is counted, the paper may use any label.
    pub bearing: u64,
    /// What the cache must have on this paper's suggestions for them to be current.
    stamp: ContentHash,
}

/// A paper to bring up to date with a model.
#[derive(Clone, PartialEq)]
pub struct Job {
    pub paper: ContentHash,
    pub model: Option<ContentHash>,
    pub stamp: ContentHash,
}

/// A hash of all that trees depend on and, given a model, all that suggestions do. A model fixes its encoder.
pub fn stamp(edition: &ContentHash, model: Option<&ContentHash>) -> ContentHash {
    ContentHash::of(format!("{} {} {edition} {model:?}", env!("CARGO_PKG_VERSION"), *assets::PARSER_HASH))
}

fn suggestion_stamp(row: &PaperRow, model: &Option<ContentHash>) -> ContentHash {
    stamp(&row.description.edition, Some(model.as_ref().unwrap_or_else(|| &assets::STARTER_HASH)))
}

impl Entry {
    pub fn is_read(&self) -> bool {
        self.count.as_ref().is_some_and(|count| count.stamp == self.stamp)
    }

    pub fn has_decisions(&self) -> bool {
        self.row.accepted + self.row.rejected + self.row.finished > 0
    }

    /// Its count, unless it was decided on since.
    fn current_count(&self) -> Option<&Count> {
        self.count.as_ref().filter(|count| count.revision == self.row.revision)
    }

    fn needs_work(&self) -> bool {
        let is_counted = self.current_count().is_some_and(|count| count.bearing == self.bearing);
        !(matches!(self.activity, Some(Reading::Failed { .. })) || self.is_read() && is_counted)
    }

    pub fn summary(&self) -> PaperSummary {
        let PaperRow { id, position, description, accepted, rejected, finished, .. } = self.row.clone();
        PaperSummary {
            id,
            position: position as usize,
            title: description.about.title.clone().unwrap_or(description.name),
            file_name: description.file_name,
            about: description.about,
            words: description.words,
            has_pages: description.has_pages,
            doubtful: description.doubtful,
            accepted,
            rejected,
            suggested: self.count.as_ref().map_or(0, |count| count.suggested(&[])),
            passages: description.passages.max(finished),
            finished_passages: finished,
            reading: self.activity.clone().unwrap_or(if self.is_read() { Reading::Read } else { Reading::Waiting }),
        }
    }
}

impl Shelf {
    pub fn new(counts: HashMap<ContentHash, Count>) -> Self {
        let (schema, entries, queue, unannounced) = Default::default();
        Self { model: None, schema, entries, spare_counts: counts, queue, unannounced }
    }

    pub fn model(&self) -> Option<&ContentHash> {
        self.model.as_ref()
    }

    pub fn get(&self, paper: &ContentHash) -> Result<&Entry> {
        self.entries.get(paper).ok_or_else(|| Error::refused("That paper is no longer in the project."))
    }

    pub fn in_order(&self) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries.values().collect();
        entries.sort_by_key(|entry| entry.row.position);
        entries
    }

    pub fn job(&self, entry: &Entry) -> Job {
        Job { paper: entry.row.id.clone(), model: self.model.clone(), stamp: entry.stamp.clone() }
    }

    /// The job of this paper, if it needs one.
    pub fn job_on(&self, paper: &ContentHash) -> Option<Job> {
        self.entries.get(paper).filter(|entry| entry.needs_work()).map(|entry| self.job(entry))
    }

    /// Given a paper's sheet as the log now stands.
    pub fn count(&mut self, sheet: &Sheet) {
        let Ok(entry) = self.get(sheet.paper()) else { return };
        let counted = entry.count.as_ref().map(|count| sheet.count(count.stamp.clone(), entry.row.revision));
        if counted != entry.count {
            self.update(sheet.paper(), |entry| entry.count = counted);
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub fn first_job(&self) -> Option<Job> {
        self.job_on(self.queue.values().next()?)
    }

    pub fn set_model(&mut self, model: Option<ContentHash>) {
        if model != self.model {
            self.model = model.clone();
            for paper in self.entries.keys().cloned().collect::<Vec<_>>() {
                self.update(&paper, |entry| {
                    (entry.stamp, entry.activity) = (suggestion_stamp(&entry.row, &model), None)
                });
            }
        }
    }

    pub fn set_schema(&mut self, schema: Arc<Schema>) {
        if mem::replace(&mut self.schema, schema) != self.schema {
            self.entries.keys().cloned().collect::<Vec<_>>().iter().for_each(|paper| self.update_unseen(paper, |_| {}));
        }
    }

    pub fn put(&mut self, row: PaperRow) {
        let paper = row.id.clone();
        if row.present {
            self.entries.entry(paper.clone()).or_insert_with(|| Entry {
                stamp: suggestion_stamp(&row, &self.model),
                count: self.spare_counts.remove(&paper),
                activity: None,
                loaded: Weak::new(),
                bearing: 0,
                row: row.clone(),
            });
            self.update(&paper, |entry| entry.row = row);
        } else if let Some(entry) = self.entries.remove(&paper) {
            self.queue.remove(&row.position);
            self.spare_counts.extend(entry.count.map(|count| (paper.clone(), count)));
            self.unannounced.insert((row.position, paper));
        }
    }

    pub fn update(&mut self, paper: &ContentHash, update: impl FnOnce(&mut Entry)) {
        self.update_unseen(paper, update);
        self.unannounced.extend(self.entries.get(paper).map(|entry| (entry.row.position, paper.clone())));
    }

    /// For a change that the list of papers does not show.
    pub fn update_unseen(&mut self, paper: &ContentHash, update: impl FnOnce(&mut Entry)) {
        let Some(entry) = self.entries.get_mut(paper) else { return };
        update(entry);
        let count = entry.current_count();
        entry.bearing = labels::bearing(&self.schema, |label| count.is_none_or(|it| it.labels.contains_key(label)));
        match entry.needs_work() {
            true => self.queue.insert(entry.row.position, paper.clone()),
            false => self.queue.remove(&entry.row.position),
        };
    }

    /// The rows that changed since the last call.
    pub fn take_notice(&mut self) -> Option<Notice> {
        let papers = mem::take(&mut self.unannounced).into_iter().map(|(_, paper)| paper);
        let (changed, removed): (Vec<_>, Vec<_>) = papers.partition(|paper| self.entries.contains_key(paper));
        let changed: Vec<_> = changed.iter().map(|paper| self.entries[paper].summary()).collect();
        (changed.len() + removed.len() > 0).then_some(Notice::Papers { changed, removed })
    }
}
