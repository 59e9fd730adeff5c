use std::{path::Path, sync::Arc, time::Duration};

use longarc_facts::{PaperFacts, Table};
use longarc_formats::facts::Figure;
use longarc_text::{ContentHash, Span};

use crate::{
    Engine, Error, Result,
    output::Output,
    project::worker,
    tables::Export,
    wire::{FactQuery, Overview, TableFormat},
};

impl Engine {
    /// Writes the rows that answer a query, as the window has them.
    pub async fn export_answer(&self, query: FactQuery, format: TableFormat, to: &Path) -> Result<()> {
        let output = self.output(Some(to))?;
        let (index, _) = self.index(Duration::MAX).await?;
        let Overview { schema, name, .. } = self.overview().await?;
        worker::run(move |_| {
            Export { table: &index.table, query: &query, schema: &schema, title: &name }.write(format, output)
        })
        .await
    }

    /// Writes the facts that the decisions make. With `suggestions`, papers that the model has yet to read are read first.
    pub async fn export_facts(&self, format: TableFormat, suggestions: bool, to: Option<&Path>) -> Result<()> {
        let output = self.output(to)?;
        let papers = self.each_paper(suggestions, |engine, loaded, suggested| async move {
            let log = engine.0.store.decisions(&loaded.id).await?;
            engine.with_marks(loaded, engine.schema(), log, suggested, PaperFacts::new).await.map(Arc::new)
        });
        let papers = papers.await?.all().await?;
        let (merges, Overview { schema, name, .. }) = (self.0.store.name_merges().await?, self.overview().await?);
        let write = move |_| {
            let mut table = Table::default();
            table.update(papers, merges);
            Export { table: &table, query: &FactQuery::default(), schema: &schema, title: &name }.write(format, output)
        };
        worker::run(write).await
    }

    /// Saves the sentences that a span touches as SVG, with their marks and trees.
    pub async fn save_figure(&self, paper: &ContentHash, span: Span, to: &Path) -> Result<()> {
        let trees = self.trees(paper, span).await?;
        if trees.is_empty() {
            return Err(Error::refused("That is not part of a sentence, so it has no tree to draw."));
        }
        let svg = self.with_shown_marks(paper, move |annotated, schema, _| {
            Figure::of_sentences(annotated.document.text(), &trees, &annotated.marks, schema).svg()
        });
        self.save_picture(svg.await?.as_bytes(), to)
    }

    /// Saves a picture that the window has drawn.
    pub fn save_picture(&self, bytes: &[u8], to: &Path) -> Result<()> {
        if !to.extension().is_some_and(|ending| ["svg", "png"].iter().any(|known| ending.eq_ignore_ascii_case(known))) {
            return Err(Error::file(to, "a picture's name must end in .svg or .png"));
        }
        self.output(Some(to))?.finish_with(bytes)
    }

    fn output(&self, to: Option<&Path>) -> Result<Output> {
        Output::create(to, [self.0.path.as_path()])
    }
}
