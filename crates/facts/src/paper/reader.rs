//! Facts from a paper's marks.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use longarc_text::{Annotated, BlockKind, ContentHash, Document, Mention, Relation, Schema, Span};

use super::origin::origin;
use crate::{
    Excerpt, Fact, Joined, by_count, commonest,
    fact::{Condition, Stated},
    join::{Link, Links, best},
    labels::{
        ACTS_ON, HAS_FORM, HAS_PROPERTY, HAS_VALUE, MATERIAL, MEASURED_BY, PROCESS, PRODUCES, PROPERTY, REACHES, UNDER,
        VALUE,
    },
    names::{Key, Name, is_local},
    quantities_at,
    said::Anchor,
};

pub struct Reader<'a> {
    pub paper: ContentHash,
    pub document: &'a Document,
    pub links: Links<'a>,
    schema: &'a Schema,
    /// What each mention in a group is called: by the group's commonest name that other papers could share.
    called: HashMap<&'a Mention, Name>,
    /// Pairs of names that the paper uses for one thing.
    pub aliases: BTreeSet<(Key, Key)>,
    sentences: Vec<Arc<str>>,
    headings: Vec<Span>,
}

impl<'a> Reader<'a> {
    pub fn new(annotated: &'a Annotated, schema: &'a Schema) -> Self {
        let document = &*annotated.document;
        let headings = document.blocks().iter().filter(|block| block.kind == BlockKind::Heading);
        let mut reader = Self {
            paper: document.hash(),
            document,
            links: Links::new(&annotated.marks),
            schema,
            called: HashMap::new(),
            aliases: BTreeSet::new(),
            sentences: document.sentences().iter().map(|span| document.text().slice(*span).into()).collect(),
            headings: headings.map(|block| block.span).collect(),
        };
        for group in &annotated.marks.groups {
            let spellings = by_count(group.iter().map(|mention| (mention.label.as_str(), reader.words(mention))));
            let shared = spellings.iter().map(|(name, _)| *name).filter(|(label, words)| !is_local(label, words));
            let mut shared: Vec<_> = shared.collect();
            shared.sort_by_key(|(_, words)| is_plain_noun(words));
            let mut names = shared.into_iter().map(|(label, words)| Name::new(label, words, &reader.paper));
            let local = || commonest(group).map(|mention| reader.name(mention));
            let Some(name) = names.next().or_else(local) else { continue };
            let others: Vec<Name> =
                names.filter(|other| other.key != name.key && !is_plain_noun(&other.text)).collect();
            reader.aliases.extend(others.into_iter().map(|other| (name.key.clone(), other.key)));
            reader.called.extend(group.iter().map(|mention| (mention, name.clone())));
        }
        reader
    }

    pub fn words(&self, mention: &Mention) -> &'a str {
        self.document.text().slice(mention.span)
    }

    pub fn name(&self, mention: &Mention) -> Name {
        let own = || Name::new(mention.label.as_str(), self.words(mention), &self.paper);
        self.called.get(mention).cloned().unwrap_or_else(own)
    }

    /// The heading that a place stands under.
    pub fn heading(&self, place: Span) -> &'a str {
        let passed = self.headings.partition_point(|heading| heading.start <= place.start);
        self.headings[..passed].last().map_or("", |heading| self.document.text().slice(*heading))
    }

    pub fn value_fact(&self, anchor: Anchor, row: Joined<'a>) -> Fact {
        let mut marks: Vec<Link> = row.of_property.into_iter().chain(row.of_material).collect();
        let mut fact = Fact::blank(anchor);
        for condition in &row.conditions {
            let value = &condition.link.mark.tail;
            let called = best(self.links.to(value, HAS_VALUE)).map(|link| self.words(&link.mark.head));
            fact.conditions.push(Condition::new(
                None,
                called,
                self.words(value),
                condition.quantity.clone(),
                Some(value.span),
            ));
            marks.push(condition.link);
        }
        if let Some(link) = row.property().and_then(|property| best(self.links.from(property, MEASURED_BY))) {
            fact.technique = Some(self.words(&link.mark.tail).into());
            marks.push(link);
        }
        if let Some(material) = row.material() {
            if let Some(link) = best(self.links.from(material, HAS_FORM)) {
                fact.form = Some(self.words(&link.mark.tail).into());
                marks.push(link);
            }
            for link in [ACTS_ON, PRODUCES].into_iter().flat_map(|label| self.links.to(material, label)) {
                marks.push(link);
                self.add_process(&mut fact, &link.mark.head, &mut marks);
            }
        }
        (fact.material, fact.property) =
            (row.material().map(|it| self.name(it)), row.property().map(|it| self.name(it)));
        (fact.printed, fact.quantity) = (Some(self.words(row.value).into()), row.quantity);
        self.place(&mut fact, row.value.span, &marks);
        fact
    }

    fn add_process(&self, fact: &mut Fact, process: &'a Mention, marks: &mut Vec<Link<'a>>) {
        fact.processes.push(self.name(process));
        for link in self.links.from(process, UNDER) {
            let value = &link.mark.tail;
            let found = quantities_at(self.document.text(), value.span);
            let quantity = found.first().filter(|_| found.len() == 1).cloned();
            fact.conditions.push(Condition::new(
                Some(self.words(process)),
                None,
                self.words(value),
                quantity,
                Some(value.span),
            ));
            marks.push(link);
        }
    }

    /// The relations that no value's row speaks for. What was done to a material always has a row of its own.
    pub fn relation_facts(&self, annotated: &'a Annotated, valued: &[Fact]) -> Vec<Fact> {
        let spoken: HashSet<&Relation> = valued.iter().flat_map(|fact| &fact.marks).map(|link| &link.mark).collect();
        let has_row = |link: &Link<'a>| {
            let Relation { head, tail, label } = &link.mark;
            let has_links = |mention: &'a Mention, label: &'static str| !self.links.from(mention, label).is_empty();
            match label.as_str() {
                ACTS_ON | PRODUCES => true,
                HAS_PROPERTY => !has_links(tail, HAS_VALUE),
                UNDER => head.label.as_str() == PROCESS && !has_links(head, ACTS_ON) && !has_links(head, PRODUCES),
                HAS_VALUE | REACHES if tail.label.as_str() == VALUE => false,
                _ => !spoken.contains(&link.mark),
            }
        };
        annotated.marks.relations.iter().filter(has_row).map(|link| self.relation_fact(link)).collect()
    }

    fn relation_fact(&self, link: Link<'a>) -> Fact {
        let Relation { head, tail, label } = &link.mark;
        let (mut fact, mut marks) = (Fact::blank(Anchor::Link(link.mark.clone())), vec![link]);
        for end in [tail, head] {
            match end.label.as_str() {
                MATERIAL => fact.material = Some(self.name(end)),
                PROPERTY => fact.property = Some(self.name(end)),
                PROCESS if label.as_str() != UNDER => self.add_process(&mut fact, end, &mut marks),
                _ => {}
            }
        }
        let name = self.schema.relation(label).map_or(label.as_str(), |known| &known.name).replace('_', " ");
        fact.relation = Some(Stated { head: self.name(head), label: label.clone(), name, tail: self.name(tail) });
        self.place(&mut fact, tail.span, &marks);
        fact
    }

    /// Gives a fact its sentences, page and origin.
    pub fn place(&self, fact: &mut Fact, place: Span, marks: &[Link]) {
        let text = self.document.text();
        let spans = || marks.iter().flat_map(|link| [link.mark.head.span, link.mark.tail.span]).chain([place]);
        fact.excerpts = spans().flat_map(|span| self.excerpts(span)).collect();
        fact.excerpts.sort_by_key(|excerpt| excerpt.span);
        fact.excerpts.dedup_by_key(|excerpt| excerpt.span);
        let around = self.excerpts(place).iter().fold(place, |around, excerpt| around.join(excerpt.span));
        let [before, after] =
            [Span::new(around.start, place.start), Span::new(place.end, around.end)].map(|span| text.slice(span));
        fact.origin = origin(before, after, self.heading(place));
        let with_neighbours = |span: Span| text.slice(Span::new(span.start.saturating_sub(1), span.end + 1));
        fact.is_doubtful = spans().any(|span| with_neighbours(span).contains(char::REPLACEMENT_CHARACTER));
        let boxes = self.document.boxes();
        fact.page = boxes[place.overlapped(boxes, |word| word.span)].first().map(|word| word.page);
        fact.place = Some(place);
        fact.marks = marks.iter().map(|link| (*link).clone()).collect();
    }

    /// The sentences around a span or, in a table, its line.
    fn excerpts(&self, span: Span) -> Vec<Excerpt> {
        const LONGEST_LINE: usize = 400;
        let (text, sentences) = (self.document.text(), self.document.sentences());
        let found = span.overlapped(sentences, |sentence| *sentence);
        if !found.is_empty() {
            return found
                .map(|index| Excerpt { span: sentences[index], text: self.sentences[index].clone() })
                .collect();
        }
        let in_line = |sign: &char| *sign != '\n';
        let before = text.slice(Span::new(span.start.saturating_sub(LONGEST_LINE), span.start)).chars().rev();
        let after = text.slice(Span::new(span.end, span.end + LONGEST_LINE)).chars();
        let line =
            Span::new(span.start - before.take_while(in_line).count(), span.end + after.take_while(in_line).count());
        vec![Excerpt { span: line, text: text.slice(line).into() }]
    }
}

/// A noun such as "cathode" stands for a material in one paper alone.
fn is_plain_noun(words: &str) -> bool {
    words.len() > 3 && words.chars().skip(1).all(char::is_lowercase)
}
