//! What an element of the calendar stands for. Cards and days have no listeners of their own, so those of the whole
//! calendar ask here. Nothing else reads these attributes.
//!
//! | Attribute | On |
//! |---|---|
//! | `data-post` | a card; its only button is its menu |
//! | `data-date` | a day |
//! | `data-drop` | a [`Target`] |
//! | `data-starts` | a button, or a blank part of the calendar, where a click starts a post |
//! | `data-scrolls` | an area that a drag scrolls |

use chrono::NaiveDate;
use leptos::prelude::*;
use web_sys::{Element, Event};

use super::{press::Point, target::Target};
use crate::{
    client::platform::events::closest,
    plan::{PostId, calendar::parse_date},
};

#[derive(Clone, Copy)]
pub enum Hit {
    Card(PostId),
    CardMenu(PostId),
    Starter(Target),
    Blank(Target),
}

pub fn hit(event: &Event) -> Option<Hit> {
    if let Some((post, _)) = card_at(event) {
        return Some(if closest(event, "button").is_some() { Hit::CardMenu(post) } else { Hit::Card(post) });
    }
    let target = target_of(&closest(event, "[data-drop]")?)?;
    if closest(event, "button[data-starts]").is_some() {
        return Some(Hit::Starter(target));
    }
    closest(event, "*")?.has_attribute("data-starts").then_some(Hit::Blank(target))
}

pub fn card_at(event: &Event) -> Option<(PostId, Element)> {
    let card = closest(event, "[data-post]")?;
    Some((card.get_attribute("data-post")?.parse().ok()?, card))
}

pub fn date_at(event: &Event) -> Option<NaiveDate> {
    parse_date(&closest(event, "[data-date]")?.get_attribute("data-date")?)
}

fn target_of(element: &Element) -> Option<Target> {
    Target::parse(&element.get_attribute("data-drop")?)
}

#[expect(clippy::cast_possible_truncation, reason = "pixels")]
fn under((x, y): Point, selector: &str) -> Option<Element> {
    document().element_from_point(x as f32, y as f32)?.closest(selector).ok()?
}

/// Without `slots`, a free slot counts as a part of what holds it.
pub fn target_under(point: Point, slots: bool) -> Option<(Target, Element)> {
    let element = under(point, if slots { "[data-drop]" } else { "[data-drop]:not(button)" })?;
    Some((target_of(&element)?, element))
}

pub fn scrolling_area_under(point: Point) -> Option<Element> {
    under(point, "[data-scrolls]")
}
