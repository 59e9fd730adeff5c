//! Fuzzing the parsers of what stands in a paper's text, or is typed.

use std::fs;

use longarc_engine::{Engine, Folders, Hub};
use longarc_facts::{Decisions, Elements, FactQuery, PaperFacts, Quantity, Table, Unit, quantities, quantities_at};
use longarc_text::{Annotated, Document, Marks, Mention, Relation, Schema, Span, Text, sentences, words};
use rand::{Rng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use crate::{
    fuzzer::{assert_none, faults},
    mutation::mutated,
};

const PROSE: &str = "Li et al. aged La0.6Sr0.4CoO3−δ (Fig. 4b) at 1,200 °C.14–16 It gave 10⁻³ S cm−1 by about 5 wt.%. \
                     [12,13] J. Smith’s 8YSZ coating cracked! 2. Results";

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "(2.4 ± 0.2) × 10¹⁸ cm⁻³", "4–6 × 10 10 cm −2 eV −1", "from −40 °C to 85 °F", "between 5 and 7 wt.%", "5.431(2) Å",
    "1, 2, and 3 km or more", "5 × 5 × 2 mm3", "above ∼1.2e-5 mbar", "200 MPa ± 5%", "by 12,000 million cycles", "pH 0–7",
    "RT to 500 K", "150 mAhg-1", "3.2 TPa4·m¹ᐟ²", "1.23 V vs. RHE", "1 × 10⁵ ± 2 × 10³ HV0.5", "1 fm–2 km", "1.1 W/mK",
];

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "La0.6Sr0.4Co0.2Fe0.8O3−δ", "Co-free Ni3(Al,Ti)", "yttria-stabilised zirconia (YSZ)", "Pt/C catalysts", "Al₂O₃@SiO2",
    "the as-cast samples", "sample No. 12b", "42CrMo4 steel", "heat-treated fibres",
];

/// Each case is one or two of the seeds, changed.
fn fuzz(name: &str, seeds: &[&str], mut check: impl FnMut(&str) -> bool) {
    let case = |random: &mut Pcg64| {
        let count = if random.random_ratio(1, 4) { 2 } else { 1 };
        let joint = *[" ", ", ", " to ", "–", " and "].choose(random).unwrap();
        mutated(seeds.choose_multiple(random, count).copied().collect::<Vec<_>>().join(joint).as_bytes(), random)
    };
    assert_none(faults(name, 1, case, |bytes| check(&String::from_utf8_lossy(bytes))));
}

fn assert_are_sound(found: &[Quantity]) {
    for quantity in found {
        // A number that is not finite would be cached as `null`, and not be read back.
        serde_json::from_str::<Quantity>(&serde_json::to_string(quantity).unwrap()).unwrap();
        assert!(quantity.upper.is_none_or(|upper| upper >= quantity.number), "{quantity}");
        assert!(!quantity.to_string().is_empty() && quantity.middle().is_finite());
    }
}

#[test]
fn fuzz_quantities() {
    fuzz("quantity.txt", VALUES, |phrase| {
        let (found, text) = (quantities(phrase), Text::new(phrase));
        assert_are_sound(&found);
        assert_are_sound(&quantities_at(&text, Span::new(text.len() / 4, text.len() / 2)));
        let unit = Unit::new(phrase.split_once(' ').unwrap_or_default().1);
        assert_are_sound(&found.iter().filter_map(|quantity| quantity.to(&unit)).collect::<Vec<_>>());
        !found.is_empty()
    });
}

#[test]
fn fuzz_words_and_sentences() {
    fuzz("prose.txt", &[PROSE], |prose| {
        let text = Text::new(prose);
        let all = words(&text, text.whole());
        let joined: String = all.iter().map(|&word| text.slice(word)).collect();
        assert_eq!(joined, prose.split_whitespace().collect::<String>());
        let by_sentence: Vec<_> = sentences(&text, text.whole()).into_iter().map(|span| words(&text, span)).collect();
        assert!(by_sentence.iter().all(|sentence| sentence.len() <= 400));
        assert!(by_sentence.concat() == all);
        by_sentence.len() > 1
    });
}

/// A table of one paper, in which a material reaches 12 GPa, and a process of the same name acts on it.
fn table_of(name: &str) -> Table {
    let document = Document::paragraph(&format!("12 GPa: {name}."));
    let named = Span::new(8, document.text().len());
    let [value, material, process] = [(Span::new(0, 6), "Value"), (named, "Material"), (named, "Process")]
        .map(|(span, label)| Mention { span, label: label.into() });
    let relations = [(&material, "reaches", &value), (&process, "acts_on", &material)]
        .map(|(head, label, tail)| Relation { head: head.clone(), tail: tail.clone(), label: label.into() }.into());
    let mentions = [value, material, process].map(Into::into).into();
    let marks = Marks { mentions, relations: relations.into(), ..Marks::default() };
    let mut schema = Schema::default();
    schema.extend_to(&marks);
    let paper = Annotated { marks, ..Annotated::unmarked("paper".into(), document.into()) };
    let mut table = Table::default();
    table.update(vec![PaperFacts::new(&paper, &schema, &Decisions::default()).into()], Default::default());
    table
}

#[test]
fn fuzz_formulas_and_names() {
    fuzz("name.txt", NAMES, |name| {
        let table = table_of(name);
        assert!(!table.page(&FactQuery::default(), 0, 9).unwrap().rows.is_empty());
        assert!(table.name_hints(9).iter().all(|hint| hint.kept.key != hint.other.key));
        !Elements::of(name).is_empty()
    });
}

#[test]
fn fuzz_the_filters_of_the_table() {
    let table = table_of("Ti-6Al-4V");
    let all = table.page(&FactQuery::default(), 0, 9).unwrap().rows.len();
    fuzz(
        "filter.txt",
        &["has Ti, no Co, Mg > 0.5 wt%", "ageing > 2 h; at 700–900 °C", "> 1 GPa", "N/mm2"],
        |typed| {
            let queries = [
                FactQuery { composition: typed.into(), ..FactQuery::default() },
                FactQuery { condition: typed.into(), ..FactQuery::default() },
                FactQuery { value: typed.into(), unit: typed.into(), ..FactQuery::default() },
                FactQuery { search: typed.into(), ..FactQuery::default() },
            ];
            let pages: Vec<_> = queries.iter().filter_map(|query| table.page(query, 0, 9).ok()).collect();
            assert!(pages.iter().all(|page| page.rows.len() <= all));
            pages.len() > 2
        },
    );
}

#[test]
fn fuzz_the_search() {
    let (folder, runtime) = (TempDir::new().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let [data, cache, paper] = ["data", "cache", "paper.txt"].map(|name| folder.path().join(name));
    let folders = Folders { data, cache, hub: Hub::from_env() };
    let engine = runtime.block_on(Engine::open(&folders.default_project(), folders, drop)).unwrap();
    fs::write(&paper, PROSE).unwrap();
    runtime.block_on(engine.import(vec![paper])).unwrap();
    let (text, search) = (Text::new(PROSE), |query: &str| runtime.block_on(engine.search(query)));

    assert_eq!(search("CoO₃").unwrap()[0].excerpt[1], "CoO3");
    assert!(search(&"aged ".repeat(32)).is_ok() && search(&"aged ".repeat(33)).is_err());
    fuzz("search.txt", &["\"8YSZ coating\" aged", "10-3 cm−1", "Co (Fig.", "“J. Smith’s”"], |query| {
        let hits = search(query).unwrap_or_else(|refusal| {
            assert_eq!(refusal.to_string(), "That is too much to search for.");
            Vec::new()
        });
        assert!(hits.iter().all(|hit| !hit.span.is_empty() && text.slice(hit.span) == hit.excerpt[1]));
        !hits.is_empty()
    });
    runtime.block_on(engine.close());
}
