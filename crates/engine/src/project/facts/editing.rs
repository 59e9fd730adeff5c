use std::time::Duration;

use longarc_facts::Plan;
use longarc_store::log::{Subject, Value};
use longarc_text::ContentHash;

use crate::{
    Engine, Result,
    project::worker,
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
        let accepted = accepted.into_iter().map(|(paper, mark)| (paper, Edit::Accept { mark }));
        let edits = accepted.chain(rejected.into_iter().map(|(paper, mark)| (paper, Edit::Reject { mark }))).collect();
        let (_, mut sets) = self.plan_all(edits).await?;
        sets.extend(said.chain(names));
        self.record_step(name, sets).await
    }
}
