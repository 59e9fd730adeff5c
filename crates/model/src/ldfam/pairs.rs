//! Which pairs of mentions are scored, and what is known of each beside its two ends.

use longarc_text::{Schema, Tree};

use super::sentence::{Batch, Candidate};

/// The most words between a relation's ends. With the limit of neighbouring sentences, it keeps cost linear.
const FARTHEST: usize = 100;

const DISTANCES: usize = 14;
const STEPS: usize = 6;
const RIVALS: usize = 4;
const SIZES: [usize; 5] = [2 * DISTANCES, STEPS * STEPS + 2, RIVALS * RIVALS, 2 * RIVALS, 2 * RIVALS];
pub const FEATURE_ROWS: usize = SIZES[0] + SIZES[1] + SIZES[2] + SIZES[3] + SIZES[4];

pub struct Pair {
    /// Indexes of candidates.
    pub head: usize,
    pub tail: usize,
    /// The relations that the schema allows between them.
    pub relations: Vec<usize>,
    /// Rows of the feature table: distance, tree path, rivals in between, and each end's rank among its rivals.
    pub features: [usize; SIZES.len()],
    /// The rows of the words on the tree path between them. Between sentences it leads over both roots.
    pub path: Vec<usize>,
}

/// The pairs among candidates that are in the order of their first words.
pub fn pairs(batch: &Batch, candidates: &[Candidate], schema: &Schema) -> Vec<Pair> {
    let rows: Vec<_> = candidates.iter().map(|candidate| batch.rows(candidate)).collect();
    let anchors: Vec<_> = candidates.iter().map(|it| anchor(batch.sentences[it.sentence].tree, it)).collect();
    let mut pairs = Vec::new();
    for (early, first) in candidates.iter().enumerate() {
        let in_reach = |&late: &usize| {
            let apart = candidates[late].sentence - first.sentence;
            let adjoins = apart == 0 || (apart == 1 && batch.sentences[first.sentence + 1].continues);
            adjoins && rows[late].start <= rows[early].end + FARTHEST
        };
        for late in (early + 1..candidates.len()).take_while(in_reach) {
            let is_between =
                |&inner: &usize| rows[early].end <= rows[inner].start && rows[inner].end <= rows[late].start;
            let rivals = |label: usize| {
                let likely = |&inner: &usize| candidates[inner].label == label && candidates[inner].probability > 0.5;
                (early + 1..late).filter(is_between).filter(likely).take(RIVALS - 1).count()
            };
            for (head, tail) in [(early, late), (late, early)] {
                let (from, to) = (&candidates[head], &candidates[tail]);
                let ids = (&schema.entities[from.label].id, &schema.entities[to.label].id);
                let allowed = schema.relations.iter().enumerate().filter(|(_, label)| label.allows(ids.0, ids.1));
                let relations: Vec<_> = allowed.map(|(index, _)| index).collect();
                if relations.is_empty() {
                    continue;
                }
                let backwards = usize::from(head > tail);
                let above = |end: usize| {
                    let sentence = candidates[end].sentence;
                    let first = batch.runs.get(sentence).start;
                    batch.sentences[sentence].tree.ancestors(anchors[end]).skip(1).map(move |word| first + word)
                };
                let (steps, path) = if from.sentence == to.sentence {
                    let (up, down) = batch.sentences[from.sentence].tree.steps(anchors[head], anchors[tail]);
                    let inner = above(head).take(up.saturating_sub(usize::from(down == 0)));
                    let path = inner.chain(above(tail).take(down.saturating_sub(1))).collect();
                    (up.min(STEPS - 1) * STEPS + down.min(STEPS - 1), path)
                } else {
                    (STEPS * STEPS + backwards, above(head).chain(above(tail)).collect())
                };
                let (head_rivals, tail_rivals) = (rivals(from.label), rivals(to.label));
                let mut features = [
                    backwards * DISTANCES + distance_band(rows[late].start.checked_sub(rows[early].end)),
                    steps,
                    head_rivals * RIVALS + tail_rivals,
                    backwards * RIVALS + head_rivals,
                    backwards * RIVALS + tail_rivals,
                ];
                for (kind, feature) in features.iter_mut().enumerate() {
                    *feature += SIZES[..kind].iter().sum::<usize>();
                }
                pairs.push(Pair { head, tail, relations, features, path });
            }
        }
    }
    pairs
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
