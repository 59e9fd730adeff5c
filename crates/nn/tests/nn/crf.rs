//! The CRF against enumeration of all paths.

use std::ops::Range;

use longarc_nn::{
    Op, Runs,
    crf::{IMPOSSIBLE, LogPartition, Paths, Posterior},
};

use crate::{assert_close, flat, random};

const WORDS: usize = 6;

/// Every valid path of the second of two labels, with its weight.
fn all_paths(emissions: &[f32], transitions: &[f32]) -> Vec<(Vec<usize>, f64)> {
    let paths =
        (0..3usize.pow(WORDS as u32)).map(|code| (0..WORDS).map(|word| code / 3usize.pow(word as u32) % 3).collect());
    let weigh = |tags: Vec<usize>| {
        let emitted: f32 = tags.iter().enumerate().map(|(word, tag)| emissions[word * 6 + 3 + tag]).sum();
        let stepped: f32 = tags.windows(2).map(|step| transitions[9 + step[0] * 3 + step[1]]).sum();
        (tags, f64::from(emitted + stepped).exp())
    };
    paths.filter(|tags: &Vec<usize>| tags[0] != 2 && !tags.windows(2).any(|step| step == [0, 2])).map(weigh).collect()
}

fn has_mention(tags: &[usize], words: &Range<usize>) -> bool {
    tags[words.start] == 1
        && tags[words.start + 1..words.end].iter().all(|&tag| tag == 2)
        && tags.get(words.end) != Some(&2)
}

#[test]
fn sums_and_probabilities_match_enumeration() {
    for seed in 0..5 {
        let (emissions, transitions) = ((random(&[WORDS, 6], seed) * 3.).unwrap(), random(&[2, 3, 3], seed + 50));
        let paths = all_paths(&flat(&emissions), &flat(&transitions));
        let enumerated =
            |keep: &dyn Fn(&[usize]) -> bool| paths.iter().filter(|path| keep(&path.0)).map(|path| path.1).sum::<f64>();
        let summed = |sets| {
            let totals = flat(&LogPartition(sets).apply([&emissions, &transitions]).unwrap());
            totals.iter().map(|total| total.exp()).sum::<f32>().ln()
        };
        let all = Paths::all(0..WORDS, 1);
        let total = enumerated(&|_| true);
        assert_close(&[summed(vec![all.clone()])], &[total.ln() as f32], 1e-5);

        let likely = Posterior(Runs::of_lengths([WORDS])).mentions(&emissions, &transitions, 0.02).unwrap();
        for words in (0..WORDS).flat_map(|first| (first + 1..=WORDS).map(move |end| first..end)) {
            let (with, without) =
                (enumerated(&|tags| has_mention(tags, &words)), enumerated(&|tags| !has_mention(tags, &words)));
            let mut required = all.clone();
            assert!(required.require(words.clone()));
            let found = [summed(vec![required]), summed(all.without(words.clone()))];
            assert_close(&found, &[with.ln() as f32, without.ln() as f32], 1e-5);

            let listed = likely
                .iter()
                .find(|found| found.chain == 1 && found.words == words)
                .map_or(0., |found| found.probability);
            let expected = if with / total >= 0.02 { with / total } else { 0. };
            assert_close(&[listed], &[expected as f32], 1e-5);
        }
    }
}

#[test]
fn a_mention_inside_a_required_one_is_refused_and_cannot_be_avoided_twice() {
    let mut paths = Paths::all(0..WORDS, 0);
    assert!(paths.require(1..4));
    let before = paths.allowed.clone();
    assert!(!paths.require(1..2) && !paths.require(3..5));
    assert_eq!(paths.allowed, before);
    let inputs = [&random(&[WORDS, 3], 1), &random(&[1, 3, 3], 2)];
    assert_eq!(flat(&LogPartition(paths.without(1..4)).apply(inputs).unwrap()), [IMPOSSIBLE; 4]);
}
