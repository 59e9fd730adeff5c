//! What can befall a project, and that none of it loses work.

mod damage;
#[cfg(target_os = "linux")]
mod disks;
mod kills;

use std::{path::Path, thread};

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

/// The first column of what a statement gives, as another program would run it.
pub async fn sql(database: &Path, statement: &'static str) -> Vec<String> {
    let mut connection = SqliteConnectOptions::new().filename(database).connect().await.unwrap();
    let rows = sqlx::query_scalar(statement).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    rows
}

pub async fn assert_sound(database: &Path) {
    assert_eq!(sql(database, "PRAGMA integrity_check").await, ["ok"]);
    assert!(sql(database, "PRAGMA foreign_key_check").await.is_empty());
}

/// The arguments with which this program runs only the present test.
fn this_test_alone() -> [String; 3] {
    [thread::current().name().unwrap(), "--exact", "--nocapture"].map(String::from)
}
