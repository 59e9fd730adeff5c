//! brat's standoff format: a `.txt` and an `.ann` for each text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use longarc_text::{Annotated, LabelId, Scored, Span, Text};
use regex::regex;

use super::{
    Losses, Piece, Source, Tool, Writer,
    draft::{Draft, Link, StatedSpan},
    units::Unit,
    writing::{FileStems, count_levels, count_verdicts},
};
use crate::{FormatError, ids::numbered};

pub const TOOL: Tool = Tool { name: "brat", recognises: |source| source.extension == "ann", read };

/// brat has no place for a score but a note.
const SCORE_NOTE: &str = "suggested with a score of ";

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    let text = source.beside.ok_or_else(|| FormatError::NoTextBeside(format!("{}.txt", source.stem)))?;
    let mut draft = Draft::new(source.stem, text);
    let (mut links, mut triggers, mut scores, mut groups) =
        (Vec::new(), HashMap::new(), HashMap::new(), HashMap::new());
    for (number, line) in source.lines().filter(|(_, line)| !line.trim().is_empty()) {
        let mut fields = line.splitn(3, '\t');
        let (id, body, tail) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default(), fields.next());
        let words: Vec<&str> = body.split_whitespace().collect();
        let roles: Vec<(&str, &str)> = words.iter().filter_map(|word| word.rsplit_once(':')).collect();
        match (id.chars().next(), words.as_slice(), roles.as_slice()) {
            (Some('T'), [label, offsets @ ..], _) if let Some(ranges) = ranges(&offsets.join(" ")) => {
                let quote = tail.filter(|quote| !quote.is_empty()).map(String::from);
                draft.spans.push(StatedSpan { ranges, quote, ..StatedSpan::new(id, *label, 0, 0) });
            }
            (Some('R'), [label, _, _], [.., first, second]) => {
                let (head, tail) = if first.0 == "Arg2" { (second, first) } else { (first, second) };
                links.push((id, Link::new(head.1, tail.1, *label)));
            }
            (Some('E'), _, [(_, trigger), arguments @ ..]) => {
                triggers.insert(id, *trigger);
                // A role that comes again is numbered.
                let link =
                    |(role, end): &(&str, &str)| Link::new(*trigger, *end, role.trim_end_matches(char::is_numeric));
                links.extend(arguments.iter().map(|argument| (id, link(argument))));
            }
            (Some('*'), [_, members @ ..], _) => {
                let group = members.iter().find_map(|member| groups.get(member).copied()).unwrap_or(number);
                groups.extend(members.iter().map(|member| (*member, group)));
            }
            (Some('#'), [_, target], _)
                if let Some(score) = tail.and_then(|note| note.trim().strip_prefix(SCORE_NOTE)?.parse().ok()) =>
            {
                scores.insert(*target, score);
            }
            (Some('#'), ..) => losses.add("Notes left out", id),
            (Some('A' | 'M'), [name, ..], _) => losses.add("Attributes left out", name),
            (Some('N'), ..) => losses.add("Links to databases left out", id),
            _ => losses.add("Lines left out, as they cannot be read", format!("line {number}")),
        }
    }
    for span in &mut draft.spans {
        span.score = scores.get(span.key.as_str()).copied();
        span.group = groups.get(span.key.as_str()).map(ToString::to_string);
    }
    let span_of = |end: String| triggers.get(end.as_str()).map_or(end, |trigger| (*trigger).into());
    let resolved = |(id, link): (&str, Link)| Link {
        head: span_of(link.head),
        tail: span_of(link.tail),
        score: scores.get(id).copied(),
        ..link
    };
    draft.links = links.into_iter().map(resolved).collect();
    let units = [Unit::Points, Unit::Utf16, Unit::WithoutCr, Unit::WithCr, Unit::AfterBom, Unit::Bytes];
    Ok(Vec::from_iter(draft.finish(&units, losses)?))
}

/// `0 5;9 12`
fn ranges(written: &str) -> Option<Vec<(usize, usize)>> {
    let range = |range: &str| {
        let (start, end) = range.trim().split_once(' ')?;
        Some((start.parse().ok()?, end.parse().ok()?))
    };
    written.split(';').map(range).collect()
}

#[derive(Default)]
pub struct BratWriter {
    stems: FileStems,
    entities: BTreeSet<String>,
    /// The types of each relation's heads and tails.
    relations: BTreeMap<String, [BTreeSet<String>; 2]>,
}

impl Writer for BratWriter {
    fn paper(&mut self, paper: &Annotated, losses: &mut Losses) -> Vec<Piece> {
        count_verdicts(paper, losses);
        count_levels(paper, losses);
        let (text, numbers) = (paper.document.text(), numbered(&paper.marks));
        let (mut lines, mut scores) = (Vec::new(), Vec::new());
        for Scored { mark, score } in &paper.marks.mentions {
            let (id, name, pieces) = (format!("T{}", numbers[mark]), type_name(&mark.label), pieces(text, mark.span));
            if *name != *mark.label.as_str() {
                losses.add(RENAMED, format!("{} as {name}", mark.label));
            }
            if pieces.iter().copied().reduce(Span::join) != Some(mark.span) {
                losses.add("Spans written without the line break at their edge", text.slice(mark.span));
            }
            let offsets: Vec<String> = pieces.iter().map(|piece| format!("{} {}", piece.start, piece.end)).collect();
            let quotes: Vec<&str> = pieces.iter().map(|piece| text.slice(*piece)).collect();
            lines.push(format!("{id}\t{name} {}\t{}\n", offsets.join(";"), quotes.join(" ")));
            scores.extend(score.map(|score| (id, score)));
            self.entities.insert(name);
        }
        for (number, Scored { mark, score }) in (1..).zip(&paper.marks.relations) {
            let name = type_name(&mark.label);
            if *name != *mark.label.as_str() {
                losses.add(RENAMED, format!("{} as {name}", mark.label));
            }
            lines.push(format!("R{number}\t{name} Arg1:T{} Arg2:T{}\n", numbers[&mark.head], numbers[&mark.tail]));
            scores.extend(score.map(|score| (format!("R{number}"), score)));
            let [heads, tails] = self.relations.entry(name).or_default();
            heads.insert(type_name(&mark.head.label));
            tails.insert(type_name(&mark.tail.label));
        }
        for group in paper.marks.groups.iter().filter(|group| group.len() > 1) {
            let members: Vec<String> = group.iter().map(|mention| format!("T{}", numbers[mention])).collect();
            lines.push(format!("*\tEquiv {}\n", members.join(" ")));
        }
        for (number, (id, score)) in (1..).zip(scores) {
            lines.push(format!("#{number}\tAnnotatorNotes {id}\t{SCORE_NOTE}{score}\n"));
        }
        let stem = self.stems.next(&paper.id);
        let files = [("txt", text.as_str().into()), ("ann", lines.concat())];
        files.map(|(ending, content)| Piece::File { name: format!("{stem}.{ending}"), content }).into()
    }

    fn close(&mut self) -> Vec<Piece> {
        let listed = |names: &BTreeSet<String>, between| names.iter().cloned().collect::<Vec<_>>().join(between);
        let relation = |(name, [heads, tails]): (_, &[_; 2])| {
            format!("{name}\tArg1:{}, Arg2:{}\n", listed(heads, "|"), listed(tails, "|"))
        };
        let content = format!(
            "[entities]\n{}\n\n[relations]\n{}\
             Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive\n\
             <OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n",
            listed(&self.entities, "\n"),
            self.relations.iter().map(relation).collect::<String>(),
        );
        vec![Piece::File { name: "annotation.conf".into(), content }]
    }
}

const RENAMED: &str = "Marks whose label brat cannot spell";

fn type_name(label: &LabelId) -> String {
    regex!(r"[^\p{L}\p{N}_-]").replace_all(label.as_str(), "_").into()
}

/// An annotation is one line, so a span is cut at all that Python takes for a line's end, and at tabs.
fn pieces(text: &Text, span: Span) -> Vec<Span> {
    let mut start = span.start;
    let parts = regex!(r"[\t-\r\x1c-\x1e\x{85}\x{2028}\x{2029}]").split(text.slice(span)).map(|part| {
        let piece = Span::new(start, start + part.chars().count());
        start = piece.end + 1;
        piece
    });
    parts.filter(|piece| !piece.is_empty()).collect()
}
