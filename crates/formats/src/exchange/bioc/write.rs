use std::{borrow::Cow, collections::HashMap, fmt::Display};

use longarc_text::{Annotated, BlockKind, Level, Scored, Span};
use regex::regex;

use crate::{
    exchange::{Losses, Piece, Writer, units::padding, writing::count_verdicts},
    ids::numbered,
};

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE collection SYSTEM \"BioC.dtd\">\n\
                       <collection><source>Longarc</source><date></date><key></key>\n";

/// Offsets count code points, as BioC's own library does.
#[derive(Default)]
pub struct BiocWriter {
    has_begun: bool,
}

impl BiocWriter {
    fn piece(&mut self, xml: &str) -> Vec<Piece> {
        let opening = if std::mem::replace(&mut self.has_begun, true) { "" } else { OPENING };
        vec![Piece::Stream(format!("{opening}{xml}"))]
    }
}

impl Writer for BiocWriter {
    fn paper(&mut self, paper: &Annotated, losses: &mut Losses) -> Vec<Piece> {
        count_verdicts(paper, losses);
        let (text, marks, numbers) = (paper.document.text(), &paper.marks, numbered(&paper.marks));
        for character in forbidden().find_iter(text.as_str()) {
            losses.add("Characters that XML forbids, written as spaces", character.as_str().escape_unicode());
        }
        let groups = (1..).zip(&marks.groups).flat_map(|(number, group)| group.iter().map(move |it| (it, number)));
        let groups: HashMap<_, usize> = groups.collect();
        let passages = passages(paper);
        let mut annotations = vec![String::new(); passages.len()];
        for Scored { mark, score } in &marks.mentions {
            annotations[mark.span.overlapped(&passages, |passage| passage.0).start] += &format!(
                "<annotation id=\"e{}\">{}{}{}<location offset=\"{}\" length=\"{}\"/><text>{}</text></annotation>\n",
                numbers[mark],
                infon("type", Some(&mark.label)),
                infon("group", groups.get(mark)),
                infon("suggested", *score),
                mark.span.start,
                mark.span.len(),
                escaped(text.slice(mark.span)),
            );
        }
        let mut xml = format!("<document><id>{}</id>\n", escaped(&paper.id));
        for ((span, kind), annotations) in passages.iter().zip(annotations) {
            let (kind, words) = (infon("type", Some(format!("{kind:?}").to_lowercase())), escaped(text.slice(*span)));
            xml += &format!(
                "<passage>{kind}<offset>{}</offset><text>{words}</text>\n{annotations}</passage>\n",
                span.start
            );
        }
        for (number, Scored { mark, score }) in (1..).zip(&marks.relations) {
            xml += &format!(
                "<relation id=\"r{number}\">{}{}{}<node refid=\"e{}\" role=\"head\"/><node refid=\"e{}\" role=\"tail\"/></relation>\n",
                infon("type", Some(&mark.label)),
                infon("level", (marks.level(&mark.label) == Level::Entity).then_some("entity")),
                infon("suggested", *score),
                numbers[&mark.head],
                numbers[&mark.tail],
            );
        }
        self.piece(&(xml + "</document>\n"))
    }

    fn close(&mut self) -> Vec<Piece> {
        self.piece("</collection>\n")
    }
}

/// The blocks, grown to hold every mention whole, and all text between them that their offsets would not restore.
fn passages(paper: &Annotated) -> Vec<(Span, BlockKind)> {
    let text = paper.document.text();
    let blocks = paper.document.blocks().iter().map(|block| (block.span, block.kind));
    let mut parts: Vec<_> = blocks.chain(paper.marks.mentions().map(|it| (it.span, BlockKind::Paragraph))).collect();
    parts.sort_by_key(|(span, _)| span.start);
    let mut passages: Vec<(Span, BlockKind)> = Vec::new();
    for (span, kind) in parts {
        match passages.last_mut() {
            None => passages.push((Span::new(0, span.end), kind)),
            Some((last, _)) if span.start < last.end => *last = last.join(span),
            Some((last, _)) => {
                if text.slice(Span::new(last.end, span.start)) != padding(span.start - last.end) {
                    last.end = span.start;
                }
                passages.push((span, kind));
            }
        }
    }
    passages.last_mut().into_iter().for_each(|(last, _)| last.end = text.len());
    passages
}

fn infon(key: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("<infon key=\"{key}\">{}</infon>", escaped(&value.to_string()))).unwrap_or_default()
}

fn forbidden() -> &'static regex::Regex {
    regex!(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]")
}

/// A parser would turn a bare CR into LF.
fn escaped(text: &str) -> String {
    let allowed: Cow<str> = forbidden().replace_all(text, " ");
    quick_xml::escape::partial_escape(allowed).replace('\r', "&#13;")
}
