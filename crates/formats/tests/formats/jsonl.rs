use longarc_formats::jsonl;
use longarc_text::{Annotated, Level, Span};

use crate::support::{read, refusal, shared};

const FULL: &str = r#"{"id": "a", "text": "α-YSZ hit 12 GPa. YSZ held.", "sentences": [[0, 17], [18, 27]], "annotated": [[0, 27]],
    "annotated_for": {"Value": [[0, 17]]}, "meta": {"title": "Zirconia"},
    "entities": [{"id": 1, "start": 2, "end": 5, "label": "Material", "group": "g"}, {"id": 2, "start": 10, "end": 16, "label": "Value", "score": 0.5},
        {"id": 3, "start": 18, "end": 21, "label": "Material", "group": "g"}],
    "relations": [{"head": 1, "tail": 2, "label": "reaches", "level": "entity"}],
    "rejected": [{"kind": "mention", "span": {"start": 6, "end": 9}, "label": "Material"}]}"#;

fn one(json: &str) -> Annotated {
    read("a.jsonl", json.replace('\n', " ")).documents.remove(0)
}

fn written_and_read(documents: &[Annotated]) -> Vec<Annotated> {
    let mut file = Vec::new();
    documents.iter().for_each(|document| jsonl::write(&mut file, document).unwrap());
    read("b.jsonl", file).documents
}

#[test]
fn every_field_is_read_and_survives_writing() {
    let full = one(FULL);
    let relation = &full.marks.relations[0].mark;
    assert_eq!(full.document.text().slice(relation.tail.span), "12 GPa");
    assert_eq!(
        (full.marks.level(&relation.label), full.marks.groups[0].len(), full.rejected.len()),
        (Level::Entity, 2, 1)
    );
    assert!(!full.coverage.covers(&"Value".into(), Span::new(18, 21)));
    assert_eq!(full.document.about().title.as_deref(), Some("Zirconia"));
    let documents = [full, one(r#"{"text": "Unseen."}"#)];
    assert_eq!(written_and_read(&documents), documents);
}

#[test]
fn a_line_counts_as_annotated_only_if_it_lists_entities() {
    assert_eq!(one(r#"{"text": "Steel.", "entities": []}"#).coverage.annotated(), [Span::new(0, 6)]);
    assert_eq!(one(r#"{"text": "Steel."}"#).coverage.annotated(), []);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (line, cause) in [
        (r#"{"id": "b"}"#, "missing field `text`"),
        (r#"{"text": "Steel""#, "stops short"),
        (r#"{"text": "é", "entities": [{"start": 0, "end": 2, "label": "M"}]}"#, "outside the text of 1 characters"),
        (r#"{"text": "ab", "relations": [{"head": "e1", "tail": "e2", "label": "r"}]}"#, "names `e1`"),
        (r#"{"text": "abc", "sentences": [[0, 2], [1, 3]]}"#, "starts before"),
    ] {
        let message = refusal("a.jsonl", format!("{{\"text\": \"Fine.\"}}\n\n{line}\n"));
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn every_shared_corpus_is_read_whole_and_survives_writing() {
    let Some(corpora) = shared("corpora") else { return };
    for corpus in ["biored", "mspt", "mulms", "mulms-facts", "nyt", "pcmsp", "semeval2010"] {
        let source = std::fs::read_to_string(corpora.join(corpus).join("train.jsonl")).unwrap();
        let documents = read("train.jsonl", &source).documents;
        let relations: usize = documents.iter().map(|document| document.marks.relations.len()).sum();
        assert_eq!(
            (documents.len(), relations),
            (source.lines().count(), source.matches(r#""head":"#).count() - source_only_links(&documents)),
            "{corpus}"
        );
        assert!(written_and_read(&documents) == documents, "{corpus}");
    }
}

/// The links that a corpus keeps among its own fields.
fn source_only_links(documents: &[Annotated]) -> usize {
    documents.iter().map(|document| serde_json::to_string(&document.meta).unwrap().matches(r#""head":"#).count()).sum()
}
