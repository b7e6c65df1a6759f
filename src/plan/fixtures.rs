//! A team and a clock for unit tests.

use std::sync::Arc;

use chrono::NaiveDate;
use proptest::test_runner::{Config, RngSeed};

use super::{Instant, Settings, Team, Zone, calendar};

/// Sat 2027-01-02 09:15 in Berlin.
pub const NOW: Instant = Instant(1_798_877_700);

pub fn date(text: &str) -> NaiveDate {
    calendar::parse_date(text).unwrap()
}

pub fn team() -> Arc<Team> {
    let zone = Zone { name: "Europe/Berlin".to_owned(), offsets: vec![(Instant(0), 3600)] };
    Arc::new(Team {
        publishing: super::connection::Publishing::default(),
        revision: 1,
        settings: Settings::new(&zone.name),
        zone: Arc::new(zone),
        people: Vec::new(),
    })
}

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
