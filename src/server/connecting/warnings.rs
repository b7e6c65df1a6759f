//! The connections that have died or will end, with the posts that would not go out.

use super::{Connector, service::may_manage};
use crate::{
    plan::{Result, delivery::State},
    server::{
        auth::Caller,
        db::{self, deliveries::Stored},
    },
    wire::connecting::{AffectedPost, ConnectionWarning},
};

const NOTICE_SECONDS: i64 = 14 * 24 * 3_600;
const POSTS_NAMED: usize = 10;

impl Connector {
    /// In the order that they are due.
    pub(super) async fn waiting(&self) -> Result<Vec<Stored>> {
        db::deliveries::in_states(&mut *self.db.reader().await?, &[State::Queued, State::Held]).await
    }

    /// Of those that the caller can mend.
    pub async fn warnings(&self, caller: &Caller) -> Result<Vec<ConnectionWarning>> {
        let (waiting, now, mut warnings) = (self.waiting().await?, self.clock.now(), Vec::new());
        for (&account, connection) in &caller.team.publishing.connections {
            let is_affected = |delivery: &&Stored| {
                let mut due = delivery.summary.due.max(now);
                if account.network().extends_connections() {
                    due = due.min(now.plus(NOTICE_SECONDS));
                }
                delivery.account == account && connection.trouble_at(due).is_some()
            };
            let affected: Vec<&Stored> = waiting.iter().filter(is_affected).collect();
            let is_urgent = !affected.is_empty() || connection.trouble_at(now.plus(NOTICE_SECONDS)).is_some();
            if is_urgent && may_manage(caller, account) && caller.team.settings.is_on(account) {
                let posts = self.named(affected.iter().copied().take(POSTS_NAMED).collect()).await?;
                warnings.push(ConnectionWarning { account, affected: affected.len(), posts });
            }
        }
        Ok(warnings)
    }

    async fn named(&self, deliveries: Vec<&Stored>) -> Result<Vec<AffectedPost>> {
        let (db, mut posts) = (&mut *self.db.reader().await?, Vec::new());
        for delivery in deliveries {
            if let Some(post) = db::posts::find(db, delivery.post).await? {
                posts.push(AffectedPost { id: post.id, heading: post.heading(), due: delivery.summary.due });
            }
        }
        Ok(posts)
    }
}
