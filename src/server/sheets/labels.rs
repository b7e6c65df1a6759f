//! The team's spelling of each label that an import brings.

use std::collections::HashMap;

use crate::plan::{Result, Settings, limits};

/// Looking a name up is slow among a thousand, so each answer is kept.
#[derive(Default)]
pub struct Spellings(HashMap<String, Result<String>>);

impl Spellings {
    /// Adds the label to `settings` if it is new.
    pub fn adopt(&mut self, name: &str, settings: &mut Settings) -> Result<String> {
        let key = name.to_lowercase();
        if !self.0.contains_key(&key) {
            // A column of ids would bring a new name in every row.
            limits::check_count("labels", self.0.len() / 3, limits::LABELS_IN_A_TEAM, "labels in a team")?;
        }
        let spell = || {
            settings.adopt_label(name)?;
            Ok(settings.spell_labels([&name.to_owned()])?.concat())
        };
        self.0.entry(key).or_insert_with(spell).clone()
    }
}
