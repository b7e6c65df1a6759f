//! The tools that make a command.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::{Value, json};

use crate::{
    plan::{
        Action, Actor, Code, Error, Field, NewPost, Op, Outcome, Post, PostId, Result, Settings, Start, Step,
        Team, Warning, WarningCode, When, change::Diff, delivery::State, limits, rules, scheduling::Placing,
    },
    tools::{
        Answer, Planner, Risk, Tool,
        accounts::ByAccount,
        inputs::{CreatePost, OnePost, PlanPosts, PlannedPost, SchedulePost, UpdatePost},
        planner::post_id,
        results,
    },
};

pub async fn create_post(planner: &impl Planner, input: CreatePost) -> Result<Answer> {
    let text = texts(Some(input.title), input.copy, input.notes, &planner.team().settings)?;
    let new = NewPost { text, labels: input.labels.unwrap_or_default(), ..NewPost::default() };
    change(planner, Tool::CreatePost, planner.new_post_id(), vec![Op::Create(new)]).await
}

pub async fn schedule_post(planner: &impl Planner, input: SchedulePost) -> Result<Answer> {
    let when = match (input.time, input.timezone) {
        (Some(time), zone) => When::At { date: input.date.0, time: time.0, zone },
        (None, None) => When::Day(input.date.0),
        (None, Some(_)) => {
            return Err(Error::invalid(
                "timezone",
                "timezone needs a time. Add time, or leave timezone out.",
            ));
        }
    };
    let op = match input.times.unwrap_or_default().times(&planner.team().settings)? {
        times if times.is_empty() => Op::Schedule(when),
        times => Op::SetTimes { when: Some(when), times },
    };
    move_post(planner, Tool::SchedulePost, post_id(&input.id)?, op).await
}

pub async fn unschedule_post(planner: &impl Planner, input: OnePost) -> Result<Answer> {
    move_post(planner, Tool::UnschedulePost, post_id(&input.id)?, Op::Unschedule).await
}

async fn move_post(planner: &impl Planner, tool: Tool, id: PostId, op: Op) -> Result<Answer> {
    if planner.team().publishing.connections.is_empty() {
        return change(planner, tool, id, vec![op]).await;
    }
    let post = planner.post(id).await?;
    let risk = risk_of(planner, &post, &op)?;
    change_if_confirmed(planner, tool, &post, op, risk).await
}

pub async fn update_post(planner: &impl Planner, input: UpdatePost) -> Result<Answer> {
    let settings = &planner.team().settings;
    let mut text = texts(input.title, input.copy.unwrap_or_default(), input.notes, settings)?;
    text.extend(input.first_comment.unwrap_or_default().texts(
        "first_comment",
        Field::FirstComment,
        settings,
    )?);
    text.extend(input.content_warning.unwrap_or_default().texts(
        "content_warning",
        Field::ContentWarning,
        settings,
    )?);
    if text.is_empty() && input.labels.is_none() {
        return Err(Code::InvalidInput.because("Give at least one of title, copy, labels and notes."));
    }
    let post = planner.post(post_id(&input.id)?).await?;
    let edit = Op::Edit { base: input.revision.0, text, labels: input.labels, starts_version: false };
    let risk = risk_of(planner, &post, &edit)?;
    change_if_confirmed(planner, Tool::UpdatePost, &post, edit, risk).await
}

/// Nobody is asked about a change that would be refused, or would change nothing.
fn risk_of(planner: &impl Planner, post: &Post, op: &Op) -> Result<Option<Risk>> {
    let edits_approved = matches!(op, Op::Edit { .. }) && post.counts_as_approved(&planner.team().settings);
    if !edits_approved && !post.is_in_queue() {
        return Ok(None);
    }
    if op.when().and_then(When::zone_name).is_some_and(|zone| zone != planner.team().zone.name) {
        return Ok(Some(Risk::ChangeOfQueued(None)));
    }
    let placing = Placing { team: &planner.team(), now: planner.now(), zone: None, free_slot: None };
    let after = rules::apply(post, op, &Actor::command_line(), &placing, &mut Vec::new())?;
    Ok((after != post.content).then(|| match edits_approved {
        true => Risk::EditOfApproved(Box::new(after)),
        false => Risk::ChangeOfQueued(Some(Box::new(after))),
    }))
}

pub async fn delete_post(planner: &impl Planner, input: OnePost) -> Result<Answer> {
    let post = planner.post(post_id(&input.id)?).await?;
    let risk = (!post.content.trashed).then_some(Risk::Deletion);
    change_if_confirmed(planner, Tool::DeletePost, &post, Op::Trash, risk).await
}

/// A confirmation holds only for the revision that was shown.
async fn change_if_confirmed(
    planner: &impl Planner,
    tool: Tool,
    post: &Arc<Post>,
    op: Op,
    risk: Option<Risk>,
) -> Result<Answer> {
    let mut ops = vec![op];
    if let Some(risk) = risk
        && planner.confirm(risk, post).await?
    {
        ops.insert(0, Op::Expect(post.revision));
    }
    change(planner, tool, post.id, ops).await
}

pub async fn plan_posts(planner: &impl Planner, input: PlanPosts) -> Result<Answer> {
    if input.posts.is_empty() {
        return Err(Error::invalid("posts", "posts is empty. Give at least one post."));
    }
    limits::check_count("posts", input.posts.len(), limits::POSTS_IN_A_PLAN, "posts in a plan")?;
    let team = planner.team();
    let from = input.from.map_or(Start::Tomorrow, |from| from.0);
    let slot = When::FreeSlot { from, to: input.to.map(|to| to.0) };
    let mut items = Vec::new();
    for (index, item) in input.posts.into_iter().enumerate() {
        let new = planned(item, &slot, input.timezone.as_ref(), &team.settings);
        items.push((index, new.map_err(|error| about_item(error, index))?));
    }
    // Fixed times go first, so that no slot is handed out which a later item names.
    items.sort_by_key(|(_, new)| match new.when {
        Some(When::At { .. }) => 0,
        Some(When::Day(_)) => 1,
        _ => 2,
    });
    let (indexes, steps): (Vec<usize>, Vec<Step>) = items
        .into_iter()
        .map(|(index, new)| (index, Step { post: planner.new_post_id(), op: Op::Create(new) }))
        .unzip();

    let mut outcome = planner.execute(Tool::PlanPosts, Action::Posts(steps)).await.map_err(|error| {
        match error.step.and_then(|step| indexes.get(step)) {
            Some(index) => about_item(error, *index),
            None => error,
        }
    })?;
    let posts: BTreeMap<usize, _> = indexes.into_iter().zip(outcome.posts).collect();
    outcome.posts = posts.into_values().collect();
    let saved: Vec<Value> = outcome.posts.iter().map(|post| results::saved(post, planner)).collect();
    Ok(answer(planner, Tool::PlanPosts, json!({"posts": saved}), outcome))
}

fn planned(item: PlannedPost, slot: &When, zone: Option<&String>, settings: &Settings) -> Result<NewPost> {
    let when = match (item.date, item.time) {
        (Some(date), Some(time)) => When::At { date: date.0, time: time.0, zone: zone.cloned() },
        (Some(date), None) => When::Day(date.0),
        (None, None) => slot.clone(),
        (None, Some(_)) => {
            return Err(Error::invalid("date", "time needs a date. Add date, or leave time out."));
        }
    };
    let text = texts(Some(item.title), item.copy, item.notes, settings)?;
    let times = item.times.unwrap_or_default().times(settings)?;
    Ok(NewPost {
        text,
        labels: item.labels.unwrap_or_default(),
        when: Some(when),
        times,
        ..NewPost::default()
    })
}

fn about_item(error: Error, index: usize) -> Error {
    match error.field.clone() {
        Some(field) if !matches!(field.as_str(), "from" | "to" | "timezone") => {
            let message = format!("posts[{index}]: {} Nothing was created.", error.message);
            Error { message, ..error }.at(format!("posts[{index}].{field}"))
        }
        _ => Error { message: format!("{} Nothing was created.", error.message), ..error },
    }
}

fn texts(
    title: Option<String>,
    copy: ByAccount,
    notes: Option<String>,
    settings: &Settings,
) -> Result<BTreeMap<Field, String>> {
    if title.as_ref().is_some_and(|title| Field::Title.clean(title).trim().is_empty()) {
        return Err(Error::invalid("title", "title is empty. Give the post a short name."));
    }
    let mut texts = copy.texts("copy", Field::Copy, settings)?;
    texts.extend(title.map(|title| (Field::Title, title)));
    texts.extend(notes.map(|notes| (Field::Notes, notes)));

    Ok(texts)
}

async fn change(planner: &impl Planner, tool: Tool, id: PostId, ops: Vec<Op>) -> Result<Answer> {
    let steps = ops.into_iter().map(|op| Step { post: id, op }).collect();
    let mut outcome = planner.execute(tool, Action::Posts(steps)).await?;
    outcome.posts = outcome.posts.pop().into_iter().collect();
    let post = outcome.posts.first().ok_or_else(Error::no_such_post)?;
    let mut data = json!({"post": results::saved(post, planner)});
    if matches!(tool, Tool::SchedulePost | Tool::UnschedulePost) {
        let moved_from =
            outcome.changes.iter().flat_map(|change| &change.diffs).find_map(|diff| match diff {
                Diff::Schedule(before, _) => Some(before.as_ref().map(|schedule| schedule.at)),
                _ => None,
            });
        data["previous"] = results::schedule(moved_from.unwrap_or(post.at()), &planner.team());
    }
    Ok(answer(planner, tool, data, outcome))
}

fn answer(planner: &impl Planner, tool: Tool, data: Value, outcome: Outcome) -> Answer {
    let Outcome { logged, posts, mut warnings, .. } = outcome;
    let settings = &planner.team().settings;
    for post in posts.iter().filter(|_| !matches!(tool, Tool::UnschedulePost | Tool::DeletePost)) {
        for (account, length) in post.too_long(settings) {
            let (name, complaint) = (settings.caption(account), length.complaint(settings.limit(account)));
            let message = format!(
                "The {name} copy of {} {complaint}. It is saved; shorten it with update_post.",
                post.id
            );
            warnings.push(WarningCode::OverLimit.because(message));
        }
        for account in settings
            .accounts()
            .into_iter()
            .filter(|account| !post.content.accounts().any(|other| other == *account))
        {
            let has_extras = Field::of(account).any(|field| !post.content.text(field).trim().is_empty());
            if has_extras || post.own_time(account).is_some() {
                let message = format!("{} has no copy for {account}, so nothing will go out there.", post.id);
                warnings.push(WarningCode::NoCopy.because(message));
            }
        }
        for problem in post.content.media_problems(settings).iter().filter(|problem| problem.is_refusal()) {
            let message = format!("{}: {problem} It is saved; a person must see to its files.", post.id);
            warnings.push(WarningCode::MediaRefused.because(message));
        }
    }
    if warnings.iter().all(|warning| warning.code != WarningCode::Unqueued) {
        warnings.extend(not_queued(&posts, &planner.team()));
    }
    Answer { data, warnings, posts, logged }
}

/// So that no agent reports a post as on its way when it only has a date.
fn not_queued(posts: &[Arc<Post>], team: &Team) -> Option<Warning> {
    let waiting: Vec<_> = posts.iter().filter(|post| post.awaits_go_ahead(team)).collect();
    let accounts: BTreeSet<_> =
        waiting.iter().flat_map(|post| post.accounts_that_are(State::NotQueued, team)).collect();
    let subject = match waiting.as_slice() {
        [] => return None,
        [only] => only.id.to_string(),
        several => limits::counted(several.len(), "post"),
    };
    let accounts = limits::listed(accounts);
    Some(WarningCode::NotQueued.because(format!(
        "{subject} will not go out on {accounts} until a person presses Queue in the planner. No tool can; tell them."
    )))
}
