//! What the engine holds in memory about a project. There is no I/O here.

use std::{collections::HashMap, sync::Arc};

use longarc_store::{Count, News};
use longarc_text::{ContentHash, Marks, Schema};

use super::{
    reading::Loaded,
    settings,
    shelf::{Job, Shelf},
};
use crate::{
    sheet::Sheet,
    wire::{Changes, Reading},
};

pub struct Desk {
    /// The log's revision that all this reflects.
    pub seen: i64,
    pub schema: Arc<Schema>,
    pub shelf: Shelf,
    pub open: Option<Open>,
    /// The paper that the model is part of the way through.
    pub in_hand: Option<InHand>,
    /// While a model trains, only the open paper is read: the rest would soon be read again.
    pub is_retraining: bool,
    /// Of the last [`Changes`].
    pub revision: usize,
}

pub struct Open {
    pub sheet: Sheet,
    /// Keeps the paper's text and trees in memory.
    pub _loaded: Arc<Loaded>,
}

pub struct InHand {
    pub paper: ContentHash,
    pub marks: Marks,
    pub reached: usize,
}

impl Desk {
    pub fn new(counts: HashMap<ContentHash, Count>) -> Self {
        let shelf = Shelf::new(counts);
        Self { seen: 0, schema: Arc::default(), shelf, open: None, in_hand: None, is_retraining: false, revision: 0 }
    }

    pub fn open_paper(&self) -> Option<&ContentHash> {
        self.open.as_ref().map(|open| open.sheet.paper())
    }

    /// Whether the paper is open or, being the only one to read, is likely to be opened next.
    pub fn is_in_use(&self, paper: &ContentHash) -> bool {
        self.open_paper() == Some(paper) || self.shelf.waiting() == 1
    }

    /// The paper's sheet, if it is the open one.
    pub fn sheet(&mut self, paper: &ContentHash) -> Option<&mut Sheet> {
        self.open.as_mut().map(|open| &mut open.sheet).filter(|sheet| sheet.paper() == paper)
    }

    pub fn hear(&mut self, news: News) {
        self.seen = news.revision;
        if let Some((schema, model)) = news.settings.map(settings::read) {
            self.schema = Arc::new(schema);
            self.shelf.set_schema(self.schema.clone());
            self.shelf.set_model(model);
        }
        news.papers.into_iter().for_each(|row| self.shelf.put(row));
        self.open.take_if(|open| self.shelf.get(open.sheet.paper()).is_err());
        if let Some(Open { sheet, .. }) = &mut self.open {
            sheet.set_schema(self.schema.clone());
            sheet.hear(news.watched);
        }
    }

    /// What changed in the open paper since the last call. Its row on the shelf follows.
    pub fn take_changes(&mut self) -> Option<Changes> {
        let sheet = &mut self.open.as_mut()?.sheet;
        let changes = sheet.changes(self.revision + 1);
        self.shelf.count(sheet);
        self.revision += usize::from(!changes.is_empty());
        (!changes.is_empty()).then_some(changes)
    }

    /// The open paper first, then the one in hand, then the rest in the order of import.
    pub fn next_job(&self) -> Option<Job> {
        let open = self.open_paper().and_then(|paper| self.shelf.job_on(paper));
        let in_hand = || self.shelf.job_on(&self.in_hand.as_ref()?.paper);
        if self.is_retraining { open } else { open.or_else(in_hand).or_else(|| self.shelf.first_job()) }
    }

    /// Adds the next part of a paper's suggestions.
    pub fn take_part(&mut self, paper: &ContentHash, marks: Marks, reached: usize, fraction: f32) {
        let is_first = self.in_hand.is_none();
        if let Some(sheet) = self.sheet(paper) {
            if is_first {
                sheet.begin_reading();
            }
            sheet.suggest(&marks, reached);
        }
        let in_hand =
            self.in_hand.get_or_insert_with(|| InHand { paper: paper.clone(), marks: Marks::default(), reached });
        in_hand.marks.extend(marks);
        in_hand.reached = reached;
        self.shelf.update(paper, |entry| entry.activity = Some(Reading::Reading { fraction }));
    }

    /// Ends the work on the paper in hand, done or not.
    pub fn put_down(&mut self) {
        if let Some(InHand { paper, .. }) = self.in_hand.take() {
            self.shelf.update(&paper, |entry| entry.activity = None);
        }
    }
}
