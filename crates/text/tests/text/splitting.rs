use std::collections::HashSet;

use longarc_text::{Span, Text, sentences, words, words_between};
use proptest::prelude::*;

/// The expected pieces are written with `|` between them.
#[track_caller]
fn check(split: fn(&Text, Span) -> Vec<Span>, marked: &str) {
    let text = Text::new(marked.replace('|', ""));
    let found: Vec<_> = split(&text, text.whole()).into_iter().map(|span| text.slice(span)).collect();
    assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
}

#[test]
fn words_of_materials_text() {
    for marked in [
        "Fig.| 4|(|b|)",
        "Li| et| al.| found| 5| wt.%| Mg|.",
        "1.3|eV| at| 800|°C",
        "La0.6Sr0.4CoO3−δ| and| Zr1−xNbx",
        "92| +/-| 1| K|.",
        "42CrMo4| and| 8YSZ| in| 6|M| KOH",
        "2.9| ×| 10⁻⁵| S| cm⁻¹|,| 10−5| S| cm−1|,| Zr⁴⁺",
        "1,200| K| in| refs.| 3|,|4",
        "doped| graphene|51| on| Pt|/|C",
        "3.27| A\u{30a}",
    ] {
        check(words, marked);
    }
}

#[test]
fn sentences_of_materials_text() {
    for marked in [
        "Tc is 92 +/- 1 K.| Doping lowers it.",
        "See Fig. 4(b) and Eq. 2 for 5 wt.% Mg.| It was aged at 800°C.| 42CrMo4 was not.",
        "Li et al. Reported by J. Smith, e.g. Al at ca. 3 GPa.",
        "It follows Li et al.| The gap is 1.3eV.",
        "It is hard. [12,13]| It is brittle.14–16| (See below.)| α-Fe is not.",
        "We chose sample A.| The rest failed at 5 K/s.| pH rose.",
        "The rate is 81 K/s.| (b) Shows the same steel.",
        "2. Results",
    ] {
        check(sentences, marked);
    }
}

#[test]
fn text_without_full_stops_is_still_cut_into_sentences_that_can_be_drawn_and_scored() {
    let text = Text::new("steel ".repeat(2000));
    let lengths: Vec<_> = sentences(&text, text.whole()).into_iter().map(|span| words(&text, span).len()).collect();
    assert_eq!(lengths, [400; 5]);
}

#[test]
fn distance_counts_words_but_not_punctuation() {
    let text = Text::new("YSZ , aged (twice) at 1.3eV - reached 12 GPa");
    let (material, value) = (Span::new(0, 3), Span::new(38, 44));
    assert_eq!([words_between(&text, material, value), words_between(&text, value, material)], [5, 5]);
    assert_eq!(words_between(&text, text.whole(), value), 0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_visible_character_is_in_one_word_and_one_sentence(string in "([aAK10 .,−⁻°\\[\\]\n🔥\u{301}]|al\\.|The ){0,40}") {
        let text = Text::new(string.clone());
        let all = words(&text, text.whole());
        let joined: String = all.iter().map(|&word| text.slice(word)).collect();
        prop_assert_eq!(joined, string.split_whitespace().collect::<String>());
        let by_sentence: Vec<_> = sentences(&text, text.whole()).into_iter().flat_map(|span| words(&text, span)).collect();
        prop_assert_eq!(by_sentence, all);
    }
}

#[test]
fn mentions_of_real_papers_start_and_end_on_word_edges() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/corpora/mulms/dev.jsonl");
    let Ok(corpus) = std::fs::read_to_string(path) else { return println!("skipped: {path} is not there") };
    let (mut on_edges, mut mentions) = (0, 0);
    for line in corpus.lines() {
        let paper: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = Text::new(paper["text"].as_str().unwrap());
        let (starts, ends): (HashSet<_>, HashSet<_>) =
            words(&text, text.whole()).iter().map(|word| (word.start, word.end)).unzip();
        for entity in paper["entities"].as_array().unwrap() {
            let offset = |key: &str| entity[key].as_u64().unwrap() as usize;
            mentions += 1;
            on_edges += usize::from(starts.contains(&offset("start")) && ends.contains(&offset("end")));
        }
    }
    let share = 100. * on_edges as f64 / mentions as f64;
    println!("{on_edges} of {mentions} mentions ({share:.2}%) are on word edges");
    assert!(share >= 98.5);
}
