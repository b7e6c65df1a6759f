//! `postboard serve` as a process of its own, for tests that stop or kill it.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command},
};

use serde_json::json;

use super::{Caller, Folder, PASSWORD, postboard, run};

pub const SERVE: &str = "serve --listen 127.0.0.1:0";

/// Killed without warning when this is dropped.
pub struct Serving(Child);

impl Serving {
    /// Also gives the last word of each of the first lines that it prints.
    pub fn start<const LINES: usize>(folder: &Path) -> (Self, [String; LINES]) {
        // Neither the host's zone nor its zone files may matter.
        Self::by(postboard(folder, SERVE).env("TZ", "Pacific/Auckland").env("TZDIR", folder))
    }

    pub fn by<const LINES: usize>(command: &mut Command) -> (Self, [String; LINES]) {
        let mut serving = Self(command.spawn().unwrap());
        let mut lines = BufReader::new(serving.0.stdout.as_mut().unwrap()).lines();
        let words =
            [(); LINES].map(|()| lines.next().unwrap().unwrap().rsplit(' ').next().unwrap().to_owned());
        (serving, words)
    }

    /// Adds an admin, and signs her in.
    pub async fn with_ada(folder: &Folder) -> (Self, Caller) {
        let add = "user add ada@example.com --name Ada --role admin --password-stdin";
        run(&mut postboard(folder.path(), add), PASSWORD).ok();
        let (serving, [address]) = Self::start(folder.path());
        let anonymous = Caller::new(address);
        let attempt = json!({"email": "ada@example.com", "password": PASSWORD});
        (serving, anonymous.with_cookie(&anonymous.post("/api/session", &attempt).await))
    }

    /// Another process on the same data, and the same person talking to it.
    pub fn again(folder: &Folder, caller: &Caller) -> (Self, Caller) {
        let (serving, [address]) = Self::start(folder.path());
        (serving, caller.moved_to(&Caller::new(address)))
    }

    pub fn terminate(&self) {
        let kill = Command::new("sh").arg("-c").arg(format!("kill -TERM {}", self.0.id())).status();
        assert!(kill.unwrap().success());
    }

    pub fn exit_code(mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

/// For what happens by itself, and says nothing when it has. The limit is only so that a hang fails its test.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..3_000 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("it never happened");
}
