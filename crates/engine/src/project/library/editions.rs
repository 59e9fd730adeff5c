//! A text never changes, so a better one takes its place, and the decisions are carried over.

use std::sync::Arc;

use longarc_store::{
    Action,
    log::{Subject, Value},
};
use longarc_text::{Annotated, ContentHash, Document, Span};

use crate::{
    Engine, Error, Result,
    carry::{
        Carrier,
        glyphs::{self, LONGEST_READING, Readings},
    },
    input::File,
    project::{editing::step, worker},
    wire::{Carried, DoubtfulGlyph},
};

const CONTEXT: usize = 40;

impl Engine {
    /// Reads a paper's file with today's reader. Readings that were typed are kept. Nothing, if the text is the same.
    pub async fn read_again(&self, paper: &ContentHash) -> Result<Option<Carried>> {
        let name = self.desk().await?.shelf.get(paper)?.row.description.file_name.clone();
        // brat's text is not in this file, and was taken as it stood.
        if name.to_lowercase().ends_with(".ann") {
            return Ok(None);
        }
        let (old, file) = (self.0.store.paper(paper).await?, File::new(name, self.original(paper).await?));
        let (name, earlier) = (old.id.clone(), old.document.clone());
        let new = worker::run(move |wanted| {
            let mut documents = file.read(&|| wanted.flow().is_continue())?.documents;
            let is_alone = documents.len() == 1;
            documents.retain(|document| is_alone || document.id == name);
            // A corpus may give two texts one id.
            if documents.len() != 1 {
                return Err(Error::file(&file.path, "this paper cannot be told from the others in it"));
            }
            let fresh = documents.remove(0).document;
            typed_in(&fresh, &glyphs::known_from(earlier.text(), fresh.text()))
        });
        match new.await? {
            new if new.hash() == *paper => Ok(None),
            new => self.replace_text(old, new, "read again").await.map(Some),
        }
    }

    /// The characters that could not be read, in order.
    pub async fn doubtful_glyphs(&self, paper: &ContentHash) -> Result<Vec<DoubtfulGlyph>> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let text = loaded.unmarked.document.text();
        let doubt = |offset: usize| {
            let before = text.slice(Span::new(offset.saturating_sub(CONTEXT), offset)).rsplit('\n').next();
            let after = text.slice(Span::new(offset + 1, offset + 1 + CONTEXT)).lines().next();
            DoubtfulGlyph { offset, before: before.unwrap_or_default().into(), after: after.unwrap_or_default().into() }
        };
        Ok(glyphs::doubtful(text).map(doubt).collect())
    }

    /// Puts what the user typed in the place of doubtful characters, which their offsets name.
    pub async fn type_readings(&self, paper: &ContentHash, typed: Vec<(usize, String)>) -> Result<Carried> {
        self.desk().await?.shelf.get(paper)?;
        let old = self.0.store.paper(paper).await?;
        let typed: Readings = typed.into_iter().map(|(offset, reading)| (offset, reading.trim().into())).collect();
        let is_reading = |reading: &String| {
            (1..=LONGEST_READING).contains(&reading.chars().count()) && !reading.contains(char::is_control)
        };
        if typed.is_empty() || !typed.values().all(is_reading) {
            return Err(Error::refused(format!("Type from 1 to {LONGEST_READING} characters for each.")));
        }
        if glyphs::doubtful(old.document.text()).filter(|offset| typed.contains_key(offset)).count() < typed.len() {
            return Err(Error::refused("Only a character that could not be read can be typed over."));
        }
        let new = typed_in(&old.document, &typed)?;
        self.replace_text(old, new, "type characters").await
    }

    /// Removes one of two copies of a paper, and carries its decisions over to the other.
    pub async fn keep_copy(&self, kept: &ContentHash, removed: &ContentHash) -> Result<Carried> {
        self.desk().await.and_then(|desk| desk.shelf.get(kept).and(desk.shelf.get(removed)).map(drop))?;
        let (old, new) = (self.0.store.paper(removed).await?, self.0.store.paper(kept).await?);
        self.replace(old.document, new.document, "keep one copy").await
    }

    async fn replace_text(&self, old: Annotated, new: Document, name: &str) -> Result<Carried> {
        let (earlier, new) = (old.document.clone(), Annotated { document: Arc::new(new), ..old });
        self.0.store.add_edition(&earlier.hash(), &new).await?;
        self.replace(earlier, new.document, name).await
    }

    async fn replace(&self, old: Arc<Document>, new: Arc<Document>, name: &str) -> Result<Carried> {
        let (from, paper) = (old.hash(), new.hash());
        if from == paper {
            return Err(Error::refused("That would change nothing."));
        }
        let carrier = worker::run(move |_| Ok(Carrier::new(old, &new))).await?;
        // The desk is held, so that no edit slips in between reading the decisions and carrying them.
        let mut desk = self.desk().await?;
        let sets = [(from.clone(), Value::Replaced(paper.clone())), (paper.clone(), Value::Present)];
        let sets = sets.map(|(paper, value)| (Subject::Paper(paper), Some(value))).into();
        let action = Action { step: step(name, Some(&paper)), sets, ..Action::default() };
        // Undo hides a new text with all that is on it, but must take the decisions off a paper that was there before.
        let undone_with = desk.shelf.get(&paper).is_ok().then_some(action.id);
        let load = carrier.carry(&self.0.store.history(&from).await?, undone_with);
        self.0.store.record_after(&load.events, action).await?;
        self.catch_up(&mut desk).await?;
        Ok(Carried { paper, placed: load.placed, unplaced: load.unplaced })
    }
}

fn typed_in(document: &Document, readings: &Readings) -> Result<Document> {
    glyphs::typed_in(document, readings).map_err(|error| Error::refused(error.to_string()))
}
