//! Erasing a trashed post for good.

use postboard::{
    plan::{Action, Actor, Field, NewPost, Op, PostId, Step},
    replica::{Received, Replica, Unsaved},
};
use serde_json::json;
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use crate::support::{files::*, *};

/// The index keeps of each word only what differs from the one before it, so the test looks for the end.
const SECRET: &str = "zqhunter2xyzzyplugh";
const TRACE: &str = "2xyzzyplugh";

async fn erase(caller: &Caller, post: PostId) -> Response {
    caller.delete(&format!("/api/posts/{post}")).await
}

async fn trash_and_erase(caller: &Caller, post: PostId) {
    caller.change(post, Op::Trash).await;
    erase(caller, post).await.ok::<()>();
}

/// Read by another process, since closing a database's file would drop this one's locks on it.
fn files_with_traces(folder: &Folder) -> String {
    let mut grep = std::process::Command::new("grep");
    String::from_utf8(grep.args(["-rlF", TRACE]).arg(folder.path()).output().unwrap().stdout).unwrap()
}

#[tokio::test]
async fn nothing_of_an_erased_post_is_left_in_any_row_or_any_byte() {
    let (site, ada) = Site::with_ada().await;
    let agent = ada.token("Claude", false).await;
    let sheet = format!("Title,X\nImported,Key {SECRET}\nHarmless,Hello");
    assert_eq!(ada.post_bytes("/api/imports/000000000001", sheet).await.status, 200);
    let imported = ada.every_post().await.into_iter().find(|post| post.heading() == "Imported").unwrap();
    let by_agent = id_of(&agent.data("create_post", json!({"title": SECRET, "copy": {}})).await["post"]);
    let (own, shared) =
        (ada.upload(&MP4.with(SECRET.repeat(90_000).as_bytes())).await, ada.upload(&png(1)).await);
    let mut doomed = vec![imported.id, by_agent];
    let mut posts = Vec::new();
    for index in 0..24 {
        let media = if index == 0 { vec![own.clone(), shared.clone()] } else { vec![shared.clone()] };
        posts.push(ada.create(NewPost { media, ..titled("Launch") }).await);
    }
    // Rows that grow and shrink move about, within their pages and between them.
    for round in 0..8 {
        for (index, post) in posts.iter_mut().enumerate() {
            let word = if index % 4 == 0 { SECRET } else { "harmless" };
            let text = format!("{word} {round} ").repeat(1 + (index * 37 + round * 53) % 200);
            *post = ada.change(post.id, edit(post, Field::Notes, &text)).await;
        }
    }
    ada.change(posts[0].id, Op::Comment(SECRET.into())).await;
    ada.change(posts[0].id, Op::RemoveMedia(own.id)).await;
    doomed.extend(posts.iter().step_by(4).map(|post| post.id));
    assert!(site.folder.url.is_some() || !files_with_traces(&site.folder).is_empty());

    for post in &doomed {
        trash_and_erase(&ada, *post).await;
    }
    assert_eq!(files_with_traces(&site.folder), "");
    let rows = site.contents().await;
    let names_one = |row: &str| doomed.iter().any(|id| row.contains(&id.to_string()));
    assert!(rows.iter().all(|row| !row.contains(TRACE) && (row.starts_with("erasures|") || !names_one(row))));
    assert_eq!(site.folder.sql("SELECT fingerprint FROM imported_rows").await.len(), 1);
    assert_eq!(site.folder.sql("SELECT id FROM commands WHERE fingerprint IS NOT NULL").await, [""; 0]);
    assert_eq!((site.folder.stored_files().await, ada.original(&shared).await.status), ([1, 2, 2], 200));
    assert_eq!(ada.activity().await, []);
    assert_eq!(ada.data("list_posts", json!({"query": "harmless"})).await["total"], 19);
    assert_eq!(ada.stored(posts[1].id).await, *posts[1]);
    ada.create(titled("Life goes on")).await;
    site.folder.assert_sound().await;
}

#[tokio::test]
async fn a_file_that_has_been_uploaded_again_waits_its_week_to_be_attached() {
    let (site, ada) = Site::with_ada().await;
    let files = [MP4.with(b"wanted"), MP4.with(b"forgotten")];
    let media = vec![ada.upload(&files[0]).await, ada.upload(&files[1]).await];
    let doomed = ada.create(NewPost { media, ..titled("Doomed") }).await;
    let (wanted, forgotten) = (ada.upload(&files[0]).await, ada.upload(&files[1]).await);
    trash_and_erase(&ada, doomed.id).await;
    let other = ada.create(NewPost { media: vec![wanted.clone()], ..titled("Other") }).await;
    assert!(ada.original(&wanted).await.bytes == files[0]);

    trash_and_erase(&ada, other.id).await;
    assert_eq!([ada.original(&wanted).await.status, ada.original(&forgotten).await.status], [404, 200]);
    site.skip_minutes(8 * 24 * 60);
    site.app.media.sweep().await.unwrap();
    assert_eq!(site.folder.stored_files().await, [0; 3]);
}

#[tokio::test]
async fn its_number_goes_to_no_new_or_imported_post() {
    let (_site, ada) = Site::with_ada().await;
    for number in 1..=2 {
        let post = ada.create(titled("Newest")).await;
        assert_eq!(post.number, number);
        trash_and_erase(&ada, post.id).await;
    }
    assert_eq!(ada.post_bytes("/api/imports/000000000001", "Title,X\nImported,Hello").await.status, 200);
    assert_eq!(ada.every_post().await[0].number, 3);
}

#[tokio::test]
async fn a_failure_to_clear_its_traces_is_not_blamed_on_a_backup() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let post = ada.change(ada.create(titled(SECRET)).await.id, Op::Trash).await;
    site.folder
        .sql("CREATE TRIGGER failing BEFORE UPDATE ON erasures BEGIN SELECT RAISE(ABORT, 'no'); END")
        .await;
    assert_says(
        &erase(&ada, post.id).await.message(),
        &["is erased, but", "yet. The server's log says why."],
    );
}

#[tokio::test]
async fn only_an_admin_erases_and_only_from_the_trash() {
    let (site, ada) = Site::with_ada().await;
    let (ben, post) = (site.member("Ben", "editor").await, ada.create(titled("Launch")).await);
    assert_eq!(erase(&ada, post.id).await.verdict(), "409 conflict");
    assert_eq!(erase(&ada, new_id()).await.verdict(), "404 not_found");
    ada.change(post.id, Op::Trash).await;
    assert_eq!(erase(&ben, post.id).await.verdict(), "403 forbidden");
    for _also_as_a_retry in 0..2 {
        assert_eq!(erase(&ada, post.id).await.verdict(), "200");
    }
    assert_eq!(ada.get(&format!("/api/posts/{}", post.id)).await.verdict(), "404 not_found");
}

#[tokio::test]
async fn no_retry_undo_or_late_command_brings_it_back_and_the_other_posts_can_still_be_undone() {
    let (site, ada) = Site::with_ada().await;
    let (id, other) = (new_id(), ada.create(titled("Other")).await.id);
    let making = command(Action::on(id, Op::Create(titled(SECRET))));
    let trashing = command(Action::Posts([id, other].map(|post| Step { post, op: Op::Trash }).into()));
    for command in [&making, &trashing] {
        assert_eq!(ada.post("/api/commands", command).await.verdict(), "200");
    }
    erase(&ada, id).await.ok::<()>();

    assert_eq!(ada.post("/api/commands", &making).await.verdict(), "404 not_found");
    assert_eq!(ada.post("/api/commands", &trashing).await.verdict(), "200");
    assert_says(&ada.undo(&[making.id], true).await.message(), &["erased"]);
    for op in [Op::Create(titled(SECRET)), Op::Restore, Op::Comment(SECRET.into()), Op::RestoreVersion(1)] {
        assert_eq!(ada.attempt(Action::on(id, op)).await.verdict(), "404 not_found");
    }
    assert_eq!(ada.undo(&[trashing.id], false).await.verdict(), "200");
    assert!(!ada.stored(other).await.content.trashed);
    assert_eq!(site.folder.sql("SELECT id FROM posts").await, [other.to_string()]);
}

#[tokio::test]
async fn the_rest_of_an_agents_run_can_be_undone() {
    let (_site, ada) = Site::with_ada().await;
    let agent = ada.token("Claude", false).await;
    let make =
        async |title| id_of(&agent.data("create_post", json!({"title": title, "copy": {}})).await["post"]);
    let (kept, doomed) = (make("Launch").await, make(SECRET).await);
    trash_and_erase(&ada, doomed).await;
    ada.perform(Action::UndoRun { run: ada.activity().await[0].run.id, overwrite_up_to: None }).await;
    assert!(ada.stored(kept).await.content.trashed);
}

#[tokio::test]
async fn a_tab_drops_the_post_and_what_was_typed_into_it() {
    let (_site, ada) = Site::with_ada().await;
    let (post, session) = (ada.create(titled("Launch")).await, ada.session().await);
    let mut tab = Replica::new(Actor::command_line(), session.team, 0, session.position, Unsaved::default());
    tab.learn([post.clone()]);
    tab.type_in(post.id, X, "Hello", SECRET);
    trash_and_erase(&ada, post.id).await;
    assert_eq!(tab.receive(&ada.listen(tab.position()).await.event().await.unwrap()), Received::Reload);
    assert!(tab.confirmed().is_empty() && tab.unsaved.is_empty());
}

#[tokio::test]
async fn traces_that_a_long_reader_holds_on_to_are_reported_and_cleared_later() {
    let site = Site::on(Folder::sqlite()).await;
    let ada = site.set_up().await;
    let post = ada.change(ada.create(titled(SECRET)).await.id, Op::Trash).await;
    let options = SqliteConnectOptions::new().filename(site.folder.path().join("postboard.db"));
    let mut reader = options.connect().await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT * FROM posts").execute(&mut reader).await.unwrap();
    assert_says(&erase(&ada, post.id).await.message(), &["is erased, but", "A backup"]);
    reader.close().await.unwrap();

    let site = site.restart().await;
    eventually(async || site.folder.sql("SELECT post FROM erasures WHERE is_scrubbed = 0").await.is_empty())
        .await;
    assert_eq!(files_with_traces(&site.folder), "");
}

#[tokio::test]
async fn an_upgrade_clears_what_earlier_releases_left_in_unused_pages() {
    let folder = Folder::sqlite();
    let kept = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/3.backup");
    std::fs::copy(kept, folder.path().join("postboard.db")).unwrap();
    let text = SECRET.repeat(20_000);
    folder.sql(&format!("CREATE TABLE gone AS SELECT '{text}' AS text; DROP TABLE gone")).await;
    assert_ne!(files_with_traces(&folder), "");
    assert_eq!(files_with_traces(&Site::on(folder).await.folder), "");
}
