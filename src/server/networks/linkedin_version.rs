//! The version of LinkedIn's API that the server asks for.

use std::{fmt, str::FromStr};

/// A year and a month. LinkedIn brings one out each month, and serves it for about a year.
#[derive(Clone, Copy)]
pub struct LinkedinVersion(u32);

impl Default for LinkedinVersion {
    fn default() -> Self {
        Self(202_611)
    }
}

impl FromStr for LinkedinVersion {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_month =
            |number: &u32| (2000..3000).contains(&(number / 100)) && (1..=12).contains(&(number % 100));
        text.trim().parse().ok().filter(is_month).map(Self).ok_or("write a year and a month, such as 202611")
    }
}

impl fmt::Display for LinkedinVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
