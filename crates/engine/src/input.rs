//! Finding and reading the files that a user names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use longarc_formats::{EXTENSIONS, FormatError, MAX_FILE_BYTES};
use walkdir::WalkDir;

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
    paths.iter().flat_map(one).collect()
}

fn find_in(folder: &Path) -> Vec<Found> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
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
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Refuses without reading what is of the wrong kind or too large.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let file = path.metadata().at(path)?;
    if !file.is_file() || !is_supported(path) {
        return Err(FormatError::Unsupported).at(path);
    }
    if file.len() > MAX_FILE_BYTES {
        return Err(FormatError::PastLimit(format!("{} GB", MAX_FILE_BYTES >> 30))).at(path);
    }
    fs::read(path).at(path)
}
