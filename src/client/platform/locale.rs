//! Dates and times as the browser's locale writes them.

use std::cell::RefCell;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Weekday};
use js_sys::{Date, JSON};
use wasm_bindgen::prelude::*;

use crate::plan::{DateRange, Instant, Month, calendar::minutes_into_day, zone_names};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(js_namespace = Intl)]
    type DateTimeFormat;
    #[wasm_bindgen(constructor, js_namespace = Intl)]
    fn new(locales: JsValue, options: JsValue) -> DateTimeFormat;
    #[wasm_bindgen(method)]
    fn format(this: &DateTimeFormat, millis: f64) -> String;
    #[wasm_bindgen(method, js_name = formatRange)]
    fn format_range(this: &DateTimeFormat, first: f64, last: f64) -> String;
    #[wasm_bindgen(method, js_name = resolvedOptions)]
    fn resolved_options(this: &DateTimeFormat) -> ResolvedOptions;

    type ResolvedOptions;
    #[wasm_bindgen(method, getter, js_name = timeZone)]
    fn time_zone(this: &ResolvedOptions) -> String;

    #[wasm_bindgen(js_namespace = Intl, js_name = supportedValuesOf)]
    fn supported_values_of(key: &str) -> Vec<String>;
    #[wasm_bindgen(catch, js_namespace = Intl, js_name = getCanonicalLocales)]
    fn canonical_locales(tag: &JsValue) -> Result<JsValue, JsValue>;
}

/// Browsers pass on a system locale such as `C` or `en-US@posix`, which `Intl` would throw at.
fn languages() -> js_sys::Array {
    let all = leptos::prelude::window().navigator().languages();
    all.iter().filter(|tag| canonical_locales(tag).is_ok()).collect()
}

const DAY: &str = r#""weekday":"short","day":"numeric","month":"short""#;
const DAY_AND_YEAR: &str = r#""weekday":"short","day":"numeric","month":"short","year":"numeric""#;

/// Formats in UTC, so that a wall-clock time passes through untouched by the browser's zone rules.
fn formatter(options: &'static str) -> DateTimeFormat {
    thread_local!(static MADE: RefCell<Vec<(&'static str, DateTimeFormat)>> = const { RefCell::new(Vec::new()) });
    MADE.with_borrow_mut(|made| {
        if let Some((_, formatter)) = made.iter().find(|(made_for, _)| *made_for == options) {
            return formatter.clone();
        }
        let parsed = JSON::parse(&format!(r#"{{"timeZone":"UTC",{options}}}"#)).unwrap_or_default();
        let formatter = DateTimeFormat::new(languages().into(), parsed);
        made.push((options, formatter.clone()));
        formatter
    })
}

fn millis(local: NaiveDateTime) -> f64 {
    local.and_utc().timestamp_millis() as f64
}

fn date_as(options: &'static str, date: NaiveDate) -> String {
    formatter(options).format(millis(date.into()))
}

pub fn time(time: NaiveTime) -> String {
    // Every card has one, and there are only so many minutes in a day.
    thread_local!(static SPELLED: RefCell<Vec<String>> = RefCell::new(vec![String::new(); 24 * 60]));
    SPELLED.with_borrow_mut(|spelled| {
        let text = &mut spelled[minutes_into_day(time) as usize];
        if text.is_empty() {
            *text = formatter(r#""timeStyle":"short""#).format(millis(NaiveDate::default().and_time(time)));
        }
        text.clone()
    })
}

/// "Tue 12 Jan", with the year if it is not this one.
pub fn day(date: NaiveDate, today: NaiveDate) -> String {
    date_as(if date.year() == today.year() { DAY } else { DAY_AND_YEAR }, date)
}

pub fn full_day(date: NaiveDate) -> String {
    date_as(r#""dateStyle":"full""#, date)
}

pub fn moment(local: NaiveDateTime, today: NaiveDate) -> String {
    format!("{}, {}", day(local.date(), today), time(local.time()))
}

pub fn month(month: Month) -> String {
    date_as(r#""month":"long","year":"numeric""#, month.first())
}

pub fn range(days: DateRange) -> String {
    formatter(r#""dateStyle":"medium""#).format_range(millis(days.first.into()), millis(days.last.into()))
}

pub fn short_weekday(date: NaiveDate) -> String {
    date_as(r#""weekday":"short""#, date)
}

pub fn weekday(day: Weekday) -> String {
    date_as(r#""weekday":"long""#, DateRange::week_of(NaiveDate::default(), day).first)
}

/// The time on this device's clocks.
pub fn own_time(at: Instant) -> NaiveDateTime {
    let minutes_behind = Date::new(&millis(at.utc()).into()).get_timezone_offset();
    at.plus(-super::browser::whole(minutes_behind * 60.0)).utc()
}

pub fn own_zone() -> String {
    let name = DateTimeFormat::new(languages().into(), JsValue::UNDEFINED).resolved_options().time_zone();
    zone_names::current(&name).to_owned()
}

/// The zones to choose from, `current` among them.
pub fn zones(current: &str) -> std::collections::BTreeSet<String> {
    let listed = supported_values_of("timeZone");
    let all = listed.iter().map(String::as_str).chain(["UTC", current]);
    all.map(|name| zone_names::current(name).to_owned()).collect()
}

pub fn ago(at: Instant, now: Instant) -> String {
    match (now.0 - at.0) / 60 {
        ..1 => "now".to_owned(),
        minutes @ ..60 => format!("{minutes} min"),
        minutes @ ..1440 => format!("{} h", minutes / 60),
        minutes => format!("{} d", minutes / 1440),
    }
}
