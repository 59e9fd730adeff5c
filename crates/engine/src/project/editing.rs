use longarc_store::{Action, log::Subject};
use longarc_text::ContentHash;

use super::{Engine, desk::Open};
use crate::{
    Error, Result,
    wire::{Edit, Edited, Paper, Step},
};

impl Engine {
    /// Makes this the open paper: it is read before any other, takes edits, and its changes are sent as notices.
    pub async fn open_paper(&self, id: &ContentHash) -> Result<Paper> {
        let mut desk = self.desk().await?;
        let loaded = self.load(&mut desk, id).await?;
        let (stamp, suggestions) = self.0.cache.suggestions(id).await.unzip();
        let mut sheet = self.sheet_of(&loaded, &suggestions.unwrap_or_default()).await?;
        if let Some(in_hand) = desk.in_hand.as_ref().filter(|in_hand| &in_hand.paper == id) {
            sheet.begin_reading();
            sheet.suggest(&in_hand.marks, in_hand.reached);
            sheet.changes(desk.revision);
        } else {
            // The cache may have lost the suggestions, and a reading that failed gets another try.
            desk.shelf.update(id, |entry| {
                entry.count.take_if(|count| Some(&count.stamp) != stamp.as_ref());
                entry.activity = None;
            });
        }
        let document = &loaded.unmarked.document;
        let paper = Paper {
            id: id.clone(),
            title: desk.shelf.get(id)?.summary().title,
            text: document.text().as_str().into(),
            blocks: document.blocks().to_vec(),
            sentences: document.sentences().to_vec(),
            marks: sheet.marks(),
            finished: sheet.finished(),
            revision: desk.revision,
        };
        desk.open = Some(Open { sheet, _loaded: loaded });
        self.announce(&mut desk);
        Ok(paper)
    }

    /// Edits the open paper, and returns once the edit is on disk.
    pub async fn edit(&self, paper: &ContentHash, edit: Edit) -> Result<Edited> {
        let mut desk = self.desk().await?;
        let not_open = || Error::refused("That paper is no longer open.");
        let plan = desk.sheet(paper).ok_or_else(not_open)?.plan(edit)?;
        let action = Action { step: step(plan.name, Some(paper)), sets: plan.sets, ..Action::default() };
        let (changes, revision) = (self.record(&mut desk, action).await?, desk.revision);
        let changes = changes.or_else(|| Some(desk.sheet(paper)?.changes(revision))).ok_or_else(not_open)?;
        Ok(Edited { made: plan.made, changes })
    }

    /// Its decisions stay in the log, and come back with it.
    pub async fn remove_paper(&self, paper: &ContentHash) -> Result<()> {
        let sets = [(Subject::Paper(paper.clone()), None)].into();
        let action = Action { step: step("remove paper", Some(paper)), sets, ..Action::default() };
        self.record(&mut *self.desk().await?, action).await.map(drop)
    }

    /// Takes back the user's latest action, in any paper.
    pub async fn undo(&self) -> Result<Option<Step>> {
        let mut desk = self.0.desk.lock().await;
        let step = self.0.store.undo().await?;
        self.catch_up(&mut desk).await.map(|_| step.map(Into::into))
    }

    pub async fn redo(&self) -> Result<Option<Step>> {
        let mut desk = self.0.desk.lock().await;
        let step = self.0.store.redo().await?;
        self.catch_up(&mut desk).await.map(|_| step.map(Into::into))
    }
}

pub fn step(name: &str, paper: Option<&ContentHash>) -> Option<longarc_store::Step> {
    Some(longarc_store::Step { name: name.into(), paper: paper.cloned() })
}
