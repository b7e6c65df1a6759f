//! A new team's first admin, time zone and sample posts.

mod samples;

use super::{Clock, auth::Auth, db::Database, planner::Planner, zones};
use crate::{
    plan::{Action, Actor, Channel, Result, team::SettingsChange},
    wire::Setup,
};

#[derive(Clone)]
pub struct FirstSetup {
    db: Database,
    clock: Clock,
    auth: Auth,
    planner: Planner,
}

impl FirstSetup {
    pub fn new(db: &Database, clock: &Clock, auth: &Auth, planner: &Planner) -> Self {
        Self { db: db.clone(), clock: clock.clone(), auth: auth.clone(), planner: planner.clone() }
    }

    /// Returns the secret of the admin's sign-in.
    pub async fn run(&self, setup: Setup) -> Result<String> {
        self.auth.check_setup_link(&setup.secret).await?;
        zones::find(&setup.timezone)?;
        let (admin, secret) =
            self.auth.add_first_admin(&setup.secret, &setup.name, &setup.email, setup.password).await?;

        let actor = Actor::of(&admin, Channel::Page);
        self.planner
            .perform(actor.clone(), Action::Settings(SettingsChange::Timezone(setup.timezone)))
            .await?;
        if setup.samples {
            let team = self.db.team(&mut *self.db.reader().await?).await?;
            self.planner.perform(actor, samples::action(&team, self.clock.now())).await?;
        }
        Ok(secret)
    }
}
