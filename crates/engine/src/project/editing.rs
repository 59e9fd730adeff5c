use std::collections::BTreeMap;

use longarc_store::{
    Action,
    log::{Subject, Value},
};
use longarc_text::{ContentHash, Marks};

use super::{Engine, desk::Open, reading::Loaded, settings};
use crate::{
    Error, Result, labels,
    sheet::Sheet,
    wire::{Edit, Edited, Paper, SchemaEdit, Step},
};

type Sets = BTreeMap<Subject, Option<Value>>;

impl Engine {
    /// Makes this the open paper: it is read before any other, and its changes are sent as notices.
    pub async fn open_paper(&self, id: &ContentHash) -> Result<Paper> {
        let mut desk = self.desk().await?;
        let loaded = self.load(&mut desk, id).await?;
        let (mut sheet, stamp) = self.lay_out(&loaded).await?;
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
    async fn lay_out(&self, loaded: &Loaded) -> Result<(Sheet, Option<ContentHash>)> {
        let Loaded { id, unmarked, .. } = loaded;
        let (stamp, suggestions) = self.0.cache.suggestions(id).await.unzip();
        if self.0.is_blind {
            let (schema, log) = (self.schema(), self.0.store.own_decisions(id).await?);
            return Ok((Sheet::new(id.clone(), unmarked.document.clone(), schema, log, &Marks::default()), stamp));
        }
        Ok((self.sheet_of(loaded, &suggestions.unwrap_or_default()).await?, stamp))
    }

    /// Looks at any paper as its user would see it.
    pub(super) async fn look_at<T>(&self, paper: &ContentHash, look: impl FnOnce(&Sheet) -> T) -> Result<T> {
        let mut desk = self.desk().await?;
        if let Some(sheet) = desk.sheet(paper) {
            return Ok(look(sheet));
        }
        let loaded = self.load(&mut desk, paper).await?;
        drop(desk);
        Ok(look(&self.lay_out(&loaded).await?.0))
    }

    /// Edits a paper, open or not, and returns once the edit is on disk.
    pub async fn edit(&self, paper: &ContentHash, edit: Edit) -> Result<Edited> {
        let mut desk = self.desk().await?;
        let mut closed = match desk.sheet(paper) {
            Some(_) => None,
            None => Some(self.lay_out(&*self.load(&mut desk, paper).await?).await?.0),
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
                desk.shelf.count(&sheet);
                self.announce(&mut desk);
                changes
            }
        };
        Ok(Edited { made: plan.made, changes })
    }

    /// Makes edits in any papers as one undo step, or none if one is refused. Each is planned without the others.
    pub async fn edit_all(&self, edits: Vec<(ContentHash, Edit)>) -> Result<()> {
        let (count, (name, sets)) = (edits.len(), self.plan_all(edits).await?);
        self.record_step(&if count > 1 { format!("{count} decisions at once") } else { name.into() }, sets).await
    }

    /// What some edits say to the log, and the name of the last.
    pub(super) async fn plan_all(&self, edits: Vec<(ContentHash, Edit)>) -> Result<(&'static str, Sets)> {
        let mut by_paper = BTreeMap::<_, Vec<_>>::new();
        edits.into_iter().for_each(|(paper, edit)| by_paper.entry(paper).or_default().push(edit));
        let plans = self.side_by_side(Vec::from_iter(by_paper), |engine, (paper, edits)| async move {
            let plan = |sheet: &Sheet| edits.into_iter().map(|edit| sheet.plan(edit)).collect::<Result<Vec<_>>>();
            engine.look_at(&paper, plan).await?
        });
        let plans = Vec::from_iter(plans.all().await?.into_iter().flatten());
        Ok((plans.last().map_or("", |plan| plan.name), plans.into_iter().flat_map(|plan| plan.sets).collect()))
    }

    /// Records one undo step, which names its paper if it is about only one.
    pub(super) async fn record_step(&self, name: &str, sets: Sets) -> Result<()> {
        let paper = sets.keys().next().and_then(Subject::paper);
        let step = step(name, paper.filter(|_| sets.keys().all(|subject| subject.paper() == paper)));
        self.record(&mut *self.desk().await?, Action { step, sets, ..Action::default() }).await.map(drop)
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
