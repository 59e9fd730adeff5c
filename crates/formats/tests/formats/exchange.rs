//! Other tools' files: the real samples, and what their writers get wrong.

use std::fs;

use longarc_formats::Reading;
use longarc_text::{Annotated, Mention};
use serde_json::json;

use crate::support::{read, refusal, shared, zipped};

fn brat(text: &str, standoff: &str) -> Reading {
    longarc_formats::read_with("a.ann".as_ref(), standoff.as_bytes(), Some(text.as_bytes())).unwrap()
}

/// Each mention as `Label:words`, and each relation as `head -label-> tail`.
fn marks(paper: &Annotated) -> Vec<String> {
    let words = |mention: &Mention| paper.document.text().slice(mention.span);
    let mentions = paper.marks.mentions().map(|mention| format!("{}:{}", mention.label, words(mention)));
    mentions
        .chain(paper.marks.relations().map(|it| format!("{} -{}-> {}", words(&it.head), it.label, words(&it.tail))))
        .collect()
}

fn assert_warns(reading: &Reading, words: &str) {
    assert!(reading.warnings.iter().any(|warning| warning.contains(words)), "{words}: {:?}", reading.warnings);
}

#[test]
fn every_sample_is_read_with_its_marks() {
    let Some(folder) = shared("exports") else { return };
    // The steel paper states one of its 215 relations twice.
    for (name, tool, counts, example) in [
        ("brat-synthesis/s41598-017-15535-x.ann", "brat", [66, 69], "Operation:purchased"),
        ("brat-tutorial/000-introduction.ann", "brat", [7, 6], "moving -Giver-Arg-> Citibank"),
        (
            "webanno-tsv/s41598-020-77058-2.tsv",
            "WebAnno",
            [45, 43],
            "polycrystalline -Descriptor-of-> (Fe0.83Ga0.17)100−xPtx",
        ),
        ("webanno-tsv/subtoken-relation.tsv", "WebAnno", [2, 1], "T -Relation-> t"),
        ("webanno-tsv/emoji-offsets.tsv", "WebAnno", [1, 0], "Span:😊"),
        ("uima-xmi/steel_03.xmi", "XMI", [566, 214], "35CrMo -usedAs-> Steel"),
        ("label-studio/relation-task.json", "Label Studio", [4, 3], "Microsoft -org:founded_by-> Bill Gates"),
        ("label-studio/predictions.json", "Label Studio", [4, 2], "her -related-> Mary"),
        ("doccano/relations.jsonl", "doccano", [4, 3], "Google -foundedBy-> Sergey Brin"),
        ("prodigy/relations.jsonl", "Prodigy", [28, 21], "Smad -Pos-Reg-> Id1"),
        ("bioc/biored-23285048.pubtator", "PubTator", [41, 16], "Dll4 -Positive_Correlation-> CD3"),
        ("bioc/biored-23285048.bioc.xml", "BioC", [41, 16], "Dll4 -Positive_Correlation-> CD3"),
        ("bioc/all-elements.bioc.xml", "BioC", [4, 1], "Entity:测试"),
    ] {
        let path = folder.join(name);
        let beside = fs::read(path.with_extension("txt")).ok();
        let reading = longarc_formats::read_with(&path, &fs::read(&path).unwrap(), beside.as_deref()).unwrap();
        let count = |of: fn(&Annotated) -> usize| reading.documents.iter().map(of).sum::<usize>();
        assert_eq!([count(|it| it.marks.mentions.len()), count(|it| it.marks.relations.len())], counts, "{name}");
        assert!(reading.documents.iter().flat_map(marks).any(|mark| mark == example), "{name}");
        assert!(reading.tool.unwrap().contains(tool), "{name}");
    }
}

#[test]
fn bioc_and_pubtator_give_the_same_document() {
    let Some(folder) = shared("exports/bioc") else { return };
    let [one, other] = ["biored-23285048.pubtator", "biored-23285048.bioc.xml"]
        .map(|name| read(name, fs::read(folder.join(name)).unwrap()).documents.remove(0));
    assert_eq!((one.document.text(), &one.marks), (other.document.text(), &other.marks));
    assert!(one.marks.entity_level.contains(&"Association".into()) && one.marks.groups[0].len() > 1);
}

#[test]
fn spaces_after_a_pubtator_title_count_only_if_the_offsets_count_them() {
    let paper = |spaces: &str, start: usize| {
        let file =
            format!("1|t|Oxides{spaces}\n1|a|TiO2 is white.{spaces}\n1\t{start}\t{}\tTiO2\tMaterial\n", start + 4);
        read("a.pubtator", file).documents.remove(0)
    };
    assert_eq!(paper("  ", 7).document.text(), paper("", 7).document.text());
    assert_eq!([marks(&paper("  ", 7)), marks(&paper("  ", 9))], [["Material:TiO2"]; 2]);
}

#[test]
fn the_quotes_tell_what_offsets_count() {
    let line = |start, end| format!("T1\tMaterial {start} {end}\tTiO2\r\n");
    for (text, start) in [
        ("😊 e\u{301}\r\nTiO2", 6),
        ("😊 e\u{301}\r\nTiO2", 7),
        ("😊 e\u{301}\r\nTiO2", 5),
        ("😊 e\u{301}\r\nTiO2", 10),
        ("a\nb\nTiO2", 6),
        ("\u{feff}a TiO2", 3),
    ] {
        let reading = brat(text, &line(start, start + 4));
        assert_eq!((marks(&reading.documents[0]), reading.warnings), (vec!["Material:TiO2".into()], vec![]), "{start}");
    }
}

#[test]
fn doccano_offsets_are_told_by_the_edges_of_words() {
    for start in [7, 5, 4] {
        let line = json!({"text": "😊😊e\u{301} TiO2 film", "label": [[start, start + 4, "M"]]});
        assert_eq!(marks(&read("a.jsonl", line.to_string()).documents[0]), ["M:TiO2"], "{start}");
    }
    assert_warns(&read("a.jsonl", json!({"text": "😊😊😊😊", "label": [[0, 2, "M"]]}).to_string()), "two ways");
}

#[test]
fn what_a_file_gets_wrong_is_named_and_teaches_nothing() {
    let standoff = "T1\tMaterial 0 4\tTiO2\nT2\tValue 9 12\tfilm\nT3\tForm 0 4;9 13\tTiO2 ZrO2\n\
                    R1\thas Arg1:T1 Arg2:T2\nA1\tNegated T1\nnonsense";
    let reading = brat("TiO2 and ZrO2 film", standoff);
    let paper = &reading.documents[0];
    assert_eq!(marks(paper), ["Material:TiO2", "Form:TiO2 and ZrO2"]);
    for words in ["1 (Value 9–12 “film”)", "1 (has from T1 to T2)", "several pieces", "1 (Negated)", "1 (line 6)"]
    {
        assert_warns(&reading, words);
    }
    assert!(paper.coverage.includes(&"Material".into()) && !paper.coverage.includes(&"Value".into()));
    assert!(brat("Nobody opened this.", "").documents[0].coverage.annotated().is_empty());
    assert!(refusal("a.ann", standoff).contains("a.txt"));
}

#[test]
fn label_studio_gives_directions_predictions_and_one_annotation() {
    let span =
        |id, start| json!({"id": id, "type": "labels", "value": {"start": start, "end": start + 1, "labels": ["X"]}});
    let arrow = |direction, label| json!({"type": "relation", "from_id": "a", "to_id": "b", "direction": direction, "labels": [label]});
    let task = json!([{"data": {"url": "x", "body": "a b c"},
        "annotations": [
            {"result": [span("a", 0), span("b", 2), arrow("left", "l"), arrow("bi", "both")]},
            {"result": [span("c", 4)], "was_cancelled": true}],
        "predictions": [{"score": 0.25, "result": [span("a", 0), span("c", 4)]}]}]);
    let reading = read("a.json", task.to_string());
    let paper = &reading.documents[0];
    assert_eq!(marks(paper), ["X:a", "X:b", "X:c", "a -both-> b", "b -both-> a", "b -l-> a"]);
    assert_eq!(paper.marks.mentions.iter().map(|it| it.score).collect::<Vec<_>>(), [None, None, Some(0.25)]);
    assert_warns(&reading, "cancelled");
}

#[test]
fn a_rejected_prodigy_task_is_no_example() {
    let task = |answer| json!({"text": "TiO2", "spans": [{"start": 0, "end": 4, "label": "M"}], "answer": answer});
    let reading = read("a.jsonl", format!("{}\n{}", task("reject"), task("accept")));
    assert_eq!(reading.documents.len(), 1);
    assert_warns(&reading, "1 (a-1)");
}

#[test]
fn webanno_joins_rows_by_number_and_cuts_tokens() {
    let rows = [
        "#FORMAT=WebAnno TSV 3.3",
        "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue",
        "#T_SP=webanno.custom.Span|sure|value",
        "",
        "#Text=a b 350nm films",
        "1-1\t0-1\ta\tDT\t*\tX\\_1",
        "1-2\t2-3\tb\t_\ttrue|*[1]\tX\\_1|Y[1]",
        "1-3\t4-9\t350nm\t_\t*[1]\tY[1]",
        "1-3.1\t4-7\t350\t_\t*[1]\tY[1]",
        "1-4\t10-15\tfilms\t_\t*\tZ",
        "1-4.1\t10-14\tfilm\t_\t*\tZ",
    ];
    let reading = read("a.tsv", rows.join("\r\n"));
    assert_eq!(marks(&reading.documents[0]), ["X_1:a", "X_1:b", "Y:b 350", "Z:film"]);
    assert_warns(&reading, "1 (POS)");
    assert_warns(&reading, "1 (sure)");
    assert!(refusal("a.tsv", rows.join("\n").replace("\t_\t*\tZ", "")).contains("line 10"));
}

#[test]
fn bioc_is_read_as_json_and_with_offsets_in_bytes() {
    let passage = |offset, text, at| {
        let annotation =
            json!({"id": at, "infons": {"type": "M"}, "text": "Ti", "locations": [{"offset": at, "length": 2}]});
        json!({"offset": offset, "text": text, "annotations": [annotation]})
    };
    let collection = json!({"documents": [{"id": "d", "passages": [passage(0, "αβ Ti", 5), passage(8, "γ Ti", 11)]}]});
    assert_eq!(marks(&read("a.json", collection.to_string()).documents[0]), ["M:Ti", "M:Ti"]);
}

#[test]
fn an_archive_is_read_like_a_folder() {
    let parts = [("x/a.txt", "TiO2"), ("x/a.ann", "T1\tM 0 4\tTiO2"), ("TypeSystem.xml", "<a/>"), ("photo.png", "")];
    let reading = read("export.zip", zipped(&parts));
    assert_eq!(marks(&reading.documents[0]), ["M:TiO2"]);
    assert_warns(&reading, "1 (photo.png)");
    assert!(refusal("metadata.json", "{\n\"year\": 2020}").contains("no kind that Longarc reads"));
    assert!(refusal("papers.zip", zipped(&parts[3..])).contains("Unpack"));
}

#[test]
fn old_line_ends_and_offsets_from_a_table_change_nothing() {
    assert_eq!(marks(&read("a.txt", "1|t|TiO2\r1|a|melts\r1\t5\t10\tmelts\tVerb\r").documents[0]), ["Verb:melts"]);
    let line = json!({"text": "TiO2", "entities": [{"start_offset": "0", "end_offset": 4.0, "label": "M"}]});
    assert_eq!(marks(&read("a.jsonl", line.to_string()).documents[0]), ["M:TiO2"]);
}
