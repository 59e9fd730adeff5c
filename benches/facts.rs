//! The table of facts at the size of a large project.

use std::{fmt::Write, sync::Arc, time::Instant};

use anyhow::{Result, ensure};
use longarc_facts::{Axis, Decisions, FactQuery, Field, PaperFacts, Table, said::Said};
use longarc_text::{Annotated, Document, Marks, Mention, Relation, Schema, Scored, Span};

use crate::{median_of_three, row, timed};

const PAPERS: usize = 2000;
const FACTS_EACH: usize = 100;

/// Made-up sentences of a real one's length, on 4,000 materials and 200 properties.
fn paper(number: usize) -> Result<PaperFacts> {
    const METALS: [&str; 10] = ["Ti", "Co", "Ni", "Al", "Fe", "Cr", "Zr", "Nb", "Mo", "Cu"];
    let (mut text, mut marks) = (String::new(), Marks::default());
    for index in 0..FACTS_EACH {
        let seed = (number * FACTS_EACH + index).wrapping_mul(2_654_435_761) >> 7;
        let mut add = |before: &str, words: String, label: &str| -> Result<Mention> {
            write!(text, "{before}{words}")?;
            let mention = Mention { span: Span::new(text.len() - words.len(), text.len()), label: label.into() };
            marks.mentions.push(Scored { mark: mention.clone(), score: Some(0.9) });
            Ok(mention)
        };
        let lead = "As the indentation tests on polished cross-sections of the annealed specimens confirm, ";
        let material =
            add(lead, format!("{}{}{}", METALS[seed % 10], 2 + seed / 10 % 40, METALS[seed / 400 % 10]), "Material")?;
        let property = add(" has a ", format!("strength {}", seed / 4000 % 200), "Property")?;
        let value = add(" of ", format!("{}.{index} {}", seed % 997, ["MPa", "GPa", "ksi"][seed % 3]), "Value")?;
        let condition = add(" at ", format!("{} K", 300 + seed % 900), "Value")?;
        text.push_str(", which stays the same across the whole thickness. ");
        let links =
            [(material, value.clone(), "reaches"), (property, value.clone(), "has_value"), (value, condition, "under")];
        marks.relations.extend(links.map(|(head, tail, label)| Scored {
            mark: Relation { head, tail, label: label.into() },
            score: Some(0.8),
        }));
    }
    let annotated =
        Annotated { marks, ..Annotated::unmarked(number.to_string(), Arc::new(Document::paragraph(&text))) };
    Ok(PaperFacts::new(&annotated, &Schema::default(), &Decisions::default()))
}

fn milliseconds<T>(work: &str, mut run: impl FnMut() -> Result<T>) -> Result<()> {
    row(work, "ms", 1000. * median_of_three(|| Ok(timed(&mut run)?.0))?, None);
    Ok(())
}

pub fn questions() -> Result<()> {
    let mut table = Table::default();
    let (seconds, mut papers) = timed(|| {
        let papers = (0..PAPERS).map(|number| paper(number).map(Arc::new)).collect::<Result<Vec<_>>>()?;
        table.update(papers.clone(), Default::default());
        Ok(papers)
    })?;
    let all = FactQuery::default;
    ensure!(table.page(&all(), 0, 1)?.total == PAPERS * FACTS_EACH, "some facts are missing");
    row("200,000 facts: building the table from marks", "s", seconds, None);

    let queries = [
        ("no filter", all()),
        ("value above 100 GPa", FactQuery { value: "> 100 GPa".into(), ..all() }),
        (
            "has Ti, no Co, at 500–700 °C",
            FactQuery { composition: "has Ti, no Co".into(), condition: "500–700 °C".into(), ..all() },
        ),
        ("search for two words", FactQuery { search: "thickness ni".into(), ..all() }),
        ("all sorted by value", FactQuery { sort: Some(Field::Value), ..all() }),
        ("all grouped by material", FactQuery { group: Some(Field::Material), ..all() }),
    ];
    for (name, query) in queries {
        ensure!(table.page(&query, 0, 100)?.rows.len() == 100, "{name} finds too little");
        milliseconds(&format!("200,000 facts: {name}"), || Ok(table.page(&query, 0, 100)?))?;
    }
    let key = table.find_names("strength 7", 1)[0].key.to_string();
    let plotted = FactQuery { property: Some(key.clone()), ..all() };
    milliseconds("200,000 facts: a plot", || {
        Ok(table.plot(&plotted, &Axis::Condition { name: "temperature".into() })?)
    })?;
    milliseconds("200,000 facts: a name's neighbours", || Ok(table.neighbours(&all(), &key, 14)?))?;
    milliseconds("200,000 facts: taking in an edited paper", || {
        papers[0] = Arc::new(paper(0)?);
        table.update(papers.clone(), Default::default());
        Ok(())
    })?;
    let [kept, other] = ["Ti2Co", "Ti3Co"].map(|name| table.find_names(name, 1)[0].key.to_string());
    let merges = [((kept.clone(), other), Said::Same(kept))].into();
    let started = Instant::now();
    table.update(papers, merges);
    row("200,000 facts: merging two names", "ms", 1000. * started.elapsed().as_secs_f64(), None);
    Ok(())
}
