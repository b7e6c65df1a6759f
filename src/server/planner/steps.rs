//! Applies a command's steps, supplying what the rules need to know about the rest of the plan.

use std::{collections::BTreeSet, sync::Arc};

use super::work::Work;
use crate::{
    plan::{
        AccountKey, Code, DateRange, Error, Instant, Op, Post, Result, Skipped, Step, WarningCode, When,
        calendar::spell, change::Extras, limits, rules, scheduling::Placing, slots::future_slots,
    },
    server::{db, history::restored, zones},
};

/// How many slots one query asks about.
const SLOTS_AT_ONCE: usize = 32;

/// A post that a step has put at a time of its own choosing.
struct Placed {
    post: Arc<Post>,
    from: Option<Instant>,
    /// Its time, and its accounts' own.
    times: BTreeSet<Instant>,
}

impl Work<'_> {
    /// With `may_skip`, a post that is posted, in the trash or not fit to queue is left as it is, unless all of them are.
    pub async fn take_steps(&mut self, steps: &[Step], may_skip: bool) -> Result<()> {
        limits::check_count("posts", steps.len(), limits::STEPS_IN_A_COMMAND, "posts at once")?;
        let mut placed = Vec::new();
        for (index, Step { post: id, op }) in steps.iter().enumerate() {
            let before = db::posts::find(self.db, *id).await?.unwrap_or_else(|| Post::blank(*id));
            let mut error = match self.take_step(&before, op).await {
                Ok(None) => continue,
                Ok(Some(place)) => {
                    placed.push(place);
                    continue;
                }
                Err(error) => error,
            };
            let is_out_of_reach = error.code == Code::AlreadyPosted || before.content.trashed;
            let is_refused = matches!(op, Op::Queue(_)) && !self.db.has_failed();
            if may_skip && (is_out_of_reach || is_refused) && self.skipped.len() + 1 < steps.len() {
                let skipped = Skipped::new(&before);
                self.skipped.push(if is_out_of_reach {
                    skipped
                } else {
                    Skipped { reason: error.message, ..skipped }
                });
                continue;
            }
            if error.code == Code::NoFreeSlot {
                error.message += &self.slots_that_were_free(steps);
            }
            return Err(Error { step: Some(index), ..error });
        }
        self.warn_of_clashes(&placed).await
    }

    async fn take_step(&mut self, before: &Post, op: &Op) -> Result<Option<Placed>> {
        let zone = op.when().and_then(When::zone_name).map(zones::find).transpose()?;
        let free_slot = match op.when().and_then(|when| when.slot_days(before.at(), &self.team, self.now)) {
            Some(days) => self.first_free_slot(self.slot_account(before, op), days).await?,
            None => None,
        };
        let placing = Placing { team: &self.team, now: self.now, zone: zone.as_deref(), free_slot };
        let mut content = rules::apply(before, op, self.actor, &placing, &mut self.warnings)?;
        let reopened = matches!(op, Op::Edit { starts_version: true, .. });
        let decided = before.decide(op, self.actor, &self.team, self.now, &mut self.warnings)?;
        let (keep, deliveries) = (matches!(op, Op::Keep | Op::Queue(_)), Some(&decided));
        let mut extras = Extras { keep, comment: op.comment(), restored: None, reopened, deliveries };
        if let Op::RestoreVersion(revision) = *op {
            let left_out;
            (content, left_out) = restored(self.db, before, revision, &self.team).await?;
            self.warnings.extend(left_out);
            extras.restored = Some(revision);
        }
        self.check_new_media(&before.content, &content).await?;

        let post = self.save(before, content, extras).await?;
        self.posts.push(post.clone());
        if !op.sets_a_time() {
            return Ok(None);
        }
        let times_of = |post: &Post| {
            post.content.accounts().filter_map(|account| post.at_for(account)).collect::<BTreeSet<_>>()
        };
        let mut times = &times_of(&post) - &times_of(before);
        times.retain(|at| Some(*at) != free_slot);
        Ok(Some(Placed { post, from: before.at(), times }))
    }

    /// Only once every step is taken, since a post in the way may be moving too. Each time is named once.
    async fn warn_of_clashes(&mut self, placed: &[Placed]) -> Result<()> {
        let mut named = BTreeSet::new();
        let each = placed.iter().rev().flat_map(|placed| placed.times.iter().map(move |at| (placed, at)));
        for (Placed { post, from, .. }, at) in each.collect::<Vec<_>>() {
            let Some(rival) = db::times::rival(self.db, post, *at).await? else { continue };
            let came_along =
                from.is_some() && placed.iter().any(|other| other.post.id == rival.id && other.from == *from);
            if !came_along && named.insert(*at) {
                let message =
                    format!("“{}” also goes out on {}.", rival.heading(), spell(self.team.zone.local(*at)));
                self.warnings.push(WarningCode::SameTime.because(message));
            }
        }
        Ok(())
    }

    /// An account that has its own time would not go out in its slot, so then the post takes one of the team's.
    fn slot_account(&self, post: &Post, op: &Op) -> Option<AccountKey> {
        let settings = &self.team.settings;
        match op {
            Op::Create(new) => settings
                .slot_account(new.accounts())
                .filter(|account| new.times.get(account).is_none_or(Option::is_none)),
            _ => settings
                .slot_account(post.content.accounts())
                .filter(|account| post.own_time(*account).is_none()),
        }
    }

    async fn first_free_slot(
        &mut self,
        account: Option<AccountKey>,
        days: DateRange,
    ) -> Result<Option<Instant>> {
        let mut slots = future_slots(&self.team, account, days, self.now);
        loop {
            let some: Vec<Instant> = slots.by_ref().take(SLOTS_AT_ONCE).collect();
            let (Some(first), Some(last)) = (some.first(), some.last()) else { return Ok(None) };
            let taken = db::times::taken(self.db, account, *first..=*last).await?;
            if let Some(free) = some.into_iter().find(|slot| !taken.contains(slot)) {
                return Ok(Some(free));
            }
        }
    }

    /// They are the ones that this command's earlier steps were given.
    fn slots_that_were_free(&self, steps: &[Step]) -> String {
        let wants_slot = |step: &Step| matches!(step.op.when(), Some(When::FreeSlot { .. }));
        let given = self
            .posts
            .iter()
            .filter(|post| steps.iter().any(|step| step.post == post.id && wants_slot(step)));
        let free: Vec<String> = given.filter_map(|post| self.team.local_time(post)).map(spell).collect();
        let wanted = steps.iter().filter(|step| wants_slot(step)).count();
        let free = if free.is_empty() { "none".to_owned() } else { free.join(", ") };
        format!(" Needed: {wanted}. Free: {free}.")
    }
}
