//! What an annotated document says about its spans and pairs: yes, no, or nothing.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
};

use longarc_nn::crf::{Allowed, Paths};
use longarc_text::{Annotated, Entities, Entity, LabelId, Level, Mark, Mention, Relation, Schema, Span, Tree};

use super::network::CHAINS;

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
    entities: Entities<'a>,
    relations: HashMap<Triple, bool>,
    /// The marks that say where in the text a relation between entities is stated.
    evidence: HashMap<Triple, Vec<&'a Relation>>,
}

/// What is known of one chain's tags in one sentence.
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
        // Longer first, so that the outer of two nested mentions takes the outer chain.
        mentions.sort_by_key(|&mention| (std::cmp::Reverse(mention.span.len()), mention));
        mentions.dedup();
        let mut by_sentence = BTreeMap::<_, Vec<_>>::new();
        for mention in mentions {
            for sentence in mention.span.overlapped(example.document.sentences(), |span| *span) {
                by_sentence.entry(sentence).or_default().push(mention);
            }
        }
        let groups = example.marks.groups_by_mention();
        let entities = Entities::new(example.document.text(), schema, example.marks.mentions());
        let (relations, evidence) = Default::default();
        let mut lesson = Self { example, schema, decided, by_sentence, groups, entities, relations, evidence };
        for relation in example.marks.relations() {
            let spanned =
                relation.head.span.join(relation.tail.span).overlapped(example.document.sentences(), |it| *it);
            if spanned.len() == 1 && schema.level(&relation.label) == Level::Entity {
                lesson.evidence.entry(lesson.triple(relation)).or_default().push(relation);
            }
        }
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

    /// A label's outer and inner chain. `rows` are the sentence's in its batch, and `seems_inner` says whether the model
    /// finds these words inside a longer mention, against which accepting them says nothing.
    pub fn chains(
        &self,
        sentence: usize,
        tree: &Tree,
        label: usize,
        rows: Range<usize>,
        seems_inner: impl Fn(&Range<usize>) -> bool,
    ) -> [Chain; CHAINS] {
        let id = &self.schema.entities[label].id;
        let is = |mention: &Mention, verdict: bool| mention.label == *id && self.decision(mention) == Some(verdict);
        let mut known: [Paths; CHAINS] = std::array::from_fn(|chain| Paths::all(rows.clone(), label * CHAINS + chain));
        let mut marked = [(); CHAINS].map(|()| vec![false; tree.words.len()]);
        // The words of a mention that no path can hold, such as one across two sentences, stay unknown.
        self.touching(sentence, tree).filter(|it| is(it.0, true)).for_each(|(_, words)| marked[0][words].fill(true));
        let (mut required, mut inner) = (HashSet::new(), Vec::new());
        for (mention, words, _) in self.mentions(sentence, tree).filter(|it| is(it.0, true)) {
            let may_be_inner = !self.covers(id, mention.span) && seems_inner(&words);
            // Two spans may round to the same words.
            if required.insert(words.clone()) && (may_be_inner || !known[0].require(words.clone())) {
                inner.push(words);
            }
        }
        for words in inner.into_iter().rev() {
            marked[1][words.clone()].fill(true);
            known[1].require(words);
        }
        for index in (0..tree.words.len()).filter(|&index| self.covers(id, tree.words[index].span)) {
            let unmarked = known.iter_mut().zip(&marked).filter(|(_, marked)| !marked[index]);
            unmarked.for_each(|(known, _)| known.allowed[index] = Allowed::OUT);
        }
        known.map(|known| {
            let rejected = self.mentions(sentence, tree).filter(|it| is(it.0, false)).map(|(_, words, _)| words);
            let is_open = |words: &Range<usize>| !required.contains(words) && known.clone().require(words.clone());
            Chain { rejected: rejected.filter(is_open).collect(), known }
        })
    }

    /// What was said of this very mention, if anything.
    pub fn decision(&self, mention: &Mention) -> Option<bool> {
        self.decided.get(mention).copied()
    }

    pub fn mention_verdict(&self, mention: &Mention) -> Option<bool> {
        self.decision(mention).or_else(|| self.covers(&mention.label, mention.span).then_some(false))
    }

    pub fn triple(&self, relation: &Relation) -> Triple {
        let entity = |end: &Mention| match self.groups.get(end) {
            _ if self.schema.level(&relation.label) == Level::Mention => Entity::Alone(end.clone()),
            Some(group) => Entity::Alone(group[0].clone()),
            _ if self.mention_verdict(end) == Some(false) => Entity::Alone(end.clone()),
            _ => self.entities.of(end),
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

    /// Whether these mention pairs may be taught a true relation. Two names also meet where nothing is claimed.
    pub fn is_stated_by<'b>(&self, triple: &Triple, mut pairs: impl Iterator<Item = &'b Relation>) -> bool {
        self.evidence.get(triple).is_none_or(|marked| pairs.any(|pair| marked.contains(&pair)))
    }

    fn covers(&self, label: &LabelId, span: Span) -> bool {
        self.example.coverage.covers(label, span)
    }
}
