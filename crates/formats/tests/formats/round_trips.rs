//! Random documents go through each written format and back.

use std::{collections::BTreeSet, sync::Arc};

use longarc_formats::exchange::{BiocWriter, BratWriter, LabelStudioWriter, Losses, Piece, WebannoWriter, Writer};
use longarc_text::{Annotated, Document, Mark, Marks, Mention, Relation, Scored, Span};
use proptest::{prelude::*, sample::select};

use crate::support::{document, seeded};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "TiO2", "Steel", "μm", "10⁻³", "😊", "👩‍🔬", "e\u{301}", "测", " ", " ", " ", ". It", "\r\n", "\n", "\n\n", "\t", "\u{a0}", "\\",
    "\\n", "\\u0041", "[1]", "|", "_", "*", ";", "->", "<b>", "&amp;", "\"", "#Text=",
];

/// Its mentions nest, overlap and touch, but neither start nor end with white space.
fn papers(labels: &'static [&'static str]) -> impl Strategy<Value = Annotated> {
    let score = || proptest::option::of(select(&[0.25_f32, 0.731][..]));
    let spans = prop::collection::vec((0..60_usize, 1..12_usize, select(labels), score()), 0..8);
    let arcs = prop::collection::vec((0..8_usize, 0..8_usize, select(labels), score()), 0..6);
    (prop::collection::vec(select(PIECES), 0..24), spans, arcs).prop_map(|(pieces, spans, arcs)| {
        let text = format!("A{}z", pieces.concat());
        let document = Document::clone(&document("a.jsonl", serde_json::json!({"text": text}).to_string()));
        let inked: Vec<usize> = (0..).zip(text.chars()).filter(|(_, it)| !it.is_whitespace()).map(|it| it.0).collect();
        let (mut marks, mut seen) = (Marks::default(), BTreeSet::new());
        for (first, length, label, score) in spans {
            let first = first % inked.len();
            let span = Span::new(inked[first], inked[(first + length).min(inked.len()) - 1] + 1);
            let mark = Mention { span, label: label.into() };
            marks.mentions.extend(seen.insert(Mark::Mention(mark.clone())).then_some(Scored { mark, score }));
        }
        for (head, tail, label, score) in arcs.into_iter().filter(|(head, tail, ..)| head != tail) {
            if let (Some(head), Some(tail)) = (marks.mentions.get(head), marks.mentions.get(tail)) {
                // A decided relation has decided ends.
                let score = score.or(head.score).or(tail.score);
                let mark = Relation { head: head.mark.clone(), tail: tail.mark.clone(), label: label.into() };
                marks.relations.extend(seen.insert(Mark::Relation(mark.clone())).then_some(Scored { mark, score }));
            }
        }
        marks.mentions.sort_by(|one, other| one.mark.cmp(&other.mark));
        marks.relations.sort_by(|one, other| one.mark.cmp(&other.mark));
        Annotated { marks, ..Annotated::unmarked("a".into(), Arc::new(document)) }
    })
}

/// What is read back, and what the writer said that it lost.
fn back(mut writer: impl Writer, ending: &str, paper: &Annotated) -> (Annotated, Vec<String>) {
    let (mut losses, mut main, mut beside) = (Losses::default(), String::new(), None);
    for piece in writer.paper(paper, &mut losses).into_iter().chain(writer.close()) {
        match piece {
            Piece::File { name, content } if name.ends_with(".txt") => beside = Some(content),
            Piece::File { name, .. } if !name.ends_with(ending) => {}
            Piece::File { content, .. } | Piece::Stream(content) => main += &content,
        }
    }
    let name = format!("a.{ending}");
    let reading = longarc_formats::read_with(name.as_ref(), main.as_bytes(), beside.as_deref().map(str::as_bytes));
    let mut reading = reading.unwrap_or_else(|error| panic!("{error}\n{main}"));
    assert_eq!(reading.warnings, [""; 0], "{main}");
    (reading.documents.remove(0), losses.warnings())
}

fn assert_survives(writer: impl Writer, ending: &str, paper: &Annotated) {
    let (read, losses) = back(writer, ending, paper);
    assert_eq!(
        (read.document.text().as_str(), &read.marks, losses),
        (paper.document.text().as_str(), &paper.marks, vec![])
    );
}

const PLAIN: &[&str] = &["Material", "has_value", "Größe"];
const AWKWARD: &[&str] = &["Material", "has value", "a|b[1]", "_", "*", "<&\\n>", "x->y;"];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn through_brat(paper in papers(PLAIN)) {
        assert_survives(BratWriter::default(), "ann", &paper);
    }

    #[test]
    fn through_label_studio(paper in papers(AWKWARD)) {
        assert_survives(LabelStudioWriter::default(), "json", &paper);
    }

    #[test]
    fn through_bioc(paper in papers(AWKWARD)) {
        assert_survives(BiocWriter::default(), "xml", &paper);
    }

    #[test]
    fn through_webanno(paper in papers(AWKWARD)) {
        let (read, losses) = back(WebannoWriter::default(), "tsv", &paper);
        let blanked = |paper: &Annotated| paper.document.text().as_str().replace(char::is_whitespace, " ");
        assert_eq!((blanked(&read), &read.marks), (blanked(&paper), &paper.marks));
        assert_eq!(losses.is_empty(), read.document.text() == paper.document.text());
    }
}

#[test]
fn what_a_format_cannot_hold_is_counted_and_named() {
    let mention = |start, label: &str| Mention { span: Span::new(start, start + 3), label: label.into() };
    let mut paper = Annotated::unmarked("a".into(), Arc::new(Document::paragraph("YSZ\u{1}and YSZ")));
    let group = vec![mention(0, "A material"), mention(8, "A material")];
    paper.marks =
        Marks { mentions: group.iter().cloned().map(Into::into).collect(), groups: vec![group], ..Marks::default() };
    paper.rejected.push(Mark::Mention(mention(4, "Form")));

    let (read, losses) = back(BratWriter::default(), "ann", &paper);
    assert_eq!(read.marks.groups[0].len(), 2);
    assert!(losses[0].ends_with("2 (A material as A_material).") && losses[1].ends_with("1 (Form)."), "{losses:?}");
    let (read, losses) = back(BiocWriter::default(), "xml", &paper);
    assert!(read.marks == paper.marks && losses[0].ends_with("1 (\\u{1})."), "{losses:?}");
    assert!(back(LabelStudioWriter::default(), "json", &paper).1[0].ends_with("written apart: 1 (YSZ)."));
}
