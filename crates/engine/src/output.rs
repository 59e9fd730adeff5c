//! Writing results, so that a file is either whole or as it was.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{
    Error, Result,
    error::At,
    wire::{Format, TableFormat},
};

/// What the command is asked to write.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Marks(Format),
    Table(TableFormat),
}

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    staged: Option<Staged>,
}

/// The output so far, in a file without a name, which the system removes however the program ends.
struct Staged {
    file: File,
    target: PathBuf,
}

impl Staged {
    /// Takes the target's place in one step.
    fn publish(mut self) -> io::Result<()> {
        let create = |path: &Path| File::create_new(path);
        let mut named = tempfile::Builder::new().make_in(folder_of(&self.target), create)?;
        if let Ok(existing) = self.target.metadata() {
            named.as_file().set_permissions(existing.permissions())?;
        }
        self.file.rewind()?;
        io::copy(&mut self.file, named.as_file_mut())?;
        named.as_file().sync_all()?;
        Ok(named.persist(&self.target).map(drop)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

impl Output {
    /// Standard output, without a path. It fails now, before any work, if the file cannot or must not be written.
    pub fn create<'a>(path: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| !["-", "/dev/stdout"].map(Path::new).contains(path)) else {
            return Ok(Self::new(Path::new("standard output"), io::stdout(), None));
        };
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe must be written to, not replaced. A folder fails here.
            return Ok(Self::new(path, File::options().write(true).open(path).at(path)?, None));
        }
        let target = if existing.is_some() { path.canonicalize() } else { std::path::absolute(path) }.at(path)?;
        if existing.is_some() && inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            return Err(Error::file(path, "it is also an input, and would be lost. Choose another name"));
        }
        if target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("longarc")) {
            return Err(Error::file(path, "names that end in .longarc are for projects. Choose another name"));
        }
        let file = tempfile::tempfile_in(folder_of(&target)).at(path)?;
        Ok(Self::new(path, file.try_clone().at(path)?, Some(Staged { file, target })))
    }

    fn new(name: &Path, writer: impl Write + Send + 'static, staged: Option<Staged>) -> Self {
        Self { name: name.into(), writer: BufWriter::new(Box::new(writer)), staged }
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|to| to.write_all(bytes))
    }

    pub fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = write(&mut self.writer);
        self.flush_after(written)
    }

    fn flush_after(&mut self, written: io::Result<()>) -> Result<()> {
        match written.and_then(|()| self.writer.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Error::OutputClosed),
            other => other.at(&self.name),
        }
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write_bytes(bytes)?;
        self.finish()
    }

    /// Writes one of Longarc's own files, and the folders above it.
    pub fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(folder_of(path)).at(path)?;
        Self::create(Some(path), [])?.finish_with(bytes)
    }

    pub fn finish(self) -> Result<()> {
        self.staged.map_or(Ok(()), Staged::publish).at(&self.name)
    }
}
