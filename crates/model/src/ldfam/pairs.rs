//! Which pairs of mentions are scored, and what is known of each beside its two ends.

use std::{collections::HashMap, ops::Range};

use longarc_text::Tree;

use super::{
    Header,
    order::Items,
    sentence::{Batch, Candidate},
};

/// The most words between a relation's ends. With the limit of neighbouring sentences, it keeps cost linear.
const FARTHEST: usize = 100;

const DISTANCES: usize = 14;
const STEPS: usize = 6;
const RIVALS: usize = 4;
const CROWD: usize = 8;

/// A word that hangs by one of these plays the part of its head, as B does A's in "A and B".
const ASIDES: [&str; 3] = ["appos", "compound", "conj"];

pub struct Pair {
    /// Indexes of candidates.
    pub head: usize,
    pub tail: usize,
    /// The relations that the schema allows between them.
    pub relations: Vec<usize>,
    /// Rows of the feature table.
    pub features: Vec<usize>,
    /// A row of the order table.
    pub order: Option<usize>,
    /// The rows of the words on the tree path between them. Between sentences it leads over both roots.
    pub path: Vec<usize>,
}

/// Where each kind of feature starts in the table.
pub struct Features {
    distance: usize,
    /// The tree path's edges up and down, or else which way it crosses sentences.
    steps: usize,
    /// How many mentions of each end's label stand between the two.
    rivals: usize,
    /// The same for each end alone, with the direction.
    rank: [usize; 2],
    /// The dependency by which each end, or what it stands beside, hangs in its tree.
    part: [usize; 2],
    /// The dependencies on the path's way up, and on its way down.
    passed: [usize; 2],
    steps_without_asides: usize,
    /// How many mentions stand between the two.
    crowd: usize,
    /// Their labels. These rows come last, since labels may be added.
    between: usize,
    pub rows: usize,
}

impl Features {
    pub fn new(header: &Header) -> Self {
        let mut rows = 0;
        let mut next = |size: usize| {
            rows += size;
            rows - size
        };
        Self {
            distance: next(2 * DISTANCES),
            steps: next(STEPS * STEPS + 2),
            rivals: next(RIVALS * RIVALS),
            rank: [2 * RIVALS; 2].map(&mut next),
            part: [header.dependencies.len(); 2].map(&mut next),
            passed: [header.dependencies.len(); 2].map(&mut next),
            steps_without_asides: next(STEPS * STEPS),
            crowd: next(CROWD),
            between: next(2 * header.schema.entities.len()),
            rows,
        }
    }
}

/// A candidate, with the words from the one by which it hangs in its tree up to the root.
struct End<'a> {
    candidate: &'a Candidate,
    rows: Range<usize>,
    ancestors: Vec<Ancestor>,
}

struct Ancestor {
    row: usize,
    dependency: usize,
    is_aside: bool,
}

/// The pairs among candidates that are in the order of their first words.
pub fn pairs(batch: &Batch, candidates: &[Candidate], header: &Header) -> Vec<Pair> {
    let (schema, table, dependencies) =
        (&header.schema, Features::new(header), batch.dependencies(&header.dependencies));
    let end = |index: usize| {
        let candidate @ &Candidate { sentence, .. } = &candidates[index];
        let (tree, first) = (batch.sentences[sentence].tree, batch.runs.get(sentence).start);
        let ancestor = |word: usize| Ancestor {
            row: first + word,
            dependency: dependencies[first + word],
            is_aside: ASIDES.contains(&&*tree.words[word].dependency),
        };
        End {
            candidate,
            rows: batch.rows(candidate),
            ancestors: tree.ancestors(anchor(tree, candidate)).map(ancestor).collect(),
        }
    };
    let (ends, mut pairs) = ((0..candidates.len()).map(end).collect::<Vec<_>>(), Vec::new());
    let items = |it: &[Candidate]| (it[0].sentence, Items::new(it));
    let items: HashMap<_, _> = candidates.chunk_by(|one, other| one.sentence == other.sentence).map(items).collect();
    for (early, first) in ends.iter().enumerate() {
        let in_reach = |(_, last): &(usize, &End)| {
            let apart = last.candidate.sentence - first.candidate.sentence;
            let adjoins = apart == 0 || (apart == 1 && batch.sentences[last.candidate.sentence].continues);
            adjoins && last.rows.start <= first.rows.end + FARTHEST
        };
        for (late, last) in ends.iter().enumerate().skip(early + 1).take_while(in_reach) {
            for (head, tail) in [(early, late), (late, early)] {
                let ids = [head, tail].map(|end| &schema.entities[candidates[end].label].id);
                let allowed = schema.relations.iter().enumerate().filter(|(_, label)| label.allows(ids[0], ids[1]));
                let relations: Vec<_> = allowed.map(|(index, _)| index).collect();
                if !relations.is_empty() {
                    let is_between = |it: &&End| first.rows.end <= it.rows.start && it.rows.end <= last.rows.start;
                    let between = ends[early + 1..late].iter().filter(is_between).map(|it| it.candidate);
                    let between: Vec<_> = between.filter(|it| it.is_likely()).map(|it| it.label).collect();
                    let gap = last.rows.start.checked_sub(first.rows.end);
                    let (features, path) = table.describe([&ends[head], &ends[tail]], head > tail, gap, &between);
                    let both = [head, tail].map(|end| &candidates[end]);
                    let shared = (both[0].sentence == both[1].sentence).then(|| &items[&both[0].sentence]);
                    let order = shared.and_then(|items| items.alignment(both));
                    pairs.push(Pair { head, tail, relations, features, order, path });
                }
            }
        }
    }
    pairs
}

impl Features {
    /// A pair's features and its path. `between` has the labels of the likely mentions between its ends.
    fn describe(
        &self,
        ends: [&End; 2],
        backwards: bool,
        gap: Option<usize>,
        between: &[usize],
    ) -> (Vec<usize>, Vec<usize>) {
        let backwards = usize::from(backwards);
        let rivals = ends.map(|end| between.iter().filter(|&&it| it == end.candidate.label).count().min(RIVALS - 1));
        let mut features = vec![
            self.distance + backwards * DISTANCES + distance_band(gap),
            self.rivals + rivals[0] * RIVALS + rivals[1],
            self.crowd + between.len().min(CROWD - 1),
        ];
        features.extend(between.iter().map(|label| self.between + 2 * label + backwards));
        for side in 0..2 {
            let part = ends[side].ancestors.iter().find(|it| !it.is_aside).map_or(0, |it| it.dependency);
            features.extend([self.rank[side] + backwards * RIVALS + rivals[side], self.part[side] + part]);
        }
        let [up, down] = ends.map(|end| end.ancestors.as_slice());
        let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(one, other)| one.row == other.row).count();
        let legs = [up, down].map(|leg| &leg[..leg.len() - shared]);
        if shared > 0 {
            let steps = |[up, down]: [usize; 2]| up.min(STEPS - 1) * STEPS + down.min(STEPS - 1);
            features.extend([
                self.steps + steps(legs.map(<[_]>::len)),
                self.steps_without_asides + steps(legs.map(|leg| leg.iter().filter(|it| !it.is_aside).count())),
            ]);
            (0..2).for_each(|side| features.extend(legs[side].iter().map(|it| self.passed[side] + it.dependency)));
        } else {
            features.push(self.steps + STEPS * STEPS + backwards);
        }
        features.sort_unstable();
        features.dedup();
        let summit = up.get(legs[0].len()).filter(|_| legs.iter().all(|leg| !leg.is_empty()));
        (features, legs.iter().flat_map(|leg| leg.iter().skip(1)).chain(summit).map(|it| it.row).collect())
    }
}

/// The word by which a mention hangs in its tree.
fn anchor(tree: &Tree, candidate: &Candidate) -> usize {
    let leaves = |&word: &usize| tree.words[word].head.is_none_or(|head| !candidate.words.contains(&head));
    candidate.words.clone().rfind(leaves).unwrap_or(candidate.words.start)
}

/// There is no gap between mentions that overlap.
fn distance_band(gap: Option<usize>) -> usize {
    const BOUNDS: [usize; DISTANCES - 1] = [0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 60];
    gap.map_or(0, |gap| BOUNDS.partition_point(|&bound| bound <= gap))
}
