//! Every change is a command, whoever makes it and however it arrives.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::plan::{
    AccountKey, CommandId, Field, Media, MediaId, Post, PostId, Revision, Role, Team, UserId, Warning,
    change::Change,
    delivery::{GoAhead, State},
    field::accounts_with_copy,
    media::Placement,
    own_times::Times,
    team::SettingsChange,
};

/// The position of a run's first command.
pub type RunId = i64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// Made by the sender and reused on a retry, so that a command is applied at most once.
    pub id: CommandId,
    pub action: Action,
    /// The tool that made it, if an agent did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// All of the steps, or none.
    Posts(Vec<Step>),
    /// The same, except that a post which is posted or in the trash stays as it is, and is listed as skipped.
    Each(Vec<Step>),
    /// Takes back earlier commands. Later edits to the same fields refuse it, except those up to the position that
    /// such a refusal gave.
    Undo {
        commands: Vec<CommandId>,
        overwrite_up_to: Option<i64>,
    },
    /// Takes back an agent's whole run, however long.
    UndoRun {
        run: RunId,
        overwrite_up_to: Option<i64>,
    },
    /// Clears the marks that a run left, and ends it.
    KeepRun(RunId),
    Settings(SettingsChange),
}

impl Action {
    pub fn on(post: PostId, op: Op) -> Self {
        Self::Posts(vec![Step { post, op }])
    }

    pub fn steps(&self) -> &[Step] {
        match self {
            Self::Posts(steps) | Self::Each(steps) => steps,
            _ => &[],
        }
    }

    pub fn needs(&self) -> Role {
        match self {
            Self::Settings(change) => change.needs(),
            Self::Posts(steps) if steps.iter().all(|step| matches!(step.op, Op::Comment(_))) => Role::Viewer,
            _ => Role::Editor,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub post: PostId,
    pub op: Op,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    Create(NewPost),
    /// Refused if one of its fields has changed since `base`.
    Edit {
        base: Revision,
        text: BTreeMap<Field, String>,
        labels: Option<Vec<String>>,
        /// The first edit since the editor was opened, which History keeps apart from earlier typing.
        #[serde(default)]
        starts_version: bool,
    },
    AddLabel(String),
    RemoveLabel(String),
    Schedule(When),
    /// Gives accounts their own time, or with `None` the post's again, after any move.
    SetTimes {
        when: Option<When>,
        times: Times,
    },
    Unschedule,
    /// Starts its copy from the copy that is there.
    AddAccount(AccountKey),
    /// With all that was written for it.
    RemoveAccount(AccountKey),
    #[serde(rename = "add_image")]
    AddMedia(Media),
    #[serde(rename = "remove_image")]
    RemoveMedia(MediaId),
    #[serde(rename = "move_image")]
    MoveMedia {
        #[serde(rename = "image")]
        media: MediaId,
        to: usize,
    },
    /// Says which accounts, and which part of a thread, each of these files is for.
    PlaceMedia(Vec<(MediaId, Placement)>),
    MarkPosted {
        #[serde(rename = "network")]
        account: AccountKey,
        link: String,
        /// What went out. If the post holds other text by now, this takes its place.
        copy: Option<String>,
    },
    /// Changes only what it names. The time is on the team's clocks.
    CorrectPosted {
        #[serde(rename = "network")]
        account: AccountKey,
        link: Option<String>,
        time: Option<NaiveDateTime>,
    },
    UnmarkPosted(AccountKey),
    /// Stops waiting for an account whose copy was emptied.
    LeaveOut(AccountKey),
    Trash,
    /// For a post that was begun and left empty, unless somebody has written in it meanwhile.
    TrashIfBlank,
    Restore,
    /// Clears the agent's mark.
    Keep,
    /// Changes nothing, and refuses the command if the post has changed since that revision.
    Expect(Revision),
    /// Brings back the text, labels and files of that revision.
    RestoreVersion(Revision),
    SetOwner(Option<UserId>),
    Comment(String),
    RequestReview,
    /// With the comment that says which.
    RequestChanges(String),
    /// Refused if the copy or files have changed since `seen`.
    Approve {
        seen: Revision,
    },
    ClearReview,
    Queue(GoAhead),
    /// For one account, or for all.
    Unqueue(Option<AccountKey>),
    /// A person has looked, and what was unknown or handed over is not on the network.
    DenyDelivery(AccountKey),
}

impl Op {
    pub fn comment(&self) -> Option<&str> {
        match self {
            Self::Comment(text) | Self::RequestChanges(text) => Some(text),
            _ => None,
        }
    }

    pub fn sets_a_time(&self) -> bool {
        self.when().is_some() || matches!(self, Self::SetTimes { .. })
    }

    pub fn when(&self) -> Option<&When> {
        match self {
            Self::Create(new) => new.when.as_ref(),
            Self::Schedule(when) => Some(when),
            Self::SetTimes { when, .. } => when.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NewPost {
    pub text: BTreeMap<Field, String>,
    pub labels: Vec<String>,
    #[serde(rename = "images")]
    pub media: Vec<Media>,
    pub when: Option<When>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub times: Times,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<BTreeSet<AccountKey>>,
}

impl NewPost {
    /// Those that it has copy for.
    pub fn accounts(&self) -> impl Iterator<Item = AccountKey> {
        accounts_with_copy(&self.text)
    }

    /// An undated twin of `post`.
    pub fn like(post: &Post) -> Self {
        let content = &post.content;
        Self {
            text: content.texts().clone(),
            labels: content.labels.clone(),
            media: content.media.clone(),
            chosen: content.chosen.clone(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// At the time that the post has, or else at [`time_for_a_draft`](super::scheduling::time_for_a_draft).
    Day(NaiveDate),
    /// On the day that the post has.
    Time(NaiveTime),
    /// In the team's zone, unless another is named.
    At {
        date: NaiveDate,
        time: NaiveTime,
        zone: Option<String>,
    },
    FreeSlot {
        from: Start,
        to: Option<NaiveDate>,
    },
}

impl When {
    pub const NEXT_FREE_SLOT: Self = Self::FreeSlot { from: Start::Now, to: None };

    pub fn at(date: NaiveDate, time: NaiveTime) -> Self {
        Self::At { date, time, zone: None }
    }

    /// Names only the part that differs, so that somebody else's change to the other part survives.
    pub fn between(from: Option<NaiveDateTime>, to: NaiveDateTime) -> Self {
        match from {
            Some(from) if from.time() == to.time() => Self::Day(to.date()),
            Some(from) if from.date() == to.date() => Self::Time(to.time()),
            _ => Self::at(to.date(), to.time()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Now,
    Tomorrow,
    /// Also ends the range with that week.
    NextWeek,
    Date(NaiveDate),
}

/// What a command did, once it has been committed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The log entry that holds the changes; none if nothing changed.
    pub logged: Option<CommandId>,
    /// As they now are: one for each step, or each post that an undo touched.
    pub posts: Vec<Arc<Post>>,
    pub changes: Vec<Change>,
    /// How many posts changed, if too many to list. The two lists are then empty, and the stream says reload.
    #[serde(default)]
    pub unlisted: usize,
    pub warnings: Vec<Warning>,
    pub skipped: Vec<Skipped>,
    /// Present if the settings changed.
    pub team: Option<Arc<Team>>,
}

/// A post that a change to several had to leave as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub post: PostId,
    pub heading: String,
    /// As in "it is posted".
    pub reason: String,
}

impl Skipped {
    pub fn new(post: &Post) -> Self {
        let reason = match &post.content {
            content if content.trashed => "it is in the trash",
            _ if post.deliveries.values().any(|delivery| delivery.state == State::Sending) => {
                "it is going out"
            }
            content if content.schedule.is_none() => "it has no date",
            _ => "it is posted",
        };
        Self { post: post.id, heading: post.heading(), reason: reason.to_owned() }
    }
}

impl Outcome {
    pub fn changed_posts(&self) -> usize {
        self.changes.len() + self.unlisted
    }
}
