//! Writing annotated papers in any of the formats for them, to one file or to a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use longarc_formats::{
    conllu,
    exchange::{BiocWriter, BratWriter, LabelStudioWriter, Losses, Piece, WebannoWriter, Writer},
    jsonl,
};
use longarc_text::{Annotated, Tree};
use tempfile::TempDir;

use crate::{Error, Result, error::At, output::Output, wire::Format};

pub struct CorpusOutput {
    format: Format,
    /// For another tool's format.
    writer: Option<Box<dyn Writer>>,
    losses: Losses,
    target: Target,
}

enum Target {
    Stream(Output),
    /// The one file of a format that has a file for each paper, until it is known to be the only one.
    OnlyFile(Output, Option<String>),
    /// The files wait in a hidden folder until all are written.
    Folder {
        staged: TempDir,
        path: PathBuf,
    },
}

impl CorpusOutput {
    /// It fails now, before any work, if the output cannot or must not be written.
    pub fn create<'a>(format: Format, path: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let writer: Option<Box<dyn Writer>> = match format {
            Format::Brat => Some(Box::<BratWriter>::default()),
            Format::Webanno => Some(Box::<WebannoWriter>::default()),
            Format::LabelStudio => Some(Box::<LabelStudioWriter>::default()),
            Format::Bioc => Some(Box::<BiocWriter>::default()),
            _ => None,
        };
        let is_tsv = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tsv"));
        let target = match (format, path.filter(|path| *path != Path::new("-"))) {
            (Format::Brat, None) => {
                return Err(Error::refused("brat has two files for each paper. Name a folder with -o"));
            }
            (Format::Webanno, named) if named.is_none_or(is_tsv) => {
                Target::OnlyFile(Output::create(path, inputs)?, None)
            }
            (Format::Brat | Format::Webanno, Some(path)) => {
                if path.exists() && !path.is_dir() {
                    return Err(Error::file(path, "it is a file, and this format fills a folder"));
                }
                let path = std::path::absolute(path).at(path)?;
                let beside = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
                Target::Folder { staged: TempDir::new_in(beside).at(&path)?, path }
            }
            _ => Target::Stream(Output::create(path, inputs)?),
        };
        Ok(Self { format, writer, losses: Losses::default(), target })
    }

    /// Whether the format is another tool's, whose users know a label only by its name.
    pub fn is_foreign(&self) -> bool {
        self.writer.is_some()
    }

    /// Only CoNLL-U needs the trees.
    pub fn write(&mut self, paper: &Annotated, trees: &[Tree]) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            let pieces = writer.paper(paper, &mut self.losses);
            return self.put(pieces);
        }
        let mut bytes = Vec::new();
        let written = match self.format {
            Format::Conllu => conllu::write(&mut bytes, paper, trees),
            _ => jsonl::write(&mut bytes, paper),
        };
        written.at(Path::new(&paper.id))?;
        self.put(vec![Piece::Stream(String::from_utf8_lossy(&bytes).into())])
    }

    fn put(&mut self, pieces: Vec<Piece>) -> Result<()> {
        pieces.into_iter().try_for_each(|piece| match (&mut self.target, piece) {
            (Target::Stream(output), Piece::Stream(content)) => output.write_bytes(content.as_bytes()),
            (Target::Folder { staged, path }, Piece::File { name, content }) => {
                fs::write(staged.path().join(name), content).at(path)
            }
            (Target::OnlyFile(_, only @ None), Piece::File { content, .. }) => {
                *only = Some(content);
                Ok(())
            }
            _ => Err(Error::refused("this format has a file for each paper, and there are several. Name a folder")),
        })
    }

    /// Says what the format could not hold.
    pub fn finish(mut self) -> Result<Vec<String>> {
        let last = self.writer.as_mut().map(|writer| writer.close()).unwrap_or_default();
        self.put(last)?;
        match self.target {
            Target::Stream(output) => output.finish()?,
            Target::OnlyFile(output, content) => output.finish_with(content.unwrap_or_default().as_bytes())?,
            Target::Folder { staged, path } => publish(staged.path(), &path)?,
        }
        Ok(self.losses.warnings())
    }
}

/// A folder's files may have been annotated further since they were written, so none is ever replaced.
fn publish(staged: &Path, folder: &Path) -> Result<()> {
    let files = fs::read_dir(staged).and_then(Iterator::collect::<std::io::Result<Vec<_>>>).at(folder)?;
    let moves: Vec<(PathBuf, PathBuf)> =
        files.iter().map(|file| (file.path(), folder.join(file.file_name()))).collect();
    if let Some((_, other)) = moves.iter().find(|(from, to)| to.exists() && fs::read(from).ok() != fs::read(to).ok()) {
        return Err(Error::file(other, "it is there already, and would be lost. Name a new folder"));
    }
    fs::create_dir_all(folder).at(folder)?;
    moves.iter().try_for_each(|(from, to)| fs::rename(from, to).at(to))
}
