//! Finding and downloading encoders. This is Longarc's only use of the network.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use ureq::{
    Agent,
    tls::{RootCerts, TlsConfig},
};

use crate::{
    Device, Encoder, Error, Result, Stage, Watch,
    encoder::folder::{self, FILES},
    progress::report,
};

pub const DEFAULT_ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";

/// A file's name and its content.
type Fetched = (&'static str, File);

/// A model hub, and the folder that holds the encoders fetched from it.
#[derive(Clone, Debug)]
pub struct Hub {
    endpoint: String,
    folder: PathBuf,
}

impl Hub {
    pub fn new(endpoint: &str, home: &Path) -> Self {
        Self { endpoint: endpoint.trim_end_matches('/').to_owned(), folder: home.join("longarc") }
    }

    /// Honours `HF_ENDPOINT` and `HF_HOME`.
    pub fn from_env() -> Self {
        let cache = || directories::BaseDirs::new().map_or_else(env::temp_dir, |base| base.cache_dir().to_owned());
        let home = env::var_os("HF_HOME").map_or_else(|| cache().join("huggingface"), PathBuf::from);
        Self::new(env::var("HF_ENDPOINT").as_deref().unwrap_or("https://huggingface.co"), &home)
    }

    /// The encoder's folder, if it was fetched or adopted. No other folder is looked at, since the name may be a colleague's.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        Some(self.place(name)).filter(|place| is_whole(place))
    }

    /// The encoder's folder, downloaded first if need be. The name may itself be a folder.
    pub fn fetch(&self, name: &str, watch: Watch) -> Result<PathBuf> {
        if let Some(folder) = self.find(name).or_else(|| Path::new(name).is_dir().then(|| name.into())) {
            return Ok(folder);
        }
        if name.split('/').count() > 2
            || name.split('/').any(|part| part.starts_with('.') || sanitised(part) != part || part.is_empty())
        {
            return Err(Error::NoSuchEncoder { name: name.to_owned(), cause: "there is no such folder".to_owned() });
        }
        let agent = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_per_read(Some(Duration::from_secs(120)))
            .build()
            .new_agent();
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        let first_there = |names: &[&'static str]| {
            let there = names.iter().find_map(|&file| self.download(&agent, name, file, watch).transpose());
            let cause = format!("it has no public {}", names.join(" or "));
            there.unwrap_or_else(|| Err(Error::NoSuchEncoder { name: name.to_owned(), cause }))
        };
        let files = FILES.into_iter().map(first_there).collect::<Result<_>>()?;
        self.install(name, files).map_err(|error| match error {
            Error::UnfitEncoder { cause, .. } => Error::UnfitEncoder { folder: name.into(), cause },
            other => other,
        })
    }

    /// Copies in an encoder that the user brought, to stand for `name` from now on.
    pub fn adopt(&self, name: &str, folder: &Path) -> Result<PathBuf> {
        let open = |file| Ok((file, File::open(folder.join(file)).map_err(Error::at(folder.join(file)))?));
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        self.install(name, folder::files(folder).into_iter().map(open).collect::<Result<_>>()?)
    }

    fn place(&self, name: &str) -> PathBuf {
        self.folder.join(format!("encoder--{}", name.split('/').map(sanitised).collect::<Vec<_>>().join("--")))
    }

    /// Into a file without a name, which the system removes however the process ends. The hub may not have it.
    fn download(&self, agent: &Agent, name: &str, file: &'static str, watch: Watch) -> Result<Option<Fetched>> {
        let offline = |cause: String| Error::Offline { name: name.to_owned(), cause };
        let url = format!("{}/{name}/resolve/main/{file}", self.endpoint);
        let mut response = match agent.get(url).call() {
            Err(ureq::Error::StatusCode(401 | 403 | 404)) if name != DEFAULT_ENCODER => return Ok(None),
            response => response.map_err(|error| offline(error.to_string()))?,
        };
        // The weights are nearly all of the download, so they alone move the progress bar.
        let counts = FILES[2].contains(&file);
        let total = response.body().content_length().filter(|_| counts).unwrap_or(0) as usize;
        let mut saved = tempfile::tempfile_in(&self.folder).map_err(Error::at(&self.folder))?;
        let (mut body, mut buffer, mut done) = (response.body_mut().as_reader(), vec![0; 1 << 18], 0);
        loop {
            report(watch, Stage::Downloading, if counts { done } else { 0 }, total)?;
            let length = body.read(&mut buffer).map_err(|error| offline(error.to_string()))?;
            if length == 0 {
                return saved.rewind().map(|()| Some((file, saved))).map_err(Error::at(&self.folder));
            }
            saved.write_all(&buffer[..length]).map_err(Error::at(&self.folder))?;
            done += length;
        }
    }

    /// The files appear under the encoder's name all at once, and only if they load.
    fn install(&self, name: &str, files: Vec<Fetched>) -> Result<PathBuf> {
        let staging = tempfile::tempdir_in(&self.folder).map_err(Error::at(&self.folder))?;
        for (file, mut source) in files {
            let path = staging.path().join(file);
            let copied = File::create(&path).and_then(|mut copy| io::copy(&mut source, &mut copy).and(copy.sync_all()));
            copied.map_err(Error::at(path))?;
        }
        Encoder::load(name, staging.path(), &Device::Cpu)?;
        let place = self.place(name);
        // What stands there may be damaged. Moving it aside is one step too, so no reader sees half a folder.
        let replaced = tempfile::tempdir_in(&self.folder).map_err(Error::at(&self.folder))?;
        fs::rename(&place, replaced.path().join("earlier")).ok();
        match fs::rename(staging.path(), &place) {
            Err(error) if !is_whole(&place) => Err(Error::at(place)(error)),
            _ => Ok(place),
        }
    }
}

fn is_whole(folder: &Path) -> bool {
    folder::files(folder).iter().all(|file| folder.join(file).is_file())
}

fn sanitised(part: &str) -> String {
    part.replace(|character: char| !character.is_ascii_alphanumeric() && !"-_.".contains(character), "_")
}
