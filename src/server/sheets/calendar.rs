//! Dated posts as iCalendar events. Times are in UTC, so no calendar program has to know the team's zone.

use std::sync::Arc;

use chrono::TimeDelta;
use icalendar::{Calendar, Component, Event, EventLike};

use super::shortened;
use crate::plan::{Field, Instant, Network, Post, Status};

const EVENT_SECONDS: i64 = 15 * 60;
/// Of each network's copy. The link leads to the rest.
const COPY_CHARACTERS: usize = 3_000;

pub fn write(posts: &[Arc<Post>], origin: &str, now: Instant) -> String {
    let mut calendar = Calendar::empty();
    calendar.append_property(("VERSION", "2.0")).append_property(("PRODID", "-//Postboard//Postboard//EN"));
    calendar.name("Postboard").ttl(&TimeDelta::hours(1));
    calendar.extend(posts.iter().filter_map(|post| event(post, origin, now)));
    calendar.to_string()
}

fn event(post: &Post, origin: &str, now: Instant) -> Option<Event> {
    let (at, link) = (post.at()?, format!("{origin}/post/{}", post.id));
    let copy = |network: Network| {
        format!(
            "{}:\n{}",
            network.name(),
            shortened(post.content.text(Field::Copy(network)), COPY_CHARACTERS)
        )
    };
    // Google Calendar does not show an event's URL, so the description has it too.
    let description: Vec<String> =
        std::iter::once(link.clone()).chain(post.content.networks().map(copy)).collect();
    let mark = if post.status() == Status::Posted { "✓ " } else { "" };
    let mut event = Event::new();
    event
        .uid(&format!("{}@postboard", post.id))
        .sequence(post.revision)
        .timestamp(now.utc().and_utc())
        .starts(at.utc().and_utc())
        .ends(at.plus(EVENT_SECONDS).utc().and_utc())
        .summary(&printable(&format!("{mark}{}", post.heading())))
        .description(&printable(&description.join("\n\n")))
        .url(&printable(&link))
        .add_property("TRANSP", "TRANSPARENT");
    Some(event)
}

/// iCalendar has no way to write other control characters.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "")
}
