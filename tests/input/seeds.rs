//! A small file of each kind that is read. An archive is kept unpacked, so that its parts can be changed.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

pub struct Seed {
    pub name: String,
    /// Names and contents. A plain file is one part without a name.
    pub parts: Vec<(String, Vec<u8>)>,
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl Seed {
    pub fn all() -> Vec<Self> {
        let entries = WalkDir::new(in_repository("tests/input/seeds")).min_depth(1).max_depth(1).sort_by_file_name();
        entries.into_iter().map(|entry| Self::named(entry.unwrap().file_name().to_str().unwrap())).collect()
    }

    pub fn named(name: &str) -> Self {
        let root = in_repository("tests/input/seeds").join(name);
        let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
        let part = |path: PathBuf| {
            (path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), fs::read(&path).unwrap())
        };
        Self { name: name.into(), parts: paths.filter(|path| path.is_file()).map(part).collect() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.changed(|_, content| content.into())
    }

    /// The file, with each part as `change` makes it from its place and content.
    pub fn changed(&self, mut change: impl FnMut(usize, &[u8]) -> Vec<u8>) -> Vec<u8> {
        let mut parts: Vec<_> =
            self.parts.iter().enumerate().map(|(index, (name, content))| (name, change(index, content))).collect();
        if parts.len() == 1 { parts.remove(0).1 } else { zipped(&parts) }
    }
}

pub fn zipped(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name.as_ref(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
