//! The places where a post can be dropped or started.

use std::fmt;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use crate::plan::{
    calendar::{parse_date, parse_time, spell_time, time_of_day},
    moves::Destination,
    team::USUAL_TIME,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Drafts,
    Day(NaiveDate),
    Hour(NaiveDate, u32),
    Slot(NaiveDate, NaiveTime),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drafts => f.write_str("drafts"),
            Self::Day(date) => write!(f, "{date}"),
            Self::Hour(date, hour) => write!(f, "{date} {hour}"),
            Self::Slot(date, time) => write!(f, "{date} {}", spell_time(*time)),
        }
    }
}

impl Target {
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name.split_once(' ') {
            None => parse_date(name).map_or(Self::Drafts, Self::Day),
            Some((date, time)) => match parse_time(time) {
                Some(time) => Self::Slot(parse_date(date)?, time),
                None => Self::Hour(parse_date(date)?, time.parse().ok()?),
            },
        })
    }

    /// Where a post lands that is now at `from`. It keeps its time wherever it can, also in a slip within its hour.
    /// A draft that lands on a day gets that day's `usual` time.
    pub fn moment(
        self,
        from: Option<NaiveDateTime>,
        usual: impl FnOnce(NaiveDate) -> NaiveTime,
    ) -> Option<NaiveDateTime> {
        let time = from.map(|from| from.time());
        Some(match self {
            Self::Drafts => return None,
            Self::Day(date) => date.and_time(time.unwrap_or_else(|| usual(date))),
            Self::Hour(date, hour) => {
                date.and_time(time.filter(|time| time.hour() == hour).unwrap_or(time_of_day(hour * 60)))
            }
            Self::Slot(date, time) => from
                .filter(|from| (from.date(), from.hour()) == (date, time.hour()))
                .unwrap_or(date.and_time(time)),
        })
    }

    pub fn destination(self, from: Option<NaiveDateTime>) -> Destination {
        match self {
            Self::Day(date) => Destination::Day(date),
            _ => self.moment(from, |_| USUAL_TIME).map_or(Destination::Drafts, Destination::At),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lands(target: &str, from: Option<&str>) -> String {
        let from = from.map(|from| from.parse().unwrap());
        let moment = Target::parse(target).unwrap().moment(from, |_| time_of_day(600));
        moment.map_or("nowhere".to_owned(), |moment| moment.to_string())
    }

    #[test]
    fn a_target_comes_back_from_its_name() {
        for name in ["drafts", "2027-03-16", "2027-03-16 9", "2027-03-16 09:30"] {
            assert_eq!(Target::parse(name).unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_post_keeps_its_time_wherever_it_can() {
        let from = Some("2027-03-15T12:45:00");
        assert_eq!(lands("2027-03-16", from), "2027-03-16 12:45:00");
        assert_eq!(lands("2027-03-16 12", from), "2027-03-16 12:45:00");
        assert_eq!(lands("2027-03-16 13", from), "2027-03-16 13:00:00");
        assert_eq!(lands("2027-03-15 12:00", from), "2027-03-15 12:45:00");
        assert_eq!(lands("2027-03-16 12:00", from), "2027-03-16 12:00:00");
        assert_eq!(lands("2027-03-16", None), "2027-03-16 10:00:00");
        assert_eq!(lands("drafts", from), "nowhere");
    }
}
