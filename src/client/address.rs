//! What the address says: the calendar view, its filters, and what lies over it.

use chrono::{NaiveDate, Weekday};
use web_sys::UrlSearchParams;

use crate::plan::{
    DateRange, Filter, Month, Need, Network, PostId, Status,
    calendar::{is_plannable, parse_date, shifted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Month(Month),
    /// Any day of the week.
    Week(NaiveDate),
    List,
}

impl View {
    pub fn from_path(path: &str) -> Option<Self> {
        let view = match path.trim_matches('/').split_once('/') {
            Some(("month", month)) => Self::Month(month.parse().ok()?),
            Some(("week", date)) => Self::Week(parse_date(date)?),
            _ if path.trim_matches('/') == "list" => Self::List,
            _ => return None,
        };
        view.is_plannable().then_some(view)
    }

    fn is_plannable(self) -> bool {
        match self {
            Self::Month(month) => is_plannable(month.first()),
            Self::Week(date) => is_plannable(date) || is_plannable(shifted(date, 6)),
            Self::List => true,
        }
    }

    pub fn address(self, filter: &Filter) -> String {
        let path = match self {
            Self::Month(month) => format!("/month/{month}"),
            Self::Week(date) => format!("/week/{date}"),
            Self::List => "/list".to_owned(),
        };
        let owner = filter.owner.map(|id| id.to_string());
        let pairs = [
            ("network", filter.network.map(Network::key)),
            ("label", filter.label.as_deref()),
            ("state", filter.status.map(Status::key)),
            ("needs", filter.needs.map(Need::key)),
            ("owner", owner.as_deref()),
        ];
        let pair = |(name, value): (&str, Option<&str>)| {
            Some(format!("{name}={}", js_sys::encode_uri_component(value?)))
        };
        let query = pairs.into_iter().filter_map(pair).collect::<Vec<_>>().join("&");
        if query.is_empty() { path } else { format!("{path}?{query}") }
    }

    pub fn days(self, week_starts_on: Weekday) -> Option<DateRange> {
        match self {
            Self::Month(month) => Some(month.grid(week_starts_on)),
            Self::Week(date) => Some(DateRange::week_of(date, week_starts_on)),
            Self::List => None,
        }
    }

    /// So many months or weeks on.
    pub fn turned(self, by: i32) -> Self {
        let turned = match self {
            Self::Month(month) => Self::Month(month.plus(by)),
            Self::Week(date) => Self::Week(shifted(date, 7 * i64::from(by))),
            Self::List => self,
        };
        if turned.is_plannable() { turned } else { self }
    }

    /// The same kind of view, on another day.
    pub fn on(self, date: NaiveDate, week_starts_on: Weekday) -> Self {
        match self {
            Self::Month(_) => Self::Month(Month::of(date)),
            Self::Week(_) => Self::Week(DateRange::week_of(date, week_starts_on).first),
            Self::List => self,
        }
    }

    /// The day to stay on when the kind of view changes.
    pub fn anchor(self, today: NaiveDate, week_starts_on: Weekday) -> NaiveDate {
        match self {
            Self::Month(month) if month != Month::of(today) => month.first(),
            Self::Week(date) if self.on(date, week_starts_on) != self.on(today, week_starts_on) => {
                shifted(DateRange::week_of(date, week_starts_on).first, 3)
            }
            _ => today,
        }
    }
}

/// What an address shows over the calendar.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Route {
    Calendar,
    /// `None` for what is no id.
    Post(Option<PostId>),
    Settings,
    Import,
    Trash,
    Unknown,
}

impl Route {
    pub fn from_path(path: &str) -> Self {
        let mut parts = path.trim_matches('/').split('/');
        match (parts.next(), parts.next(), parts.next()) {
            (Some("post"), Some(id), None) => Self::Post(id.parse().ok()),
            (Some("settings"), _, None) => Self::Settings,
            (Some("import"), None, _) => Self::Import,
            (Some("trash"), None, _) => Self::Trash,
            _ if path == "/" || View::from_path(path).is_some() => Self::Calendar,
            _ => Self::Unknown,
        }
    }
}

pub fn parameter(query: &str, name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(query).ok()?.get(name)
}

pub fn filter_from(query: &str) -> Filter {
    let state = parameter(query, "state");
    Filter {
        network: parameter(query, "network").and_then(|key| Network::from_key(&key)),
        label: parameter(query, "label").filter(|label| !label.is_empty()),
        status: Status::ALL.into_iter().find(|status| state.as_deref() == Some(status.key())),
        needs: parameter(query, "needs").and_then(|key| Need::ALL.into_iter().find(|need| need.key() == key)),
        owner: parameter(query, "owner").and_then(|id| id.parse().ok()),
        ..Filter::default()
    }
}

pub fn of_post(id: PostId) -> String {
    format!("/post/{id}")
}
