//! Recording when each token was last used.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use crate::{
    plan::{Instant, Result, TokenId},
    server::db::{self, Database},
};

/// A busy token's use is written down only this often.
const USE_SECONDS: i64 = 60;

/// When each token's use was last written down, for those where that is recent.
#[derive(Default)]
pub struct TokenUses(Mutex<HashMap<TokenId, Instant>>);

impl TokenUses {
    /// The call itself neither waits for this nor fails with it: reading must work on a full disk.
    pub fn note(&self, database: &Database, token: TokenId, now: Instant) {
        if !self.is_due(token, now) {
            return;
        }
        let database = database.clone();
        tokio::spawn(async move {
            let mut transaction = database.writer().await?;
            db::secrets::note_use(&mut transaction, token, now).await?;
            Result::<()>::Ok(transaction.commit().await?)
        });
    }

    fn is_due(&self, token: TokenId, now: Instant) -> bool {
        let mut uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        uses.retain(|_, at| at.plus(USE_SECONDS) > now);
        let is_due = !uses.contains_key(&token);
        uses.entry(token).or_insert(now);
        is_due
    }
}
