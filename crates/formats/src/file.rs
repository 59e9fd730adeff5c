//! What is done with a file's bytes before a reader sees them.

use std::{
    borrow::Cow,
    io::{Cursor, Read},
    path::Path,
};

use regex::regex;
use zip::ZipArchive;

use crate::{EXTENSIONS, FormatError};

const MAX_FILE_BYTES: u64 = 1 << 30;
/// The limit for every format that holds nothing but text, and for the text inside a Word or Excel file.
const MAX_TEXT_BYTES: u64 = 100 << 20;

const PDF: &str = "a PDF";
const ZIP: &str = "a Word, Excel or ZIP file";
const OLD_OFFICE: &str = "a Word or Excel file that is locked with a password, or in the format of before 2007";

/// Refuses what can be refused without opening the file.
pub fn check_name_and_size(name: &Path, size: u64) -> Result<(), FormatError> {
    match name_parts(name).1.as_str() {
        "pdf" | "docx" | "xlsx" | "zip" | "jsonl" => check_size(size, MAX_FILE_BYTES),
        "longarc" | "longarc-wal" | "longarc-shm" => Err(FormatError::Project),
        extension if EXTENSIONS.contains(&extension) => check_size(size, MAX_TEXT_BYTES),
        _ => Err(FormatError::Unsupported),
    }
}

/// Refuses a file that is empty, or is not what its name says.
pub fn check_content(extension: &str, bytes: &[u8]) -> Result<(), FormatError> {
    let expected = match extension {
        // brat starts each text with an empty one.
        "ann" => None,
        _ if bytes.trim_ascii_start().is_empty() => return Err(FormatError::Empty),
        "pdf" => Some(PDF),
        "docx" | "xlsx" | "zip" => Some(ZIP),
        _ => None,
    };
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let found = match bytes {
        [b'%', b'P', b'D', b'F', b'-', ..] => PDF,
        [b'P', b'K', 3 | 5, ..] => ZIP,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => OLD_OFFICE,
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => "a picture",
        [b'{', b'\\', b'r', b't', b'f', ..] => "rich text (RTF)",
        _ if expected.is_none() => return Ok(()),
        _ if opening.contains("%pdf-") => PDF,
        _ if opening.contains("<html") || opening.contains("<!doctype html") => "a web page, perhaps a sign-in page",
        _ if expected == Some(PDF) => "no PDF",
        _ => "no Word or Excel file",
    };
    if expected == Some(found) { Ok(()) } else { Err(FormatError::Misnamed { extension: extension.into(), found }) }
}

fn check_size(size: u64, limit: u64) -> Result<(), FormatError> {
    if size > limit { Err(FormatError::PastLimit(format!("{} MB", limit >> 20))) } else { Ok(()) }
}

/// The stem, and the extension in lower case.
pub fn name_parts(name: &Path) -> (String, String) {
    let [stem, extension] = [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    (stem.into(), extension.to_lowercase())
}

/// The file's text, with every line ending in `\n`, and without the byte order marks of files that were joined.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let line_end = regex!(r"\r\n?\u{feff}?|\n\u{feff}");
    match exact_text(bytes)? {
        text if text.trim().is_empty() => Err(FormatError::Empty),
        text if line_end.is_match(&text) => Ok(line_end.replace_all(&text, "\n").into_owned().into()),
        text => Ok(text),
    }
}

/// Where a format names itself.
pub fn opening(text: &str) -> &str {
    text[..text.floor_char_boundary(4096)].trim_start()
}

pub fn exact_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(FormatError::NotText),
    }
}

/// A Word, Excel or ZIP file.
pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Also gives the names of its parts. It is refused at once if its XML would unpack to more than the limit.
    pub fn open(bytes: &'a [u8]) -> Result<(Self, Vec<String>), FormatError> {
        // The list of an archive's parts stands at its end.
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| FormatError::CutOff)?;
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let part = archive.by_index_raw(index).map_err(FormatError::damaged)?;
            if part.encrypted() {
                return Err(FormatError::Locked);
            }
            if part.name_raw().ends_with(b".xml") {
                check_size(part.size(), MAX_TEXT_BYTES)?;
            }
            names.push(part.name().map_err(FormatError::damaged)?.into());
        }
        Ok((Self(archive), names))
    }

    /// The part that has this place among the names.
    pub fn part(&mut self, index: usize) -> Result<Vec<u8>, FormatError> {
        let (part, mut bytes) = (self.0.by_index(index).map_err(FormatError::damaged)?, Vec::new());
        part.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(FormatError::damaged)?;
        check_size(bytes.len() as u64, MAX_TEXT_BYTES).map(|()| bytes)
    }
}
