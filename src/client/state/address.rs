//! What an address says: the calendar view and its filters, a post, or a section of the settings.

use chrono::{NaiveDate, NaiveDateTime, Weekday};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::plan::{
    AccountKey, DateRange, Filter, Month, Need, PostId, Status,
    calendar::{is_plannable, parse_date, parse_time, shifted, spell_time},
};

/// All but what is never special in a query.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Month(Month),
    /// Any day of the week.
    Week(NaiveDate),
    List,
}

impl View {
    pub fn from_path(path: &str) -> Option<Self> {
        let path = path.strip_suffix('/').unwrap_or(path).strip_prefix('/')?;
        let view = match path.split_once('/') {
            Some(("month", month)) => Self::Month(month.parse().ok()?),
            Some(("week", date)) => Self::Week(parse_date(date)?),
            _ if path == "list" => Self::List,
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
        let account = filter.account.map(String::from);
        let pairs = [
            ("network", account.as_deref()),
            ("label", filter.label.as_deref()),
            ("state", filter.status.map(Status::key)),
            ("needs", filter.needs.map(Need::key)),
            ("owner", owner.as_deref()),
        ];
        let pair = |(name, value): (&str, Option<&str>)| {
            Some(format!("{name}={}", utf8_percent_encode(value?, ESCAPED)))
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

/// The view and filters of a calendar's address, given with its query.
pub fn calendar_at(address: &str) -> Option<(View, Filter)> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    Some((View::from_path(path)?, filter_from(query)))
}

pub fn parameter(query: &str, name: &str) -> Option<String> {
    let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    let (_, value) = pairs.into_iter().find(|(key, _)| *key == name)?;
    Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned())
}

pub fn filter_from(query: &str) -> Filter {
    let state = parameter(query, "state");
    Filter {
        account: parameter(query, "network").and_then(|key| AccountKey::parse(&key)),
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

/// Where an account is connected, mended or disconnected.
pub fn connect_address(account: AccountKey) -> String {
    format!("/connect/{account}")
}

/// An admin's link for the owner of a profile. With an `invitation`, it lets them join first.
pub fn owner_link(account: AccountKey, secret: &str, invitation: Option<&str>) -> String {
    match invitation {
        Some(invitation) => format!("{invitation}.{account}.{secret}"),
        None => format!("{}#{secret}", connect_address(account)),
    }
}

/// A link's own secret, and the address to go on to once it is used.
pub fn split_link(fragment: &str) -> (&str, Option<String>) {
    let Some((own, rest)) = fragment.split_once('.') else { return (fragment, None) };
    let next = rest
        .split_once('.')
        .and_then(|(key, secret)| Some(owner_link(AccountKey::parse(key)?, secret, None)));
    (own, next)
}

/// The editor on a post that is made only once something is put in it, as in `?new=2027-03-16_09:30`.
pub fn of_new_post(id: PostId, at: Option<NaiveDateTime>) -> String {
    let at = at.map(|at| format!("={}_{}", at.date(), spell_time(at.time()))).unwrap_or_default();
    format!("{}?new{at}", of_post(id))
}

/// The time in the value of `new`.
pub fn start_of_new_post(new: &str) -> Option<NaiveDateTime> {
    let (date, time) = new.split_once('_')?;
    Some(parse_date(date)?.and_time(parse_time(time)?))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Calendar,
    Accounts,
    Slots,
    Labels,
    People,
    Agents,
    Export,
    Health,
    Account,
}

impl Section {
    /// Each with the end of its address, and its name.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Calendar, "calendar", "Calendar"),
        (Self::Accounts, "accounts", "Accounts"),
        (Self::Slots, "slots", "Posting slots"),
        (Self::Labels, "labels", "Labels"),
        (Self::People, "people", "People"),
        (Self::Agents, "agents", "Agents"),
        (Self::Export, "export", "Export and feed"),
        (Self::Health, "health", "Health"),
        (Self::Account, "account", "Your account"),
    ];

    /// The first, for a key that names none.
    pub fn from_key(wanted: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|(_, key, _)| *key == wanted)
            .map_or(Self::Calendar, |(section, ..)| section)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn date(text: &str) -> NaiveDate {
        text.parse().unwrap()
    }

    fn view(path: &str) -> View {
        View::from_path(path).unwrap()
    }

    #[test]
    fn a_view_and_its_filters_come_back_from_their_address() {
        let filter = Filter {
            account: Some(AccountKey::X),
            label: Some("R&D = 100% + café?".to_owned()),
            status: Some(Status::Draft),
            needs: Some(Need::Review),
            ..Filter::default()
        };
        for view in ["/month/2027-03", "/week/2027-03-15", "/list/"].map(view) {
            assert_eq!(calendar_at(&view.address(&filter)), Some((view, filter.clone())));
        }
        assert_eq!(filter_from("label=Big+launch&state=lost").label.as_deref(), Some("Big launch"));
    }

    #[test]
    fn other_addresses_are_no_calendar() {
        for path in
            ["/", "/month/2027-13", "/month/1999-12", "/week/2101-01-01", "/list/2", "//list", "/trash"]
        {
            assert_eq!(calendar_at(path), None, "{path}");
        }
    }

    #[test]
    fn turning_stops_at_the_ends_of_the_calendar() {
        assert_eq!(view("/month/2027-12").turned(1), view("/month/2028-01"));
        assert_eq!(view("/month/2100-12").turned(1), view("/month/2100-12"));
        assert_eq!(view("/week/2027-03-15").turned(-1), view("/week/2027-03-08"));
    }

    #[test]
    fn another_kind_of_view_stays_on_today_or_on_most_of_the_days_shown() {
        let anchor = |path| view(path).anchor(date("2027-01-12"), Weekday::Mon);
        assert_eq!(anchor("/month/2027-01"), date("2027-01-12"));
        assert_eq!(anchor("/month/2027-03"), date("2027-03-01"));
        assert_eq!(anchor("/week/2027-03-29"), date("2027-04-01"));
    }

    #[test]
    fn a_new_post_keeps_its_time_in_its_address() {
        let (id, at) = (PostId::from_random(1), date("2027-03-16").and_hms_opt(9, 30, 0));
        for at in [at, None] {
            let address = of_new_post(id, at);
            let new = parameter(address.split_once('?').unwrap().1, "new").unwrap();
            assert_eq!(start_of_new_post(&new), at);
        }
    }
}
