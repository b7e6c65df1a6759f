//! The real app on a free loopback port, with a folder and a clock of its own.

use std::sync::Arc;

use postboard::{
    plan::Instant,
    server::{App, Clock, Options, Server},
};
use serde_json::{Value, json};
use tokio::{sync::oneshot, task::JoinHandle};

use super::{Caller, Folder, Ran, postboard, run};

/// Sat 2027-01-02 09:15 in Berlin.
pub const NOW: Instant = Instant(1_798_877_700);
pub const PASSWORD: &str = "correct horse battery";

pub struct Site {
    pub app: App,
    pub clock: Clock,
    pub folder: Folder,
    pub anonymous: Caller,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<anyhow::Result<()>>,
}

pub fn clock_at(now: Instant) -> Clock {
    let clock = Clock::default();
    clock.set(now);
    clock
}

impl Site {
    /// Nobody has an account yet.
    pub async fn empty() -> Self {
        Self::with_options(|_| {}).await
    }

    pub async fn with_options(adjust: impl FnOnce(&mut Options)) -> Self {
        Self::start(Folder::new().await, clock_at(NOW), adjust).await
    }

    /// With whatever the folder's database holds.
    pub async fn on(folder: Folder) -> Self {
        Self::start(folder, clock_at(NOW), |_| {}).await
    }

    /// A team in Berlin, and its admin, signed in.
    pub async fn with_ada() -> (Self, Caller) {
        let site = Self::empty().await;
        let ada = site.set_up().await;
        (site, ada)
    }

    pub async fn start(folder: Folder, clock: Clock, adjust: impl FnOnce(&mut Options)) -> Self {
        let app = App::open(&folder.storage(), clock.clone(), folder.outside()).await.unwrap();
        let mut options = Options {
            listen: ([127, 0, 0, 1], 0).into(),
            public_url: None,
            origin_trial_token: None,
            trusted_proxies: Vec::new(),
            writes_per_minute: 0,
        };
        adjust(&mut options);
        let server = Server::bind(app.clone(), options).await.unwrap();
        let mut anonymous = Caller::new(format!("http://{}", server.socket));
        let (stop, stopped) = oneshot::channel();
        let serving = tokio::spawn(server.run(async { drop(stopped.await) }));
        anonymous.openapi = Arc::new(anonymous.get("/api/openapi.json").await.ok());
        Self { app, clock, folder, anonymous, stop, serving }
    }

    pub async fn stop(self) -> Folder {
        self.stop.send(()).unwrap();
        self.serving.await.unwrap().unwrap();
        self.folder
    }

    pub async fn restart(self) -> Self {
        let clock = self.clock.clone();
        Self::start(self.stop().await, clock, |_| {}).await
    }

    /// What the set-up page sends, with the secret of a new link.
    pub async fn setup_form(&self) -> Value {
        let link = self.app.auth.setup_link().await.unwrap().unwrap();
        json!({
            "secret": link.strip_prefix("/setup#").unwrap(),
            "name": "Ada",
            "email": "ada@example.com",
            "password": PASSWORD,
            "timezone": "Europe/Berlin",
            "samples": false,
        })
    }

    pub async fn set_up(&self) -> Caller {
        self.anonymous.with_cookie(&self.anonymous.post("/api/setup", &self.setup_form().await).await)
    }

    pub async fn sign_in(&self, email: &str) -> Caller {
        let attempt = json!({"email": email, "password": PASSWORD});
        self.anonymous.with_cookie(&self.anonymous.post("/api/session", &attempt).await)
    }

    /// Adds a person and signs them in.
    pub async fn member(&self, name: &str, role: &str) -> Caller {
        let email = format!("{name}@example.com");
        let add = format!("user add {email} --name {name} --role {role} --password-stdin");
        run(&mut postboard(self.folder.path(), &add), PASSWORD).ok();
        self.sign_in(&email).await
    }

    /// Runs the program on this site's folder.
    pub fn cli(&self, arguments: &str) -> Ran {
        run(&mut postboard(self.folder.path(), arguments), "")
    }

    /// Every row of every table, read past the server.
    pub async fn contents(&self) -> Vec<String> {
        self.folder.rows().await
    }

    pub fn skip_minutes(&self, minutes: i64) {
        self.clock.set(self.clock.now().plus(minutes * 60));
    }
}
