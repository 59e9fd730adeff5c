use std::{collections::BTreeMap, sync::Arc};

use longarc_facts::{Decisions, FactQuery, PaperFacts, Table, said::Said};
use longarc_text::Schema;
use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};
use serde_json::json;

use crate::lab::one_value_each;

const VALUES: [(&str, &str, &str); 5] = [
    ("TiN", "hardness", "20 GPa"),
    ("TiN", "Hardness", "21 GPa"),
    ("titanium nitride", "hardness", "22 GPa"),
    ("ZrO2", "modulus", "200 GPa"),
    ("zirconia", "microhardness", "12 GPa"),
];
const PAIRS: [(&str, &str); 3] = [("TiN", "titanium nitride"), ("ZrO2", "zirconia"), ("hardness", "microhardness")];

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_that_is_kept_up_to_date_answers_as_a_new_one_does(
        steps in prop::collection::vec((subsequence(Vec::from_iter(0..5_usize), 0..=5), subsequence(&PAIRS[..], 0..=1)), 6),
    ) {
        let lab = one_value_each(&VALUES);
        let facts = lab.papers.iter().map(|(paper, _)| PaperFacts::new(paper, &Schema::default(), &Decisions::default()));
        let (facts, mut kept): (Vec<_>, _) = (facts.map(Arc::new).collect(), Table::default());
        let merge = |(one, other): &(&str, &str)| ((lab.key(one), lab.key(other)), Said::Same(lab.key(one)));
        let answers = |table: &Table| {
            let with_titanium = FactQuery { composition: "has Ti".into(), ..FactQuery::default() };
            let pages = [FactQuery::default(), with_titanium].map(|query| table.page(&query, 0, 9).unwrap());
            json!([pages, table.find_names("", 9)])
        };
        for (present, merged) in steps {
            let papers: Vec<_> = present.iter().map(|&index| facts[index].clone()).collect();
            let (merges, mut new): (BTreeMap<_, _>, _) = (merged.iter().map(merge).collect(), Table::default());
            kept.update(papers.clone(), merges.clone());
            new.update(papers, merges);
            prop_assert_eq!(answers(&kept), answers(&new));
        }
    }
}
