use std::path::Path;

use serde_json::json;

use crate::{Shell, TAUGHT, corpus, lines};

#[test]
fn a_corpus_goes_out_to_each_tool_and_comes_back() {
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&TAUGHT[..3]))]);
    let original = lines(&shell.succeed("convert corpus.jsonl"));
    for (format, name) in [("brat", "b"), ("webanno", "w"), ("label-studio", "l.json"), ("bioc", "c.xml")] {
        let ran = shell.run(&format!("convert corpus.jsonl --to {format} -o {name}"));
        assert!(ran.is_success && ran.stderr.contains("finished passages"), "{}", ran.stderr);
        let back = lines(&shell.succeed(&format!("convert {name}")));
        assert_eq!(back.len(), original.len());
        for (back, original) in back.iter().zip(&original) {
            assert!(["id", "text", "entities", "relations"].iter().all(|key| back[key] == original[key]), "{back}");
            assert_eq!(back["annotated"], json!([]));
        }
    }
    shell.fail("convert corpus.jsonl --to brat", "Name a folder");
    shell.fail("convert corpus.jsonl --to webanno", "Name a folder");
}

#[test]
fn import_previews_maps_and_finishes_as_it_is_told() {
    let shell = Shell::with(&[("a.txt", "TiO2 melts."), ("a.ann", "T1\tMAT 0 4\tTiO2\nT2\tVerb 5 10\tmelts")]);
    assert!(shell.succeed("import p.longarc a.ann --preview").contains("TiO2"));
    shell.fail("import p.longarc a.ann --map MATT=Material", "MATT");
    assert_eq!(shell.succeed("export p.longarc"), "");
    shell.succeed("import p.longarc a.ann --map MAT=Material --map Verb= --finished");
    let paper = lines(&shell.succeed("export p.longarc")).remove(0);
    assert_eq!(paper["entities"], json!([{"id": "e1", "start": 0, "end": 4, "label": "Material"}]));
    assert_eq!(paper["annotated"], json!([[0, 11]]));
}

#[test]
fn two_colleagues_merge_and_learn_how_far_they_agree() {
    let (text, first) = ("TiO2 and ZrO2", "T1\tMaterial 0 4\tTiO2\n");
    let both = format!("{first}T2\tMaterial 9 13\tZrO2");
    let shell = Shell::with(&[("a.txt", text), ("a.ann", first), ("b.txt", text), ("b.ann", &both)]);
    for name in ["a", "b"] {
        assert!(
            shell
                .run_with(&format!("import {name}.longarc {name}.ann --finished"), &[("LONGARC_AUTHOR", name)])
                .is_success
        );
    }
    assert!(shell.run("merge a.longarc b.longarc").stderr.contains("Disagreements to settle in Review: 1."));
    assert!(shell.run("merge a.longarc b.longarc").stderr.contains("already has all"));
    assert_eq!(lines(&shell.succeed("export a.longarc"))[0]["entities"].as_array().unwrap().len(), 1);
    let table = shell.succeed("agreement a.longarc");
    assert!(table.lines().any(|row| row.split_whitespace().eq(["Material", "1", "0", "1", "66.7"])), "{table}");
    shell.fail("merge a.longarc gone.longarc", "gone.longarc");
}

#[test]
fn every_sample_imports_and_imports_only_once() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/exports");
    if !samples.is_dir() {
        return eprintln!("skipped: ../shared/data/exports is not here");
    }
    let shell = Shell::with(&[]);
    let import = format!("import p.longarc {}", samples.display());
    shell.succeed(&import);
    let exported = shell.succeed("export p.longarc");
    assert!(shell.run(&import).stderr.contains("Papers added: 0."));
    assert_eq!(shell.succeed("export p.longarc"), exported);
    let marked = lines(&exported).into_iter().filter(|paper| paper["entities"] != json!([]));
    assert_eq!(marked.count(), 18);
}
