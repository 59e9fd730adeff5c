//! Writing a table of facts, for the window and the command alike.

use std::sync::Arc;

use longarc_facts::{Decisions, FactQuery, PaperFacts, Table, View};
use longarc_formats::facts::{self, MOST_REPORTED, Worksheet};
use longarc_text::{Annotated, Entities, Schema};

use crate::{Error, Result, output::Output, wire::TableFormat};

pub struct Export<'a> {
    pub table: &'a Table,
    pub query: &'a FactQuery,
    pub schema: &'a Schema,
    pub title: &'a str,
}

impl Export<'_> {
    pub fn write(&self, format: TableFormat, mut output: Output) -> Result<()> {
        let Self { table, query, schema, title } = *self;
        let by_view = || {
            let views = [("Values", View::Values), ("Relations", View::Relations)].into_iter();
            let views = views.filter(|(_, view)| query.view.is_none_or(|wanted| wanted == *view));
            let listing = |(name, view)| Ok((name, table.listing(&FactQuery { view: Some(view), ..query.clone() })?));
            views.map(listing).collect::<Result<Vec<_>>>()
        };
        match format {
            TableFormat::Csv => {
                let listing = table.listing(query)?;
                output.write_with(|to| facts::write_csv(to, Worksheet::of_facts("Facts", &listing)))
            }
            TableFormat::Samples => {
                let samples = table.sample_sheet(query)?;
                output.write_with(|to| facts::write_csv(to, Worksheet::of_samples(&samples)))
            }
            TableFormat::Xlsx => {
                let (listings, samples) = (by_view()?, table.sample_sheet(query)?);
                let sheets = listings.iter().map(|(name, listing)| Worksheet::of_facts(name, listing));
                let sheets = sheets.chain((!samples.rows.is_empty()).then(|| Worksheet::of_samples(&samples)));
                let unfit = |cause| Error::refused(format!("The table does not fit a workbook ({cause}). Choose CSV."));
                output.write_bytes(&facts::xlsx(sheets.collect()).map_err(unfit)?)
            }
            TableFormat::Html => {
                let listings = by_view()?;
                let rows: usize = listings.iter().map(|(_, listing)| listing.lines.len()).sum();
                if rows > MOST_REPORTED {
                    let advice = "Narrow the table, or choose XLSX or CSV";
                    return Err(Error::refused(format!(
                        "A report holds {MOST_REPORTED} facts at most, and these are {rows}. {advice}."
                    )));
                }
                output.write_with(|to| facts::write_report(to, title, &listings, schema))
            }
        }?;
        output.finish()
    }
}

/// The facts of files, without a project.
#[derive(Default)]
pub struct Gathered {
    papers: Vec<Arc<PaperFacts>>,
    schema: Schema,
}

impl Gathered {
    pub fn add(&mut self, mut annotated: Annotated) {
        self.schema.extend_to(&annotated.marks);
        if annotated.marks.groups.is_empty() {
            annotated.marks.groups =
                Entities::new(annotated.document.text(), &self.schema, annotated.marks.mentions()).groups();
        }
        self.papers.push(Arc::new(PaperFacts::new(&annotated, &self.schema, &Decisions::default())));
    }

    pub fn write(self, format: TableFormat, output: Output) -> Result<()> {
        let mut table = Table::default();
        table.update(self.papers, Default::default());
        Export { table: &table, query: &FactQuery::default(), schema: &self.schema, title: "Facts" }
            .write(format, output)
    }
}
