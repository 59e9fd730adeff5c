//! Undo and redo. Both only add to the log.

use longarc_text::ContentHash;
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::{
    Action, Result, Store,
    log::{Subject, Value},
};

/// An action as undo shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: String,
    pub paper: Option<ContentHash>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stack {
    Done,
    Undone,
}

struct Top {
    position: i64,
    action: Uuid,
    step: Step,
}

impl Store {
    /// Retracts this author's latest action.
    pub async fn undo(&self) -> Result<Option<Step>> {
        self.turn(Stack::Done).await
    }

    pub async fn redo(&self) -> Result<Option<Step>> {
        self.turn(Stack::Undone).await
    }

    async fn turn(&self, stack: Stack) -> Result<Option<Step>> {
        let mut transaction = self.begin_writing().await?;
        let Some(Top { position, action, step }) = self.top(&mut transaction, stack).await? else {
            return Ok(None);
        };
        let sets = [(Subject::Action(action), (stack == Stack::Done).then_some(Value::Retracted))].into();
        self.record_in(&mut transaction, Action { sets, ..Action::default() }).await?;
        let flip = sqlx::query("UPDATE steps SET undone = NOT undone WHERE position = ?").bind(position);
        flip.execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(Some(step))
    }

    /// A new action ends the chance to redo.
    pub(crate) async fn push_step(&self, connection: &mut SqliteConnection, action: Uuid, step: Step) -> Result<()> {
        let forget = sqlx::query("DELETE FROM steps WHERE author = ? AND undone = 1").bind(&self.author);
        forget.execute(&mut *connection).await?;
        // An action that is recorded in parts is one step.
        sqlx::query("INSERT OR IGNORE INTO steps (author, undone, action, name, paper) VALUES (?, 0, ?, ?, ?)")
            .bind(&self.author)
            .bind(action.to_string())
            .bind(step.name)
            .bind(step.paper.as_ref().map(ContentHash::as_str))
            .execute(connection)
            .await?;
        Ok(())
    }

    /// What undo and redo would act on.
    pub(crate) async fn next_steps(&self, connection: &mut SqliteConnection) -> Result<(Option<Step>, Option<Step>)> {
        let (undo, redo) = (self.top(connection, Stack::Done).await?, self.top(connection, Stack::Undone).await?);
        Ok((undo.map(|top| top.step), redo.map(|top| top.step)))
    }

    async fn top(&self, connection: &mut SqliteConnection, stack: Stack) -> Result<Option<Top>> {
        let query = sqlx::query_as(match stack {
            Stack::Done => {
                "SELECT position, action, name, paper FROM steps
                 WHERE author = ? AND undone = 0 ORDER BY position DESC LIMIT 1"
            }
            Stack::Undone => {
                "SELECT position, action, name, paper FROM steps
                 WHERE author = ? AND undone = 1 ORDER BY position LIMIT 1"
            }
        });
        let top = |(position, action, name, paper): (i64, String, String, Option<String>)| {
            Ok(Top { position, action: action.parse()?, step: Step { name, paper: paper.map(ContentHash::stored) } })
        };
        query.bind(&self.author).fetch_optional(connection).await?.map(top).transpose()
    }
}
