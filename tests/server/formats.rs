//! The stored format: every released one still opens, and a newer one is refused.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use postboard::plan::{
    AccountKey, Field, Network, NewPost, Op, account::AccountChange, team::SettingsChange,
};
use serde_json::{Value, json};
use sqlx::{ConnectOptions, Connection, migrate::Migrator, sqlite::SqliteConnectOptions};

use crate::support::*;

static MIGRATIONS: Migrator = sqlx::migrate!("src/server/db/migrations/sqlite");

/// In order. Beside each is the JSON of everything that the release that made it read from it.
fn kept_formats() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    (1..).map(|version| folder.join(format!("{version}.backup"))).take_while(|file| file.exists()).collect()
}

/// A backup is also a database.
fn opened_in_place(file: &Path) -> Folder {
    let folder = Folder::sqlite();
    std::fs::copy(file, folder.path().join("postboard.db")).unwrap();
    folder
}

/// A later release may add fields, but nothing may go or change.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| assert_holds(&found[key], value, &format!("{path}.{key}")));
        }
        (Value::Array(items), Value::Array(wanted)) if items.len() == wanted.len() => {
            items
                .iter()
                .zip(wanted)
                .for_each(|(item, value)| assert_holds(item, value, &format!("{path}[]")));
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}

#[tokio::test]
async fn every_kept_format_opens_and_restores_and_reads_as_it_did() {
    assert!(!kept_formats().is_empty());
    for file in kept_formats() {
        let expected = serde_json::from_slice(&std::fs::read(file.with_extension("json")).unwrap()).unwrap();
        let restored = Folder::new().await;
        restored.run("restore", &file).await.ok();
        for folder in [opened_in_place(&file), restored] {
            let site = Site::on(folder).await;
            let ada = site.sign_in("ada@example.com").await;
            assert_holds(&ada.everything().await, &expected, "");
            ada.create(titled("Since the upgrade")).await;
            assert_approvals_hold_and_undo_works(&ada).await;
            site.folder.assert_sound().await;
        }
    }
}

/// An approval is a hash of what was approved, so it shows only at the next change whether that is still read alike.
async fn assert_approvals_hold_and_undo_works(ada: &Caller) {
    let approved =
        Vec::from_iter(ada.every_post().await.into_iter().filter(|post| post.content.is_approved()));
    assert!(!approved.is_empty());
    for post in approved {
        assert_eq!(
            ada.change(post.id, Op::AddLabel("kept".into())).await.content.review,
            post.content.review
        );
    }
    let made = ada.activity().await.remove(0);
    ada.undo(&[made.command], false).await.ok::<Value>();
    assert!(ada.stored(made.posts[0].id).await.content.trashed);
}

#[tokio::test]
async fn the_last_kept_format_is_todays() {
    let folder = opened_in_place(&kept_formats().pop().unwrap());
    let applied = folder.sql("SELECT hex(checksum) FROM _sqlx_migrations ORDER BY version").await;
    let ours: Vec<_> = MIGRATIONS.iter().map(|migration| hex::encode_upper(&migration.checksum)).collect();
    assert_eq!(applied, ours, "run scripts/keep-format");
}

/// `scripts/keep-format` keeps the files that this leaves.
#[tokio::test]
async fn the_sample_has_every_kind_of_row_difference_and_field() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    sample::fill(&site, &ada).await;
    let rows = site.folder.rows().await;
    let filled: BTreeSet<&str> = rows.iter().filter_map(|row| row.split('|').next()).collect();
    assert_eq!(Vec::from_iter(filled), Vec::from_iter(site.folder.columns().await.keys()));

    let keys = |json: &str| format!("SELECT key FROM posts, json_each(doc, '{json}')");
    for (select, kinds) in [
        ("SELECT kind FROM secrets".to_owned(), "browser feed invitation password_reset sign_in token"),
        ("SELECT kind FROM post_facets".to_owned(), "account awaits delivery label own_time owner unposted"),
        (
            "SELECT coalesce(diff.atom, (SELECT key FROM json_each(diff.value))) FROM changes, json_each(diffs) diff".to_owned(),
            "chosen comment delivery emptied images labels owner posted reopened restored review schedule text trashed",
        ),
        (keys("$"), "changed comments content deliveries edits id labels_edit lengths marked number revision written"),
        (keys("$.content"), "chosen emptied images labels owner posted review schedule text trashed"),
        (keys("$.content.review"), "approved changes_requested requested"),
        (keys("$.lengths.bluesky"), "excess used"),
    ] {
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(site.folder.sql(&select).await)).join(" "), kinds);
    }

    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample.backup");
    site.folder.run("backup", &file).await.ok();
    std::fs::write(file.with_extension("json"), format!("{:#}\n", ada.everything().await)).unwrap();
}

#[tokio::test]
async fn an_upgrade_is_preceded_by_a_backup_of_the_older_database() {
    let folder = Folder::sqlite();
    let file =
        SqliteConnectOptions::new().filename(folder.path().join("postboard.db")).create_if_missing(true);
    let mut older = file.connect().await.unwrap();
    MIGRATIONS.run_to(1, &mut older).await.unwrap();
    older.close().await.unwrap();
    folder.sql("INSERT INTO users VALUES ('0000000001', 'old@example.com', 'Old', 'admin', '')").await;

    for _ in 0..2 {
        run(&mut postboard(folder.path(), "settings set week-start sunday"), "").ok();
    }
    assert_eq!(folder.backups(), ["before-upgrade-from-0001.backup"]);
    let kept = folder.path().join("backups").join(&folder.backups()[0]);
    assert_eq!(opened_in_place(&kept).sql("SELECT description FROM _sqlx_migrations").await, ["plan"]);
    let restored = Folder::new().await;
    restored.run("restore", &kept).await.ok();
    assert_eq!(restored.sql("SELECT name FROM users").await, ["Old"]);
}

#[tokio::test]
async fn an_upgrade_counts_stored_lengths_again() {
    let (site, ada) = Site::with_ada().await;
    ada.set(SettingsChange::Account(AccountKey::first(Network::Bluesky), AccountChange::On(true))).await;
    let copy = format!("https://example.com/{}", "a".repeat(380));
    let text =
        [(Field::Title, "Link".into()), (Field::Copy(AccountKey::first(Network::Bluesky)), copy)].into();
    let post = ada.create(NewPost { text, ..NewPost::default() }).await;
    let used = post.lengths[&AccountKey::first(Network::Bluesky)].used;
    let as_in_format_2 = format!(
        r#"UPDATE posts SET doc = replace(doc, '"used":{used}', '"used":400');
        UPDATE post_facets SET amount = 400 WHERE kind = 'unposted';
        DELETE FROM _sqlx_migrations WHERE version = 8"#
    );
    site.folder.sql(&as_in_format_2).await;
    assert_eq!(ada.titles(json!({"needs": "shortening"})).await, ["Link"]);
    assert_eq!(ada.stored(post.id).await.lengths[&AccountKey::first(Network::Bluesky)].used, 400);

    let site = site.restart().await;
    let ada = ada.moved_to(&site.anonymous);
    assert_eq!(ada.stored(post.id).await, *post);
    assert_eq!(ada.titles(json!({"needs": "shortening"})).await, [""; 0]);
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_and_left_alone() {
    let folder = Folder::new().await;
    run(&mut postboard(folder.path(), "settings set week-start sunday"), "").ok();
    folder.sql(NEWER_RELEASE).await;
    let before = folder.rows().await;
    let ran = run(&mut postboard(folder.path(), SERVE), "");
    assert_eq!(ran.code, Some(1));
    assert_says(&ran.stderr, &["newer Postboard; upgrade"]);
    assert_eq!((folder.rows().await, folder.backups()), (before, vec![]));
}

#[tokio::test]
async fn nothing_is_upgraded_under_a_server_that_is_running() {
    let site = Site::empty().await;
    // To the command line, the running server now looks like an earlier release's.
    let last = MIGRATIONS.iter().count();
    site.folder.sql(&format!("DELETE FROM _sqlx_migrations WHERE version = {last}")).await;
    assert_says(&site.cli("settings set week-start sunday").stderr, &["needs an upgrade", "stop every"]);
    assert_eq!(site.folder.sql("SELECT description FROM _sqlx_migrations").await.len(), last - 1);
}
