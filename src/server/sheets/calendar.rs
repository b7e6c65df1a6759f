//! Dated posts as iCalendar events. Times are in UTC, so no calendar program has to know the team's zone.

use std::io::{self, Write};

use chrono::TimeDelta;
use icalendar::{Calendar, Component, Event, EventLike};

use super::reading::shortened;
use crate::plan::{AccountKey, Field, Instant, Post, Status};

const EVENT_SECONDS: i64 = 15 * 60;
/// Of each network's copy. The link leads to the rest.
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
    origin: &str,
    into: impl Write,
) -> io::Result<()> {
    write(posts.filter_map(|post| post.map(|post| event(&post, origin, true)).transpose()), into)
}

/// Within `FEED_BYTES`: the posts furthest from `now` lose their copy first, and then their place.
pub fn feed(mut posts: Vec<Revised>, origin: &str, now: Instant, into: impl Write) -> io::Result<()> {
    posts
        .sort_by_key(|(post, _)| post.at().map(|at| (at.0 - now.0).max((now.0 - at.0) * WEIGHT_OF_THE_PAST)));
    let (mut events, mut bytes) = (Vec::new(), 0);
    for post in &posts {
        events.extend(event(post, origin, false).map(|event| (post, event)));
        bytes += events.last().map_or(0, |(_, event)| event.len());
        if bytes > FEED_BYTES - BYTES_FOR_COPY {
            break;
        }
    }
    for (post, bare) in &mut events {
        let Some(full) = event(post, origin, true) else { continue };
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

fn event((post, revised): &Revised, origin: &str, has_copy: bool) -> Option<String> {
    let (at, link) = (post.at()?, format!("{origin}/post/{}", post.id));
    let copy = |network: AccountKey| {
        format!(
            "{}:\n{}",
            network.name(),
            shortened(post.content.text(Field::Copy(network)), COPY_CHARACTERS)
        )
    };
    // Google Calendar does not show an event's URL, so the description has it too.
    let description: Vec<String> =
        std::iter::once(link.clone()).chain(post.content.accounts().filter(|_| has_copy).map(copy)).collect();
    let mark = if post.status() == Status::Posted { "✓ " } else { "" };
    let mut event = Event::new();
    event
        .uid(&format!("{}@postboard", post.id))
        .sequence(post.revision)
        .timestamp(revised.utc().and_utc())
        .starts(at.utc().and_utc())
        .ends(at.plus(EVENT_SECONDS).utc().and_utc())
        .summary(&printable(&format!("{mark}{}", post.heading())))
        .description(&printable(&description.join("\n\n")))
        .url(&printable(&link))
        .add_property("TRANSP", "TRANSPARENT");
    event.try_into_string().ok()
}

/// iCalendar has no way to write other control characters.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "")
}
