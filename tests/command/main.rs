//! The `longarc` command, run as a user runs it, with the real models.

mod colleagues;
mod exchange;
mod files;
mod limits;
mod models;
mod projects;
mod retraining;
mod tables;

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const TEXT: &str = "The TiO2 film had a hardness of 12 GPa, as measured by nanoindentation.";

/// A working folder, with a cache of its own and the machine's encoders.
struct Shell(TempDir);

struct Ran {
    is_success: bool,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let shell = Self(TempDir::new().unwrap());
        for (name, content) in files {
            let path = shell.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        shell
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_longarc"));
        command.args(line.split(' ')).current_dir(&self.0).env("XDG_CACHE_HOME", self.0.path().join(".cache"));
        command.env("XDG_DATA_HOME", self.0.path().join(".cache"));
        if std::env::var_os("HF_HOME").is_none() {
            command.env("HF_HOME", directories::BaseDirs::new().unwrap().cache_dir().join("huggingface"));
        }
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.run_with(line, &[])
    }

    fn run_with(&self, line: &str, variables: &[(&str, &str)]) -> Ran {
        let output = self.command(line).envs(variables.iter().copied()).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { is_success: output.status.success(), stdout, stderr }
    }

    /// Standard output.
    fn succeed(&self, line: &str) -> String {
        let ran = self.run(line);
        assert!(ran.is_success, "{line}: {}", ran.stderr);
        ran.stdout
    }

    fn fail(&self, line: &str, message: &str) {
        let ran = self.run(line);
        assert!(!ran.is_success && ran.stderr.contains(message), "{line}: {}", ran.stderr);
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// All that the folder holds, but the cache.
    fn names(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.filter(|name| name != ".cache").collect();
        names.sort();
        names
    }
}

fn lines(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A corpus with labels that the starter lacks: a line for each material, shipped from some city.
fn corpus(materials: &[&str]) -> String {
    let line = |(material, city): (&&str, &str)| {
        let text = format!("Pure {material} was shipped from {city} in a crate.");
        let entity = |id, name: &str, label| {
            let start = text.find(name).unwrap();
            json!({"id": id, "start": start, "end": start + name.len(), "label": label})
        };
        let entities = [entity("e1", material, "Cargo"), entity("e2", city, "City")];
        format!(
            "{}\n",
            json!({"text": text, "entities": entities, "relations": [{"head": "e1", "tail": "e2", "label": "from"}]})
        )
    };
    materials.iter().zip(["Oslo", "Lima", "Cairo", "Paris", "Delhi"].into_iter().cycle()).map(line).collect()
}

const TAUGHT: [&str; 10] = ["iron", "zinc", "copper", "gold", "tin", "lead", "silver", "cobalt", "quartz", "boron"];
const UNSEEN: [&str; 3] = ["nickel", "titanium", "platinum"];
