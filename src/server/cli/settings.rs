//! `postboard settings`.

use anyhow::Context;
use clap::Subcommand;

use crate::{
    plan::{Action, Actor, team::SettingsChange},
    server::App,
};

#[derive(Subcommand)]
pub enum SettingsCommand {
    /// Change one setting
    #[command(subcommand)]
    Set(Setting),
}

#[derive(Subcommand)]
pub enum Setting {
    /// The zone that the calendar is drawn in. Posts keep their instants
    Timezone {
        /// An IANA name, such as Europe/Berlin
        name: String,
    },
    /// The first day of the week
    WeekStart {
        /// Such as monday or sunday
        day: String,
    },
}

pub async fn set(app: &App, setting: Setting) -> anyhow::Result<()> {
    let change = match setting {
        Setting::Timezone { name } => SettingsChange::Timezone(name),
        Setting::WeekStart { day } => {
            SettingsChange::WeekStartsOn(day.parse().ok().context("name a day of the week, such as monday")?)
        }
    };
    app.planner.perform(Actor::command_line(), Action::Settings(change)).await?;
    Ok(())
}
