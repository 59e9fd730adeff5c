//! The ZIP files in which INCEpTION, doccano and others hand out their exports.

use std::{collections::HashMap, path::Path};

use super::{EXTENSIONS, Losses, Source, reading};
use crate::{
    FormatError, Reading,
    file::{self, Archive},
    is_configuration, is_hidden,
};

pub fn read(bytes: &[u8]) -> Result<Reading, FormatError> {
    let (mut archive, names) = Archive::open(bytes)?;
    // Endings come in either case.
    let paths = || names.iter().map(Path::new).enumerate();
    let places: HashMap<_, _> = paths().map(|(index, path)| ((path.parent(), file::name_parts(path)), index)).collect();
    let mut text_of = |index| Ok(String::from(file::exact_text(&archive.part(index)?)?));
    let (mut documents, mut losses, mut first_tool) = (Vec::new(), Losses::default(), None);
    for (index, path) in paths().filter(|(index, path)| !names[*index].ends_with('/') && !is_hidden(path)) {
        let (name, (stem, extension)) = (&names[index], file::name_parts(path));
        let sibling = |ending: &str| places.get(&(path.parent(), (stem.clone(), ending.into()))).copied();
        if is_configuration(path) || (extension == "txt" && sibling("ann").is_some()) {
            continue;
        }
        let in_part = |error: FormatError| FormatError::InPart { name: name.clone(), cause: Box::new(error) };
        let is_text = EXTENSIONS.contains(&extension.as_str());
        let content = if is_text { text_of(index).map_err(in_part)? } else { String::new() };
        let beside = sibling("txt").filter(|_| extension == "ann").map(&mut text_of).transpose().map_err(in_part)?;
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
