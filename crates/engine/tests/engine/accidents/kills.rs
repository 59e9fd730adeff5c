//! A second process works on a project and says what is saved, until it is killed at a seeded moment.
//!
//! `LONGARC_KILLS` sets how often, and `LONGARC_KILL_SEED` gives other moments.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use longarc_engine::{
    ContentHash, Engine, Folders, Hub, Span,
    wire::{Edit, Effort, Notice, Outcome, Stage, Status},
};
use longarc_text::{Mark, Mention};
use serde_json::json;
use tempfile::TempDir;

use super::{assert_sound, this_test_alone};
use crate::{Lab, fixtures, having, mention};

const TASKS: [&str; 4] = ["editing", "importing", "merging", "retraining"];
const TASK: &str = "LONGARC_TEST_TASK";
const TEXT: &str = "We cast the steel. It reached 24 GPa in air.";
/// Imported, or merged in.
const PAPERS: usize = 12;

/// No two are alike. Only notes are made during retraining, so that it learns the same each time.
fn edits(task: &str) -> impl Iterator<Item = Edit> {
    let is_inked = |index: &usize| TEXT.as_bytes()[*index].is_ascii_alphanumeric();
    let spans = (0..TEXT.len())
        .filter(is_inked)
        .flat_map(move |start| (start..TEXT.len()).filter(is_inked).map(move |last| Span::new(start, last + 1)));
    spans.enumerate().map(move |(index, span)| match index % 2 == 0 && task != "retraining" {
        true => Edit::AddExactly { mention: Mention { span, label: "Value".into() } },
        false => Edit::Note { spans: vec![span], text: index.to_string() },
    })
}

fn paper(number: usize) -> String {
    format!("Alloy {number} is hard.")
}

/// It works in `home`, on the files in its working folder.
async fn be_killed(task: &str, home: &Path, hub: Hub) {
    let folders = Folders { data: home.join("data"), cache: home.join("cache"), hub };
    let engine = Engine::open(&folders.default_project(), folders, drop).await.unwrap();
    let id = engine.open_paper(&ContentHash::of(TEXT)).await.unwrap().id;
    println!("\nopen");
    let edit = async {
        for edit in edits(task) {
            engine.edit(&id, edit).await.unwrap();
            println!("edited");
            tokio::time::sleep(Duration::from_millis(if task == "editing" { 0 } else { 30 })).await;
        }
    };
    let work = async {
        match task {
            "editing" => {
                engine.back_up_daily().await.unwrap();
                // Long enough for the write-ahead log to fill, and be folded in.
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            "importing" => {
                for number in 0..PAPERS {
                    assert_eq!(engine.import(vec![format!("{number}.jsonl").into()]).await.unwrap()[0].error, None);
                    println!("imported");
                }
            }
            "merging" => drop(engine.merge("theirs.longarc".into()).await.unwrap()),
            _ => drop(engine.retrain(Effort::Quick).await.unwrap()),
        }
        println!("done");
    };
    tokio::join!(edit, work, std::future::pending::<()>());
}

/// A project with a small model and one decision, beside the files to import and a colleague's project.
async fn original() -> Lab {
    let (lab, colleague) = (fixtures::with_model(Lab::offline().await).await, Lab::offline().await);
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, Edit::Add { mark: mention(TEXT, "steel", "Material") }).await.unwrap();
    lab.engine.close().await;
    let entities = json!([{"start": 0, "end": 5, "label": "Material"}]);
    let file =
        |number| lab.file(&format!("{number}.jsonl"), json!({"text": paper(number), "entities": entities}).to_string());
    colleague.engine.import((0..PAPERS).map(file).collect()).await.unwrap();
    colleague.engine.save_copy(lab.folder.path().join("theirs.longarc")).await.unwrap();
    colleague.engine.close().await;
    lab
}

/// Is killed when it is dropped, so that a failing test leaves none behind.
struct Victim(Child);

impl Drop for Victim {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Kills a task after some time, or else as soon as it is done. Gives its folder, what it said, and how long it lived.
fn kill(original: &Lab, task: &str, after: Option<Duration>) -> (TempDir, Vec<String>, Duration) {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("data")).unwrap();
    fs::copy(original.project(), crate::folders(&home, &original.hub).default_project()).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(this_test_alone()).current_dir(&original.folder).stdout(Stdio::piped());
    let mut victim = Victim(command.env(TASK, task).env("XDG_DATA_HOME", home.path()).spawn().unwrap());
    let started = Instant::now();
    let (mut lines, mut said) = (BufReader::new(victim.0.stdout.take().unwrap()).lines().map(Result::unwrap), vec![]);
    match after {
        Some(time) => std::thread::sleep(time),
        None => {
            while said.last().is_none_or(|line| line != "done") {
                said.push(lines.next().expect("it ended before it was done"));
            }
        }
    }
    assert_eq!(victim.0.try_wait().unwrap(), None, "it ended before it was killed");
    drop(victim);
    let lived = started.elapsed();
    said.extend(lines);
    (home, said, lived)
}

async fn assert_nothing_is_lost(original: &Lab, task: &str, home: TempDir, said: &[String]) {
    let times = |word: &str| said.iter().filter(|line| *line == word).count();
    let (mut lab, is_done) = (Lab::open(home, original.hub.clone()).await, times("done") > 0);
    assert_sound(&lab.project()).await;
    let edited = lab.engine.open_paper(&ContentHash::of(TEXT)).await.unwrap();
    let is_kept = |edit: Edit| match edit {
        Edit::AddExactly { mention } => having(&edited, Status::Accepted).contains(&Mark::Mention(mention)),
        Edit::Note { spans, text } => edited.notes.iter().any(|note| note.spans == spans && note.text == text),
        _ => unreachable!(),
    };
    assert!(edits(task).take(times("edited")).all(is_kept), "an edit was lost");

    let added = lab.engine.papers().await.unwrap().split_off(1);
    for (number, summary) in added.iter().enumerate() {
        assert_eq!((&summary.id, summary.accepted), (&ContentHash::of(paper(number)), 1));
        assert!(String::from_utf8(lab.engine.original(&summary.id).await.unwrap()).unwrap().contains(&paper(number)));
    }
    match task {
        "importing" => assert!(added.len() >= times("imported")),
        "merging" => {
            assert!(added.len() == PAPERS || added.is_empty() && !is_done);
            let merged = lab.engine.merge(original.folder.path().join("theirs.longarc")).await.unwrap();
            assert_eq!(added.len() + merged.papers, PAPERS);
        }
        "retraining" => assert_model_is_whole(&mut lab, is_done).await,
        _ => {}
    }
    lab.engine.close().await;

    let folders = crate::folders(&lab.folder, &lab.hub);
    let backups = folders.backups().await;
    assert!(!backups.is_empty() || !(task == "merging" || task == "editing" && is_done));
    for backup in backups {
        folders.restore(&backup.project, backup.number).await.unwrap();
        assert_sound(&backup.project).await;
    }
}

/// The new model is in use or else the earlier one is, and then the next retraining starts.
async fn assert_model_is_whole(lab: &mut Lab, is_done: bool) {
    let latest = lab.engine.versions().await.unwrap().pop().unwrap();
    assert!(latest.is_in_use && (latest.number == 2 || latest.number == 1 && !is_done));
    assert_ne!(having(&lab.read(&ContentHash::of(TEXT)).await, Status::Suggested), []);
    if latest.number == 1 {
        let engine = lab.engine.clone();
        let cancel_once_begun = lab.wait_for(|notice| match notice {
            Notice::Overview { overview } if overview.retraining?.progress.stage == Stage::Training => {
                engine.cancel_retrain();
                Some(())
            }
            _ => None,
        });
        let cancel_once_begun = async {
            cancel_once_begun.await;
            Ok(())
        };
        let (retrained, ()) = tokio::try_join!(engine.retrain(Effort::Quick), cancel_once_begun).unwrap();
        assert!(matches!(retrained.outcome, Outcome::Cancelled | Outcome::Adopted));
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_kill_at_any_moment_loses_nothing_that_was_shown_as_saved() {
    if let (Ok(task), Some(home)) = (env::var(TASK), env::var_os("XDG_DATA_HOME")) {
        // The encoder is there, so the hub's address is never used.
        return be_killed(&task, home.as_ref(), Hub::new("", Path::new("hub"))).await;
    }
    let setting = |name, usual| env::var(name).map_or(usual, |value| value.parse::<usize>().unwrap());
    let (kills, seed, original) = (setting("LONGARC_KILLS", 8), setting("LONGARC_KILL_SEED", 0), original().await);
    for (first, task) in TASKS.into_iter().enumerate() {
        let (home, said, whole) = kill(&original, task, None);
        assert_nothing_is_lost(&original, task, home, &said).await;
        let (mut stages, mut saved) = ([0; 3], 0);
        for round in (first..kills).step_by(TASKS.len()) {
            let drawn = u16::from_str_radix(&ContentHash::of(format!("{seed} {round}")).as_str()[..4], 16).unwrap();
            let (home, said, _) = kill(&original, task, Some(whole.mul_f64(f64::from(drawn) / 65536.)));
            assert_nothing_is_lost(&original, task, home, &said).await;
            stages[said.iter().filter(|line| ["open", "done"].contains(&line.as_str())).count()] += 1;
            saved += said.iter().filter(|line| *line == "edited").count();
        }
        let [opening, during, after] = stages;
        println!(
            "{task}: {opening} kills while opening, {during} during it, {after} after it; {saved} edits, none lost"
        );
    }
}
