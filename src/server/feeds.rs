//! Each person's calendar feed. Its address is its secret.

use super::{
    Clock,
    db::{
        self, Database,
        secrets::{Grant, Kind},
    },
    fault,
    sheets::calendar,
    turns::FEEDS,
};
use crate::plan::{Code, Instant, Result, Role, UserId};

/// Calendar programs fetch the whole feed again and again, so it holds only the posts nearest to today, as many as fit.
const PAST_IN_A_FEED: usize = 1_000;
const UPCOMING_IN_A_FEED: usize = 2_500;

#[derive(Clone)]
pub struct Feeds {
    db: Database,
    clock: Clock,
}

impl Feeds {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self { db: db.clone(), clock: clock.clone() }
    }

    /// `None` if the person has no feed.
    pub async fn made_at(&self, user: UserId) -> Result<Option<Instant>> {
        db::secrets::made_at(&mut *self.db.reader().await?, Kind::Feed, user).await
    }

    /// Ends the person's feed if they have one, and returns the path of a new one.
    pub async fn make(&self, user: UserId) -> Result<String> {
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke_all(&mut transaction, Kind::Feed, Some(user)).await?;
        let grant = Grant { role: Role::Viewer, ..Grant::of(Kind::Feed, Some(user)) };
        let secret = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?.secret;
        transaction.commit().await?;
        Ok(format!("/feed/{secret}.ics"))
    }

    pub async fn end(&self, user: UserId) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke_all(&mut transaction, Kind::Feed, Some(user)).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn calendar(&self, secret: &str, origin: String) -> Result<Vec<u8>> {
        let now = self.clock.now();
        let (numbers, team) = {
            let db = &mut *self.db.reader().await?;
            if db::secrets::find(db, Kind::Feed, secret, now).await?.and_then(|held| held.owner).is_none() {
                return Err(Code::NotFound
                    .because("This feed is unknown or was turned off. Make a new one in the settings."));
            }
            (db::bulk::around(db, now, PAST_IN_A_FEED, UPCOMING_IN_A_FEED).await?, self.db.team(db).await?)
        };
        let turn = FEEDS.take().await?;
        let mut docs = Vec::new();
        for numbers in numbers.chunks(db::bulk::BATCH) {
            docs.extend(db::bulk::revised_docs(&mut *self.db.reader().await?, numbers).await?);
        }
        let write = move || {
            let posts = docs.into_iter().map(|(doc, at)| Ok((serde_json::from_str(&doc)?, at)));
            let mut feed = Vec::new();
            calendar::feed(
                posts.collect::<serde_json::Result<_>>()?,
                &team.settings,
                &origin,
                now,
                &mut feed,
            )?;
            anyhow::Ok(feed)
        };
        turn.run(write).await?.map_err(fault)
    }
}
