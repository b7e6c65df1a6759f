//! Deliveries: what was queued, and how far it has come.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Connection,
    convert::{from_json, id_from, to_json},
    sql,
};
use crate::plan::{
    AccountKey, DeliveryId, Instant, PostId, Result,
    delivery::{Delivery, Payload, Sent, State},
};

#[derive(Clone)]
pub struct Stored {
    pub post: PostId,
    pub account: AccountKey,
    pub id: DeliveryId,
    pub summary: Delivery,
    pub payload: Payload,
    pub progress: Progress,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The parts that are out, in order.
    pub sent: Vec<Sent>,
    /// When the last of them went.
    pub sent_at: Option<Instant>,
    /// By part: what its adapter has uploaded, and when.
    pub prepared: BTreeMap<usize, (Instant, Value)>,
    /// The next part's request. A second attempt uses the same, so that a network can tell that it is one.
    pub staged: Option<Value>,
    /// When that request left, for as long as nobody knows what came of it.
    pub left_at: Option<Instant>,
    /// When the first request for the next part left whose answer was lost.
    pub doubted_since: Option<Instant>,
    /// Attempts in a row that came to nothing.
    pub failures: u32,
}

type Row = (String, String, String, String, String, String);

fn stored((post, account, id, summary, payload, progress): Row) -> Result<Stored> {
    Ok(Stored {
        post: id_from(&post)?,
        account: id_from(&account)?,
        id: id_from(&id)?,
        summary: from_json(&summary)?,
        payload: from_json(&payload)?,
        progress: from_json(&progress)?,
    })
}

fn select() -> sql::QueryBuilder {
    sql::QueryBuilder::new("SELECT post, account, id, summary, payload, progress FROM deliveries WHERE ")
}

pub async fn find(db: &mut Connection, post: PostId, account: AccountKey) -> Result<Option<Stored>> {
    let mut query = select();
    query.push("post = ").push_bind(post.to_string()).push(" AND account = ").push_bind(account.to_string());
    query.build_query_as().brief().fetch_optional(db).await?.map(stored).transpose()
}

pub async fn with_id(db: &mut Connection, id: DeliveryId) -> Result<Option<Stored>> {
    let query = select().push("id = ").push_bind(id.to_string()).build_query_as();
    query.brief().fetch_optional(db).await?.map(stored).transpose()
}

pub async fn due_during(
    db: &mut Connection,
    account: AccountKey,
    span: Range<Instant>,
) -> Result<Vec<Stored>> {
    let mut query = select();
    query.push("account = ").push_bind(account.to_string());
    query.push(" AND due >= ").push_bind(span.start.0).push(" AND due < ").push_bind(span.end.0);
    query.build_query_as().fetch_all(db).await?.into_iter().map(stored).collect()
}

/// In the order that they are due.
pub async fn in_states(db: &mut Connection, states: &[State]) -> Result<Vec<Stored>> {
    let mut query = select();
    query.push("state").push_in(states.iter().map(|state| state.key())).push(" ORDER BY due");
    query.build_query_as().fetch_all(db).await?.into_iter().map(stored).collect()
}

pub async fn all(db: &mut Connection) -> Result<Vec<Stored>> {
    select().push("1 = 1").build_query_as().fetch_all(db).await?.into_iter().map(stored).collect()
}

pub async fn save(db: &mut Connection, delivery: &Stored) -> Result<()> {
    sql::query(
        "INSERT INTO deliveries (post, account, id, state, due, summary, payload, progress)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
         ON CONFLICT (post, account) DO UPDATE SET id = excluded.id, state = excluded.state, due = excluded.due,
             summary = excluded.summary, payload = excluded.payload, progress = excluded.progress",
    )
    .bind(delivery.post.to_string())
    .bind(delivery.account.to_string())
    .bind(delivery.id.to_string())
    .bind(delivery.summary.state.key())
    .bind(delivery.summary.due.0)
    .bind(to_json(&delivery.summary)?)
    .bind(to_json(&delivery.payload)?)
    .bind(to_json(&delivery.progress)?)
    .brief()
    .execute(db)
    .await?;
    Ok(())
}

pub async fn remove(db: &mut Connection, post: PostId, account: AccountKey) -> Result<()> {
    let delete = sql::query("DELETE FROM deliveries WHERE post = $1 AND account = $2");
    Ok(delete.bind(post.to_string()).bind(account.to_string()).brief().execute(db).await?)
}
