//! CoNLL-U: treebanks in, and a document's trees and marks out.

use std::io::{self, Write};

use longarc_text::{Annotated, Span, Text, Tree, TreeWord};

use crate::{FormatError, ids::MentionIds};

/// Each sentence of a treebank: its text, made from its words and `SpaceAfter=No`, and its tree.
pub fn read(source: &str) -> Result<Vec<(Text, Tree)>, FormatError> {
    let lines: Vec<(usize, &str)> = (1..).zip(source.trim_start_matches('\u{feff}').lines()).collect();
    let mut sentences = Vec::new();
    for run in lines.split(|(_, line)| line.trim().is_empty()) {
        let rows: Vec<_> = run.iter().copied().filter(|(_, line)| holds_word(line)).collect();
        if !rows.is_empty() {
            sentences.push(sentence(&rows)?);
        }
    }
    Ok(sentences)
}

/// Comments, multiword tokens (`1-2`) and empty nodes (`1.1`) are no part of the tree.
fn holds_word(line: &str) -> bool {
    !line.starts_with('#') && !line.split_once('\t').is_some_and(|(id, _)| id.contains(['-', '.']))
}

fn sentence(rows: &[(usize, &str)]) -> Result<(Text, Tree), FormatError> {
    let (mut string, mut start, mut words) = (String::new(), 0, Vec::new());
    for &(line, row) in rows {
        let fault = |cause| FormatError::Line { line, cause };
        let columns: Vec<&str> = row.split('\t').map(str::trim).collect();
        let [_, form, _, _, _, _, head, dependency, _, misc] = columns[..] else {
            return Err(fault(format!("a word needs 10 columns parted by tabs, and this line has {}", columns.len())));
        };
        let number = head.parse::<usize>().ok().filter(|&number| number <= rows.len());
        let number = number.ok_or_else(|| fault(format!("the head `{head}` is no word of this sentence")))?;
        if form.is_empty() {
            return Err(fault("the word is blank".into()));
        }
        let span = Span::new(start, start + form.chars().count());
        words.push(TreeWord { span, head: number.checked_sub(1), dependency: dependency.into() });
        let space = if misc.split('|').any(|item| item == "SpaceAfter=No") { "" } else { " " };
        string.extend([form, space]);
        start = span.end + space.len();
    }
    let tree = Tree { words };
    let mut tops = (0..rows.len()).filter_map(|word| tree.ancestors(word).last());
    let root = tree.words.iter().position(|word| word.head.is_none());
    if !tops.all(|top| Some(top) == root) {
        return Err(FormatError::Line { line: rows[0].0, cause: "the sentence is not a tree with one root".into() });
    }
    Ok((Text::new(string.trim_end()), tree))
}

/// Writes a document's trees. Each word's MISC column lists the mentions that hold it, as `Mention=B-Material:e1`,
/// and the relations that leave a mention that starts on it, as `Relation=e1:reaches:e2`.
pub fn write(out: &mut impl Write, annotated: &Annotated, trees: &[Tree]) -> io::Result<()> {
    let (text, marks) = (annotated.document.text(), &annotated.marks);
    let words: Vec<Span> = trees.iter().flat_map(|tree| &tree.words).map(|word| word.span).collect();
    let (mut mentions, mut relations) = (vec![Vec::new(); words.len()], vec![Vec::new(); words.len()]);
    let ids = MentionIds::new(marks);
    for mention in marks.mentions() {
        for (place, word) in mention.span.overlapped(&words, |word| *word).enumerate() {
            let tag = if place == 0 { 'B' } else { 'I' };
            mentions[word].push(format!("{tag}-{}:{}", escaped(mention.label.as_str()), ids.of(mention)?));
        }
    }
    for relation in marks.relations() {
        if let Some(word) = relation.head.span.overlapped(&words, |word| *word).next() {
            let (head, tail) = (ids.of(&relation.head)?, ids.of(&relation.tail)?);
            relations[word].push(format!("{head}:{}:{tail}", escaped(relation.label.as_str())));
        }
    }

    let id = on_one_line(&annotated.id);
    let mut word_marks = mentions.into_iter().zip(relations);
    for (number, tree) in (1..).zip(trees) {
        if number == 1 {
            writeln!(out, "# newdoc id = {id}")?;
        }
        writeln!(out, "# sent_id = {}-{number}", id.replace(' ', "_"))?;
        writeln!(out, "# text = {}", on_one_line(text.slice(tree.span())))?;
        for ((place, word), (mentions, relations)) in (1..).zip(&tree.words).zip(&mut word_marks) {
            let lists = [("Mention", mentions), ("Relation", relations)].into_iter().filter(|list| !list.1.is_empty());
            let mut misc: Vec<String> = lists.map(|(key, items)| format!("{key}={}", items.join(","))).collect();
            if tree.words.get(place).is_some_and(|next| next.span.start == word.span.end) {
                misc.push("SpaceAfter=No".into());
            }
            misc.push(format!("TokenRange={}:{}", word.span.start, word.span.end));
            let (form, head) = (text.slice(word.span), word.head.map_or(0, |head| head + 1));
            writeln!(out, "{place}\t{form}\t_\t_\t_\t_\t{head}\t{}\t_\t{}", word.dependency, misc.join("|"))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A label with the characters that part MISC's items percent-encoded.
fn escaped(label: &str) -> String {
    let escape = |character: char| match character.is_ascii_control() || " %|,:=".contains(character) {
        true => format!("%{:02X}", character as u32),
        false => character.into(),
    };
    label.chars().map(escape).collect()
}
