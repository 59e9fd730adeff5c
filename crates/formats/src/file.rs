//! What is done with a file's bytes before a reader sees them.

use std::{borrow::Cow, io::Cursor, path::Path};

use zip::ZipArchive;

use crate::{EXTENSIONS, FormatError, MAX_FILE_BYTES};

/// The limit for every format that holds nothing but text, and for the text inside a Word or Excel file.
pub const MAX_TEXT_BYTES: u64 = 100 << 20;

const PDF: &str = "a PDF";
const ZIP: &str = "a Word, Excel or ZIP file";
const OLD_OFFICE: &str = "a Word or Excel file that is locked with a password, or in the format of before 2007";

/// Refuses a file that is too large, or is not what its name says.
pub fn check(extension: &str, bytes: &[u8]) -> Result<(), FormatError> {
    let expected = match extension {
        _ if !EXTENSIONS.contains(&extension) => return Err(FormatError::Unsupported),
        // brat starts each text with an empty one.
        "ann" => None,
        _ if bytes.trim_ascii_start().is_empty() => return Err(FormatError::Empty),
        "pdf" => Some(PDF),
        "docx" | "xlsx" | "zip" => Some(ZIP),
        _ => None,
    };
    let limit = if expected.is_some() || extension == "jsonl" { MAX_FILE_BYTES } else { MAX_TEXT_BYTES };
    check_size(bytes.len(), limit)?;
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

pub fn check_size(size: usize, limit: u64) -> Result<(), FormatError> {
    if size as u64 > limit { Err(too_large(limit)) } else { Ok(()) }
}

/// The stem, and the extension in lower case.
pub fn name_parts(name: &Path) -> (String, String) {
    let [stem, extension] = [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    (stem.into(), extension.to_lowercase())
}

fn too_large(limit: u64) -> FormatError {
    FormatError::PastLimit(format!("{} MB", limit >> 20))
}

/// The file's text, with every line ending in `\n`.
pub fn text(bytes: &[u8]) -> Result<String, FormatError> {
    match exact_text(bytes)? {
        text if text.trim().is_empty() => Err(FormatError::Empty),
        text => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

pub fn exact_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(FormatError::NotText),
    }
}

/// Opens a Word or Excel file, unless its text would unpack to more than the limit.
pub fn archive(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, FormatError> {
    // The list of an archive's parts stands at its end.
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| FormatError::CutOff)?;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(FormatError::damaged)?;
        if part.name_raw().ends_with(b".xml") && part.size() > MAX_TEXT_BYTES {
            return Err(too_large(MAX_TEXT_BYTES));
        }
    }
    Ok(archive)
}
