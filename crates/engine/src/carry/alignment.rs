//! Where the characters of one reading of a paper stand in another. Paragraphs may have moved, and white space does
//! not count. Stretches that stand once in both texts are anchors, and grow for as long as the texts agree.

use std::{collections::HashMap, ops::Range};

use longarc_formats::DOUBTFUL;
use longarc_text::{Span, Text};

/// The length of an anchor, and the longest stretch of text in which so short a one can be trusted.
const ANCHORS: [(usize, usize); 3] = [(24, usize::MAX), (8, 2_000), (3, 60)];
/// So few characters between two matches are taken for the same thing, read differently.
pub const MISREAD: usize = 8;

pub struct Alignment {
    old: Letters,
    new: Letters,
    /// For each old letter, the new ones that it became.
    became: Vec<Option<Range<usize>>>,
    /// For each new letter, whether an old one became it.
    is_taken: Vec<bool>,
}

/// A text without its white space.
struct Letters {
    letters: Vec<char>,
    points: Vec<usize>,
}

impl Letters {
    fn of(text: &Text) -> Self {
        let (points, letters) = text.as_str().chars().enumerate().filter(|(_, it)| !it.is_whitespace()).unzip();
        Self { letters, points }
    }

    fn within(&self, span: Span) -> Range<usize> {
        span.overlapped(&self.points, |point| Span::new(*point, point + 1))
    }

    /// The start of each stretch of `length` letters, unless it stands twice.
    fn stretches(&self, within: &Range<usize>, length: usize) -> HashMap<&[char], Option<usize>> {
        let mut starts = HashMap::new();
        for (start, stretch) in (within.start..).zip(self.letters[within.clone()].windows(length)) {
            starts.entry(stretch).and_modify(|start| *start = None).or_insert(Some(start));
        }
        starts
    }
}

impl Alignment {
    pub fn new(old: &Text, new: &Text) -> Self {
        let (old, new) = (Letters::of(old), Letters::of(new));
        let (became, is_taken) = (vec![None; old.letters.len()], vec![false; new.letters.len()]);
        let mut alignment = Self { old, new, became, is_taken };
        alignment.align(0..alignment.became.len(), 0..alignment.is_taken.len(), &ANCHORS);
        alignment
    }

    /// A span's new place, if most of its letters stand there still.
    pub fn place(&self, span: Span) -> Option<Span> {
        let old = self.old.within(span);
        let mut new = self.became.get(old.start)?.as_ref()?.start..self.became[old.clone().next_back()?].as_ref()?.end;
        if new.is_empty() || new.len() > old.len() + old.len() / 4 + MISREAD || 2 * self.kept(&old, &new) < old.len() {
            return None;
        }
        // A sign or an exponent that only the new reading has belongs to the number that it touches.
        let is_regained = |letter: usize, left: usize| {
            self.is_taken.get(letter) == Some(&false)
                && self.new.points[left] + 1 == self.new.points[left + 1]
                && !"()[],.;:".contains(self.new.letters[letter])
        };
        new.start -= (0..new.start).rev().take(MISREAD).take_while(|&letter| is_regained(letter, letter)).count();
        new.end += (new.end..).take(MISREAD).take_while(|&letter| is_regained(letter, letter - 1)).count();
        Some(Span::new(self.new.points[new.start], self.new.points[new.end - 1] + 1))
    }

    /// The one of `passages` that says all but the same as the old `passage`.
    pub fn same_passage(&self, passage: Span, passages: &[Span]) -> Option<Span> {
        let old = self.old.within(passage);
        let middle = self.became[(old.start + old.end) / 2..old.end].iter().flatten().next()?;
        let middle = self.new.points[middle.start];
        let candidate = *passages[Span::new(middle, middle + 1).overlapped(passages, |it| *it)].first()?;
        let new = self.new.within(candidate);
        let longer = old.len().max(new.len());
        (longer.saturating_sub(self.kept(&old, &new)) <= MISREAD + longer / 50).then_some(candidate)
    }

    /// The number of old letters that stand among the new ones, unchanged or at last read.
    fn kept(&self, old: &Range<usize>, new: &Range<usize>) -> usize {
        let is_kept = |letter: &usize| {
            let now = self.became[*letter].clone().filter(|now| new.contains(&now.start));
            let before = self.old.letters[*letter];
            now.is_some_and(|now| before == DOUBTFUL || self.new.letters[now].contains(&before))
        };
        old.clone().filter(is_kept).count()
    }

    fn align(&mut self, mut old: Range<usize>, mut new: Range<usize>, anchors: &[(usize, usize)]) {
        let same = self.grow(old.clone().zip(new.clone()));
        (old.start, new.start) = (old.start + same, new.start + same);
        let same = self.grow(old.clone().rev().zip(new.clone().rev()));
        (old.end, new.end) = (old.end - same, new.end - same);
        let Some((&(length, reach), finer)) = anchors.split_first().filter(|_| old.len().max(new.len()) > MISREAD)
        else {
            return self.substitute(old, new);
        };
        if old.len().max(new.len()) > reach {
            return;
        }

        let (in_old, in_new) = (self.old.stretches(&old, length), self.new.stretches(&new, length));
        let found = in_old.iter().filter_map(|(stretch, start)| Some(((*start)?, (*in_new.get(stretch)?)?)));
        let mut found: Vec<(usize, usize)> = found.collect();
        found.sort();
        for (from, to) in found {
            if self.grow((from..old.end).zip(to..new.end)) > 0 {
                self.grow((old.start..from).rev().zip((new.start..to).rev()));
            }
        }

        let mut start = old.start;
        while let Some(first) = (start..old.end).find(|&letter| self.became[letter].is_none()) {
            start = (first..old.end).find(|&letter| self.became[letter].is_some()).unwrap_or(old.end);
            let before = self.became[old.start..first].last().cloned().flatten().map_or(new.start, |now| now.end);
            let after = self.became[start..old.end].first().cloned().flatten().map_or(new.end, |now| now.start);
            if before < after && !self.is_taken[before..after].contains(&true) {
                self.align(first..start, before..after, finer);
            }
        }
    }

    /// Matches pairs of letters for as long as they are equal and free, and counts them.
    fn grow(&mut self, pairs: impl Iterator<Item = (usize, usize)>) -> usize {
        let mut grown = 0;
        for (old, new) in pairs {
            if self.old.letters[old] != self.new.letters[new] || self.became[old].is_some() || self.is_taken[new] {
                break;
            }
            (self.became[old], self.is_taken[new]) = (Some(new..new + 1), true);
            grown += 1;
        }
        grown
    }

    fn substitute(&mut self, old: Range<usize>, new: Range<usize>) {
        if [&old, &new].iter().all(|side| (1..=MISREAD).contains(&side.len())) {
            for (letter, twin) in old.clone().zip(new.start..) {
                self.became[letter] = Some(if old.len() == new.len() { twin..twin + 1 } else { new.clone() });
            }
            self.is_taken[new].fill(true);
        }
    }
}
