//! The reader and the writers, for a team in Berlin with LinkedIn and X on.

mod accounts;
mod blocks;
mod columns;
mod dates;
mod exports;
mod files;
mod misreads;
mod own_times;
mod properties;
mod shapes;

use super::{Incoming, Reading, again::Sorter};
use crate::{
    plan::{
        Field, Instant, Result, Role, Team,
        calendar::spell_time,
        fixtures::{self, NOW},
    },
    server::zones,
    wire::sheets::{Choices, Remark},
};

fn team() -> Team {
    Team { zone: zones::find("Europe/Berlin").unwrap(), ..Team::clone(&fixtures::team()) }
}

struct Read {
    reading: Reading,
    posts: Vec<Incoming>,
    /// With the accounts that the file brings.
    team: Team,
}

fn attempt(file: impl AsRef<[u8]>, choices: &Choices) -> Result<Read> {
    attempt_for(&team(), NOW, file, choices)
}

fn attempt_for(team: &Team, now: Instant, file: impl AsRef<[u8]>, choices: &Choices) -> Result<Read> {
    let super::Read { mut reading, posts, scope, team, .. } =
        super::read(file.as_ref(), choices, &[], team, Role::Admin, now)?;
    reading.layout.question.take().map_or(Ok(()), Err)?;
    let mut sorter = Sorter::new(reading, scope);
    posts.into_iter().for_each(|new| sorter.take(new, None, &team));
    let (reading, posts, _) = sorter.finish(&team);
    Ok(Read { reading, posts, team })
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Read {
    attempt(file, &Choices::default()).unwrap()
}

#[track_caller]
fn check_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = attempt(file, &Choices::default()).err().unwrap();
    assert!(error.message.contains(cause), "{cause:?} is not in {error}");
}

#[track_caller]
fn check_warned(read: &Read, cause: &str) {
    let warnings = &read.reading.warnings;
    assert!(warnings.iter().any(|warning| warning.message.contains(cause)), "{warnings:?}");
}

fn rows(remarks: &[Remark]) -> Vec<u32> {
    remarks.iter().filter_map(|remark| remark.row).collect()
}

impl Read {
    /// Of each post: "linkedin x".
    fn accounts(&self) -> Vec<String> {
        let keys = |new: &Incoming| {
            new.post.content.accounts().map(|account| account.to_string()).collect::<Vec<_>>().join(" ")
        };
        self.posts.iter().map(keys).collect()
    }

    /// Of each post: "2029-03-13 09:30", with " posted" if it is, or "draft".
    fn times(&self) -> Vec<String> {
        let time = |Incoming { post, .. }: &Incoming| match team().local_time(post) {
            Some(local) => {
                let time = format!("{} {} {}", local.date(), spell_time(local.time()), post.status().key());
                time.replace(" scheduled", "")
            }
            None => "draft".to_owned(),
        };
        self.posts.iter().map(time).collect()
    }

    /// Of each post: "title | x: copy | notes".
    fn texts(&self) -> Vec<String> {
        let part = |(field, text): (&Field, &String)| match field {
            Field::Copy(account) => format!("{account}: {text}"),
            _ => text.clone(),
        };
        let whole =
            |new: &Incoming| new.post.content.texts().iter().map(part).collect::<Vec<_>>().join(" | ");
        self.posts.iter().map(whole).collect()
    }
}
