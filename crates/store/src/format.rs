//! Whether a file is a project, and of which version of the format.

use std::path::Path;

use sqlx::{ConnectOptions, Connection, SqlitePool, migrate::Migrator};

use crate::{Error, Result, open::options};

pub(crate) static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations");
pub(crate) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LARC");

/// An immutable connection takes no lock and makes no side files, so another program's file stays untouched.
pub(crate) async fn check_identity(path: &Path) -> Result<()> {
    // Halfway through a write, the header counts pages that only the side files have. This has SQLite overlook that.
    let options = options(path).read_only(true).immutable(true).pragma("writable_schema", "ON");
    let mut connection = options.connect().await?;
    let id = sqlx::query_scalar::<_, i32>("PRAGMA application_id").fetch_one(&mut connection).await;
    connection.close().await?;
    if id? == APPLICATION_ID { Ok(()) } else { Err(Error::Foreign) }
}

/// The latest migration that a file has had, or none if it is empty. Fails if this version of Longarc cannot use it.
pub(crate) async fn version(file: &SqlitePool, format: &Migrator) -> Result<Option<i64>> {
    let query = sqlx::query_as("SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL");
    let parts: Vec<(String, String, String)> = query.fetch_all(file).await?;
    if !parts.iter().any(|(kind, name, _)| kind == "table" && name == "_sqlx_migrations") {
        return if parts.is_empty() { Ok(None) } else { Err(Error::Foreign) };
    }
    let version = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(file).await?;
    if !format.version_exists(version) {
        return Err(Error::Newer);
    }
    // A trigger could drop edits unnoticed, and a view could stand in for a table.
    let is_ours = |sql: &str| format.iter().any(|migration| migration.sql.as_str().contains(&format!("{sql};")));
    match parts.iter().find(|(kind, _, sql)| matches!(kind.as_str(), "trigger" | "view") && !is_ours(sql)) {
        Some((kind, name, _)) => Err(Error::Damaged(format!("another program has added the {kind} “{name}” to it"))),
        None => Ok(Some(version)),
    }
}

#[cfg(test)]
mod tests {
    use longarc_text::{Annotated, Document};
    use sqlx::{
        SqlSafeStr,
        migrate::{Migration, MigrationType},
    };

    use super::*;
    use crate::{Action, Backups, Store};

    fn followed_by(sql: &'static str) -> Migrator {
        let next = Migration::new(9999, "next".into(), MigrationType::Simple, sql.into_sql_str(), false);
        Migrator::with_migrations(MIGRATIONS.iter().cloned().chain([next]).collect())
    }

    #[tokio::test]
    async fn a_migration_follows_a_backup_that_the_earlier_version_can_open() {
        let folder = tempfile::tempdir().unwrap();
        let (path, backups) = (folder.path().join("one.longarc"), Backups::at(folder.path().join("backups")));
        let store = Store::open(&path, "one", &backups).await.unwrap();
        let paper = Annotated::unmarked("a".into(), Document::paragraph("YSZ is hard.").into());
        store.add_papers("a.txt", b"YSZ is hard.", &[paper], Action::default()).await.unwrap();
        let (path, texts) = (store.path().to_owned(), store.texts_after(0).await.unwrap());
        store.close().await;

        let (failing, harmful) = (followed_by("DELETE FROM texts; nonsense"), followed_by("DELETE FROM texts"));
        let nowhere = Backups::at(path.join("no folder"));
        assert!(matches!(Store::open_in_format(&harmful, &path, "one", &nowhere).await, Err(Error::NoBackup { .. })));
        assert!(Store::open_in_format(&failing, &path, "one", &backups).await.is_err());
        let store = Store::open(&path, "one", &backups).await.unwrap();
        assert_eq!(store.texts_after(0).await.unwrap(), texts);
        store.close().await;

        Store::open_in_format(&harmful, &path, "one", &backups).await.unwrap().close().await;
        assert!(matches!(Store::open(&path, "one", &backups).await, Err(Error::Newer)));
        let [backup] = backups.list().await.try_into().unwrap();
        backups.restore(&path, backup.number).await.unwrap();
        assert_eq!(Store::open(&path, "one", &backups).await.unwrap().texts_after(0).await.unwrap(), texts);
    }
}
