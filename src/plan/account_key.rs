//! The name by which posts, tools and sheets refer to an account.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::{Network, length, network::Description};

const LONGEST_KEY: usize = 32;

/// Never changes. The first account on a network has that network's key, and a further one such as `linkedin_maya`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct AccountKey {
    network: Network,
    /// What follows the network's key and `_`. Empty for the first.
    suffix: ArrayString<LONGEST_KEY>,
}

impl AccountKey {
    pub const LINKEDIN: Self = Self::first(Network::Linkedin);
    pub const X: Self = Self::first(Network::X);

    pub const fn first(network: Network) -> Self {
        Self { network, suffix: ArrayString::new_const() }
    }

    /// Whether the team has such an account is for the settings to say.
    pub fn parse(key: &str) -> Option<Self> {
        let Some((network, suffix)) = key.split_once('_') else {
            return Network::from_key(key).map(Self::first);
        };
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        let suffix = ArrayString::from(suffix).ok().filter(|suffix| suffix.split('_').all(is_word))?;
        Some(Self { network: Network::from_key(network)?, suffix })
    }

    /// The keys that a further account of that name may get, in order: the name itself, then with a number.
    pub(super) fn candidates(network: Network, name: &str) -> impl Iterator<Item = Self> {
        let stem = format!("{}_{}", network.key(), stem(name));
        let numbered = (2..).map({
            let stem = stem.trim_end_matches('_').to_owned();
            move |number| format!("{stem}_{number}")
        });
        std::iter::once(stem).chain(numbered).filter_map(|key| Self::parse(&key))
    }

    pub fn network(self) -> Network {
        self.network
    }

    pub fn description(self) -> &'static Description {
        self.network.description()
    }

    pub fn is_first(self) -> bool {
        self.suffix.is_empty()
    }

    /// "Maya" for `linkedin_maya`, and nothing for the first on a network.
    pub fn given_name(self) -> String {
        let word = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        self.suffix.split_terminator('_').map(word).collect::<Vec<_>>().join(" ")
    }

    /// "LinkedIn" or "LinkedIn (Maya)", for where the settings are not at hand. Prefer `Settings::caption`.
    pub fn name(self) -> String {
        match self.is_first() {
            true => self.network.name().to_owned(),
            false => format!("{} ({})", self.network.name(), self.given_name()),
        }
    }
}

impl fmt::Display for AccountKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.network.key())?;
        if self.is_first() { Ok(()) } else { write!(f, "_{}", self.suffix) }
    }
}

impl fmt::Debug for AccountKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for AccountKey {
    type Err = &'static str;

    fn from_str(key: &str) -> Result<Self, Self::Err> {
        Self::parse(key).ok_or("not an account's key, such as linkedin or linkedin_maya")
    }
}

impl From<AccountKey> for String {
    fn from(key: AccountKey) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for AccountKey {
    type Error = &'static str;

    fn try_from(key: String) -> Result<Self, Self::Error> {
        key.parse()
    }
}

/// A name's Latin letters and digits, short enough to take a number.
fn stem(name: &str) -> String {
    let letters = length::decomposed(&name.to_lowercase());
    let words = letters.split(|sign: char| sign.is_whitespace() || "-_./&".contains(sign));
    let words = words.map(|word| word.chars().filter(char::is_ascii_alphanumeric).collect::<String>());
    let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    stem.truncate(LONGEST_KEY - "_999".len());
    stem.trim_end_matches('_').to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::plan::fixtures::seeded;

    #[test]
    fn a_key_comes_from_the_name() {
        let keys =
            |name| AccountKey::candidates(Network::X, name).take(2).map(String::from).collect::<Vec<_>>();
        assert_eq!(keys("Maya"), ["x_maya", "x_maya_2"]);
        assert_eq!(keys(" Zoë O’Neil-Ruiz ")[0], "x_zoe_oneil_ruiz");
        assert_eq!(keys("山田"), ["x_2", "x_3"]);
    }

    #[test]
    fn only_a_plain_key_is_read() {
        for other in [
            "",
            "_",
            "x_",
            "x__a",
            "x_a_",
            "X",
            "x_Maya",
            "x_é",
            "orkut_maya",
            &format!("x_{}", "a".repeat(33)),
        ] {
            assert_eq!(AccountKey::parse(other), None, "{other}");
        }
        assert_eq!(AccountKey::parse("linkedin_maya_2").unwrap().name(), "LinkedIn (Maya 2)");
    }

    proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_name_gives_keys_that_read_back(name in "(\\PC|[a-c _.-]){0,100}") {
    for key in AccountKey::candidates(Network::Linkedin, &name).take(200) {
    prop_assert!(!key.is_first());
    prop_assert_eq!(AccountKey::parse(&key.to_string()), Some(key));
    }
    }
    }
}
