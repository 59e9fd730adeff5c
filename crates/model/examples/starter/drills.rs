//! Drills: sentences made from patterns, for what the corpora have little of, such as metallurgy and claims.

use std::{collections::HashMap, sync::Arc};

use anyhow::{Context, Result};
use longarc_nn::Random;
use longarc_text::{Annotated, Block, BlockKind, Document, Mention, Span, Text};
use rand::{Rng, SeedableRng, seq::IndexedRandom};

use crate::{
    grammar::{Name, Piece, Row, Table},
    labels::{CLAIMS, ENTITIES, schema},
    source::Rewritten,
};

/// Metals twice, since the corpora have least of them.
const FIELDS: [&str; 6] = ["metals", "metals", "ceramics", "polymers", "energy", "electronics"];
const DIRECTIONS: [&str; 2] = ["rise", "fall"];

/// The letter that stands for each entity label.
const LETTERS: &str = "MFPVTOE";

/// Names that recur in a document are one entity, whose claims would mix, so documents are short.
const PARAGRAPHS: usize = 3;

pub fn drills(tables: &[Table], count: usize, seed: u64) -> Result<Vec<Annotated>> {
    let mut random = Random::seed_from_u64(seed);
    let document = |number: usize| {
        let (text, mentions, links) = Default::default();
        let field = FIELDS[number % FIELDS.len()];
        Writer { tables, random: &mut random, field, direction: 0, text, mentions, links }.document(number)
    };
    (0..count / PARAGRAPHS).map(document).collect()
}

struct Writer<'a> {
    tables: &'a [Table],
    random: &'a mut Random,
    field: &'a str,
    direction: usize,
    text: Vec<char>,
    mentions: Vec<Mention>,
    /// Without a label, it is the first that may join the two.
    links: Vec<(Mention, Mention, Option<&'static str>)>,
}

/// What one row has drawn and named so far.
#[derive(Default)]
struct Scope<'a> {
    /// By their table's first column, and their digit.
    rows: HashMap<(&'a str, char), &'a Row>,
    ends: HashMap<&'a str, Vec<Mention>>,
}

impl<'a> Writer<'a> {
    fn document(mut self, number: usize) -> Result<Annotated> {
        let mut blocks = Vec::new();
        for _ in 0..PARAGRAPHS {
            let start = self.text.len();
            self.direction = self.random.random_range(0..DIRECTIONS.len());
            self.slot("drill", None, &mut Scope::default())?;
            self.text[start].make_ascii_uppercase();
            blocks.push(Block { span: Span::new(start, self.text.len()), kind: BlockKind::Paragraph });
            self.text.push('\n');
        }
        let text = Text::new(String::from_iter(&self.text));
        let (whole, schema) = (text.whole(), schema());
        let document = Document::new(text, blocks, Vec::new(), Default::default())?;
        let mut drill = Rewritten::new(&Annotated::unmarked(format!("drill {number}"), Arc::new(document)));
        schema.ids().for_each(|label| drill.teach(&[label.as_str()], &[whole]));
        for mention in &self.mentions {
            drill.mark(mention.span, mention.label.as_str());
        }
        for (head, tail, label) in &self.links {
            let first = schema.relations.iter().find(|it| it.allows(&head.label, &tail.label));
            let first = first.map(|it| it.id.as_str()).filter(|label| !CLAIMS.contains(label));
            label.or(first).into_iter().for_each(|label| drill.link(head, tail, label));
        }
        Ok(drill.finish())
    }

    /// Writes a cell of this column. Like the functions below, it returns the mentions that a link to it would join.
    fn slot(&mut self, column: &str, digit: Option<char>, scope: &mut Scope<'a>) -> Result<Vec<Mention>> {
        let applies = |to: &str| to == self.field || to == DIRECTIONS[self.direction];
        let tables = self.tables.iter().filter(|table| table.only_for.as_deref().is_none_or(applies));
        let tables: Vec<_> = tables.filter(|table| table.columns.iter().any(|it| it == column)).collect();
        let rows: Vec<_> = tables.iter().flat_map(|table| &table.rows).collect();
        let mut row = *rows.choose(self.random).with_context(|| format!("no {column} for {}", self.field))?;
        let columns = &tables[0].columns;
        if let Some(digit) = digit {
            row = scope.rows.entry((&columns[0], digit)).or_insert(row);
        }
        let (start, mut own) = (self.text.len(), Scope::default());
        let ends = self.write(&row.cells[columns.iter().take_while(|it| *it != column).count()], &mut own)?;
        row.links.iter().for_each(|link| self.link(link, &own));
        Ok(if column.starts_with(char::is_uppercase) { vec![self.mark(start, column)?] } else { ends })
    }

    fn write(&mut self, pieces: &'a [Piece], scope: &mut Scope<'a>) -> Result<Vec<Mention>> {
        let mut all = Vec::new();
        for piece in pieces {
            let start = self.text.len();
            match piece {
                Piece::Character(character) => self.text.push(*character),
                Piece::Number { least, most, decimals } => {
                    self.text.extend(format!("{:.decimals$}", self.random.random_range(*least..=*most)).chars())
                }
                Piece::Either(choices) => {
                    let choice = self.random.random_range(0..choices.len());
                    all.extend(self.write(&choices[choice], scope)?);
                }
                Piece::Slot { name: Name { column, row, whole }, is_reversed } => {
                    self.direction ^= usize::from(*is_reversed);
                    let ends = self.slot(column, *row, scope)?;
                    self.direction ^= usize::from(*is_reversed);
                    all.extend(ends.clone());
                    scope.ends.insert(whole, ends);
                }
                Piece::Mark { name, inside } => {
                    self.write(inside, scope)?;
                    let mention = self.mark(start, &name.column)?;
                    if name.column.starts_with(char::is_uppercase) {
                        all.push(mention.clone());
                    }
                    scope.ends.insert(&name.whole, vec![mention]);
                }
            }
        }
        Ok(all)
    }

    fn mark(&mut self, start: usize, name: &str) -> Result<Mention> {
        let label = LETTERS.find(&name[..1].to_uppercase()).with_context(|| format!("{name} names no label"))?;
        let mention = Mention { span: Span::new(start, self.text.len()), label: ENTITIES[label].into() };
        self.mentions.push(mention.clone());
        Ok(mention)
    }

    /// In `a,b>c>d`, each name is joined to all those in later groups. One that was not written joins nothing.
    fn link(&mut self, link: &str, scope: &Scope) {
        let signs = [('!', "produces"), ('^', CLAIMS[self.direction]), ('_', CLAIMS[1 - self.direction])];
        let label = signs.into_iter().find(|(sign, _)| link.contains(*sign)).map(|(_, label)| label);
        let named = |names: &str| names.split(',').filter_map(|name| scope.ends.get(name)).flatten().collect();
        let groups: Vec<Vec<_>> = link.split(['>', '!', '^', '_']).map(named).collect();
        for (index, heads) in groups.iter().enumerate() {
            for &tail in groups[index + 1..].iter().flatten() {
                self.links.extend(heads.iter().map(|&head| (head.clone(), tail.clone(), label)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use longarc_text::words;

    use super::*;
    use crate::{asset, grammar};

    #[test]
    fn drills_teach_every_label_and_their_marks_lie_on_the_edges_of_words() {
        let drills = drills(&grammar::read(&asset("drills")).unwrap(), 900, 0).unwrap();
        let (mut labels, mut on_edges) = (HashSet::new(), Vec::new());
        for Annotated { document, marks, .. } in &drills {
            labels.extend(marks.mentions().map(|it| &it.label).chain(marks.relations().map(|it| &it.label)));
            let words = words(document.text(), document.text().whole());
            on_edges.extend(marks.mentions().map(|Mention { span, .. }| {
                words.iter().any(|word| word.start == span.start) && words.iter().any(|word| word.end == span.end)
            }));
        }
        assert_eq!(labels.len(), schema().ids().count());
        assert!(on_edges.iter().filter(|it| !**it).count() * 100 < on_edges.len());
    }
}
