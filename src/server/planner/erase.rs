//! Takes a trashed post out of the plan and out of the log. The log's entry for that says only who and when.

use super::{
    Planner,
    work::{Origin, Work},
};
use crate::{
    plan::{Actor, Code, CommandId, PostId, Result, Role},
    server::db,
};

impl Planner {
    /// One that is erased already is no error, so that a retry succeeds.
    pub async fn erase(&self, actor: &Actor, id: PostId) -> Result<()> {
        let mut transaction = self.db.begin().await?;
        let position = db::counters::next_position(&mut transaction).await?;
        let team = self.db.team(&mut transaction).await?;
        let mut work = Work::new(&mut transaction, actor, self.clock.now(), position, team);
        work.check_role(Role::Admin)?;
        let post = match db::posts::find(work.db, id).await? {
            Some(post) if post.content.trashed => post,
            Some(_) => return Err(Code::Conflict.because("Only a post in the trash can be erased.")),
            None if db::erasures::is_erased(work.db, id).await? => return Ok(()),
            None => return Err(Code::NotFound.because("There is no such post.")),
        };
        work.log(Origin::of(CommandId::from_random(rand::random()))).await?;
        db::erasures::erase(&mut transaction, &post, position).await?;
        self.db.commit_and_announce(transaction).await
    }
}
