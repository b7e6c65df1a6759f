//! The stream of server-sent events. Catching up and live delivery are the same code.

use std::{convert::Infallible, time::Duration};

use axum::{
    extract::{Query, State, rejection::QueryRejection},
    response::{
        IntoResponse,
        sse::{Event, Sse},
    },
};
use futures::StreamExt;
use serde::Deserialize;
use tokio::sync::watch;

use super::Web;
use crate::{
    plan::{Error, Result, wire::HEARTBEAT_SECONDS},
    server::{
        App,
        auth::Caller,
        db,
        news::{Bulletin, Place},
    },
};

#[derive(Deserialize)]
pub struct Start {
    after: i64,
    #[serde(default)]
    epoch: i64,
}

struct Reader {
    app: App,
    caller: Caller,
    bulletins: watch::Receiver<Bulletin>,
    place: Place,
    /// As of the last event.
    counters: Option<db::Counters>,
}

pub async fn stream(
    State(web): State<Web>,
    caller: Caller,
    start: Result<Query<Start>, QueryRejection>,
) -> Result<impl IntoResponse> {
    let Query(start) = start.map_err(|_| Error::invalid("after", "Give after, a position in the log."))?;
    let bulletins = web.app.hub.subscribe();
    let place = Place { epoch: start.epoch, position: start.after, team_revision: None };
    let reader = Reader { app: web.app, caller, bulletins, place, counters: None };
    let events = futures::stream::unfold(reader, |mut reader| async move {
        let bulletin = reader.next().await?;
        Some((Ok::<_, Infallible>(Event::default().data(&*bulletin.json)), reader))
    });
    // The header keeps nginx from buffering the stream.
    Ok(([("x-accel-buffering", "no")], Sse::new(events.take_until(web.stopping.cancelled_owned()))))
}

impl Reader {
    /// `None` ends the stream: the sign-in is over, or the database failed and the page should reconnect.
    async fn next(&mut self) -> Option<Bulletin> {
        let mut shared = None;
        if self.counters.is_some() {
            let heartbeat = Duration::from_secs(HEARTBEAT_SECONDS.into());
            if tokio::time::timeout(heartbeat, self.bulletins.changed()).await.is_ok() {
                shared = Some(self.bulletins.borrow_and_update().clone());
            }
        }
        let bulletin = match shared.filter(|bulletin| bulletin.after == self.place) {
            Some(bulletin) => bulletin,
            None => self.app.news_after(self.place).await.ok()?,
        };
        if self.counters.map(|counters| counters.revocations) != Some(bulletin.counters.revocations) {
            let db = &mut *self.app.db.reader().await.ok()?;
            db::secrets::exists(db, self.caller.secret).await.ok()?.then_some(())?;
        }
        (self.place, self.counters) = (bulletin.counters.into(), Some(bulletin.counters));
        (self.app.clock.now() < self.caller.expires_at).then_some(bulletin)
    }
}
