//! What an annotated document says about its spans and pairs: yes, no, or nothing.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
};

use longarc_nn::crf::{Allowed, Paths};
use longarc_text::{Annotated, LabelId, Level, Mark, Mention, Relation, Schema, Span, Tree};

use super::entities::Entity;

/// A relation, as both its ends' entities and its label.
pub type Triple = (Entity, Entity, LabelId);

pub struct Lesson<'a> {
    pub example: &'a Annotated,
    schema: &'a Schema,
    /// For each mention that was decided on, whether it is right.
    decided: HashMap<&'a Mention, bool>,
    /// Those mentions, and the ends of rejected relations, under each sentence that they touch.
    by_sentence: BTreeMap<usize, Vec<&'a Mention>>,
    groups: HashMap<&'a Mention, &'a [Mention]>,
    relations: HashMap<Triple, bool>,
}

/// What is known of one label's tags in one sentence.
pub struct Chain {
    /// The paths that agree with the marks and with the silence of finished passages.
    pub known: Paths,
    pub rejected: Vec<Range<usize>>,
}

impl<'a> Lesson<'a> {
    pub fn new(example: &'a Annotated, schema: &'a Schema) -> Self {
        let (mut decided, mut rejected_relations) = (HashMap::new(), Vec::new());
        for mark in &example.rejected {
            match mark {
                Mark::Mention(mention) => decided.extend([(mention, false)]),
                Mark::Relation(relation) => rejected_relations.push(relation),
            }
        }
        decided.extend(example.marks.mentions().map(|mention| (mention, true)));
        let ends = rejected_relations.iter().flat_map(|relation| [&relation.head, &relation.tail]);
        let mut mentions: Vec<_> =
            decided.keys().copied().chain(ends).filter(|it| schema.entity(&it.label).is_some()).collect();
        // Longer first, so that a chain trains on the outer of two nested mentions.
        mentions.sort_by_key(|&mention| (std::cmp::Reverse(mention.span.len()), mention));
        mentions.dedup();
        let mut by_sentence = BTreeMap::<_, Vec<_>>::new();
        for mention in mentions {
            for sentence in mention.span.overlapped(example.document.sentences(), |span| *span) {
                by_sentence.entry(sentence).or_default().push(mention);
            }
        }
        let groups = example.marks.groups_by_mention();
        let mut lesson = Self { example, schema, decided, by_sentence, groups, relations: HashMap::new() };
        let verdicts =
            rejected_relations.into_iter().map(|it| (it, false)).chain(example.marks.relations().map(|it| (it, true)));
        lesson.relations = verdicts.map(|(relation, is_right)| (lesson.triple(relation), is_right)).collect();
        lesson
    }

    /// Whether anything is known about the document's sentence with this number.
    pub fn teaches(&self, sentence: usize) -> bool {
        let span = self.example.document.sentences()[sentence];
        self.by_sentence.contains_key(&sentence)
            || !span.overlapped(self.example.coverage.annotated(), |it| *it).is_empty()
    }

    /// The mentions that decisions refer to within a sentence, each with its whole words and its label's index.
    pub fn mentions(&self, sentence: usize, tree: &Tree) -> impl Iterator<Item = (&'a Mention, Range<usize>, usize)> {
        let span = self.example.document.sentences()[sentence];
        self.touching(sentence, tree).filter(move |(mention, _)| span.contains(mention.span)).filter_map(
            |(mention, words)| {
                Some((mention, words, self.schema.entities.iter().position(|label| label.id == mention.label)?))
            },
        )
    }

    fn touching(&self, sentence: usize, tree: &Tree) -> impl Iterator<Item = (&'a Mention, Range<usize>)> {
        let mentions = self.by_sentence.get(&sentence).into_iter().flatten();
        mentions
            .map(|&it| (it, it.span.overlapped(&tree.words, |word| word.span)))
            .filter(|(_, words)| !words.is_empty())
    }

    /// `rows` are the sentence's in its batch.
    pub fn chain(&self, sentence: usize, tree: &Tree, label: usize, rows: Range<usize>) -> Chain {
        let id = &self.schema.entities[label].id;
        let is = |mention: &Mention, verdict: bool| mention.label == *id && self.decision(mention) == Some(verdict);
        let mut known = Paths::all(rows, label);
        let mut marked = vec![false; tree.words.len()];
        // The words of a mention that no path can hold, such as one across two sentences, stay unknown.
        self.touching(sentence, tree).filter(|it| is(it.0, true)).for_each(|(_, words)| marked[words].fill(true));
        let mut required = HashSet::new();
        for (_, words, _) in self.mentions(sentence, tree).filter(|it| is(it.0, true)) {
            if known.require(words.clone()) {
                required.insert(words);
            }
        }
        for ((allowed, word), marked) in known.allowed.iter_mut().zip(&tree.words).zip(marked) {
            if !marked && self.example.coverage.covers(id, word.span) {
                *allowed = Allowed::OUT;
            }
        }
        let rejected = self.mentions(sentence, tree).filter(|it| is(it.0, false)).map(|(_, words, _)| words);
        let is_open = |words: &Range<usize>| !required.contains(words) && known.clone().require(words.clone());
        Chain { rejected: rejected.filter(is_open).collect(), known }
    }

    /// What was said of this very mention, if anything.
    pub fn decision(&self, mention: &Mention) -> Option<bool> {
        self.decided.get(mention).copied()
    }

    pub fn mention_verdict(&self, mention: &Mention) -> Option<bool> {
        self.decision(mention).or_else(|| self.covers(&mention.label, mention.span).then_some(false))
    }

    pub fn triple(&self, relation: &Relation) -> Triple {
        let level = self.schema.relation(&relation.label).map(|label| label.level).unwrap_or_default();
        let entity = |end: &Mention| match self.groups.get(end) {
            Some(group) if level == Level::Entity => Entity::Alone(group[0].clone()),
            _ if self.mention_verdict(end) == Some(false) => Entity::Alone(end.clone()),
            _ => Entity::of(end, level, self.example.document.text(), self.schema),
        };
        (entity(&relation.head), entity(&relation.tail), relation.label.clone())
    }

    /// A relation is wrong if either end is, and if both stand where its label was looked for and it was not marked.
    pub fn relation_verdict(&self, relation: &Relation, triple: &Triple) -> Option<bool> {
        self.relations.get(triple).copied().or_else(|| {
            let ends = [&relation.head, &relation.tail];
            let was_sought =
                ends.iter().all(|end| self.mention_verdict(end).is_some() && self.covers(&relation.label, end.span));
            (was_sought || ends.iter().any(|end| self.decision(end) == Some(false))).then_some(false)
        })
    }

    fn covers(&self, label: &LabelId, span: Span) -> bool {
        self.example.coverage.covers(label, span)
    }
}
