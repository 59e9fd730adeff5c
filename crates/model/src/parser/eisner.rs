//! Eisner's algorithm: the best projective tree with one root.

/// Each word's head. `scores[word][head]` rates an edge, and `scores[word][word]` the word as the root, which is
/// then its own head.
pub fn best_tree(scores: &[&[f32]]) -> Vec<usize> {
    let length = scores.len();
    // Both are indexed by a head and the far end of its span, and hold the best score and where that span splits.
    // A closed span is one whole side of a subtree. An open one ends in a dependent that lacks its far side.
    let mut closed = vec![(0., 0); length * length];
    let mut open = closed.clone();
    let at = |head: usize, end: usize| head * length + end;
    for width in 1..length {
        for (left, right) in (0..length - width).map(|left| (left, left + width)) {
            let (inner, split) = best(left..right, |split| closed[at(left, split)].0 + closed[at(right, split + 1)].0);
            open[at(left, right)] = (inner + scores[right][left], split);
            open[at(right, left)] = (inner + scores[left][right], split);
            closed[at(left, right)] =
                best(left + 1..right + 1, |last| open[at(left, last)].0 + closed[at(last, right)].0);
            closed[at(right, left)] = best(left..right, |last| open[at(right, last)].0 + closed[at(last, left)].0);
        }
    }
    let (_, root) = best(0..length, |root| scores[root][root] + closed[at(root, 0)].0 + closed[at(root, length - 1)].0);
    let mut heads = vec![root; length];
    let mut sides = vec![(root, 0), (root, length.saturating_sub(1))];
    while let Some((head, end)) = sides.pop() {
        if head != end {
            let dependent = closed[at(head, end)].1;
            let split = open[at(head, dependent)].1;
            heads[dependent] = head;
            sides.extend([(dependent, end), (head.min(dependent), split), (head.max(dependent), split + 1)]);
        }
    }
    heads
}

/// The highest score among the choices, and the first choice that has it.
pub fn best(choices: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> (f32, usize) {
    choices.clone().fold((f32::NEG_INFINITY, choices.start), |best, choice| {
        let score = score(choice);
        if score > best.0 { (score, choice) } else { best }
    })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::best_tree;

    fn is_projective_tree(heads: &[usize]) -> bool {
        let descends = |word: usize, from: usize| {
            std::iter::successors(Some(word), |&word| Some(heads[word])).take(heads.len()).any(|it| it == from)
        };
        let words = 0..heads.len();
        let roots: Vec<_> = words.clone().filter(|&word| heads[word] == word).collect();
        let spans =
            |word: usize| (word.min(heads[word])..word.max(heads[word])).all(|inner| descends(inner, heads[word]));
        roots.len() == 1 && words.into_iter().all(|word| descends(word, roots[0]) && spans(word))
    }

    #[test]
    fn it_finds_the_best_of_all_projective_trees() {
        let mut random = longarc_nn::Random::seed_from_u64(1);
        for length in (1..=5usize).cycle().take(40) {
            let scores: Vec<f32> = (0..length * length).map(|_| random.random()).collect();
            let scores: Vec<&[f32]> = scores.chunks(length).collect();
            let total =
                |heads: &Vec<usize>| heads.iter().enumerate().map(|(word, &head)| scores[word][head]).sum::<f32>();
            let all = (0..length.pow(length as u32))
                .map(|code| (0..length).map(|word| code / length.pow(word as u32) % length).collect::<Vec<_>>());
            let expected =
                all.filter(|heads| is_projective_tree(heads)).max_by(|one, other| total(one).total_cmp(&total(other)));
            assert_eq!(Some(best_tree(&scores)), expected);
        }
    }
}
