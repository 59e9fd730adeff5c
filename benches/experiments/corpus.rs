//! The corpora, cut down as the published experiments cut theirs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    fmt, fs,
    path::Path,
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use longarc_text::{Annotated, Schema};

const COMMONEST: usize = 7;

/// Where there is no dev split, one part in so many of train stands in.
const DEV_PARTS: usize = 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Corpus {
    Nyt,
    Semeval2010,
    MulmsFacts,
    Biored,
}

impl fmt::Display for Corpus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

pub struct Splits {
    pub corpus: Corpus,
    pub schema: Schema,
    pub train: Vec<Annotated>,
    pub dev: Vec<Annotated>,
    /// The test split or, for a quick look, dev.
    pub scored: Vec<Annotated>,
}

impl Splits {
    pub fn load(corpus: Corpus, quick_look: Option<usize>) -> Result<Self> {
        let read = |split: &str| {
            let corpora = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/corpora");
            let path = corpora.join(format!("{corpus}/{split}.jsonl"));
            let bytes = fs::read(&path).context("the experiments need ../shared beside the checkout")?;
            anyhow::Ok(longarc_formats::read(&path, &bytes)?.documents)
        };
        let (mut train, mut test) = (read("train")?, read("test")?);
        let dev = match corpus {
            Corpus::Nyt | Corpus::Semeval2010 => {
                keep_commonest_relations(&mut train, &mut test);
                let mut seen = HashSet::new();
                for split in [&mut train, &mut test] {
                    split.retain(|it| seen.insert(it.document.text().as_str().to_owned()));
                }
                train.split_off(train.len() - train.len() / DEV_PARTS)
            }
            Corpus::MulmsFacts | Corpus::Biored => read("dev")?,
        };
        train.truncate(quick_look.unwrap_or(usize::MAX));
        let mut schema = Schema::default();
        train.iter().for_each(|example| schema.extend_to(&example.marks));
        Ok(Self { corpus, schema, train, scored: if quick_look.is_some() { dev.clone() } else { test }, dev })
    }
}

/// These corpora mark only the ends of relations, so the ends of the others go too, and then the empty sentences.
fn keep_commonest_relations(train: &mut Vec<Annotated>, test: &mut Vec<Annotated>) {
    let mut counts = BTreeMap::<_, usize>::new();
    for relation in train.iter().flat_map(|it| it.marks.relations()) {
        *counts.entry(relation.label.clone()).or_default() += 1;
    }
    let mut labels: Vec<_> = counts.keys().cloned().collect();
    labels.sort_by_key(|label| Reverse(counts[label]));
    labels.truncate(COMMONEST);
    for split in [train, test] {
        split.retain_mut(|Annotated { marks, .. }| {
            marks.relations.retain(|it| labels.contains(&it.mark.label));
            let mut ends: HashSet<_> = marks.relations().flat_map(|it| [it.head.clone(), it.tail.clone()]).collect();
            marks.groups.retain(|group| group.iter().any(|mention| ends.contains(mention)));
            ends.extend(marks.groups.iter().flatten().cloned());
            marks.mentions.retain(|it| ends.contains(&it.mark));
            !ends.is_empty()
        });
    }
}
