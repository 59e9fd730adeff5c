use std::{collections::BTreeMap, sync::Arc};

use longarc_text::{
    About, Annotated, Block, BlockKind, ContentHash, Coverage, Document, Mark, Marks, Mention, Schema, Scored, Span,
    Text,
};

use super::{
    Sample, findings, mistakes, odd_ones,
    scores::{Results, has_collapsed},
    set_aside::SetAside,
};
use crate::wire::TestSize;

const WORDS: usize = 10;

/// Finished passages of one sentence each, in which every word is a Material.
fn paper(name: usize, passages: usize) -> Sample {
    let (mut text, mut blocks, mut marks) = (String::new(), Vec::new(), Marks::default());
    for passage in 0..passages {
        let start = text.len();
        for word in 0..WORDS {
            let from = text.len();
            text += &format!("p{name}s{passage}w{word} ");
            marks.mentions.push(Mention { span: Span::new(from, text.len() - 1), label: "Material".into() }.into());
        }
        blocks.push(Block { span: Span::new(start, text.len() - 1), kind: BlockKind::Paragraph });
    }
    let spans: Vec<Span> = blocks.iter().map(|block| block.span).collect();
    let document = Document::with_sentences(Text::new(text), blocks, spans.clone(), About::default()).unwrap();
    let paper = document.hash();
    let unmarked = Annotated::unmarked(name.to_string(), Arc::new(document));
    Sample { paper, known: Annotated { marks, coverage: Coverage::new(spans), ..unmarked } }
}

fn set_aside(spans: &[(ContentHash, Span)]) -> SetAside {
    let mut papers = BTreeMap::<_, Vec<_>>::new();
    spans.iter().cloned().for_each(|(paper, span)| papers.entry(paper).or_default().push(span));
    SetAside(papers)
}

/// The paper's marks, of which each passage has only its first few.
fn finding(sample: &Sample, found: impl Fn(usize) -> usize) -> Marks {
    let mentions =
        sample.known.marks.mentions.iter().enumerate().filter(|(index, _)| index % WORDS < found(index / WORDS));
    Marks {
        mentions: mentions.map(|(_, scored)| Scored { score: Some(0.95), ..scored.clone() }).collect(),
        ..Marks::default()
    }
}

#[test]
fn a_fifth_is_set_aside_once_and_never_what_a_model_has_seen() {
    let none = set_aside(&[]);
    assert_eq!(none.more(&[paper(0, 4)], |_| false), []);
    let papers = [paper(0, 20)];
    let chosen = none.more(&papers, |_| false);
    assert_eq!(chosen.len(), 4);
    assert_eq!(set_aside(&chosen).more(&papers, |_| false), []);
    let only_fresh = none.more(&papers, |sentence| !sentence.contains("s7w"));
    assert_eq!(only_fresh, [(papers[0].paper.clone(), papers[0].sentences()[7])]);
}

#[test]
fn with_enough_papers_whole_ones_are_set_aside() {
    let papers: Vec<Sample> = (0..10).map(|name| paper(name, 6)).collect();
    let is_whole = |(paper, span): &(ContentHash, Span)| {
        papers.iter().any(|sample| &sample.paper == paper && sample.known.document.text().whole() == *span)
    };
    let (few, enough) = (set_aside(&[]).more(&papers[..9], |_| false), set_aside(&[]).more(&papers, |_| false));
    assert_eq!((few.len(), few.iter().any(is_whole)), (10, false));
    assert_eq!((enough.len(), enough.iter().all(is_whole)), (2, true));
}

#[test]
fn the_only_example_of_a_label_is_never_set_aside() {
    let mut papers = [paper(0, 20)];
    papers[0].known.marks.mentions[7 * WORDS].mark.label = "Rare".into();
    assert_eq!(set_aside(&[]).more(&papers, |sentence| !sentence.contains("s7w")), []);
}

#[test]
fn an_excerpt_has_no_decision_from_outside_it() {
    let mut sample = paper(0, 3);
    let left_out = sample.sentences()[1];
    let rejected = |span| Mark::Mention(Mention { span, label: "Form".into() });
    sample.known.rejected = sample.sentences().iter().copied().map(rejected).collect();
    let excerpt = sample.excerpt(|sentence| sentence != left_out).unwrap();
    assert_eq!((excerpt.sentences().len(), excerpt.marks(), excerpt.known.rejected.len()), (2, 2 * WORDS, 2));
    assert!(excerpt.known.marks.mentions().all(|mention| !left_out.overlaps(mention.span)));
    assert_eq!(TestSize::of(&[excerpt]), TestSize { passages: 2, marks: 2 * WORDS });
}

#[test]
fn a_model_is_clearly_worse_only_if_it_is_so_across_passages() {
    let samples = [paper(0, 8)];
    let results = |found: fn(usize) -> usize| Results::new(&samples, &[finding(&samples[0], found)]);
    let old = results(|passage| 2 + passage);
    let steadily = results(|passage| 1 + passage).against(&old, 0);
    let in_one_passage = results(|passage| if passage == 7 { 1 } else { 2 + passage }).against(&old, 0);
    assert_eq!((steadily.old.hits, steadily.new.hits, steadily.passages), (44, 36, 8));
    assert_eq!(steadily.gain.value, in_one_passage.gain.value);
    assert!(steadily.is_worse() && !in_one_passage.is_worse());
}

#[test]
fn the_interval_holds_the_true_score_about_nineteen_times_in_twenty() {
    let samples = [paper(0, 12)];
    let covered = (0..400).filter(|trial| {
        let found = |passage| {
            let random = ContentHash::of(format!("{trial} {passage}"));
            usize::from_str_radix(&random.as_str()[..6], 16).unwrap() % WORDS + 1
        };
        let f1 = Results::new(&samples, &[finding(&samples[0], found)]).card(0, Vec::new()).entities.f1.unwrap();
        // Recall is 0.55, and precision 1.
        (f1.low..f1.high).contains(&(1.1 / 1.55))
    });
    assert!((370..=398).contains(&covered.count()));
}

#[test]
fn a_model_that_lost_most_of_what_it_was_taught_has_collapsed() {
    let samples = [paper(0, 4)];
    let [base, shaken, silent] = [8, 6, 1].map(|found| [finding(&samples[0], |_| found)]);
    assert!(has_collapsed(&samples, &silent, &base) && !has_collapsed(&samples, &shaken, &base));
}

#[test]
fn mistakes_are_paired_up_and_quoted() {
    let mut sample = paper(0, 1);
    let mut predicted = finding(&sample, |_| 8);
    predicted.mentions[0].mark.label = "Form".into();
    predicted.mentions[1].mark.span.end -= 1;
    predicted.mentions[1].score = Some(0.5);
    sample.known.rejected.push(Mark::Mention(sample.known.marks.mentions.remove(2).mark));
    let schema = Schema::default();
    let all = || mistakes::between(&sample, &predicted).into_iter();

    let confusions = findings::gathered(all().map(|mistake| mistake.confusion(&sample, &schema))).commonest;
    assert_eq!(
        confusions.iter().map(|finding| (finding.title.as_str(), finding.count)).collect::<Vec<_>>(),
        [
            ("Misses Material", 2),
            ("Marks too much or too little of Material", 1),
            ("Sees Material where there is none", 1),
            ("Takes Material for Form", 1)
        ]
    );
    assert_eq!(confusions[0].examples[0].quote[1..], ["p0s0w8", " p0s0w9"]);
    let doubts = findings::gathered(all().filter_map(|mistake| mistake.doubt(&sample, &schema))).commonest;
    assert_eq!(
        doubts.iter().map(|finding| finding.title.as_str()).collect::<Vec<_>>(),
        ["Marked Material, but looks like Form", "Rejected, but looks like Material"]
    );
}

#[test]
fn a_decision_against_many_on_the_same_words_stands_out() {
    let mut samples: Vec<Sample> = (0..5).map(|_| paper(0, 1)).collect();
    let marks = &mut samples[4].known.marks.mentions;
    marks[0].mark.label = "Form".into();
    let slips = [marks[0].mark.clone(), marks.remove(1).mark].map(Mark::Mention);
    samples[4].known.rejected.push(slips[1].clone());
    let odd =
        |samples| odd_ones::cases(samples, &Schema::default()).into_iter().map(|case| case.mark).collect::<Vec<_>>();
    assert_eq!(odd(&samples), slips);
    assert_eq!(odd(&samples[1..]), []);
}
