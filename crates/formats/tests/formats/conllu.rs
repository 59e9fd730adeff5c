use longarc_formats::conllu;

use crate::support::{read, shared};

const TREEBANK: &str = "# text = YSZ hit 12GPa\n1\tYSZ\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\thit\t_\t_\t_\t_\t0\troot\t_\t_\n\
    3-4\t12GPa\t_\t_\t_\t_\t_\t_\t_\t_\n3\t12\t_\t_\t_\t_\t4\tnummod\t_\tSpaceAfter=No\n4\tGPa\t_\t_\t_\t_\t2\tdobj\t_\t_\n";

#[test]
fn trees_and_marks_are_written_in_a_form_that_reads_back() {
    let sentences = conllu::read(TREEBANK).unwrap();
    assert_eq!(sentences[0].0.as_str(), "YSZ hit 12GPa");
    let line = r#"{"text": "YSZ hit 12GPa", "relations": [{"head": 1, "tail": 2, "label": "reaches"}], "entities": [
        {"id": 1, "start": 0, "end": 3, "label": "Raw|Material"}, {"id": 2, "start": 8, "end": 13, "label": "Value"}]}"#;
    let mut file = Vec::new();
    conllu::write(&mut file, &read("a.jsonl", line.replace('\n', "")).documents[0], &[sentences[0].1.clone()]).unwrap();
    let file = String::from_utf8(file).unwrap();
    assert!(file.contains("\tnsubj\t_\tMention=B-Raw%7CMaterial:e1|Relation=e1:reaches:e2|TokenRange=0:3\n"), "{file}");
    assert!(file.contains("\tdobj\t_\tMention=I-Value:e2|TokenRange=10:13\n"), "{file}");
    assert_eq!(conllu::read(&file).unwrap(), sentences);
}

#[test]
fn what_is_no_tree_is_refused() {
    let cause = |from, to| conllu::read(&TREEBANK.replace(from, to)).unwrap_err().to_string();
    assert_eq!(cause("2\tdobj", "9\tdobj"), "line 6: the head `9` is no word of this sentence");
    assert_eq!(cause("2\tdobj", "3\tdobj"), "line 2: the sentence is not a tree with one root");
}

#[test]
fn the_shared_treebank_is_read_whole() {
    let Some(craft) = shared("treebanks/craft") else { return };
    let sentences = conllu::read(&std::fs::read_to_string(craft.join("dev.conllu")).unwrap()).unwrap();
    assert_eq!((sentences.len(), sentences.iter().map(|(_, tree)| tree.words.len()).sum()), (752, 19_437));
}
