//! Conditional random fields over BIO tags, in several independent chains.
//!
//! Emissions have a row for each word, holding three scores for each chain. Transitions are `[chain, from, to]`.

mod partition;
mod posterior;
mod sums;

use std::ops::Range;

pub use partition::LogPartition;
pub use posterior::{Posterior, Sighting};

pub const TAGS: usize = 3;
const OUT: usize = 0;
const BEGIN: usize = 1;
const INSIDE: usize = 2;

/// Stands for the logarithm of zero, which would turn gradients into NaN.
pub const IMPOSSIBLE: f32 = -1e4;

/// The tags that a word may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed(u8);

impl Allowed {
    pub const OUT: Self = Self(1 << OUT);
    const BEGIN: Self = Self(1 << BEGIN);
    const INSIDE: Self = Self(1 << INSIDE);
    const ANY: Self = Self(0b111);

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn others(self) -> Self {
        Self(!self.0 & Self::ANY.0)
    }

    /// Whether the word may or may not start a mention.
    pub fn is_open(self) -> bool {
        self.has(OUT) && self.has(BEGIN)
    }

    fn has(self, tag: usize) -> bool {
        self.0 >> tag & 1 == 1
    }
}

/// The paths of one chain through one sentence that keep to the tags allowed.
#[derive(Clone, Debug)]
pub struct Paths {
    pub first_row: usize,
    pub chain: usize,
    pub allowed: Vec<Allowed>,
}

impl Paths {
    pub fn all(rows: Range<usize>, chain: usize) -> Self {
        Self { first_row: rows.start, chain, allowed: vec![Allowed::ANY; rows.len()] }
    }

    /// What makes exactly these words a mention.
    fn demands(&self, words: Range<usize>) -> impl Iterator<Item = (usize, Allowed)> + use<> {
        (words.start..self.allowed.len().min(words.end + 1)).map(move |word| match word {
            _ if word == words.start => (word, Allowed::BEGIN),
            _ if word == words.end => (word, Allowed::INSIDE.others()),
            _ => (word, Allowed::INSIDE),
        })
    }

    /// Keeps the paths in which `words` are a mention. If there are none, it changes nothing and says so.
    pub fn require(&mut self, words: Range<usize>) -> bool {
        let fits = self.demands(words.clone()).all(|(word, tags)| self.allowed[word].and(tags).0 != 0);
        if fits {
            self.demands(words).for_each(|(word, tags)| self.allowed[word] = self.allowed[word].and(tags));
        }
        fits
    }

    /// The paths in which `words` are not a mention, as disjoint sets: one for each word at which they first depart
    /// from it. Summing these stays exact where `1 - P(mention)` would round to zero.
    pub fn without(&self, words: Range<usize>) -> Vec<Paths> {
        let mut so_far = self.clone();
        let departure = |(word, tags): (usize, Allowed)| {
            let mut departed = so_far.clone();
            departed.allowed[word] = departed.allowed[word].and(tags.others());
            so_far.allowed[word] = so_far.allowed[word].and(tags);
            departed
        };
        self.demands(words).map(departure).collect()
    }

    fn allows(&self, word: usize, tag: usize) -> bool {
        self.allowed[word].has(tag) && (word, tag) != (0, INSIDE)
    }
}
