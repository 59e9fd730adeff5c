//! Fuzzing the readers of files.

use std::fs;

use candle_core::Device;
use longarc_formats::{
    FormatError, Reading, conllu,
    exchange::{BiocWriter, BratWriter, LabelStudioWriter, Losses, WebannoWriter, Writer},
    jsonl,
};
use longarc_model::Model;
use longarc_text::Annotated;
use rand::Rng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::{
    fuzzer::{assert_none, faults},
    mutation::{damaged, mutated},
    seeds::{Seed, in_repository},
};

fn is_read_soundly(name: &str, bytes: &[u8]) -> bool {
    let reading = match longarc_formats::read(name.as_ref(), bytes) {
        Ok(reading) => reading,
        Err(FormatError::Document(fault)) => panic!("the reader built a wrong document: {fault}"),
        Err(_) => return false,
    };
    // The process that reads a file sends it so.
    let sent: Reading = serde_json::from_slice(&serde_json::to_vec(&reading).unwrap()).unwrap();
    assert!(!sent.documents.is_empty());
    for (sent, paper) in sent.documents.iter().zip(&reading.documents) {
        assert!(sent.document == paper.document && sent.marks == paper.marks);
    }
    reading.documents.iter().take(3).for_each(assert_is_sound);
    true
}

fn assert_is_sound(paper: &Annotated) {
    let (marks, whole) = (&paper.marks, paper.document.text().whole());
    assert!(marks.mentions().all(|mention| !mention.span.is_empty() && whole.contains(mention.span)));
    let scores = marks.mentions.iter().map(|it| it.score).chain(marks.relations.iter().map(|it| it.score));
    assert!(scores.flatten().all(|score| (0.0..=1.0).contains(&score)));
    let mut line = Vec::new();
    jsonl::write(&mut line, paper).unwrap();
    let back = longarc_formats::read("back.jsonl".as_ref(), &line).unwrap().documents.remove(0);
    assert!(back.document.text() == paper.document.text() && back.marks.relations == marks.relations);
    if !marks.mentions.is_empty() {
        let writers: [&mut dyn Writer; 4] = [
            &mut BratWriter::default(),
            &mut BiocWriter::default(),
            &mut LabelStudioWriter::default(),
            &mut WebannoWriter::default(),
        ];
        assert!(writers.into_iter().all(|writer| !writer.paper(paper, &mut Losses::default()).is_empty()));
    }
}

#[test]
fn fuzz_every_kind_of_file() {
    assert_none(Seed::all().iter().flat_map(|seed| {
        let case = |random: &mut Pcg64| {
            let chosen = random.random_range(0..seed.parts.len());
            match random.random_ratio(1, 8) {
                true => damaged(&seed.bytes(), random),
                false => seed.changed(|index, part| if index == chosen { mutated(part, random) } else { part.into() }),
            }
        };
        faults(&seed.name, 1, case, |bytes| is_read_soundly(&seed.name, bytes))
    }));
}

#[test]
fn fuzz_a_pdf_with_packed_streams_and_embedded_fonts() {
    let paper = fs::read(in_repository("assets/sample-paper.pdf")).unwrap();
    assert_none(faults("real.pdf", 100, |random| damaged(&paper, random), |bytes| is_read_soundly("real.pdf", bytes)));
}

#[test]
fn fuzz_treebanks() {
    let seed = "# text = Steel's hard\n1-2\tSteel's\t_\t_\t_\t_\t_\t_\t_\t_\n\
                1\tSteel\t_\t_\t_\t_\t3\tnsubj\t_\tSpaceAfter=No\n2\t's\t_\t_\t_\t_\t3\tcop\t_\t_\n\
                3\thard\t_\t_\t_\t_\t0\troot\t_\t_\n\n1\tα\t_\t_\t_\t_\t0\troot\t_\t_\n";
    let check = |bytes: &[u8]| {
        let Ok(sentences) = conllu::read(&String::from_utf8_lossy(bytes)) else { return false };
        for (text, tree) in sentences {
            assert_eq!(tree.words.iter().filter(|word| word.head.is_none()).count(), 1);
            assert!(tree.words.iter().all(|word| !word.span.is_empty() && word.span.end <= text.len()));
        }
        true
    };
    assert_none(faults("treebank.conllu", 1, |random| mutated(seed.as_bytes(), random), check));
}

/// A safetensors file opens with the length of its layout, which holds the model's own header as a string.
#[test]
fn fuzz_the_header_of_a_model() {
    let starter = fs::read(in_repository("assets/starter.safetensors")).unwrap();
    let (length, rest) = starter.split_first_chunk().unwrap();
    let (layout, weights) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let mut layout: Value = serde_json::from_slice(layout).unwrap();
    let mut header: Value = serde_json::from_str(layout["__metadata__"]["longarc.model"].as_str().unwrap()).unwrap();
    // Else nearly every change would fall among these hashes.
    header["header"]["trained_on"] = json!(["0123456789abcdef"]);
    let header = header.to_string().into_bytes();
    let case = |random: &mut Pcg64| {
        let is_inner = random.random_ratio(2, 3);
        let header = if is_inner { mutated(&header, random) } else { header.clone() };
        layout["__metadata__"]["longarc.model"] = String::from_utf8_lossy(&header).into();
        if is_inner { layout.to_string().into() } else { mutated(layout.to_string().as_bytes(), random) }
    };
    let check = |layout: &[u8]| {
        let file = [&(layout.len() as u64).to_le_bytes(), layout, weights].concat();
        Model::from_bytes(&file, &Device::Cpu).is_ok()
    };
    assert_none(faults("model-layout.json", 5, case, check));
}
