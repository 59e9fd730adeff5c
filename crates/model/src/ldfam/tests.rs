//! The whole network and its loss, on made-up encoder output.

use std::sync::Arc;

use candle_core::{Device, Tensor};
use longarc_nn::{Dropout, Random, Weights};
use longarc_text::{
    Annotated, ContentHash, Coverage, Document, Mark, Mention, Relation, Schema, Span, Text, Tree, TreeWord, words,
};
use rand::{Rng, SeedableRng};

use super::{
    Header, Network,
    decide::{Decider, Findings, Guess, Sighting},
    lesson::Lesson,
    loss::{Anchor, Loss},
    pairs::pairs,
    phrases::Phrase,
    prepared::Place,
    sentence::{Batch, Candidate, Sentence},
};
use crate::{encoder::LAYERS, file::Tensors};

const WIDTH: usize = 8;

fn random(dims: &[usize], bound: f32, seed: u64) -> Tensor {
    let mut random = Random::seed_from_u64(seed);
    let values = (0..dims.iter().product()).map(|_| random.random_range(-bound..bound)).collect();
    Tensor::from_vec::<_, f32>(values, dims, &Device::Cpu).unwrap()
}

fn mention(start: usize, end: usize, label: &str) -> Mention {
    Mention { span: Span::new(start, end), label: label.into() }
}

/// A finished sentence, then one with an accepted and a rejected span.
fn example() -> Annotated {
    let (head, tail) = (mention(0, 3, "Material"), mention(12, 18, "Value"));
    let document = Document::paragraph("YSZ reached 12 GPa. Aged steel in water was soft.");
    let mut example = Annotated::unmarked(String::new(), Arc::new(document));
    example.marks.mentions = [head.clone(), tail.clone(), mention(25, 30, "Material")].map(Into::into).into();
    example.marks.relations.push(Relation { head, tail, label: "reaches".into() }.into());
    example.rejected.push(Mark::Mention(mention(34, 39, "Material")));
    example.coverage = Coverage::new(vec![Span::new(0, 19)]);
    example
}

fn trees(document: &Document) -> Vec<Tree> {
    let word = |(index, span): (usize, Span)| TreeWord {
        span,
        head: (index > 0).then_some(index / 2),
        dependency: "dep".into(),
    };
    let tree = |&sentence| Tree { words: words(document.text(), sentence).into_iter().enumerate().map(word).collect() };
    document.sentences().iter().map(tree).collect()
}

fn header(example: &Annotated) -> Header {
    let mut schema = Schema::default();
    schema.extend_to(&example.marks);
    Header {
        schema,
        encoder: String::new(),
        encoder_fingerprint: ContentHash::of(""),
        encoder_width: WIDTH,
        dependencies: vec!["dep".into()],
        added_labels: 1,
        phrases: vec![Phrase::new(0, example.document.text(), [Span::new(34, 39)].into_iter())],
        calibration: Default::default(),
        trained_on: Default::default(),
    }
}

/// Weights away from their start, at which the biaffine layer is zero and passes no gradient on.
fn shaken(header: &Header, seed: u64) -> (Network, Weights) {
    let mut weights = Weights::trainable(Tensors::new(), seed, &Device::Cpu);
    let network = Network::new(&mut weights, header).unwrap();
    for (variable, seed) in weights.variables().values().zip(100 * seed..) {
        variable.set(&(variable.as_detached_tensor() + random(variable.dims(), 0.12, seed)).unwrap()).unwrap();
    }
    (network, weights)
}

fn batch<'a>(document: &'a Document, trees: &'a [Tree], continues: bool) -> (Batch<'a>, Tensor) {
    let encoded: Vec<_> =
        trees.iter().map(|tree| random(&[tree.words.len(), LAYERS * WIDTH], 1., tree.span().start as u64)).collect();
    let sentences = trees.iter().map(|tree| Sentence { text: document.text(), tree, continues });
    (Batch::new(sentences.collect()), Tensor::cat(&encoded, 0).unwrap())
}

#[test]
fn the_gradient_of_every_weight_matches_finite_differences() {
    // Only two lists in one sentence reach the order table.
    let document = Document::paragraph("YSZ reached 12 GPa. Aged steel in water was soft, like tin at 5 K or 9 K.");
    let mut example = Annotated { document: Arc::new(document), ..example() };
    let listed = [mention(55, 58, "Material"), mention(62, 65, "Value"), mention(69, 72, "Value")];
    example.marks.mentions.extend(listed.map(Into::into));
    let (header, trees) = (header(&example), trees(&example.document));
    let (network, weights) = shaken(&header, 1);
    let anchor =
        Anchor { network: shaken(&header, 2).0, holds: header.schema.ids().map(|id| (id.clone(), 0.5)).collect() };
    let (lessons, (batch, encoded)) =
        (&[Lesson::new(&example, &header.schema)], batch(&example.document, &trees, true));
    let (encoded, places) = ([encoded.clone(), encoded], [0, 1].map(|number| Place { example: 0, number }).into());
    let loss = Loss {
        header: &header,
        network: &network,
        anchor: Some(&anchor),
        relation_weight: 2.,
        batch,
        encoded,
        lessons,
        places,
    };
    let total = || loss.total(&mut Dropout::new(0.02, 1)).unwrap();
    let gradients = total().backward().unwrap();
    for (name, variable) in weights.variables() {
        // Along its own direction, a gradient's slope is its length.
        let gradient = gradients.get(variable).unwrap().detach();
        let length: f32 = gradient.sqr().unwrap().sum_all().unwrap().sqrt().unwrap().to_scalar().unwrap();
        let (start, step) = (variable.as_detached_tensor().copy().unwrap(), (0.005 / length).min(0.01));
        let at = |distance: f32| {
            variable.set(&(&start + &gradient * f64::from(distance / length)).unwrap()).unwrap();
            total().to_scalar::<f32>().unwrap()
        };
        let slope = (at(step) - at(-step)) / (2. * step);
        at(0.);
        assert!(length > 0. && (slope / length - 1.).abs() < 0.03, "{name}: {length}, but a slope of {slope}");
    }
}

#[test]
fn a_sentence_hears_the_one_before_only_if_it_carries_on_from_it() {
    let example = example();
    let (header, trees) = (header(&example), trees(&example.document));
    let (network, _) = shaken(&header, 1);
    let last_sentence = |trees: &[Tree], continues| {
        let ((batch, encoded), sentence) = (batch(&example.document, trees, continues), trees.len() - 1);
        let reading = network.read(&header, &batch, &encoded, &mut Dropout::none()).unwrap();
        let candidates = [(1..2, 0), (3..5, 1)].map(|(words, label)| Candidate {
            sentence,
            words,
            label,
            probability: 1.,
            is_inner: false,
        });
        let pairs = pairs(&batch, &candidates, &header);
        let scores = network.relate(&batch, &reading, &candidates, &pairs, &mut Dropout::none()).unwrap();
        let rows = reading.emissions.to_vec2::<f32>().unwrap().split_off(batch.runs.get(sentence).start);
        [rows, scores.to_vec2().unwrap()].concat().concat()
    };
    let alone = last_sentence(&trees[1..], false);
    assert_eq!(alone.len(), 7 * 12 + 1);
    let is_as_alone =
        |continues| last_sentence(&trees, continues).iter().zip(&alone).all(|(one, other)| (one - other).abs() < 1e-5);
    assert!(is_as_alone(false) && !is_as_alone(true));
}

#[test]
fn a_pairs_path_leads_over_the_common_head_or_over_both_roots() {
    let example = example();
    let (header, trees) = (header(&example), trees(&example.document));
    let (batch, _) = batch(&example.document, &trees, true);
    let path = |ends: [(usize, usize); 2]| {
        let candidate = |label: usize| {
            let (sentence, word) = ends[label];
            Candidate { sentence, words: word..word + 1, label, probability: 1., is_inner: false }
        };
        pairs(&batch, &[0, 1].map(candidate), &header).remove(0).path
    };
    assert_eq!(path([(0, 3), (0, 4)]), [2, 1]);
    assert_eq!(path([(0, 0), (0, 4)]), [2, 1]);
    assert!(path([(0, 1), (0, 2)]).is_empty());
    assert_eq!(path([(0, 2), (1, 1)]), [1, 0, 5]);
}

/// The labels that are suggested between two sure mentions so many words apart, given each one's odds.
fn suggested(gap: usize, odds: &[(&str, f32)]) -> Vec<String> {
    let text = Text::new(format!("YSZ {}12 GPa", "so ".repeat(gap)));
    let (head, tail) = (mention(0, 3, "Material"), mention(text.len() - 6, text.len(), "Value"));
    let sightings = [&head, &tail].map(|end| Sighting { mention: end.clone(), probability: 1., is_inner: false });
    let guess = |&(label, odds): &(&str, f32)| {
        let relation = Relation { head: head.clone(), tail: tail.clone(), label: label.into() };
        Guess { relation, odds, ends: 1., rivals: [0.; 2], runner_up: None }
    };
    let findings = Findings { sightings: sightings.into(), guesses: odds.iter().map(guess).collect() };
    Decider::new(&header(&example()), &text).all(findings).relations().map(|it| it.label.as_str().to_owned()).collect()
}

#[test]
fn a_doubtful_relation_is_suggested_only_if_its_ends_are_far_apart() {
    let counts =
        [(19, 0.15), (20, 0.15), (20, 0.05), (19, 0.5)].map(|(gap, odds)| suggested(gap, &[("reaches", odds)]).len());
    assert_eq!(counts, [0, 1, 0, 1]);
}

#[test]
fn of_opposite_claims_only_the_likelier_is_suggested() {
    assert_eq!(suggested(1, &[("lowers", 3.), ("raises", 2.), ("reaches", 1.)]), ["lowers", "reaches"]);
}
