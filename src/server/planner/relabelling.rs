//! What is left of a change to a label on many posts. It is stored with each part, so any instance can go on with it,
//! also after a crash.

use serde::{Deserialize, Serialize};

use crate::{
    plan::{Actor, Code, Error, Result},
    server::db,
};

#[derive(Serialize, Deserialize)]
pub struct Relabelling {
    #[serde(flatten)]
    pub task: Task,
    pub actor: Actor,
    /// The position of the first part.
    pub whole: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Task {
    /// Renames or removes a label on whichever posts have it.
    Replace { from: String, to: Option<String> },
    /// Takes back the log's entries at `parts`, the last first. The labels that they `made` then go, unless in use.
    Undo { parts: Vec<i64>, made: Vec<String> },
}

pub async fn unfinished(db: &mut db::Connection) -> Result<Option<Relabelling>> {
    db::team::relabelling(db).await
}

/// Only one can be under way.
pub async fn check_none(db: &mut db::Connection) -> Result<()> {
    match unfinished(db).await? {
        Some(relabelling) => Err(relabelling.task.refusal()),
        None => Ok(()),
    }
}

/// The name that is on its way out cannot come back yet, or it would be taken off the post again.
pub async fn check_not_leaving(db: &mut db::Connection, name: &str) -> Result<()> {
    match unfinished(db).await? {
        Some(Relabelling { task, .. }) if matches!(&task, Task::Replace { from, .. } if from == name) => {
            Err(task.refusal())
        }
        _ => Ok(()),
    }
}

impl Task {
    fn refusal(&self) -> Error {
        let posts = match self {
            Self::Replace { from, .. } => format!("The posts that had the label “{from}”"),
            Self::Undo { .. } => "After an undo, the labels of many posts".to_owned(),
        };
        Code::Conflict.because(format!("{posts} are still being changed. Try again in a minute."))
    }
}
