//! The team's row.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Connection,
    convert::{from_json, to_json},
    sql,
};
use crate::{
    plan::{
        Instant, Result, Settings, Team,
        connection::{Pause, Publishing},
    },
    server::{fault, zones},
};

/// The team as it was last read.
#[derive(Default)]
pub(super) struct TeamCache(Mutex<Option<Arc<Team>>>);

impl TeamCache {
    fn last(&self) -> MutexGuard<'_, Option<Arc<Team>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn latest(&self, db: &mut Connection) -> Result<Arc<Team>> {
        let revision = sql::query_scalar("SELECT revision FROM team").brief().fetch_one(&mut *db).await?;
        self.at(db, revision).await
    }

    pub async fn at(&self, db: &mut Connection, revision: i64) -> Result<Arc<Team>> {
        if let Some(team) = self.last().clone().filter(|team| i64::from(team.revision) == revision) {
            return Ok(team);
        }
        let query = sql::query_as("SELECT revision, settings, pause, address FROM team");
        let (revision, settings, pause, address): (i64, Option<String>, Option<String>, String) =
            query.fetch_one(&mut *db).await?;
        let publishing = Publishing {
            connections: super::connections::summaries(db).await?,
            pause: pause.as_deref().map(from_json).transpose()?,
            is_reachable: is_reachable(&address),
        };
        let people = super::users::all(db).await?;
        let settings = settings.map_or_else(|| Ok(Settings::new("UTC")), |json| from_json(&json))?;
        let zone = zones::find(&settings.timezone)?;
        let team = Arc::new(Team {
            revision: revision.try_into().map_err(fault)?,
            settings,
            zone,
            people,
            publishing,
        });
        *self.last() = Some(team.clone());
        Ok(team)
    }

    pub fn forget(&self) {
        *self.last() = None;
    }
}

pub async fn save(db: &mut Connection, team: &Team) -> Result<()> {
    sql::query("UPDATE team SET revision = $1, settings = $2")
        .bind(i64::from(team.revision))
        .bind(to_json(&team.settings)?)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn set_pause(db: &mut Connection, pause: Option<&Pause>) -> Result<()> {
    let json = pause.map(to_json).transpose()?;
    Ok(sql::query("UPDATE team SET pause = $1, revision = revision + 1").bind(json).execute(db).await?)
}

/// What a restore could learn of the time after its backup.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restored {
    /// The database that it replaced had gone on from there.
    Informed,
    BlindSince(Instant),
}

pub async fn restored(db: &mut Connection) -> Result<Option<Restored>> {
    let json: Option<String> = sql::query_scalar("SELECT restored FROM team").brief().fetch_one(db).await?;
    json.as_deref().map(from_json).transpose()
}

pub async fn set_restored(db: &mut Connection, restored: Option<Restored>) -> Result<()> {
    let json = restored.as_ref().map(to_json).transpose()?;
    Ok(sql::query("UPDATE team SET restored = $1").bind(json).execute(db).await?)
}

pub async fn relabelling<T: DeserializeOwned>(db: &mut Connection) -> Result<Option<T>> {
    let json: Option<String> =
        sql::query_scalar("SELECT relabelling FROM team").brief().fetch_one(db).await?;
    json.as_deref().map(from_json).transpose()
}

pub async fn set_relabelling(db: &mut Connection, relabelling: Option<&impl Serialize>) -> Result<()> {
    let json = relabelling.map(to_json).transpose()?;
    Ok(sql::query("UPDATE team SET relabelling = $1").bind(json.as_deref()).execute(db).await?)
}

pub async fn address(db: &mut Connection) -> Result<String> {
    Ok(sql::query_scalar("SELECT address FROM team").fetch_one(db).await?)
}

pub async fn set_address(db: &mut Connection, new: &str) -> Result<()> {
    if is_reachable(&address(db).await?) != is_reachable(new) {
        super::counters::revise_team(db).await?;
    }
    Ok(sql::query("UPDATE team SET address = $1").bind(new).execute(db).await?)
}

fn is_reachable(address: &str) -> bool {
    address.starts_with("https:")
}
