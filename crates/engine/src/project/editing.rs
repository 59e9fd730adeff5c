use std::{collections::BTreeMap, sync::Arc};

use longarc_store::Action;
use longarc_text::{ContentHash, Marks};

use super::{
    Engine,
    desk::{Desk, Open},
    reading::Loaded,
    settings,
};
use crate::{
    Error, Result, labels,
    sheet::Sheet,
    wire::{Edit, Edited, Paper, SchemaEdit, Step},
};

impl Engine {
    /// Makes this the open paper: it is read before any other, and its changes are sent as notices.
    pub async fn open_paper(&self, id: &ContentHash) -> Result<Paper> {
        let mut desk = self.desk().await?;
        let (loaded, mut sheet, stamp) = self.lay_out(&mut desk, id).await?;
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
        let paper = sheet.as_paper(desk.shelf.get(id)?.summary().title, desk.revision);
        desk.open = Some(Open { sheet, _loaded: loaded });
        self.announce(&mut desk);
        Ok(paper)
    }

    /// A paper with its decisions and its latest suggestions, and the stamp on those.
    async fn lay_out(&self, desk: &mut Desk, id: &ContentHash) -> Result<(Arc<Loaded>, Sheet, Option<ContentHash>)> {
        let (loaded, cached) = tokio::join!(self.load(desk, id), self.0.cache.suggestions(id));
        let (loaded, (stamp, suggestions)) = (loaded?, cached.unzip());
        if self.0.is_blind {
            let (document, log) = (loaded.unmarked.document.clone(), self.0.store.own_decisions(id).await?);
            return Ok((loaded, Sheet::new(id.clone(), document, desk.schema.clone(), log, &Marks::default()), stamp));
        }
        let sheet = self.sheet_of(&loaded, &suggestions.unwrap_or_default()).await?;
        Ok((loaded, sheet, stamp))
    }

    /// Looks at any paper as its user would see it.
    pub(super) async fn look_at<T>(&self, paper: &ContentHash, look: impl FnOnce(&Sheet) -> T) -> Result<T> {
        let mut desk = self.desk().await?;
        if let Some(sheet) = desk.sheet(paper) {
            return Ok(look(sheet));
        }
        let (_, sheet, _) = self.lay_out(&mut desk, paper).await?;
        drop(desk);
        Ok(look(&sheet))
    }

    /// Edits a paper, open or not, and returns once the edit is on disk.
    pub async fn edit(&self, paper: &ContentHash, edit: Edit) -> Result<Edited> {
        let mut desk = self.desk().await?;
        let mut closed = match desk.sheet(paper) {
            Some(_) => None,
            None => Some(self.lay_out(&mut desk, paper).await?.1),
        };
        let gone = || Error::refused("That paper is no longer in the project.");
        let plan = closed.as_mut().or(desk.sheet(paper)).ok_or_else(gone)?.plan(edit)?;
        let action = Action { step: step(plan.name, Some(paper)), sets: plan.sets.clone(), ..Action::default() };
        let (changes, revision) = (self.record(&mut desk, action).await?, desk.revision);
        let changes = match closed {
            None => changes.or_else(|| Some(desk.sheet(paper)?.changes(revision))).ok_or_else(gone)?,
            Some(mut sheet) => {
                sheet.hear(plan.sets.into_iter().map(|(subject, value)| (subject, Vec::from_iter(value))).collect());
                let changes = sheet.changes(revision);
                desk.count(paper, sheet.suggested());
                self.announce(&mut desk);
                changes
            }
        };
        Ok(Edited { made: plan.made, changes })
    }

    /// Makes edits in any papers as one undo step, or none if one is refused. Each is planned without the others.
    pub async fn edit_all(&self, edits: Vec<(ContentHash, Edit)>) -> Result<()> {
        let (count, mut by_paper) = (edits.len(), BTreeMap::<_, Vec<_>>::new());
        edits.into_iter().for_each(|(paper, edit)| by_paper.entry(paper).or_default().push(edit));
        let only_paper = by_paper.keys().next().filter(|_| by_paper.len() == 1).cloned();
        let (mut name, mut sets) = ("", BTreeMap::new());
        for (paper, edits) in by_paper {
            let plan = |sheet: &Sheet| edits.into_iter().map(|edit| sheet.plan(edit)).collect::<Result<Vec<_>>>();
            for plan in self.look_at(&paper, plan).await?? {
                name = plan.name;
                sets.extend(plan.sets);
            }
        }
        let name = if count > 1 { format!("{count} decisions at once") } else { name.into() };
        let action = Action { step: step(&name, only_paper.as_ref()), sets, ..Action::default() };
        self.record(&mut *self.desk().await?, action).await.map(drop)
    }

    /// No change to the labels touches a decision: it only changes how decisions are read.
    pub async fn edit_schema(&self, edit: SchemaEdit) -> Result<()> {
        let starter = self.run(|rig, _| rig.model(&None)).await?;
        let mut desk = self.desk().await?;
        let (name, schema) = labels::edited(&desk.schema, edit, starter.schema())?;
        let sets = settings::label_changes(&desk.schema, &schema);
        self.record(&mut desk, Action { step: step(name, None), sets, ..Action::default() }).await.map(drop)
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
