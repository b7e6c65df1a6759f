//! `backup`, `restore`, and the backups that nobody asks for.

use std::{cell::Cell, path::PathBuf};

use futures::future::join_all;
use postboard::{
    plan::{Actor, Post, team::SettingsChange},
    replica::{Received, Replica, Unsaved},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

async fn backup_of(folder: &Folder) -> PathBuf {
    let file = folder.path().join("plan.backup");
    assert_eq!(folder.run("backup", &file).await.ok(), "");
    file
}

/// Also run from one database into the other.
pub async fn check_a_backup_under_load(source: Folder, target: Folder) {
    let site = Site::on(source).await;
    let ada = site.set_up().await;
    sample::fill(&site, &ada).await;
    let mut expected = ada.every_post().await;

    let mut typists: [Typist; 4] = Default::default();
    let (saves, stop) = (Cell::new(0), Cell::new(false));
    let typing = join_all(typists.iter_mut().map(|typist| typist.keep_saving(&ada, &saves, &stop)));
    let (_, (file, saved_before)) = tokio::join!(typing, async {
        eventually(async || saves.get() >= 10).await;
        let saved_before = saves.get();
        let file = backup_of(&site.folder).await;
        let saved_after = saves.get();
        eventually(async || saves.get() > saved_after + 4).await;
        stop.set(true);
        (file, saved_before)
    });

    target.run("restore", &file).await.ok();
    target.assert_sound().await;
    let in_order = "SELECT id FROM commands ORDER BY position";
    let (log, restored_log) = (site.folder.sql(in_order).await, target.sql(in_order).await);
    assert!(restored_log.len() < log.len() && log.starts_with(&restored_log));
    let mut held = 0;
    for typist in &typists {
        let kept: Vec<_> =
            typist.confirmed.iter().filter(|(id, _)| restored_log.contains(&id.to_string())).collect();
        held += kept.len();
        expected.extend(kept.last().map(|(_, post)| Post::clone(post)));
    }
    assert!(held >= saved_before);

    let restored = Site::on(target).await;
    let mut found = ada.moved_to(&restored.anonymous).every_post().await;
    found.sort_by_key(|post| post.number);
    expected.sort_by_key(|post| post.number);
    assert_eq!(found, expected);
}

/// Also run from one database into the other.
pub async fn check_that_everything_moves(source: Folder, target: Folder) {
    source.take_the_tests_key();
    target.take_the_tests_key();
    let site = Site::on(source).await;
    let ada = site.set_up().await;
    sample::fill(&site, &ada).await;
    let everything = ada.everything().await;
    let said = format!("Restored {} posts.", everything["posts"].as_array().unwrap().len());
    assert_says(
        target.run("restore", &backup_of(&site.folder).await).await.ok(),
        &[&said, "Publishing is paused"],
    );

    let restored = Site::on(target).await;
    let without_address =
        |rows: Vec<String>| Vec::from_iter(rows.into_iter().filter(|row| !row.starts_with("team|")));
    assert_eq!(
        without_address(restored.folder.lasting_rows().await),
        without_address(site.folder.lasting_rows().await)
    );
    let ada = ada.moved_to(&restored.anonymous);
    assert_eq!(ada.everything().await, everything);
    ada.create(titled("Life goes on")).await;
    restored.folder.assert_sound().await;
}

#[tokio::test]
async fn a_backup_under_load_holds_the_plan_as_it_was_at_one_moment() {
    check_a_backup_under_load(Folder::new().await, Folder::new().await).await;
}

#[tokio::test]
async fn a_restore_brings_back_every_row() {
    check_that_everything_moves(Folder::new().await, Folder::new().await).await;
}

#[tokio::test]
async fn a_tab_reloads_after_a_restore_even_if_the_log_has_grown_past_it_again() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    let file = backup_of(&folder).await;
    for zone in ["Asia/Tokyo", "Europe/Berlin"] {
        ada.set(SettingsChange::Timezone(zone.into())).await;
    }
    let session = ada.session().await;
    let mut tab = Replica::new(
        Actor::command_line(),
        session.team,
        session.epoch,
        session.position,
        Unsaved::default(),
    );
    drop(serving);

    // Each restore of the same file is a log of its own.
    for posts in [2, 5, 0] {
        folder.run("restore", &file).await.ok();
        let (_serving, ada) = Serving::again(&folder, &ada);
        for _ in 0..posts {
            ada.create(titled("Since")).await;
        }
        let mut stream = ada.listen_in(tab.epoch(), tab.position()).await;
        assert_eq!(tab.receive(&stream.event().await.unwrap()), Received::Reload);
        assert_eq!((tab.position(), tab.team().zone.name.as_str()), (posts, "UTC"));
        let post = ada.create(titled("Live")).await;
        assert_eq!(tab.receive(&stream.news().await.unwrap()), Received::Changes);
        assert_eq!(tab.confirmed()[&post.id], post);
    }
}

/// A backup whose checksum is right, of a database that these statements have changed.
async fn altered(backup: &[u8], statements: &str) -> Vec<u8> {
    const LABEL: &str = "\nPostboard backup, SHA-256 ";
    let folder = Folder::sqlite();
    let file = folder.path().join("postboard.db");
    std::fs::write(&file, &backup[..backup.len() - LABEL.len() - 65]).unwrap();
    folder.sql(statements).await;
    let database = std::fs::read(file).unwrap();
    let seal = format!("{LABEL}{}\n", hex::encode(Sha256::digest(&database)));
    [database, seal.into_bytes()].concat()
}

#[tokio::test]
async fn a_restore_changes_nothing_unless_the_backup_is_whole_and_the_server_has_stopped() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    ada.create(titled("Launch")).await;
    let file = backup_of(&folder).await;
    ada.create(titled("Later")).await;
    let (good, before) = (std::fs::read(&file).unwrap(), folder.rows().await);
    let refused = async |says: &str| {
        let ran = folder.run("restore", &file).await;
        assert_eq!(ran.code, Some(1), "{says}");
        assert_says(&ran.stderr, &["cannot restore", says]);
        assert_eq!(folder.rows().await, before);
    };
    refused("stop every Postboard server").await;
    drop(serving);

    let mut misspelt = good.clone();
    misspelt[good.windows(6).position(|word| word == b"Launch").unwrap()] = b'H';
    for (bytes, says) in [
        (Vec::new(), "not a Postboard backup"),
        (good[..good.len() - 1].into(), "cut short"),
        (misspelt, "checksum does not match"),
        (altered(&good, "UPDATE posts SET doc = '{}'").await, "damaged: a post"),
        (
            altered(&good, "PRAGMA foreign_keys = off; DELETE FROM commands").await,
            "refers to one that is missing",
        ),
        (altered(&good, NEWER_RELEASE).await, "newer Postboard"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        refused(says).await;
    }
    std::fs::remove_file(&file).unwrap();
    refused("No such file").await;
}

#[tokio::test]
async fn a_restore_can_be_taken_back() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    let file = backup_of(&folder).await;
    ada.create(titled("Not in the backup")).await;
    drop(serving);
    let ran = folder.run("restore", &file).await;
    assert_eq!(folder.sql("SELECT id FROM posts").await.len(), 0);

    let kept = ran.ok().split_once("before is in ").unwrap().1;
    assert_says(folder.run("restore", kept.as_ref()).await.ok(), &["Restored 1 post."]);
    let (_serving, ada) = Serving::again(&folder, &ada);
    assert_eq!(ada.every_post().await[0].heading(), "Not in the backup");
}

#[tokio::test]
async fn a_restore_brings_back_no_person_token_or_password_unless_it_is_told_to() {
    let folder = Folder::new().await;
    let (serving, ada) = Serving::with_ada(&folder).await;
    run(
        &mut postboard(folder.path(), "user add ben@example.com --name Ben --role admin --password-stdin"),
        PASSWORD,
    )
    .ok();
    let token = ada.token("Leaked", false).await;
    let file = backup_of(&folder).await;
    let [ben, id] = ["users WHERE name = 'Ben'", "secrets WHERE kind = 'token'"]
        .map(|rows| format!("SELECT id FROM {rows}"));
    ada.delete(&format!("/api/people/{}", folder.sql(&ben).await[0])).await.ok::<Value>();
    ada.delete(&format!("/api/tokens/{}", folder.sql(&id).await[0])).await.ok::<Value>();
    ada.post("/api/me/password", &json!({"current": PASSWORD, "new": "quite another password"}))
        .await
        .ok::<Value>();
    drop(serving);

    for (command, verdicts) in [("restore", [401, 401, 401]), ("restore --old-accounts", [200; 3])] {
        folder.run(command, &file).await.ok();
        let (_serving, ada) = Serving::again(&folder, &ada);
        let sign_in = async |email| {
            ada.post("/api/session", &json!({"email": email, "password": PASSWORD})).await.status
        };
        let with_token = token.moved_to(&ada).post("/api/tools/list_posts", &json!({})).await.status;
        assert_eq!(ada.session().await.me.name, "Ada");
        assert_eq!(
            [sign_in("ben@example.com").await, sign_in("ada@example.com").await, with_token],
            verdicts
        );
    }
}

#[tokio::test]
async fn a_restore_keeps_when_each_token_was_last_used() {
    let folder = Folder::new().await;
    let cli = |arguments| run(&mut postboard(folder.path(), arguments), PASSWORD).ok().to_owned();
    cli("user add ada@example.com --name Ada --role admin --password-stdin");
    cli("token create ada@example.com");
    let file = backup_of(&folder).await;
    // First with the accounts as in the backup, and then with later ones.
    for used_at in ["1000", "2000"] {
        folder.sql(&format!("UPDATE secrets SET used_at = {used_at}")).await;
        folder.run("restore", &file).await.ok();
        assert_eq!(
            folder.sql("SELECT COALESCE(CAST(used_at AS TEXT), 'never') FROM secrets").await,
            [used_at]
        );
        cli("user add ben@example.com --name Ben --role admin --password-stdin");
        folder.sql("DELETE FROM users WHERE name = 'Ben'").await;
    }
}

#[tokio::test]
async fn the_later_accounts_stand_when_both_sides_have_changed_and_a_new_token_stays() {
    let (source, target) = (Folder::new().await, Folder::new().await);
    let add = |folder: &Folder, name: &str| {
        let add = format!("user add {name}@example.com --name {name} --role admin --password-stdin");
        run(&mut postboard(folder.path(), &add), PASSWORD).ok().to_owned()
    };
    add(&source, "Ada");
    let file = backup_of(&source).await;
    target.run("restore", &file).await.ok();
    run(&mut postboard(target.path(), "token create ada@example.com"), "").ok();
    target.run("restore", &file).await.ok();
    assert_eq!(target.sql("SELECT kind FROM secrets").await, ["token"]);

    for (folder, name) in [(&source, "Ben"), (&source, "Cy"), (&target, "Di")] {
        add(folder, name);
    }
    assert_says(target.run("restore", &backup_of(&source).await).await.ok(), &["stay as they were"]);
    assert_eq!(target.sql("SELECT name FROM users ORDER BY name").await, ["Ada", "Di"]);
}

#[tokio::test]
async fn a_restore_keeps_the_backups_accounts_over_earlier_ones_and_another_teams() {
    let (source, stale, other) = (Folder::new().await, Folder::new().await, Folder::new().await);
    let add = |folder: &Folder, name: &str| {
        run(
            &mut postboard(
                folder.path(),
                &format!("user add {name}@example.com --name {name} --role admin --password-stdin"),
            ),
            PASSWORD,
        )
        .ok()
        .to_owned()
    };
    add(&source, "Ada");
    stale.run("restore", &backup_of(&source).await).await.ok();
    add(&source, "Ben");
    ["Cy", "Di", "Ed"].iter().for_each(|name| drop(add(&other, name)));
    for target in [stale, other] {
        target.run("restore", &backup_of(&source).await).await.ok();
        assert_eq!(target.sql("SELECT name FROM users ORDER BY name").await, ["Ada", "Ben"]);
    }
}

#[tokio::test]
async fn a_restore_replaces_a_damaged_database_and_keeps_it() {
    let folder = Folder::sqlite();
    let (serving, ada) = Serving::with_ada(&folder).await;
    ada.create(titled("Launch")).await;
    let (file, rows) = (backup_of(&folder).await, folder.lasting_rows().await);
    serving.terminate();
    serving.exit_code();
    let wreck = "Not a database. ".repeat(100);
    std::fs::write(folder.path().join("postboard.db"), &wreck).unwrap();

    let ran = folder.run("restore", &file).await;
    assert_eq!(std::fs::read_to_string(ran.ok().split_once("before is in ").unwrap().1).unwrap(), wreck);
    assert_eq!(folder.lasting_rows().await, rows);
}

#[tokio::test]
async fn a_backup_is_private_replaces_only_a_backup_and_needs_a_database() {
    let folder = Folder::new().await;
    let file = folder.path().join("notes.txt");
    assert_eq!((folder.run("backup", &file).await.code, file.exists()), (Some(1), false));

    let _serving = Serving::with_ada(&folder).await;
    std::fs::write(&file, "Mine").unwrap();
    assert_says(&folder.run("backup", &file).await.stderr, &["is not a backup"]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "Mine");
    backup_of(&folder).await;
    let mode = std::os::unix::fs::MetadataExt::mode(&backup_of(&folder).await.metadata().unwrap());
    assert_eq!(mode & 0o077, 0);
}

#[tokio::test]
async fn a_server_on_sqlite_keeps_the_last_seven_daily_backups_whatever_the_clock_once_said() {
    let folder = Folder::sqlite();
    let backups = folder.path().join("backups");
    std::fs::create_dir(&backups).unwrap();
    let earlier = (20..30).map(|day| format!("daily-2026-12-{day}.backup"));
    // From a week with a wrong clock.
    (1..8).for_each(|day| std::fs::write(backups.join(format!("daily-2037-01-0{day}.backup")), "").unwrap());
    let others = ["before-restore-2026-01-01-000000.backup", ".postboard-unfinished-abc"].map(String::from);
    earlier.clone().chain(others.clone()).for_each(|name| std::fs::write(backups.join(name), "").unwrap());
    // What a killed `backup` from a full disk leaves.
    let copy = backups.join(".postboard-unfinished-copy");
    std::fs::create_dir(&copy).and_then(|()| std::fs::write(copy.join("postboard.db"), "")).unwrap();

    let _serving = Serving::with_ada(&folder).await;
    let today = "daily-2027-01-02.backup";
    let expected: Vec<_> =
        [others[0].clone()].into_iter().chain(earlier.skip(4)).chain([today.into()]).collect();
    eventually(async || folder.backups() == expected).await;
    let elsewhere = Folder::sqlite();
    elsewhere.run("restore", &backups.join(today)).await.ok();
    assert_eq!(elsewhere.sql("SELECT name FROM users").await, ["Ada"]);
}

#[tokio::test]
async fn a_good_backup_is_replaced_only_by_another_good_one() {
    let (site, ada) = Site::with_ada().await;
    let file = backup_of(&site.folder).await;
    let first = std::fs::read(&file).unwrap();
    ada.create(titled("Since")).await;
    site.folder.run("backup", &file).await.ok();
    let second = std::fs::read(&file).unwrap();
    assert!(first != second);

    let made_anew = Folder::new().await;
    run(&mut postboard(made_anew.path(), "settings set week-start sunday"), "").ok();
    site.folder.sql("UPDATE commands SET actor = 'not JSON'").await;
    for source in [&made_anew, &site.folder] {
        assert_says(&source.run("backup", &file).await.stderr, &["the earlier backup is kept"]);
        assert!(std::fs::read(&file).unwrap() == second);
    }

    let empty = site.folder.path().join("empty");
    std::fs::write(&empty, "").unwrap();
    assert_says(&site.folder.run("backup", &empty).await.stderr, &["is not a backup"]);
}
