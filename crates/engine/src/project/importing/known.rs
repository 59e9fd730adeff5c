//! Noticing the same paper twice.

use std::{
    collections::{HashMap, HashSet},
    iter::successors,
};

use longarc_store::log::{Event, Value};
use longarc_text::{Annotated, ContentHash};

use crate::{input::File, project::shelf::Shelf, wire::Imported};

/// The ways in which the project may have a paper, other than by its very text.
pub struct Known {
    by_doi: HashMap<String, ContentHash>,
    by_file: HashMap<ContentHash, ContentHash>,
    /// The text that took another's place.
    successors: HashMap<ContentHash, ContentHash>,
}

impl Known {
    pub fn new(shelf: &Shelf, replacements: Vec<Event>) -> Self {
        let rows = || shelf.in_order().into_iter().map(|entry| &entry.row);
        let successor = |event: Event| match event.value {
            Some(Value::Replaced(new)) => Some((event.subject.paper()?.clone(), new)),
            _ => None,
        };
        Self {
            by_doi: rows()
                .filter_map(|row| Some((row.description.about.doi.as_ref()?.to_lowercase(), row.id.clone())))
                .collect(),
            by_file: rows().map(|row| (row.file.clone(), row.id.clone())).collect(),
            successors: replacements.into_iter().filter_map(successor).collect(),
        }
    }

    /// Says which of a file's papers are new, and drops those that the project has under a better text.
    /// One that shares only a DOI is kept: it may be the full text of an abstract, or a supplement.
    pub fn sort_out(&mut self, shelf: &Shelf, file: &File, papers: &mut Vec<Annotated>, imported: &mut Imported) {
        let is_here = |id: &&ContentHash| shelf.get(id).is_ok();
        let same_file = self.by_file.get(&ContentHash::of(&file.bytes)).filter(|_| papers.len() == 1).filter(is_here);
        let (mut seen, mut dois, mut twins) = (HashSet::new(), Vec::new(), Vec::new());
        papers.retain(|paper| {
            let id = paper.document.hash();
            // Marks must not vanish with the text that they stand on.
            let has_marks = !(paper.marks.mentions.is_empty() && paper.rejected.is_empty());
            let later = successors(self.successors.get(&id), |id| self.successors.get(*id)).take(self.successors.len());
            if shelf.get(&id).is_ok() || !seen.insert(id.clone()) {
                imported.duplicates.push(id);
            } else if let Some(better) = later.chain(same_file).find(is_here).filter(|_| !has_marks) {
                imported.duplicates.push(better.clone());
                return false;
            } else {
                let doi = paper.document.about().doi.as_ref().map(|doi| doi.to_lowercase());
                twins.extend(doi.as_ref().and_then(|doi| shelf.get(self.by_doi.get(doi)?).ok()));
                dois.extend(doi.map(|doi| (doi, id.clone())));
                imported.added.push(id);
            }
            true
        });
        self.by_doi.extend(dois);
        if let Some(twin) = twins.first() {
            let title = twin.summary().title;
            imported.warnings.push(match twins.len() {
                1 => format!("“{title}” was here already, with the same DOI and another text. Both are kept."),
                count => format!("{count} papers were here already, with the same DOI and another text. All are kept."),
            });
        }
    }
}
