//! Applies a command's steps, supplying what the rules need to know about the rest of the plan.

use super::Work;
use crate::{
    plan::{
        Code, Content, DateRange, Error, Instant, Op, Post, Result, Revision, Step, WarningCode, When,
        calendar::spell,
        change::Extras,
        limits, rules,
        scheduling::{Placing, future_slots},
        undo::revert,
    },
    server::{db, zones},
};

/// How many slots one query asks about.
const SLOTS_AT_ONCE: usize = 32;

impl Work<'_> {
    pub async fn take_steps(&mut self, steps: &[Step]) -> Result<()> {
        limits::check_count("posts", steps.len(), limits::STEPS_IN_A_COMMAND, "posts at once")?;
        for (index, step) in steps.iter().enumerate() {
            if let Err(mut error) = self.take_step(step).await {
                if error.code == Code::NoFreeSlot {
                    error.message += &self.slots_that_were_free(steps);
                }
                return Err(Error { step: Some(index), ..error });
            }
        }
        Ok(())
    }

    async fn take_step(&mut self, Step { post: id, op }: &Step) -> Result<()> {
        let before = db::posts::find(self.db, *id).await?.unwrap_or_else(|| Post::blank(*id));
        let zone = op.when().and_then(When::zone_name).map(zones::find).transpose()?;
        let free_slot = match op.when().and_then(|when| when.slot_days(before.at(), &self.team, self.now)) {
            Some(days) => self.first_free_slot(days).await?,
            None => None,
        };
        let placing = Placing { team: &self.team, now: self.now, zone: zone.as_deref(), free_slot };
        let mut content = rules::apply(&before, op, self.actor, &placing, &mut self.warnings)?;
        let mut extras = Extras { keep: *op == Op::Keep, comment: op.comment(), restored: None };
        if let Op::RestoreVersion(revision) = *op {
            let old = self.content_at(&before, revision).await?;
            (content, extras.restored) =
                (rules::restored(content, &old, &self.team.settings)?, Some(revision));
        }
        for image in content.images.iter().filter(|image| !before.content.images.contains(image)) {
            if !db::images::exists(self.db, *image).await? {
                return Err(Error::invalid("images", "That image has not been uploaded. Add it again."));
            }
        }

        let post = self.save(&before, content, extras).await?;
        if let Some(at) = post.at().filter(|at| op.when().is_some() && Some(*at) != before.at())
            && Some(at) != free_slot
            && let Some(rival) = db::posts::rival(self.db, &post, at).await?
        {
            let message =
                format!("“{}” also goes out on {}.", rival.heading(), spell(self.team.zone.local(at)));
            self.warnings.push(WarningCode::SameTime.because(message));
        }
        self.posts.push(post);
        Ok(())
    }

    async fn content_at(&mut self, post: &Post, revision: Revision) -> Result<Content> {
        if !(1..=post.revision).contains(&revision) {
            return Err(Error::invalid("revision", "The post has no such version."));
        }
        let (later, mut content) =
            (db::log::history(self.db, post.id, revision + 1).await?, post.content.clone());
        later.iter().rev().try_for_each(|entry| revert(&entry.change, &mut content))?;
        Ok(content)
    }

    async fn first_free_slot(&mut self, days: DateRange) -> Result<Option<Instant>> {
        let mut slots = future_slots(&self.team, days, self.now);
        loop {
            let some: Vec<Instant> = slots.by_ref().take(SLOTS_AT_ONCE).collect();
            let (Some(first), Some(last)) = (some.first(), some.last()) else { return Ok(None) };
            let taken = db::posts::times_taken(self.db, *first, *last).await?;
            if let Some(free) = some.into_iter().find(|slot| !taken.contains(slot)) {
                return Ok(Some(free));
            }
        }
    }

    /// They are the ones that this command's earlier steps were given.
    fn slots_that_were_free(&self, steps: &[Step]) -> String {
        let wants_slot = |step: &Step| matches!(step.op.when(), Some(When::FreeSlot { .. }));
        let given = steps.iter().zip(&self.posts).filter(|(step, _)| wants_slot(step));
        let free: Vec<String> = given.filter_map(|(_, post)| self.team.local_time(post)).map(spell).collect();
        let wanted = steps.iter().filter(|step| wants_slot(step)).count();
        let free = if free.is_empty() { "none".to_owned() } else { free.join(", ") };
        format!(" Needed: {wanted}. Free: {free}.")
    }
}
