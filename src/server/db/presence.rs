//! Who has which post open. It is in the database so that every server instance sees it.

use super::{Connection, convert::id_from, sql};
use crate::{
    plan::{Instant, Result, UserId},
    wire::{PRESENCE_SECONDS, Presence, Present},
};

pub async fn note(db: &mut Connection, user: UserId, presence: &Presence, now: Instant) -> Result<()> {
    let (editor, user) = (presence.editor.to_string(), user.to_string());
    let clear = sql::query("DELETE FROM presence WHERE until <= $1 OR (editor = $2 AND user_id = $3)");
    clear.bind(now.0).bind(&editor).bind(&user).execute(&mut *db).await?;
    if let Some(post) = presence.post {
        let insert =
            sql::query("INSERT INTO presence (editor, user_id, post, until) VALUES ($1, $2, $3, $4)");
        // Three signs of life, since a hidden tab's timers run late.
        let until = now.plus(3 * i64::from(PRESENCE_SECONDS));
        insert.bind(editor).bind(user).bind(post.to_string()).bind(until.0).execute(&mut *db).await?;
    }
    sql::query("UPDATE counters SET presence = presence + 1").execute(db).await?;
    Ok(())
}

pub async fn all(db: &mut Connection, now: Instant) -> Result<Vec<Present>> {
    let query =
        sql::query_as("SELECT DISTINCT post, user_id FROM presence WHERE until > $1 ORDER BY post, user_id");
    let rows: Vec<(String, String)> = query.bind(now.0).fetch_all(db).await?;
    rows.iter().map(|(post, user)| Ok(Present { post: id_from(post)?, user: id_from(user)? })).collect()
}
