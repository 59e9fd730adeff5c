mod accidents;
mod backups;
mod bindings;
mod editing;
mod exchange;
mod facts;
mod fixtures;
mod importing;
mod library;
mod reading;
mod retraining;
mod reviewing;
mod team;
mod versions;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::PathBuf,
    thread,
    time::Duration,
};

use longarc_engine::{
    ContentHash, Engine, Folders, Hub, Span,
    wire::{Edit, Format, Imported, Notice, Paper, Reading, Status},
};
use longarc_text::{Mark, Mention};
use serde_json::Value;
use tempfile::TempDir;
use tokio::sync::mpsc;

const TEXT: &str = "The TiO2 film had a hardness of 12 GPa, as measured by nanoindentation.\n\n\
                    Zirconia coatings showed a thermal conductivity of 1.1 W/mK.";

/// A project in a folder of its own, and the notices that it has sent.
struct Lab {
    folder: TempDir,
    hub: Hub,
    engine: Engine,
    notices: mpsc::UnboundedReceiver<Notice>,
}

/// A hub that is down, and a machine that has no encoder.
fn unreachable_hub(folder: &TempDir) -> Hub {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            stream.write_all(b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 0\r\n\r\n").ok();
        }
    });
    Hub::new(&endpoint, &folder.path().join("hub"))
}

impl Lab {
    async fn offline() -> Self {
        let folder = TempDir::new().unwrap();
        let hub = unreachable_hub(&folder);
        Self::open(folder, hub).await
    }

    async fn online() -> Self {
        Self::open(TempDir::new().unwrap(), Hub::from_env()).await
    }

    async fn open(folder: TempDir, hub: Hub) -> Self {
        let (sender, notices) = mpsc::unbounded_channel();
        let folders = folders(&folder, &hub);
        let opened = Engine::open(&folders.default_project(), folders, move |notice| drop(sender.send(notice))).await;
        Self { folder, hub, engine: opened.unwrap(), notices }
    }

    async fn reopened(self) -> Self {
        self.engine.close().await;
        Self::open(self.folder, self.hub).await
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    async fn import(&self, name: &str, content: &str) -> Imported {
        self.engine.import(vec![self.file(name, content)]).await.unwrap().remove(0)
    }

    /// Imports and opens a text.
    async fn paper(&self, text: &str) -> ContentHash {
        let id = self.import("paper.txt", text).await.added.remove(0);
        self.engine.open_paper(&id).await.unwrap().id
    }

    /// The first thing that `pick` makes of the notices to come.
    async fn wait_for<T>(&mut self, mut pick: impl FnMut(Notice) -> Option<T>) -> T {
        loop {
            let notice = tokio::time::timeout(Duration::from_secs(300), self.notices.recv()).await;
            if let Some(picked) = pick(notice.expect("the notice never came").unwrap()) {
                return picked;
            }
        }
    }

    /// The paper, once the model in use has read it.
    async fn read(&mut self, id: &ContentHash) -> Paper {
        loop {
            match self.engine.papers().await.unwrap().into_iter().find(|paper| &paper.id == id).unwrap().reading {
                Reading::Read => return self.engine.open_paper(id).await.unwrap(),
                Reading::Failed { message } => panic!("{message}"),
                _ => self.wait_for(Some).await,
            };
        }
    }

    async fn exported(&self, suggestions: bool) -> Vec<Value> {
        let path = self.folder.path().join("export.jsonl");
        self.engine.export(Format::Jsonl, suggestions, Some(&path)).await.unwrap();
        fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn folders(folder: &TempDir, hub: &Hub) -> Folders {
    Folders { data: folder.path().join("data"), cache: folder.path().join("cache"), hub: hub.clone() }
}

/// A mention of the first place where `words` stand in an ASCII text.
fn mention(text: &str, words: &str, label: &str) -> Mark {
    let start = text.find(words).unwrap();
    Mark::Mention(Mention { span: Span::new(start, start + words.len()), label: label.into() })
}

fn add(words: &str, label: &str) -> Edit {
    Edit::Add { mark: mention(TEXT, words, label) }
}

fn having(paper: &Paper, status: Status) -> Vec<Mark> {
    paper.marks.iter().filter(|shown| shown.status == status).map(|shown| shown.mark.clone()).collect()
}
