//! Labels: a post names them, and the team gives each a colour.

use serde::{Deserialize, Serialize};

use super::{Error, Result, Settings, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Blue,
    Pink,
    Green,
    Orange,
    Teal,
    Yellow,
    Purple,
    Grey,
}

impl Colour {
    pub const ALL: [Self; 8] = [
        Self::Blue,
        Self::Pink,
        Self::Green,
        Self::Orange,
        Self::Teal,
        Self::Yellow,
        Self::Purple,
        Self::Grey,
    ];

    pub fn key(self) -> &'static str {
        ["blue", "pink", "green", "orange", "teal", "yellow", "purple", "grey"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub colour: Colour,
}

/// Whatever the case or spacing.
pub fn same(one: &str, other: &str) -> bool {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        words(name).flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']))
    }
    folded(one).eq(folded(other))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}

pub fn checked(name: &str) -> Result<String> {
    let name = words(name).collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        return Err(Error::invalid("labels", "A label needs a name."));
    }
    limits::check_text("labels", &name, limits::LABEL)?;
    Ok(name)
}

impl Settings {
    pub fn label(&self, name: &str) -> Option<&Label> {
        let exact = self.labels.iter().find(|label| label.name == name);
        exact.or_else(|| self.labels.iter().find(|label| same(&label.name, name)))
    }

    /// `names` as the team spells them, each once.
    pub fn spell_labels<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<Vec<String>> {
        let mut spelled: Vec<String> = Vec::new();
        for name in names {
            let name = checked(name)?;
            if !spelled.iter().any(|earlier| same(earlier, &name)) {
                spelled.push(self.label(&name).map_or(name, |label| label.name.clone()));
                limits::check_count("labels", spelled.len(), limits::LABELS_ON_A_POST, "labels on a post")?;
            }
        }
        Ok(spelled)
    }

    /// Adds a label that the team does not have yet, in the least used colour.
    pub fn adopt_label(&mut self, name: &str) -> Result<()> {
        if self.label(name).is_none() {
            limits::check_count(
                "labels",
                self.labels.len() + 1,
                limits::LABELS_IN_A_TEAM,
                "labels in a team",
            )?;
            let uses = |colour: &Colour| self.labels.iter().filter(|label| label.colour == *colour).count();
            let colour = Colour::ALL.into_iter().min_by_key(uses).unwrap_or(Colour::Blue);
            self.labels.push(Label { name: checked(name)?, colour });
        }
        Ok(())
    }
}
