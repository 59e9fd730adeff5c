use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use longarc_store::{
    Action, Store,
    log::{Event, Log, Subject, Value},
};
use longarc_text::{ContentHash, Document};

use super::union::{self, Replacement};
use crate::{
    Engine, Error, Result,
    carry::Carrier,
    error::At,
    project::worker,
    wire::{Merged, Unplaced},
};

struct Plan {
    /// Those that the project lacks.
    events: Vec<Event>,
    /// The papers that the events alone would remove.
    revived: Vec<ContentHash>,
    /// The papers whose texts the project will need.
    texts: BTreeSet<ContentHash>,
    merged: Merged,
}

impl Engine {
    /// What merging a colleague's project would bring.
    pub async fn preview_merge(&self, other: PathBuf) -> Result<Merged> {
        self.see_through(self.clone().merge_or_preview(other, false)).await
    }

    /// Adds all that another project has, but its models. The other file is only read. This is no undo step, since
    /// undoing would speak for the colleague: a backup is made first.
    pub async fn merge(&self, other: PathBuf) -> Result<Merged> {
        self.see_through(self.clone().merge_or_preview(other, true)).await
    }

    async fn merge_or_preview(self, path: PathBuf, is_meant: bool) -> Result<Merged> {
        if !path.metadata().at(&path)?.is_file() {
            return Err(Error::file(&path, "a project is one file, and this is none"));
        }
        let other = Store::open_to_read(&path).await.at(&path)?;
        let outcome = self.merge_from(&other, &path, is_meant).await;
        other.close().await;
        outcome
    }

    async fn merge_from(&self, other: &Store, path: &Path, is_meant: bool) -> Result<Merged> {
        let mut theirs = other.events().await.at(path)?;
        theirs.retain(|event| event.subject != Subject::Model);
        let rows = other.news(0, None).await.at(path)?.map(|news| news.papers).unwrap_or_default();
        // The desk is held, so that no edit slips in between reading the log and adding to it.
        let mut desk = self.desk().await?;
        let Plan { events, revived, texts, merged } = self.plan_merge(other, path, theirs).await?;
        if is_meant && merged.is_news {
            self.back_up_before_merging(path).await?;
            for row in rows.iter().filter(|row| texts.contains(&row.id)) {
                self.0.store.copy_paper(other, row).await.map_err(|error| match error {
                    longarc_store::Error::Damaged(_) => Error::file(path, error),
                    ours => ours.into(),
                })?;
            }
            let sets = revived.into_iter().map(|paper| (Subject::Paper(paper), Some(Value::Present))).collect();
            self.0.store.record_after(&events, Action { sets, ..Action::default() }).await?;
            self.catch_up(&mut desk).await?;
        }
        Ok(merged)
    }

    async fn plan_merge(&self, other: &Store, path: &Path, theirs: Vec<Event>) -> Result<Plan> {
        let ours = self.0.store.events().await?;
        let (sides, replacements) = worker::run(move |_| {
            let replacements = union::replacements(&Log::new(&distinct([&ours, &theirs])));
            Ok(([ours, theirs], replacements))
        })
        .await?;

        // A side that knows of a replacement has carried its decisions over already.
        let mut loads = Vec::new();
        for (index, replacement) in replacements.iter().enumerate() {
            if let Some(side) = sides.iter().position(|events| events.iter().all(|it| it.id != replacement.event.id)) {
                let (old, new) =
                    (self.either(other, &replacement.old).await, self.either(other, &replacement.new).await);
                loads.push((index, side, old.at(path)?, new.at(path)?));
            }
        }
        worker::run(move |_| {
            let (mut sides, mut unplaced) = (sides, Vec::new());
            let known = sides[0].len();
            for (index, side, old, new) in loads {
                let Replacement { old: paper, undone_with, .. } = &replacements[index];
                let is_about = |event: &&Event| {
                    event.subject.paper() == Some(paper) || matches!(event.subject, Subject::Action(_))
                };
                let history: Vec<Event> = sides[side].iter().filter(is_about).cloned().collect();
                let load = Carrier::new(old, &new).carry(&history, *undone_with);
                sides[side] = distinct([&sides[side], &load.events]);
                unplaced.extend(load.unplaced);
            }
            Ok(plan(sides, known, &replacements, unplaced))
        })
        .await
    }

    async fn either(&self, other: &Store, paper: &ContentHash) -> longarc_store::Result<Arc<Document>> {
        let store = if self.0.store.has_text(paper).await? { &self.0.store } else { other };
        Ok(store.paper(paper).await?.document)
    }
}

/// The first `known` of our events are in the project file.
fn plan([ours, theirs]: [Vec<Event>; 2], known: usize, replacements: &[Replacement], unplaced: Vec<Unplaced>) -> Plan {
    let all = distinct([&ours, &theirs, &union::implied(&ours, &theirs, replacements)]);
    let (log, events) = (Log::new(&all), all[known..].to_vec());
    let (before, after) = (Log::new(&ours).state(), log.state());
    let kept = union::kept_papers([&before, &Log::new(&theirs).state()], replacements);
    let [had, has] = [&before, &after].map(|state| union::present(state).collect::<HashSet<_>>());
    let revived: Vec<ContentHash> = kept.iter().filter(|paper| !has.contains(paper)).cloned().collect();

    let is_kept = |subject: &Subject| subject.paper().is_some_and(|paper| kept.contains(paper));
    let on_kept: Vec<Event> = events.iter().filter(|event| is_kept(&event.subject)).cloned().collect();
    let successors: HashSet<_> = replacements.iter().filter(|it| had.contains(&it.old)).map(|it| &it.new).collect();
    let merged = Merged {
        is_news: !events.is_empty() || !revived.is_empty(),
        papers: kept.iter().filter(|paper| !had.contains(paper) && !successors.contains(paper)).count(),
        decisions: union::decisions_by_author(&on_kept, &log),
        disagreements: after.iter().filter(|(subject, live)| union::is_dispute(live) && is_kept(subject)).count(),
        unplaced,
    };
    let editions = replacements.iter().flat_map(|it| [it.old.clone(), it.new.clone()]);
    let texts = editions.chain(has.into_iter().cloned()).chain(kept).collect();
    Plan { events, revived, texts, merged }
}

/// In order, each once.
fn distinct<const N: usize>(lists: [&Vec<Event>; N]) -> Vec<Event> {
    let mut seen = HashSet::new();
    lists.into_iter().flatten().filter(|event| seen.insert(event.id)).cloned().collect()
}
