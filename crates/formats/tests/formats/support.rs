use std::{
    io::{Cursor, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use longarc_formats::Reading;
use longarc_text::Document;
use proptest::test_runner::{Config, RngSeed};

pub fn read(name: &str, content: impl AsRef<[u8]>) -> Reading {
    longarc_formats::read(name.as_ref(), content.as_ref()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    longarc_formats::read(name.as_ref(), content.as_ref()).expect_err("the file is refused").to_string()
}

/// The file's one document.
pub fn document(name: &str, content: impl AsRef<[u8]>) -> Arc<Document> {
    let mut documents = read(name, content).documents;
    assert_eq!(documents.len(), 1);
    documents.remove(0).document
}

/// Each block as `Kind: text`.
pub fn outline(document: &Document) -> Vec<String> {
    document.blocks().iter().map(|block| format!("{:?}: {}", block.kind, document.text().slice(block.span))).collect()
}

/// A folder of the data that lies beside the checkout, if it does.
pub fn shared(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(folder);
    if !path.is_dir() {
        eprintln!("skipped: ../shared/data/{folder} is not here");
    }
    path.is_dir().then_some(path)
}

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
