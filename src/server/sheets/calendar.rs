//! Dated posts as iCalendar events. Times are in UTC, so no calendar program has to know the team's zone.

use std::io::{self, Write};

use chrono::TimeDelta;
use icalendar::{Calendar, Component, Event, EventLike};

use super::reading::shortened;
use crate::plan::{AccountKey, Field, Instant, Post, Settings, Status};

const EVENT_SECONDS: i64 = 15 * 60;
/// Of each account's copy. The link leads to the rest.
const COPY_CHARACTERS: usize = 3_000;
/// Google Calendar is reported to drop events from a feed of more than 1 MB.
const FEED_BYTES: usize = 950_000;
/// So much of a feed is kept for the copy of the nearest posts, however many others there are.
const BYTES_FOR_COPY: usize = 250_000;
/// A day ago is as near as so many days ahead.
const WEIGHT_OF_THE_PAST: i64 = 5;

/// A calendar must hold a component (RFC 5545, 3.6), and this one shows nothing. The library cannot write it.
const UTC: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\nTZOFFSETFROM:+0000\r\n\
    TZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";

/// A post, and when its last revision was made.
pub type Revised = (Post, Instant);

pub fn file(
    posts: impl Iterator<Item = io::Result<Revised>>,
    settings: &Settings,
    origin: &str,
    into: impl Write,
) -> io::Result<()> {
    write(
        posts.filter_map(|post| post.map(|post| events_of(&post, settings, origin, true)).transpose()),
        into,
    )
}

/// Within `FEED_BYTES`: the posts furthest from `now` lose their copy first, and then their place.
pub fn feed(
    mut posts: Vec<Revised>,
    settings: &Settings,
    origin: &str,
    now: Instant,
    into: impl Write,
) -> io::Result<()> {
    posts
        .sort_by_key(|(post, _)| post.at().map(|at| (at.0 - now.0).max((now.0 - at.0) * WEIGHT_OF_THE_PAST)));
    let (mut events, mut bytes) = (Vec::new(), 0);
    for post in &posts {
        events.extend(events_of(post, settings, origin, false).map(|event| (post, event)));
        bytes += events.last().map_or(0, |(_, event)| event.len());
        if bytes > FEED_BYTES - BYTES_FOR_COPY {
            break;
        }
    }
    for (post, bare) in &mut events {
        let Some(full) = events_of(post, settings, origin, true) else { continue };
        bytes += full.len() - bare.len();
        if bytes > FEED_BYTES {
            break;
        }
        *bare = full;
    }
    events.sort_by_key(|((post, _), _)| (post.at(), post.number));
    write(events.into_iter().map(|(_, event)| Ok(event)), into)
}

fn write(events: impl Iterator<Item = io::Result<String>>, mut into: impl Write) -> io::Result<()> {
    const END: &str = "END:VCALENDAR\r\n";
    let mut calendar = Calendar::empty();
    calendar.append_property(("VERSION", "2.0")).append_property(("PRODID", "-//Postboard//Postboard//EN"));
    calendar.name("Postboard").ttl(&TimeDelta::hours(1));
    let mut events = events.peekable();
    write!(
        into,
        "{}{}",
        calendar.to_string().trim_end_matches(END),
        if events.peek().is_none() { UTC } else { "" }
    )?;
    events.try_for_each(|event| into.write_all(event?.as_bytes()))?;
    into.write_all(END.as_bytes())
}

/// One for each account with its own time, and the post's, unless that leaves it no account.
fn events_of(revised: &Revised, settings: &Settings, origin: &str, has_copy: bool) -> Option<String> {
    let (post, content) = (&revised.0, &revised.0.content);
    let (at, link) = (post.at()?, format!("{origin}/post/{}", post.id));
    let copy = |account: &AccountKey| {
        format!(
            "{}:\n{}",
            settings.caption(*account),
            shortened(content.text(Field::Copy(*account)), COPY_CHARACTERS)
        )
    };
    let event = |id: String, heading: String, at: Instant, accounts: &[AccountKey], is_posted: bool| {
        // Google Calendar does not show an event's URL, so the description has it too.
        let description: Vec<String> =
            std::iter::once(link.clone()).chain(accounts.iter().filter(|_| has_copy).map(copy)).collect();
        let mark = if is_posted { "✓ " } else { "" };
        let mut event = Event::new();
        event
            .uid(&format!("{id}@postboard"))
            .sequence(post.revision)
            .timestamp(revised.1.utc().and_utc())
            .starts(at.utc().and_utc())
            .ends(at.plus(EVENT_SECONDS).utc().and_utc())
            .summary(&printable(&format!("{mark}{heading}")))
            .description(&printable(&description.join("\n\n")))
            .url(&printable(&link))
            .add_property("TRANSP", "TRANSPARENT");
        event.try_into_string().ok()
    };
    let (apart, together): (Vec<_>, Vec<_>) =
        content.accounts().partition(|account| post.own_time(*account).is_some());
    let has_gone_out = |account: &AccountKey| content.posted.contains_key(account);
    let is_posted =
        if apart.is_empty() { post.status() == Status::Posted } else { together.iter().all(has_gone_out) };
    let shared = (apart.is_empty() || !together.is_empty())
        .then(|| event(post.id.to_string(), post.heading(), at, &together, is_posted));
    let own = apart.iter().map(|account| {
        let heading = format!("{} · {}", post.heading(), settings.caption(*account));
        event(
            format!("{}-{account}", post.id),
            heading,
            post.at_for(*account)?,
            &[*account],
            has_gone_out(account),
        )
    });
    shared.into_iter().chain(own).collect()
}

/// iCalendar has no way to write other control characters.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "")
}
