//! The services, wired to one database and one clock.

use super::{
    Clock, Storage, auth::Auth, db::Database, erasing::Eraser, exports::Exports, feeds::Feeds,
    health::Monitor, history::Histories, imports::Imports, live_updates::LiveUpdates, media::MediaStore,
    planner::Planner, posts::Posts, setup::FirstSetup, team::TeamRecord,
};

/// What every request and command-line call works with.
#[derive(Clone)]
pub struct App {
    pub auth: Auth,
    pub clock: Clock,
    pub eraser: Eraser,
    pub exports: Exports,
    pub feeds: Feeds,
    pub health: Monitor,
    pub histories: Histories,
    pub imports: Imports,
    pub live_updates: LiveUpdates,
    pub media: MediaStore,
    pub planner: Planner,
    pub posts: Posts,
    pub setup: FirstSetup,
    pub team: TeamRecord,
    db: Database,
}

impl App {
    /// Creates and migrates the database as needed.
    pub async fn open(storage: &Storage, clock: Clock) -> anyhow::Result<Self> {
        let db = Database::open(storage).await?;
        #[cfg(unix)]
        super::privacy::keep_to_owner(&storage.folder)?;
        let (auth, planner) = (Auth::new(&db, &clock), Planner::new(&db, &clock));
        let media = MediaStore::new(&db, &clock);
        Ok(Self {
            eraser: Eraser::new(&db, &media, &planner),
            exports: Exports::new(&db),
            feeds: Feeds::new(&db, &clock),
            health: Monitor::new(&db, &clock, storage),
            histories: Histories::new(&db),
            imports: Imports::new(&db, &clock, &planner),
            live_updates: LiveUpdates::new(&db, &clock),
            posts: Posts::new(&db, &clock),
            setup: FirstSetup::new(&db, &clock, &auth, &planner),
            team: TeamRecord::new(&db),
            auth,
            media,
            planner,
            clock,
            db,
        })
    }

    /// Waits for the transactions that have begun.
    pub async fn close(&self) {
        self.db.close().await;
    }
}
