//! Real full and read-only disks. Each test runs itself again in a namespace of its own, where it may mount one.

use std::{
    env,
    fs::{self, File, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
};

use longarc_engine::{Engine, wire::Format};
use tempfile::TempDir;

use super::{assert_sound, this_test_alone};
use crate::{Lab, TEXT, add, fixtures, folders, unreachable_hub};

const INSIDE: &str = "LONGARC_TEST_NAMESPACE";
const AS_OWNER_OF_MOUNTS: &str = "-rm";
/// Even root must keep to permissions there.
const AS_ORDINARY_USER: &str = "-U";

/// Outside, it runs the test inside and fails if that does.
fn is_inside(namespace: &str) -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    let unshare = || {
        let mut command = Command::new("unshare");
        command.arg(namespace).env(INSIDE, "1");
        command
    };
    if !unshare().arg("true").status().is_ok_and(|status| status.success()) {
        println!("Skipped: this system allows no user namespaces.");
        return false;
    }
    let ran = unshare().arg(env::current_exe().unwrap()).args(this_test_alone()).output().unwrap();
    let said = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
    assert!(said.contains("ok. 1 passed"), "{said}");
    false
}

/// A folder that is a small disk.
struct Disk(TempDir);

impl Disk {
    fn new() -> Self {
        let disk = Self(TempDir::new().unwrap());
        disk.mount("size=4m");
        disk
    }

    fn mount(&self, options: &str) {
        let mounted = Command::new("mount").args(["-t", "tmpfs", "-o", options, "none"]).arg(self.0.path()).status();
        assert!(mounted.unwrap().success());
    }

    async fn lab(&self) -> Lab {
        let folder = TempDir::new_in(&self.0).unwrap();
        let hub = unreachable_hub(&folder);
        Lab::open(folder, hub).await
    }

    fn fill(&self) {
        let mut ballast = File::options().create(true).append(true).open(self.0.path().join("ballast")).unwrap();
        assert_eq!(io::copy(&mut io::repeat(1), &mut ballast).unwrap_err().kind(), io::ErrorKind::StorageFull);
    }

    fn make_room(&self) {
        fs::remove_file(self.0.path().join("ballast")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(self.0.path()).status().ok();
    }
}

#[track_caller]
fn assert_says<T>(outcome: longarc_engine::Result<T>, words: &str) {
    let message = outcome.err().expect("it should have failed").to_string();
    assert!(message.contains(words), "{message}");
}

async fn open_again(lab: &Lab) -> longarc_engine::Result<()> {
    Engine::open(&lab.project(), folders(&lab.folder, &lab.hub), drop).await?.close().await;
    Ok(())
}

fn listing(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.display().to_string(), fs::read(path).unwrap())).collect()
}

#[tokio::test]
async fn on_a_full_disk_all_says_so_and_work_goes_on_once_there_is_room() {
    if !is_inside(AS_OWNER_OF_MOUNTS) {
        return;
    }
    let (disk, colleague) = (Disk::new(), Lab::offline().await);
    let lab = disk.lab().await;
    let (id, exported) = (lab.paper(TEXT).await, lab.file("export.jsonl", "the earlier export"));
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    lab.engine.back_up_daily().await.unwrap();
    colleague.paper(&"Steel is hard. ".repeat(5000)).await;
    let model = colleague.file("model", fixtures::unpacked("1/model.safetensors"));

    // Until it is emptied, the write-ahead log may have room of its own.
    let settled = || fs::metadata(lab.project().with_extension("longarc-wal")).unwrap().len() == 0;
    while !settled() {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    disk.fill();
    assert_says(lab.engine.edit(&id, add("hardness", "Property")).await, "the disk is full");
    assert_says(lab.engine.undo().await, "the disk is full");
    let imported = lab.engine.import(vec![colleague.folder.path().join("paper.txt")]).await.unwrap().remove(0);
    assert!(imported.error.unwrap().contains("the disk is full"));
    assert_says(lab.engine.merge(colleague.project()).await, "the disk is full");
    assert_says(lab.engine.load_model(model).await, "the disk is full");
    assert_says(lab.engine.save_copy(lab.folder.path().join("copy.longarc")).await, "the disk is full");
    assert_says(lab.engine.export(Format::Jsonl, false, Some(&exported)).await, "No space left");
    assert_eq!(fs::read(exported).unwrap(), b"the earlier export");
    assert_eq!(lab.accepted_words(&id).await, ["TiO2"]);

    disk.make_room();
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    lab.engine.merge(colleague.project()).await.unwrap();
    disk.fill();
    lab.engine.close().await;
    disk.fill();
    if let failure @ Err(_) = open_again(&lab).await {
        assert_says(failure, "full");
    }
    disk.make_room();
    let lab = lab.reopened().await;
    assert_eq!((lab.accepted_words(&id).await, lab.ids().await.len()), (vec!["TiO2".into(), "film".into()], 2));
    assert_eq!(folders(&lab.folder, &lab.hub).backups().await.len(), 2);
    assert_sound(&lab.project()).await;
}

#[tokio::test]
async fn a_project_on_a_read_only_disk_is_refused_and_can_be_merged() {
    if !is_inside(AS_OWNER_OF_MOUNTS) {
        return;
    }
    let (disk, colleague) = (Disk::new(), Lab::offline().await);
    let lab = disk.lab().await;
    lab.paper(TEXT).await;
    lab.engine.close().await;
    disk.mount("remount,ro");
    assert_says(open_again(&lab).await, "My papers.longarc: it is read-only");
    assert_says(colleague.engine.save_copy(disk.0.path().join("copy.longarc")).await, "copy.longarc: it is read-only");
    assert_eq!(colleague.engine.merge(lab.project()).await.unwrap().papers, 1);
}

#[tokio::test]
async fn a_read_only_project_or_folder_is_refused_untouched() {
    if !is_inside(AS_ORDINARY_USER) {
        return;
    }
    let lab = Lab::offline().await;
    lab.paper(TEXT).await;
    lab.engine.close().await;
    let project = lab.project();
    let (folder, before) = (project.parent().unwrap(), listing(project.parent().unwrap()));
    for path in [&project, folder] {
        fs::set_permissions(path, Permissions::from_mode(0o555)).unwrap();
        assert_says(open_again(&lab).await, "My papers.longarc: it is read-only");
        assert!(listing(folder) == before);
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }
    open_again(&lab).await.unwrap();
}
