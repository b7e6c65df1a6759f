//! The one row of counters, which every writer locks first.

use super::{Connection, sql};
use crate::plan::Result;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Counters {
    /// Names the log. A restore changes it, since positions and revisions are then used a second time.
    pub epoch: i64,
    /// The end of the change log.
    pub position: i64,
    /// Rises whenever a secret is ended early, or a person changes.
    pub revocations: i64,
    /// Rises whenever an editor opens or closes.
    pub presence: i64,
    pub team_revision: i64,
}

/// Keeps other writers out from here on, so that the log's positions rise in the order of commits.
pub async fn next_position(db: &mut Connection) -> Result<i64> {
    let next = sql::query_scalar("UPDATE counters SET position = position + 1 RETURNING position");
    Ok(next.brief().fetch_one(db).await?)
}

/// For a change to what a team lists besides its settings: its people and connections.
pub(super) async fn revise_team(db: &mut Connection) -> Result<()> {
    Ok(sql::query("UPDATE team SET revision = revision + 1").brief().execute(db).await?)
}

pub async fn read(db: &mut Connection) -> Result<Counters> {
    let query = sql::query_as(
        "SELECT epoch, position, revocations, presence, revision FROM counters CROSS JOIN team",
    );
    let (epoch, position, revocations, presence, team_revision) = query.brief().fetch_one(db).await?;
    Ok(Counters { epoch, position, revocations, presence, team_revision })
}

/// Keeps other writers out from here on, for a transaction that adds nothing to the log.
pub(super) async fn lock(db: &mut Connection) -> Result<()> {
    Ok(sql::query("UPDATE counters SET position = position").brief().execute(db).await?)
}
