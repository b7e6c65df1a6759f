//! One caller cannot stop everybody. How long the others wait is in the benchmark.

use futures::future::join_all;
use postboard::plan::{Action, Command, NewPost, Op, Outcome, limits, team::SettingsChange};
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn an_agent_in_a_loop_is_stopped_and_told_when_to_retry_and_nobody_else_is() {
    let site = Site::with_options(|options| options.writes_per_minute = 3).await;
    let ada = site.set_up().await;
    let (looping, other) = (ada.token("Loop", false).await, ada.token("Other", false).await);
    for title in ["One", "Two", "Three"] {
        looping.draft(title).await;
    }
    site.clock.set(site.clock.now().plus(45));
    let refused = looping.tool("create_post", json!({"title": "Four", "copy": {}})).await;
    let seconds = refused.json()["error"]["retry_after"].as_u64().unwrap();
    assert_eq!(
        (refused.verdict().as_str(), refused.header("retry-after")),
        ("429 rate_limited", &*seconds.to_string())
    );
    assert!((1..=15).contains(&seconds));
    assert_eq!(looping.titles(json!({})).await.len(), 3);
    other.draft("Other").await;

    let in_the_tab = || Command {
        tool: Some("create_post".into()),
        ..command(Action::on(new_id(), Op::Create(titled(&new_id().to_string()))))
    };
    let mut verdicts = Vec::new();
    for _ in 0..4 {
        verdicts.push(ada.post("/api/commands", &in_the_tab()).await.verdict());
    }
    assert_eq!(verdicts, ["200", "200", "200", "429 rate_limited"]);
    ada.create(titled("By hand")).await;
    site.clock.set(site.clock.now().plus(15));
    looping.draft("Four").await;
}

#[tokio::test]
async fn an_office_can_sign_in_all_at_once() {
    let (site, _ada) = Site::with_ada().await;
    let attempt = json!({"email": "ada@example.com", "password": PASSWORD});
    let answers = join_all((0..60).map(|_| site.anonymous.post("/api/session", &attempt))).await;
    assert!(answers.iter().all(|answer| answer.status == 200));
}

#[tokio::test]
async fn a_word_repeated_is_searched_for_once() {
    let (_site, ada) = Site::with_ada().await;
    ada.draft("Eager").await;
    assert_eq!(ada.titles(json!({"query": "e ".repeat(100)})).await, ["Eager"]);
    let none = ada.tool("list_posts", json!({"query": "q ".repeat(100)})).await.json();
    assert_eq!(each(&none["warnings"], "/code"), ["no_match"]);
}

/// Enough for four parts.
const POSTS: usize = 1_900;

async fn import_labelled(ada: &Caller, labels: &str) {
    let rows: String = (0..POSTS).map(|number| format!("Post {number},Hi,\"{labels}\"\n")).collect();
    ada.post_bytes("/api/imports/000000000001", format!("Title,X,Labels\n{rows}")).await.ok::<Value>();
}

async fn carry(site: &Site, label: &str) -> usize {
    site.folder
        .sql(&format!("SELECT name FROM post_facets WHERE kind = 'label' AND name = '{label}'"))
        .await
        .len()
}

async fn is_settled(site: &Site) -> bool {
    site.folder.sql("SELECT relabelling FROM team WHERE relabelling IS NOT NULL").await.is_empty()
}

async fn labels(ada: &Caller) -> Vec<String> {
    ada.session().await.team.settings.labels.iter().map(|label| label.name.clone()).collect()
}

/// Undoes what `done` did, and waits for the last part.
async fn undo_wholly(site: &Site, ada: &Caller, done: &Outcome) -> Outcome {
    let outcome = ada.undo(&[done.logged.unwrap()], false).await.ok();
    eventually(async || is_settled(site).await).await;
    outcome
}

#[tokio::test]
async fn a_label_on_many_posts_changes_in_parts_that_outlast_a_restart_and_are_undone_together() {
    let (site, ada) = Site::with_ada().await;
    import_labelled(&ada, "old").await;

    let last = ada.state().await.2.remove(0);
    let renamed: Outcome =
        ada.set(SettingsChange::RenameLabel { from: "old".into(), to: "new".into() }).await;
    assert_eq!(renamed.unlisted, POSTS);
    ada.change(last.id, edit(&last, X, "Typed meanwhile")).await;
    let site = site.restart().await;
    let ada = ada.moved_to(&site.anonymous);
    eventually(async || is_settled(&site).await).await;
    assert_eq!((carry(&site, "new").await, labels(&ada).await), (POSTS, vec!["new".to_owned()]));
    assert_eq!(ada.stored(last.id).await.content.text(X), "Typed meanwhile");
    assert_eq!(ada.titles(json!({"query": "new 1898"})).await, ["Post 1898"]);

    let removed = ada.set(SettingsChange::RemoveLabel("new".into())).await;
    eventually(async || is_settled(&site).await).await;
    assert_eq!(carry(&site, "new").await, 0);
    ada.undo(&[removed.logged.unwrap()], false).await.ok::<Value>();
    eventually(async || is_settled(&site).await).await;
    assert_eq!((carry(&site, "new").await, labels(&ada).await), (POSTS, vec!["new".to_owned()]));
    site.folder.assert_sound().await;
}

#[tokio::test]
async fn undoing_and_redoing_a_label_on_many_posts_goes_in_parts_too() {
    let (site, ada) = Site::with_ada().await;
    import_labelled(&ada, "first, old, last").await;
    let (before, post) = (ada.session().await.team.settings.labels.clone(), ada.state().await.2.remove(0).id);
    let rename = SettingsChange::RenameLabel { from: "old".into(), to: "new".into() };
    for change in [rename, SettingsChange::RemoveLabel("old".into())] {
        let mut done = ada.set(change).await;
        eventually(async || is_settled(&site).await).await;
        let changed = labels(&ada).await;
        for is_redo in [false, true, false] {
            done = undo_wholly(&site, &ada, &done).await;
            assert_eq!((done.unlisted, carry(&site, "old").await), (POSTS, if is_redo { 0 } else { POSTS }));
            if is_redo {
                assert_eq!(labels(&ada).await, changed);
            } else {
                assert_eq!(ada.session().await.team.settings.labels, before);
                assert_eq!(ada.stored(post).await.content.labels, ["first", "old", "last"]);
            }
        }
    }
    let large = "SELECT 'too many' FROM changes WHERE position NOT IN (SELECT position FROM imports)
        GROUP BY position HAVING COUNT(*) > 600";
    assert_eq!(site.folder.sql(large).await, [""; 0]);
    assert_eq!(ada.titles(json!({"query": "old 1898"})).await, ["Post 1898"]);
    site.folder.assert_sound().await;
}

#[tokio::test]
async fn search_follows_a_label_on_many_posts_through_renaming_removal_and_undoing() {
    let (site, ada) = Site::with_ada().await;
    import_labelled(&ada, "old").await;
    let found = async || {
        eventually(async || is_settled(&site).await).await;
        let mut totals = Vec::new();
        for query in ["old", "o", "new", "n", "hi"] {
            totals
                .push(ada.tool("list_posts", json!({"query": query})).await.json()["data"]["total"].clone());
        }
        totals
    };
    let all = limits::COUNTED_MATCHES;
    let (old, new) = ([all, all, 0, 0, all], [0, 0, all, all, all]);

    let renamed = ada.set(SettingsChange::RenameLabel { from: "old".into(), to: "new".into() }).await;
    assert_eq!(found().await, new);
    undo_wholly(&site, &ada, &renamed).await;
    assert_eq!(found().await, old);
    let removed = ada.set(SettingsChange::RemoveLabel("old".into())).await;
    assert_eq!(found().await, [0, 0, 0, 0, all]);
    undo_wholly(&site, &ada, &removed).await;
    assert_eq!(found().await, old);
    site.folder.assert_sound().await;
}

#[tokio::test]
async fn an_undo_in_parts_outlasts_a_restart_and_keeps_what_was_done_since() {
    let (site, ada) = Site::with_ada().await;
    import_labelled(&ada, "old").await;
    let post = ada.state().await.2.remove(0).id;
    let removed = ada.set(SettingsChange::RemoveLabel("old".into())).await;
    eventually(async || is_settled(&site).await).await;
    ada.change(post, Op::AddLabel("since".into())).await;
    let other = ada.set(SettingsChange::AddLabel("other".into())).await;
    let both = ada.undo(&[removed.logged.unwrap(), other.logged.unwrap()], false).await;
    assert_eq!(both.verdict(), "400 invalid_input commands");

    let undone: Outcome = ada.undo(&[removed.logged.unwrap()], false).await.ok();
    let site = site.restart().await;
    let ada = ada.moved_to(&site.anonymous);
    eventually(async || is_settled(&site).await).await;
    assert_eq!(carry(&site, "old").await, POSTS);
    assert_eq!(ada.stored(post).await.content.labels, ["old", "since"]);
    assert_eq!(undo_wholly(&site, &ada, &removed).await.logged, None);

    ada.create(NewPost { labels: vec!["old".into()], ..titled("Labelled since") }).await;
    undo_wholly(&site, &ada, &undone).await;
    assert_eq!(ada.titles(json!({"label": "old"})).await, ["Labelled since"]);
    assert_eq!(labels(&ada).await, ["old", "since", "other"]);
    site.folder.assert_sound().await;
}

#[tokio::test]
async fn a_large_upload_that_is_not_allowed_gets_its_refusal() {
    let (site, _ada) = Site::with_ada().await;
    let vic = site.member("vic", "viewer").await;
    for path in ["/api/images", "/api/import-preview"] {
        assert_eq!(vic.post_bytes(path, vec![0; 10 << 20]).await.verdict(), "403 forbidden");
        assert_eq!(site.anonymous.post_bytes(path, vec![0; 10 << 20]).await.verdict(), "401 signed_out");
    }
}
