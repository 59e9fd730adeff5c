//! The ZIP files in which INCEpTION, doccano and others hand out their exports.

use std::{collections::HashSet, io::Read, path::Path};

use super::{EXTENSIONS, Losses, Source, reading};
use crate::{FormatError, Reading, file, is_configuration};

pub fn read(bytes: &[u8]) -> Result<Reading, FormatError> {
    let mut archive = file::archive(bytes)?;
    let names: Vec<String> =
        (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.name().ok()?.into())).collect();
    let known: HashSet<&String> = names.iter().collect();
    let mut text_of = |name: &str| {
        let mut bytes = Vec::new();
        let part = archive.by_name(name).map_err(FormatError::damaged)?;
        part.take(file::MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(FormatError::damaged)?;
        file::check_size(bytes.len(), file::MAX_TEXT_BYTES).and_then(|()| file::exact_text(&bytes)).map(String::from)
    };
    let (mut documents, mut losses, mut first_tool) = (Vec::new(), Losses::default(), None);
    for name in names.iter().filter(|name| !name.ends_with('/') && !name.starts_with("__MACOSX")) {
        let path = Path::new(name);
        let (stem, extension) = file::name_parts(path);
        let sibling =
            |ending| Some(path.with_extension(ending).to_string_lossy().into_owned()).filter(|it| known.contains(it));
        if is_configuration(path) || (extension == "txt" && sibling("ann").is_some()) {
            continue;
        }
        let in_part = |error| FormatError::InPart { name: name.clone(), cause: Box::new(error) };
        let is_text = EXTENSIONS.contains(&extension.as_str());
        let content = if is_text { text_of(name).map_err(in_part)? } else { String::new() };
        let beside =
            sibling("txt").filter(|_| extension == "ann").map(|name| text_of(&name)).transpose().map_err(in_part)?;
        let source = Source::new(&stem, &extension, &content, beside.as_deref());
        match source.tool() {
            Some(tool) => {
                documents.extend((tool.read)(&source, &mut losses).map_err(in_part)?);
                first_tool.get_or_insert(tool);
            }
            None => losses.add("Files in the archive left out, having no annotations", name),
        }
    }
    reading(first_tool.ok_or(FormatError::NoAnnotations)?, documents, &losses)
}
