//! The server says when it is unwell.

use postboard::wire::health::{Health, Trouble};

use crate::support::*;

async fn health(ada: &Caller) -> Health {
    ada.get("/api/health").await.ok()
}

#[tokio::test]
async fn only_admins_see_the_details_and_a_monitor_needs_no_sign_in() {
    let (site, ada) = Site::with_ada().await;
    assert_eq!(site.anonymous.get("/readyz").await.text(), "ok\n");
    assert_eq!(site.member("ben", "editor").await.get("/api/health").await.verdict(), "403 forbidden");
    assert_eq!(health(&ada).await.troubles, []);
}

#[tokio::test]
async fn damage_is_found_and_told_and_costs_no_good_backup() {
    let folder = Folder::sqlite();
    let (serving, ada) = Serving::with_ada(&folder).await;
    let rows: String = (0..1_000).map(|number| format!("Post {number},Hello\n")).collect();
    ada.post_bytes("/api/imports/000000000001", format!("Title,X\n{rows}")).await.ok::<serde_json::Value>();
    eventually(async || {
        health(&ada).await.folder.is_some_and(|seen| seen.backups == 1 && seen.sound_at.is_some())
    })
    .await;
    serving.terminate();
    serving.exit_code();
    let backups = folder.path().join("backups");
    std::fs::rename(backups.join("daily-2027-01-02.backup"), backups.join("daily-2027-01-01.backup"))
        .unwrap();
    let page = folder.sql("SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = 'changes'").await[0]
        .parse::<usize>()
        .unwrap();
    let file = folder.path().join("postboard.db");
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[(page - 1) * 4_096..page * 4_096].fill(0);
    std::fs::write(&file, bytes).unwrap();

    let (_serving, ada) = Serving::again(&folder, &ada);
    eventually(async || health(&ada).await.troubles.len() == 2).await;
    assert!(matches!(health(&ada).await.troubles[..], [Trouble::Damaged(_), Trouble::BackupFailed(_)]));
    let ready = ada.get("/readyz").await;
    assert_eq!((ready.status, ready.text()), (503, "database_damaged\nbackup_failed\n".to_owned()));
    assert_eq!(folder.backups(), ["daily-2027-01-01.backup"]);
}

#[tokio::test]
async fn a_lost_database_is_not_set_up_anew_beside_its_backups() {
    let folder = Folder::sqlite();
    let (serving, ada) = Serving::with_ada(&folder).await;
    eventually(async || folder.backups() == ["daily-2027-01-02.backup"]).await;
    std::fs::remove_file(folder.path().join("postboard.db")).unwrap();
    // The day's backup may still be tidying up, and then fails too.
    assert!(ada.get("/readyz").await.text().starts_with("database_damaged\n"));
    serving.terminate();
    serving.exit_code();
    assert_says(&run(&mut postboard(folder.path(), "export"), "").stderr, &["there are backups"]);
    let ran = run(&mut postboard(folder.path(), SERVE), "");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
    let backup = ran.stderr.split_once("postboard restore ").unwrap().1.split('`').next().unwrap();
    folder.run("restore", backup.as_ref()).await.ok();
    assert_eq!(folder.sql("SELECT name FROM users").await, ["Ada"]);
}
