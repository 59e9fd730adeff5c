//! Training and prediction from end to end, on a tiny encoder and a made-up language of reports.

use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use candle_core::DType;
use longarc_model::{Depth, Device, Error, Model, Progress, Stage, Training, Watch};
use longarc_text::{Annotated, Coverage, Document, Mark, Marks, Mention, Relation, Schema, Span};

use crate::fixtures::{PARSER, TINY, go_on, largest_difference, tiny_encoder};

const MATERIALS: [&str; 4] = ["steel", "YSZ", "alumina", "copper"];

fn mention(example: &Annotated, quote: &str, label: &str) -> Mention {
    let start = example.document.text().as_str().find(quote).unwrap();
    Mention { span: Span::new(start, start + quote.len()), label: label.into() }
}

fn unmarked(text: &str) -> Annotated {
    Annotated::unmarked(String::new(), Arc::new(Document::paragraph(text)))
}

/// The value holds a number, and belongs to a material in the sentence before.
fn report(index: usize) -> Annotated {
    let (material, number) = (MATERIALS[index % 4], (10 + 7 * index).to_string());
    let mut example =
        unmarked(&format!("We {} the {material}. It reached {number} GPa in air.", ["aged", "cut", "cast"][index % 3]));
    let (head, tail) = (mention(&example, material, "Material"), mention(&example, &format!("{number} GPa"), "Value"));
    example.marks.mentions = [head.clone(), tail.clone(), mention(&example, &number, "Number")].map(Into::into).into();
    example.marks.relations.push(Relation { head, tail, label: "reaches".into() }.into());
    example.coverage = Coverage::new(vec![example.document.text().whole()]);
    example
}

fn schema_of(examples: &[Annotated]) -> Schema {
    let mut schema = Schema::default();
    examples.iter().for_each(|example| schema.extend_to(&example.marks));
    schema
}

fn train(base: Option<&Model>, examples: &[Annotated], seed: u64, epochs: usize) -> Model {
    let training = Training {
        base,
        schema: &schema_of(examples),
        examples,
        dev: &[],
        seed,
        epochs: Some(epochs),
        depth: Depth::Quick,
    };
    training.run(&TINY, &PARSER, &go_on).unwrap()
}

fn train_deeply(
    base: Option<&Model>,
    examples: &[Annotated],
    epochs: usize,
    checkpoint: Option<&Path>,
    watch: Watch,
) -> Result<Model, Error> {
    let (schema, depth) = (&schema_of(examples), Depth::Deep { checkpoint });
    Training { base, schema, examples, dev: &examples[..2], seed: 0, epochs: Some(epochs), depth }
        .run(&TINY, &PARSER, watch)
}

fn predict(model: &Model, example: &Annotated) -> Marks {
    model.predict(&TINY, &example.document, &PARSER.parse(&example.document).unwrap()).unwrap()
}

fn contents(marks: &Marks) -> (BTreeSet<&Mention>, BTreeSet<&Relation>) {
    (marks.mentions().collect(), marks.relations().collect())
}

fn reports(indexes: std::ops::Range<usize>) -> Vec<Annotated> {
    indexes.map(report).collect()
}

static BASE: LazyLock<Model> = LazyLock::new(|| train(None, &reports(0..12), 0, 100));

#[test]
fn it_learns_overlapping_mentions_and_a_relation_across_sentences() {
    let unseen = report(12);
    assert_eq!(contents(&predict(&BASE, &unseen)), contents(&unseen.marks));
    assert!(BASE.has_trained_on("It reached  10 GPa in air.") && !BASE.has_trained_on("It reached 94 GPa in air."));
}

#[test]
fn it_learns_a_mention_inside_another_of_its_label() {
    let supported = |index: usize| {
        let (metal, support) = (["Pt", "Pd", "Ni"][index % 3], ["C", "ZnO", "Al2O3", "SiC"][index % 4]);
        let mut example = unmarked(&format!("We tested {metal}/{support} here."));
        let names = [&format!("{metal}/{support}"), metal, support];
        example.marks.mentions = names.map(|name| mention(&example, name, "Material").into()).into();
        example.coverage = Coverage::new(vec![example.document.text().whole()]);
        example
    };
    let model = train(None, &(0..11).map(supported).collect::<Vec<_>>(), 0, 80);
    assert_eq!(contents(&predict(&model, &supported(11))), contents(&supported(11).marks));
}

#[test]
fn a_deep_model_keeps_its_adapters_through_quick_retraining_and_apart_in_memory() {
    let deep = train_deeply(Some(&BASE), &reports(0..12), 10, None, &go_on).unwrap();
    let retrained = train(Some(&deep), &reports(12..14), 0, 2);
    let adapter = |model: &Model| {
        let mut tensors = candle_core::safetensors::load_buffer(&model.to_bytes().unwrap(), &Device::Cpu).unwrap();
        tensors.remove("adapter.2.narrow.up").unwrap().to_dtype(DType::F32).unwrap()
    };
    assert_eq!(largest_difference(&adapter(&deep), &adapter(&retrained)), 0.);
    let (unseen, remembering) = (report(15), TINY.remembering(1 << 20));
    for model in [&*BASE, &deep, &retrained] {
        let marks = model.predict(&remembering, &unseen.document, &PARSER.parse(&unseen.document).unwrap()).unwrap();
        assert_eq!((contents(&marks), &marks), (contents(&unseen.marks), &predict(model, &unseen)));
    }
}

#[test]
fn the_mean_of_rounds_lies_between_them_and_still_predicts() {
    let (examples, depth) = (reports(0..4), Depth::Quick);
    let training =
        Training { base: None, schema: BASE.schema(), examples: &examples, dev: &[], seed: 0, epochs: Some(3), depth };
    let later = training.next_round(&BASE, &TINY, &PARSER, &go_on).unwrap();
    let mean = BASE.mean(std::slice::from_ref(&later), &[], &TINY, &PARSER).unwrap();
    let scale = |model: &Model| {
        let tensors = candle_core::safetensors::load_buffer(&model.to_bytes().unwrap(), &Device::Cpu).unwrap();
        tensors["relation_scale"].to_dtype(candle_core::DType::F32).unwrap().to_vec1::<f32>().unwrap()[0]
    };
    let (first, last) = (scale(&BASE), scale(&later));
    assert!(first != last && (scale(&mean) - (first + last) / 2.).abs() < (first - last).abs() / 4.);
    assert_eq!(contents(&predict(&mean, &report(12))), contents(&report(12).marks));
}

#[test]
fn a_round_goes_on_from_the_one_before() {
    let (examples, depth) = (reports(0..4), Depth::Deep { checkpoint: None });
    let training =
        Training { base: None, schema: BASE.schema(), examples: &examples, dev: &[], seed: 0, epochs: Some(1), depth };
    let is_right = |model: Model| contents(&predict(&model, &report(12))) == contents(&report(12).marks);
    assert!(is_right(training.next_round(&BASE, &TINY, &PARSER, &go_on).unwrap()));
    assert!(!is_right(training.run(&TINY, &PARSER, &go_on).unwrap()));
}

#[test]
fn deep_training_goes_on_from_its_checkpoint_to_the_same_model() {
    let (folder, examples) = (tempfile::tempdir().unwrap(), reports(0..24));
    let checkpoint = folder.path().join("checkpoint");
    let run = |examples: &[Annotated], stop_at: u64| {
        let first_step = OnceLock::new();
        let watch = |progress: Progress| match progress.stage {
            Stage::Training if (first_step.get_or_init(|| progress.done), progress.done).1 == stop_at => {
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        };
        let model = train_deeply(None, examples, 5, Some(&checkpoint), &watch).ok();
        (model.map(|model| model.to_bytes().unwrap()), first_step.into_inner().unwrap())
    };
    let (whole, _) = run(&examples, u64::MAX);
    assert!(run(&examples, 6) == (None, 0) && run(&examples, u64::MAX) == (whole, 6));
    assert_eq!(run(&examples[1..], 1).1, 0, "another training starts anew");
}

#[test]
fn a_dev_set_makes_scores_the_share_that_is_right() {
    let (examples, mut dev) = (reports(0..12), reports(12..92));
    for (index, example) in dev.iter_mut().enumerate() {
        example.marks.relations.retain(|_| index % 5 > 1);
    }
    let (schema, depth) = (BASE.schema(), Depth::Quick);
    let training =
        Training { base: Some(&BASE), schema, examples: &examples, dev: &dev, seed: 0, epochs: Some(1), depth };
    let score = |model: &Model| predict(model, &report(5)).relations[0].score.unwrap();
    let calibrated = training.run(&TINY, &PARSER, &go_on).unwrap();
    assert!(score(&BASE) > 0.9 && (score(&calibrated) - 0.6).abs() < 0.15, "{}", score(&calibrated));
    assert!((score(&train(Some(&calibrated), &examples, 0, 1)) - 0.6).abs() < 0.15, "retraining keeps it");
}

#[test]
fn a_long_text_gives_in_parts_what_its_passages_give() {
    let passage = report(1);
    let long = unmarked(&[passage.document.text().as_str(); 200].join(" "));
    let (mut marks, mut reached) = (Marks::default(), Vec::new());
    let trees = PARSER.parse(&long.document).unwrap();
    BASE.suggest(&TINY, &long.document, &trees, &mut |part| {
        reached.push(part.reached);
        marks.extend(part.marks);
        ControlFlow::Continue(())
    })
    .unwrap();
    assert!(reached.len() > 2 && reached.is_sorted() && reached.last() == Some(&long.document.text().len()));
    let forward = marks.relations().filter(|relation| relation.head.span < relation.tail.span).count();
    assert_eq!((marks.mentions.len(), forward), (600, 200));
}

#[test]
fn remembered_encoder_output_gives_the_same_suggestions() {
    let remembering = TINY.remembering(1 << 20);
    for example in [report(1), report(13), report(1)] {
        let trees = PARSER.parse(&example.document).unwrap();
        assert_eq!(BASE.predict(&remembering, &example.document, &trees).unwrap(), predict(&BASE, &example));
    }
}

#[test]
fn unfinished_text_teaches_no_no() {
    let mut examples = reports(0..24);
    for example in &mut examples[6..] {
        example.marks.mentions.retain(|mention| mention.mark.label.as_str() == "Number");
        example.marks.relations.clear();
        example.coverage = Coverage::default();
    }
    assert_eq!(contents(&predict(&train(None, &examples, 0, 100), &examples[9])), contents(&report(9).marks));
}

#[test]
fn a_few_decisions_are_learned_and_erase_nothing_else() {
    let mut examples: Vec<_> =
        reports(0..12).iter().map(|example| unmarked(example.document.text().as_str())).collect();
    for index in [3, 7] {
        let (copper, air) = (mention(&examples[index], "copper", "Material"), mention(&examples[index], "air", "Gas"));
        examples[index].rejected.push(Mark::Mention(copper));
        examples[index].marks.mentions.push(air.into());
    }
    let retrained = train(Some(&BASE), &examples, 0, 40);

    let mut steel = report(12);
    steel.marks.mentions.push(mention(&steel, "air", "Gas").into());
    assert_eq!(contents(&predict(&retrained, &steel)), contents(&steel.marks));
    let copper = report(11);
    let is_marked = |model| predict(model, &copper).mentions().any(|it| *it == mention(&copper, "copper", "Material"));
    assert!(is_marked(&BASE) && !is_marked(&retrained));
    assert!(retrained.has_trained_on("We aged the steel."), "it lists what its base trained on");
}

#[test]
fn a_relation_between_entities_is_pooled_and_drawn_once() {
    let claim = |material: &str| {
        let mut example = unmarked(&format!("We chose {material} as {material} raises hardness."));
        let first = mention(&example, material, "Material");
        let second =
            Mention { span: Span::new(first.span.end + 4, first.span.end + 4 + material.len()), ..first.clone() };
        let tail = mention(&example, "hardness", "Property");
        example.marks.mentions = [first.clone(), second, tail.clone()].map(Into::into).into();
        example.marks.relations.push(Relation { head: first, tail, label: "raises".into() }.into());
        example.marks.entity_level.insert("raises".into());
        example.coverage = Coverage::new(vec![example.document.text().whole()]);
        example
    };
    let marks = predict(&train(None, &MATERIALS.map(claim), 0, 100), &claim("steel"));
    assert_eq!((marks.mentions.len(), marks.relations.len()), (3, 1));
    assert_eq!(marks.groups.iter().map(Vec::len).collect::<Vec<_>>(), [2]);
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    let bytes = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(None, &reports(0..24), seed, 2).to_bytes().unwrap())
    };
    // A worker that waited for a fixture could be the one that its maker needs.
    let _ = (&*TINY, &*PARSER);
    assert!(bytes(1, 1) == bytes(1, 3));
    assert!(bytes(1, 1) != bytes(2, 1));
}

#[test]
fn every_trainable_weight_moves() {
    let mut lists = unmarked("YSZ and steel reached 12 GPa and 3 GPa.");
    for (material, value) in [("YSZ", "12 GPa"), ("steel", "3 GPa")] {
        let (head, tail) = (mention(&lists, material, "Material"), mention(&lists, value, "Value"));
        lists.marks.mentions.extend([head.clone().into(), tail.clone().into()]);
        lists.marks.relations.push(Relation { head, tail, label: "reaches".into() }.into());
    }
    lists.coverage = Coverage::new(vec![lists.document.text().whole()]);
    let examples = [reports(0..4), vec![lists]].concat();
    let weights = |epochs| {
        let model = train_deeply(None, &examples, epochs, None, &go_on).unwrap();
        candle_core::safetensors::load_buffer(&model.to_bytes().unwrap(), &Device::Cpu).unwrap()
    };
    let (early, late) = (weights(1), weights(12));
    assert!(early.len() > 50);
    for (name, early) in early {
        // Weight decay alone would move none by this much.
        let [early, late] = [&early, &late[&name]].map(|weight| weight.to_dtype(DType::F32).unwrap());
        assert!(largest_difference(&early, &late) > 1e-3, "{name} did not move");
    }
}

#[test]
fn a_saved_model_predicts_the_same_and_a_bad_file_is_refused() {
    let bytes = BASE.to_bytes().unwrap();
    assert_eq!(predict(&Model::from_bytes(&bytes, &Device::Cpu).unwrap(), &report(3)), predict(&BASE, &report(3)));
    let zeroed = [&bytes[..bytes.len() - 512], &[0; 512]].concat();
    for bad in [&bytes[..bytes.len() - 1], &zeroed, b"", &PARSER.to_bytes().unwrap()] {
        assert!(matches!(Model::from_bytes(bad, &Device::Cpu), Err(Error::Damaged { .. })));
    }
    let mut newer = bytes.clone();
    let version = bytes.windows(10).position(|text| text == br#"version\":"#).unwrap() + 10;
    newer[version] = b'9';
    assert!(matches!(Model::from_bytes(&newer, &Device::Cpu), Err(Error::Newer { .. })));
    assert!(matches!(BASE.check_encoder(&tiny_encoder(1)), Err(Error::WrongEncoder { .. })));
}

#[test]
fn training_can_be_cancelled_and_needs_something_to_learn() {
    let (examples, schema) = (reports(0..4), BASE.schema());
    let training =
        Training { base: None, schema, examples: &examples, dev: &[], seed: 0, epochs: None, depth: Depth::Quick };
    for stage in [Stage::Reading, Stage::Training] {
        let cancel = |progress: Progress| {
            if progress.stage == stage { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert!(matches!(training.run(&TINY, &PARSER, &cancel), Err(Error::Cancelled)));
    }
    let idle = Training { examples: &[unmarked("Nobody read this.")], ..training };
    assert!(matches!(idle.run(&TINY, &PARSER, &go_on), Err(Error::NothingToLearn)));
}

#[test]
fn any_sentence_gets_a_tree_with_one_root() {
    let long = unmarked(&format!("Yes. {}", "the steel , which was aged , ".repeat(55)));
    for tree in PARSER.parse(&long.document).unwrap() {
        let roots: BTreeSet<_> = (0..tree.words.len()).map(|word| tree.ancestors(word).last().unwrap()).collect();
        let roots: Vec<_> =
            roots.into_iter().map(|root| (tree.words[root].head, &*tree.words[root].dependency)).collect();
        assert_eq!(roots, [(None, "root")]);
    }
    assert_eq!(predict(&BASE, &unmarked(" ")), Marks::default());
}
