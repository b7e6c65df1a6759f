//! Previewing and running an import. The file is the body, and is sent anew each time, so nothing is kept between.

use std::sync::Arc;

use axum::{
    Json,
    body::Body,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use serde::Deserialize;

use super::{Web, extract::parsed, receiving::uploaded};
use crate::{
    plan::{Channel, Code, Error, Field, Result, Role},
    server::{
        auth::Caller,
        imports::{Proposal, Upload},
        sheets::{Incoming, again::UNCHANGED},
        spool,
        turns::IMPORTS,
    },
    wire::sheets::{
        BesideCopy, Excerpt, FILE_BYTES, Import, Preview, PreviewPost, Progress, Remark, file_too_large,
    },
};

const POSTS_SHOWN: usize = 100;
const REMARKS_SHOWN: usize = 1_000;

#[derive(Deserialize)]
pub struct Details {
    name: Option<String>,
    /// JSON.
    choices: Option<String>,
}

async fn upload(
    caller: Result<Caller>,
    details: Result<Query<Details>, QueryRejection>,
    body: Body,
) -> Result<(Caller, Upload)> {
    let (caller, mut file) = uploaded(caller, body, FILE_BYTES, file_too_large).await?;
    let Query(Details { name, choices }) =
        details.map_err(|error| Code::InvalidInput.because(error.body_text()))?;
    let choices = serde_json::from_str(choices.as_deref().unwrap_or("{}"));
    let choices = choices.map_err(|error| Error::invalid("choices", error.to_string()))?;
    let turn = IMPORTS.take().await?;
    let bytes = Arc::new(turn.run(move || spool::bytes(&mut file)).await??);
    let upload = Upload { name: name.unwrap_or_default(), bytes, choices, role: caller.role, turn };
    Ok((caller, upload))
}

pub async fn preview(
    State(web): State<Web>,
    caller: Result<Caller>,
    details: Result<Query<Details>, QueryRejection>,
    body: Body,
) -> Result<Json<Preview>> {
    let proposal = web.app.imports.propose(upload(caller, details, body).await?.1).await?;
    let (updates, added_accounts) = (proposal.updates(), proposal.captions_of_added_accounts());
    let Proposal { mut reading, posts, changed, team, .. } = proposal;
    // The rows that need a look must not be lost among those.
    reading.skipped.sort_by_key(|remark| remark.message == UNCHANGED);
    let shown = |Incoming { row, post, .. }: &Incoming| {
        let text = |field| post.content.text(field).to_owned();
        let beside_copy = |account| BesideCopy {
            caption: team.settings.shares_network(account).then(|| team.settings.caption(account)),
            own_time: post.own_time(account).map(|at| team.zone.local(at).time()),
            first_comment: text(Field::FirstComment(account)),
            content_warning: text(Field::ContentWarning(account)),
        };
        PreviewPost {
            row: *row,
            title: post.heading(),
            copy: post.content.accounts().map(|account| (account, text(Field::Copy(account)))).collect(),
            beside_copy: post.content.accounts().map(|account| (account, beside_copy(account))).collect(),
            local: team.local_time(post),
            status: post.status(),
            labels: post.content.labels.clone(),
            owner: post.content.owner.and_then(|owner| Some(team.person(owner)?.name.clone())),
            notes: text(Field::Notes),
        }
    };
    let excerpt =
        |all: Vec<Remark>| Excerpt { total: all.len(), first: all.into_iter().take(REMARKS_SHOWN).collect() };
    Ok(Json(Preview {
        layout: reading.layout,
        added_accounts,
        posts: Excerpt { first: posts.iter().take(POSTS_SHOWN).map(shown).collect(), total: posts.len() },
        changed: Excerpt {
            first: changed.iter().take(POSTS_SHOWN).map(|post| post.shown(&team)).collect(),
            total: changed.len(),
        },
        updates,
        skipped: excerpt(reading.skipped),
        warnings: excerpt(reading.warnings),
    }))
}

/// `null` if there was nothing to do.
pub async fn run(
    State(web): State<Web>,
    caller: Result<Caller>,
    Path(id): Path<String>,
    details: Result<Query<Details>, QueryRejection>,
    body: Body,
) -> Result<Json<Option<Import>>> {
    let (caller, upload) = upload(caller, details, body).await?;
    let id = parsed(&id)?;
    Ok(Json(web.app.imports.run(caller.actor(Channel::Page), id, upload, |_| ()).await?.1))
}

pub async fn progress(
    State(web): State<Web>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<Progress>> {
    caller.role.require(Role::Editor)?;
    Ok(Json(web.app.imports.progress(parsed(&id)?)))
}

pub async fn recent(State(web): State<Web>, caller: Caller) -> Result<Json<Vec<Import>>> {
    caller.role.require(Role::Editor)?;
    web.app.imports.recent().await.map(Json)
}
