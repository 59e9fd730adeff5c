//! Where a pair's ends stand in their lists. In "A and B reached 1 and 2 GPa", that alone tells whose value is whose.

use std::{cmp::Reverse, ops::Range};

use super::sentence::Candidate;

/// The table has a row for each way in which two ends may be level: counting from the lists' starts, and their ends.
pub const ROWS: usize = 8;

/// A likely mention that is inside no other, with those of its label that it touches, as in "Pt/C catalyst".
struct Item {
    words: Range<usize>,
    label: usize,
}

/// A sentence's items, in their order.
pub struct Items(Vec<Item>);

impl Items {
    pub fn new(sentence: &[Candidate]) -> Self {
        let mut likely: Vec<_> = sentence.iter().filter(|it| it.is_likely()).collect();
        likely.sort_by_key(|it| (it.words.start, Reverse(it.words.end)));
        let mut items = Vec::<Item>::new();
        for Candidate { words, label, .. } in likely {
            match items.last_mut() {
                Some(last) if words.end <= last.words.end => {}
                Some(last) if words.start <= last.words.end && *label == last.label => last.words.end = words.end,
                _ => items.push(Item { words: words.clone(), label: *label }),
            }
        }
        Self(items)
    }

    /// The table's row for two ends in this sentence, if they are in lists that follow one another. A list is several
    /// items of one end's label with none of the other's between them.
    pub fn alignment(&self, ends: [&Candidate; 2]) -> Option<usize> {
        let items: Vec<_> = self.0.iter().filter(|it| ends.iter().any(|end| end.label == it.label)).collect();
        let place = |end: &Candidate| {
            let lists = items.chunk_by(|one, other| one.label == other.label).enumerate();
            lists.filter(|(_, list)| list.len() > 1).find_map(|(number, list)| {
                let index = list.iter().position(|it| it.label == end.label && it.words.contains(&end.words.start))?;
                Some((number, index, list.len() - index))
            })
        };
        let (head, tail) = (place(ends[0])?, place(ends[1])?);
        let bits = [head.0 > tail.0, head.1 == tail.1, head.2 == tail.2];
        (head.0.abs_diff(tail.0) == 1).then(|| bits.into_iter().fold(0, |row, bit| 2 * row + usize::from(bit)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_at_the_same_place_in_their_lists_share_a_row_that_crossed_ones_lack() {
        // Pt / C catalyst and Ir , not air , gave 1 V and 2 V
        let materials = [(0..1, 0, 1.), (0..3, 0, 1.), (3..4, 0, 1.), (5..6, 0, 1.), (8..9, 0, 0.3)];
        let candidate =
            |(words, label, probability)| Candidate { sentence: 0, words, label, probability, is_inner: false };
        let all: Vec<_> = materials.into_iter().chain([(11..13, 1, 1.), (14..16, 1, 1.)]).map(candidate).collect();
        let row =
            |count: usize, head: usize, tail: usize| Items::new(&all[..count]).alignment([&all[head], &all[tail]]);
        assert_eq!([row(7, 1, 5), row(7, 3, 6), row(7, 1, 6), row(7, 3, 5)], [3, 3, 0, 0].map(Some));
        assert_eq!([row(7, 4, 5), row(6, 1, 5)], [None, None]);
    }
}
