//! One command's work inside its transaction: saving posts, and at the end the settings and the log's entry.

use std::sync::Arc;

use super::{difference::settings_difference, relabelling};
use crate::{
    plan::{
        Actor, CommandId, Content, Error, Instant, Outcome, Post, Result, Role, Skipped, Team, Warning,
        WarningCode,
        change::{Change, Diff, Extras},
        delivery::Deliveries,
    },
    server::db,
};

/// A command's transaction, and what it has done so far.
pub struct Work<'a> {
    pub db: &'a mut db::Connection,
    pub actor: &'a Actor,
    pub now: Instant,
    /// Where its log entry will be.
    pub position: i64,
    team_before: Arc<Team>,
    pub team: Team,
    pub posts: Vec<Arc<Post>>,
    pub changes: Vec<Change>,
    pub warnings: Vec<Warning>,
    pub skipped: Vec<Skipped>,
    /// The log entries that it undoes.
    pub undone: Vec<i64>,
    pub closes_a_run: bool,
    /// How many posts later parts of it will change.
    pub still_to_change: usize,
}

/// What a log entry says of its command, besides what that did.
pub struct Origin<'a> {
    pub id: CommandId,
    pub tool: Option<&'a str>,
    pub fingerprint: Option<&'a str>,
    pub part_of: Option<i64>,
}

impl Origin<'_> {
    pub fn of(id: CommandId) -> Self {
        Self { id, tool: None, fingerprint: None, part_of: None }
    }
}

impl<'a> Work<'a> {
    pub fn new(
        db: &'a mut db::Connection,
        actor: &'a Actor,
        now: Instant,
        position: i64,
        team: Arc<Team>,
    ) -> Self {
        Self {
            db,
            actor,
            now,
            position,
            team: Team::clone(&team),
            team_before: team,
            posts: Vec::new(),
            changes: Vec::new(),
            warnings: Vec::new(),
            skipped: Vec::new(),
            undone: Vec::new(),
            closes_a_run: false,
            still_to_change: 0,
        }
    }

    pub fn has_changed_settings(&self) -> bool {
        self.team.settings != self.team_before.settings
    }

    /// Saves the settings if they have changed, and adds the log's entry for all that has been done.
    pub async fn log(&mut self, Origin { id, tool, fingerprint, part_of }: Origin<'_>) -> Result<()> {
        let settings = settings_difference(&self.team_before.settings, &self.team.settings);
        if settings.is_some() {
            self.team.revision += 1;
            db::team::save(self.db, &self.team).await?;
            db::media_uses::note_pictures(self.db, &self.team.settings).await?;
        }
        db::media_uses::note_changes(self.db, &self.changes, self.now).await?;
        let entry = db::log::Entry {
            position: self.position,
            at: self.now,
            id,
            tool,
            actor: self.actor,
            fingerprint,
            settings,
            changes: &self.changes,
            undone: &self.undone,
            part_of,
        };
        db::log::append(self.db, entry).await?;
        if tool.is_some() {
            db::runs::extend(self.db, self.actor, self.position, self.now).await?;
        }
        Ok(())
    }

    pub fn into_outcome(self, logged: Option<CommandId>) -> Outcome {
        let team = self.has_changed_settings().then(|| Arc::new(self.team));
        let Self { posts, changes, warnings, skipped, still_to_change, .. } = self;
        Outcome { logged, posts, changes, unlisted: still_to_change, warnings, skipped, team }
    }

    /// Stores `content` as the next revision of `before`, if that changes anything.
    pub async fn save(&mut self, before: &Post, content: Content, extras: Extras<'_>) -> Result<Arc<Post>> {
        let deliveries = self.deliveries_after(before, &content, extras.deliveries)?;
        let mut post = before.clone();
        let extras = Extras { deliveries: Some(&deliveries), ..extras };
        let Some(change) = post.revise(content, extras, self.actor) else { return Ok(Arc::new(post)) };
        self.store(before, post, change).await
    }

    /// `decided` comes with a step, which is somebody's own choice, unlike what an undo or an import brings along.
    pub fn deliveries_after(
        &self,
        before: &Post,
        content: &Content,
        decided: Option<&Deliveries>,
    ) -> Result<Deliveries> {
        let deliveries = decided.unwrap_or(&before.deliveries).clone();
        before.follow(deliveries, content, (self.actor, decided.is_some()), &self.team, self.now)
    }

    async fn store(&mut self, before: &Post, mut post: Post, change: Change) -> Result<Arc<Post>> {
        if before.revision == 0 {
            if db::erasures::is_erased(self.db, post.id).await? {
                return Err(Error::erased());
            }
            post.number = db::posts::next_number(self.db).await?;
        }
        if change.diffs.iter().any(|diff| matches!(diff, Diff::Text(..))) {
            post.count_lengths();
        }
        if before.content.is_approved() && !post.content.is_approved() && post.written != before.written {
            let message = format!(
                "“{}” was approved. Its copy or files changed, so it needs review again.",
                post.heading()
            );
            self.warnings.push(WarningCode::ApprovalCleared.because(message));
        }
        if !post.content.trashed {
            // One that it had already may have been renamed a moment ago, and must not come back.
            for label in &post.content.labels {
                if before.content.trashed || !before.content.labels.contains(label) {
                    self.adopt_label(label).await?;
                }
            }
        }
        db::posts::save(self.db, before, &post).await?;
        self.store_deliveries(before, &post).await?;
        self.changes.push(change);
        Ok(Arc::new(post))
    }

    async fn adopt_label(&mut self, name: &str) -> Result<()> {
        if self.team.settings.label(name).is_none() {
            relabelling::check_not_leaving(self.db, name).await?;
        }
        self.team.settings.adopt_label(name)
    }

    pub async fn remove_unused_labels(&mut self, names: &[String]) -> Result<()> {
        for name in names {
            if !db::posts::is_label_in_use(self.db, name).await? {
                self.team.settings.labels.retain(|label| label.name != *name);
            }
        }
        Ok(())
    }

    /// The sender may have lost their role while the request was on its way.
    pub fn check_role(&self, needed: Role) -> Result<()> {
        let Some(user) = self.actor.user else { return Ok(()) };
        self.team.person(user).ok_or_else(Error::signed_out)?.role.require(needed)
    }
}
