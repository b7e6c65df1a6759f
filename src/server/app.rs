//! The services, wired to one database and one clock.

use super::{
    Clock, Storage,
    auth::Auth,
    connecting::Connector,
    db::Database,
    erasing::Eraser,
    exports::Exports,
    feeds::Feeds,
    health::Monitor,
    history::Histories,
    imports::Imports,
    live_updates::LiveUpdates,
    media::MediaStore,
    networks::{Files, LinkedinVersion},
    outbound::{Outbound, Reach},
    planner::Planner,
    posts::Posts,
    publishing::Publisher,
    secret_key::SecretKey,
    setup::FirstSetup,
    team::TeamRecord,
};

/// The operator's settings for dealing with the networks. Not `Debug`, since it holds a key.
#[derive(Clone, Default)]
pub struct Outside {
    pub reach: Reach,
    pub secret_key: Option<String>,
    pub linkedin_version: LinkedinVersion,
}

/// What every request and command-line call works with.
#[derive(Clone)]
pub struct App {
    pub auth: Auth,
    pub clock: Clock,
    pub connector: Connector,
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
    pub publisher: Publisher,
    pub setup: FirstSetup,
    pub team: TeamRecord,
    db: Database,
}

impl App {
    /// Creates and migrates the database as needed.
    pub async fn open(storage: &Storage, clock: Clock, outside: Outside) -> anyhow::Result<Self> {
        let db = Database::open(storage).await?;
        #[cfg(unix)]
        super::privacy::keep_to_owner(&storage.folder)?;
        let (auth, planner) = (Auth::new(&db, &clock), Planner::new(&db, &clock));
        let media = MediaStore::new(&db, &clock);
        let (outbound, key) = (Outbound::new(outside.reach), SecretKey::new(outside.secret_key, storage));
        let files = Files { media: media.clone(), key: key.clone(), team: TeamRecord::new(&db) };
        let publisher = Publisher {
            db: db.clone(),
            clock: clock.clone(),
            planner: planner.clone(),
            outbound,
            key,
            files,
            linkedin_version: outside.linkedin_version,
        };
        publisher.settle_a_restore().await?;
        Ok(Self {
            connector: Connector::new(&publisher),
            publisher,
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
