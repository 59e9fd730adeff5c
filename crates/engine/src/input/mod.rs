//! Finding and reading the files that a user names.

mod isolation;

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use longarc_formats::{EXTENSIONS, FormatError, Reading, check_name_and_size, is_configuration, is_hidden};
use walkdir::WalkDir;

pub use self::isolation::isolate_reading;
use crate::{Result, error::At};

pub enum Found {
    File(PathBuf),
    /// A folder holds files of kinds that Longarc does not read.
    LeftOut {
        folder: PathBuf,
        warning: String,
    },
    Unreadable {
        path: PathBuf,
        cause: String,
    },
}

impl Found {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }
}

/// The named files, and those in the named folders, in order of name. Hidden files in a folder are passed over.
pub fn find(paths: &[PathBuf]) -> Vec<Found> {
    let one = |path: &PathBuf| match path.metadata() {
        Ok(entry) if entry.is_dir() => find_in(path),
        Ok(_) => vec![Found::File(path.clone())],
        Err(cause) => vec![Found::Unreadable { path: path.clone(), cause: cause.to_string() }],
    };
    // brat's two files are one, which either names.
    let mut standoffs = HashSet::new();
    let paired = |found| match found {
        Found::File(path) => {
            let path = partner(&path, "txt", "ann").unwrap_or(path);
            (!has_ending(&path, "ann") || standoffs.insert(path.clone())).then_some(Found::File(path))
        }
        other => Some(other),
    };
    let mut found: Vec<Found> = paths.iter().flat_map(one).filter_map(paired).collect();
    if found.len() > 1 {
        found.retain(|found| !found.file().is_some_and(is_configuration));
    }
    found
}

/// The file of the same name with the other ending, if `path` has the one.
fn partner(path: &Path, one: &str, other: &str) -> Option<PathBuf> {
    let endings = [other.to_owned(), other.to_uppercase()].into_iter().filter(|_| has_ending(path, one));
    endings.map(|ending| path.with_extension(ending)).find(|partner| partner.is_file())
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

fn find_in(folder: &Path) -> Vec<Found> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() || is_configuration(entry.path()) => {}
            Ok(entry) if is_supported(entry.path()) => found.push(Found::File(entry.into_path())),
            Ok(entry) => others.push(entry.file_name().to_string_lossy().into_owned()),
            Err(error) => {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                found.push(Found::Unreadable { path: error.path().unwrap_or(folder).into(), cause });
            }
        }
    }
    if found.is_empty() {
        let cause = format!("the folder holds no file that Longarc reads (.{})", EXTENSIONS.join(", ."));
        found.push(Found::Unreadable { path: folder.into(), cause });
    } else if !others.is_empty() {
        const NAMED: usize = 10;
        let more = if others.len() > NAMED { format!(" and {} more", others.len() - NAMED) } else { String::new() };
        others.truncate(NAMED);
        let warning = format!("left out, as Longarc does not read their kind: {}{more}", others.join(", "));
        found.push(Found::LeftOut { folder: folder.into(), warning });
    }
    found
}

fn is_supported(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_ending(path, known))
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The text of a brat file.
    beside: Option<Vec<u8>>,
}

impl File {
    pub fn new(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        Self { path: name.into(), bytes, beside: None }
    }

    /// Refuses without reading what is of the wrong kind or too large.
    pub fn open(path: &Path) -> Result<Self> {
        let file = path.metadata().at(path)?;
        if !file.is_file() {
            return Err(FormatError::Unsupported).at(path);
        }
        check_name_and_size(path, file.len()).at(path)?;
        let beside = partner(path, "ann", "txt").map(|text| Self::open(&text)).transpose()?.map(|text| text.bytes);
        Ok(Self { path: path.into(), bytes: fs::read(path).at(path)?, beside })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Gives up as soon as `is_wanted` says no.
    pub fn read(&self, is_wanted: &dyn Fn() -> bool) -> Result<Reading> {
        // JSON Lines takes time and memory in step with its size, and a corpus would be parsed twice.
        match has_ending(&self.path, "jsonl") {
            true => self.read_here(),
            false => isolation::read(self, is_wanted),
        }
        .at(&self.path)
    }

    fn read_here(&self) -> Result<Reading, String> {
        longarc_formats::read_with(&self.path, &self.bytes, self.beside.as_deref()).map_err(|error| error.to_string())
    }
}
