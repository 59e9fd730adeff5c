use std::{collections::BTreeMap, time::Duration};

use longarc_facts::Plan;
use longarc_store::{
    Action,
    log::{Subject, Value},
};
use longarc_text::ContentHash;

use crate::{
    Engine, Result,
    project::{editing::step, worker},
    sheet::Sheet,
    wire::{Edit, FactEdit, SampleEdit},
};

impl Engine {
    /// Returns once the edit is on disk.
    pub async fn edit_facts(&self, edit: FactEdit) -> Result<()> {
        let model = self.desk().await?.shelf.model().cloned();
        let plan = self.index(Duration::ZERO).await?.0.table.plan(edit, model.as_ref())?;
        self.carry_out(plan).await
    }

    pub async fn edit_samples(&self, paper: &ContentHash, edit: SampleEdit) -> Result<()> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let decisions = self.0.store.fact_decisions(self.0.store.decisions(paper).await?).await?;
        let plan = worker::run(move |_| Ok(edit.plan(&loaded.unmarked.document, &decisions)?)).await?;
        self.carry_out(plan).await
    }

    async fn carry_out(&self, Plan { name, said, names, accepted, rejected }: Plan) -> Result<()> {
        let value = |said| Value::Said(Box::new(said));
        let said = said.into_iter().map(|((paper, topic), said)| (Subject::Fact(paper, topic), said.map(value)));
        let names = names.into_iter().map(|((one, other), said)| (Subject::Names(one, other), Some(value(said))));
        let mut sets: BTreeMap<_, _> = said.chain(names).collect();

        let mut edits: BTreeMap<ContentHash, Vec<Edit>> = BTreeMap::new();
        accepted.into_iter().for_each(|(paper, mark)| edits.entry(paper).or_default().push(Edit::Accept { mark }));
        rejected.into_iter().for_each(|(paper, mark)| edits.entry(paper).or_default().push(Edit::Reject { mark }));
        for (paper, edits) in edits {
            let plan = |sheet: &Sheet| edits.into_iter().map(|edit| sheet.plan(edit)).collect::<Result<Vec<_>>>();
            sets.extend(self.look_at(&paper, plan).await??.into_iter().flat_map(|plan| plan.sets));
        }
        let mut papers = sets.keys().map(Subject::paper);
        let paper = papers.next().flatten().filter(|first| papers.all(|paper| paper == Some(first)));
        let action = Action { step: step(name, paper), sets, ..Action::default() };
        self.record(&mut *self.desk().await?, action).await.map(drop)
    }
}
