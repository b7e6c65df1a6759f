//! Changes the team's settings.

use super::{relabelling, work::Work};
use crate::{
    plan::{Error, Result, account::AccountChange, labels, team::SettingsChange},
    server::zones,
};

impl Work<'_> {
    pub async fn change_settings(&mut self, change: &SettingsChange) -> Result<()> {
        if matches!(
            change,
            SettingsChange::AddLabel(_) | SettingsChange::RenameLabel { .. } | SettingsChange::RemoveLabel(_)
        ) {
            relabelling::check_none(self.db).await?;
        }
        if let SettingsChange::Account(_, AccountChange::Poster(Some(poster))) = change
            && self.team.person(*poster).is_none()
        {
            return Err(Error::invalid("poster", "That person is not in the team."));
        }
        self.team.settings.change(change)?;
        self.team.zone = zones::find(&self.team.settings.timezone)?;
        self.team.settings.timezone.clone_from(&self.team.zone.name);
        match change {
            SettingsChange::RenameLabel { from, to } => {
                self.start_relabelling(from, Some(labels::checked(to)?)).await
            }
            SettingsChange::RemoveLabel(name) => self.start_relabelling(name, None).await,
            _ => Ok(()),
        }
    }
}
