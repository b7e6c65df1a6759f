//! A restore never makes a post go out again.

use std::path::Path;

use postboard::plan::{Op, connection::Pause, delivery::State};
use tempfile::TempDir;

use super::{fakes::Kind, rig::Rig, sending::DUE};
use crate::support::*;

impl Rig {
    /// Into `other` or, without one, over its own database.
    async fn restored(self, backup: &Path, other: Option<Folder>) -> Self {
        let Self { site, ada, fakes, account, remote } = self;
        let (clock, old) = (site.clock.clone(), site.stop().await);
        let folder = other.unwrap_or(old);
        folder.set_stand_in(&fakes.address);
        assert_says(folder.run("restore", backup).await.ok(), &["Publishing is paused"]);
        let site =
            Site::start(folder, clock, |options| options.public_url = Some("https://plan.test".into())).await;
        let ada = ada.moved_to(&site.anonymous);
        assert_eq!(ada.session().await.team.publishing.pause, Some(Pause::AfterRestore));
        Self { site, ada, fakes, account, remote }
    }
}

#[tokio::test]
async fn a_restore_keeps_the_deliveries_and_tokens_of_what_it_replaces() {
    let (rig, scratch) = (Rig::new(Kind::X).await, TempDir::new().unwrap());
    let (sent, unqueued) = (rig.queued("Sent").await, rig.queued("Unqueued").await);
    let (stays, moved) = (rig.queued("Stays").await, rig.queued("Moved").await);
    let queued_since = rig.ada.create(rig.copy("Queued since")).await.id;
    rig.ada.change(stays, Op::Schedule(at("2027-01-05 10:00"))).await;
    let backup = scratch.path().join("backup");
    rig.site.folder.run("backup", &backup).await.ok();
    rig.ada.change(unqueued, Op::Unqueue(None)).await;
    rig.ada.change(moved, Op::Schedule(at("2027-01-05 10:00"))).await;
    rig.ada.queue(queued_since).await;
    rig.run_until(DUE).await;

    let rig = rig.restored(&backup, None).await;
    for (post, state) in [
        (sent, State::Posted),
        (queued_since, State::Posted),
        (unqueued, State::NotQueued),
        (moved, State::NotQueued),
        (stays, State::Queued),
    ] {
        assert_eq!(rig.state(post).await, state);
    }
    rig.pause(false).await;
    // The backup's refresh token has been used up.
    assert_eq!(rig.outcome(stays).await.state, State::Posted);
    assert_eq!(rig.texts().len(), 3);
    rig.site.folder.assert_sound().await;
}

#[tokio::test]
async fn a_standby_that_has_fallen_behind_does_not_bring_back_its_tokens() {
    let (rig, scratch, standby) = (Rig::new(Kind::X).await, TempDir::new().unwrap(), Folder::new().await);
    let backup = scratch.path().join("backup");
    rig.site.folder.run("backup", &backup).await.ok();
    standby.run("restore", &backup).await.ok();
    rig.skip_days(1).await;
    let id = rig.queued("After the move").await;
    rig.site.folder.run("backup", &backup).await.ok();
    // On PostgreSQL the key is a setting.
    drop(std::fs::copy(rig.site.folder.path().join("secret.key"), standby.path().join("secret.key")));

    let rig = rig.restored(&backup, Some(standby)).await;
    rig.pause(false).await;
    assert_eq!(rig.outcome(id).await.state, State::Posted);
}

#[tokio::test]
async fn without_the_old_database_whatever_has_fallen_due_since_the_backup_is_unknown() {
    let (rig, scratch) = (Rig::new(Kind::LinkedinPage).await, TempDir::new().unwrap());
    let (sent, later) = (rig.queued("Sent").await, rig.queued("Later").await);
    let queued_since = rig.ada.create(rig.copy("Queued since")).await.id;
    rig.ada.change(later, Op::Schedule(at("2027-01-05 10:00"))).await;
    let backup = scratch.path().join("backup");
    rig.site.folder.run("backup", &backup).await.ok();
    rig.ada.queue(queued_since).await;
    rig.run_until(DUE).await;

    let fresh = Folder::new().await;
    // The first of two restores is no witness for the second.
    fresh.run("restore", &backup).await.ok();
    let rig = rig.restored(&backup, Some(fresh)).await;
    rig.pause(false).await;
    rig.checked().await;
    assert_eq!([rig.state(sent).await, rig.state(queued_since).await], [State::Unknown; 2]);
    assert_eq!((rig.state(later).await, rig.texts().len()), (State::Queued, 2));
}
