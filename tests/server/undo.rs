//! Taking commands back, without overwriting a later edit unasked.

use postboard::plan::{
    AccountKey, Action, CommandId, Field, NewPost, Op, Outcome, PostId, team::SettingsChange,
};
use serde_json::json;

use crate::support::*;

async fn logged(caller: &Caller, post: PostId, op: Op) -> CommandId {
    caller.perform(Action::on(post, op)).await.logged.unwrap()
}

async fn write(caller: &Caller, post: PostId, field: Field, text: &str) -> CommandId {
    logged(caller, post, edit(&caller.stored(post).await, field, text)).await
}

#[tokio::test]
async fn a_chain_is_undone_step_by_step_back_to_the_start() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Launch")).await;
    let rewrite = |base, text: &str| Op::Edit {
        base,
        text: [(X, text.into())].into(),
        labels: None,
        starts_version: false,
    };
    let mut steps = Vec::new();
    for op in [
        rewrite(1, "Héllo 🚀 world"),
        rewrite(2, "Hèllo 🚁"),
        Op::Schedule(at("2027-02-01 10:00")),
        Op::Schedule(at("2027-02-02 11:00")),
        Op::AddLabel("news".into()),
        mark_posted(AccountKey::X),
        Op::Trash,
    ] {
        steps.push((ada.stored(post.id).await.content, logged(&ada, post.id, op).await));
    }
    for (before, command) in steps.into_iter().rev() {
        assert_eq!(ada.undo(&[command], false).await.ok::<Outcome>().posts[0].content, before);
    }
    assert_eq!(ada.titles(json!({"query": "hello", "status": "draft"})).await, ["Launch"]);
}

#[tokio::test]
async fn a_plan_and_the_calls_after_it_are_undone_as_a_whole_and_can_be_brought_back() {
    let (_site, ada) = Site::with_ada().await;
    let old = ada.create(titled("Old")).await;
    let items = ["One", "Two"].map(|title| json!({"title": title, "copy": {"x": "Hi"}}));
    let plan = ada.data("plan_posts", json!({"posts": items})).await;
    ada.data("update_post", json!({"id": plan["posts"][1]["id"], "revision": 1, "title": "Second"})).await;
    ada.data("schedule_post", json!({"id": old.id, "date": "2027-03-01"})).await;
    let run: Vec<_> = ada.activity().await.iter().map(|entry| entry.command).collect();

    let undone: Outcome = ada.undo(&run, false).await.ok();
    assert_eq!(ada.titles(json!({})).await, ["Old"]);
    assert_eq!(ada.stored(old.id).await.content, old.content);
    assert!(undone.posts.iter().all(|post| !post.marked));
    assert!(ada.activity().await.iter().all(|entry| entry.undone));
    assert_eq!(ada.undo(&run, false).await.ok::<Outcome>().logged, None);

    assert_eq!(ada.undo(&[undone.logged.unwrap()], false).await.verdict(), "200");
    assert_eq!(ada.titles(json!({})).await, ["One", "Second", "Old"]);
}

#[tokio::test]
async fn a_later_edit_of_the_same_field_is_overwritten_only_on_request() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "editor").await;
    let id = ada.create(titled("Launch")).await.id;
    let first = write(&ada, id, X, "Hello, world").await;
    write(&bo, id, X, "Well: hello, wide world").await;
    write(&bo, id, Field::Notes, "Checked").await;

    let before = ada.state().await;
    let refusal = ada.undo(&[first], false).await;
    assert_eq!(refusal.verdict(), "409 conflict");
    assert_says(&refusal.message(), &["X copy", "“Launch”", "Bo"]);
    assert_eq!(ada.state().await, before);

    let post = ada.undo(&[first], true).await.ok::<Outcome>().posts.remove(0);
    assert_eq!([post.content.text(X), post.content.text(Field::Notes)], ["Hello", "Checked"]);
}

#[tokio::test]
async fn undo_anyway_overwrites_only_what_its_question_named() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "editor").await;
    let id = id_of(&ada.draft("Launch").await);
    let commands = vec![ada.activity().await[0].command];
    let undo = async |overwrite_up_to| {
        ada.attempt(Action::Undo { commands: commands.clone(), overwrite_up_to }).await
    };
    logged(&bo, id, Op::Schedule(at("2027-02-01 10:00"))).await;
    let named = undo(None).await.json()["error"]["as_of"].as_i64();
    write(&bo, id, Field::Title, "Bo’s title").await;

    let again = undo(named).await;
    assert_says(&again.message(), &["the date (Bo)", "the title (Bo)"]);
    assert_eq!(undo(again.json()["error"]["as_of"].as_i64()).await.verdict(), "200");
}

#[tokio::test]
async fn a_renaming_is_undone_also_on_posts_that_got_the_label_since() {
    let (_site, ada) = Site::with_ada().await;
    ada.create(NewPost { labels: vec!["old".into()], ..titled("First") }).await;
    let before = ada.session().await.team.settings.labels.clone();
    let renamed = ada.set(SettingsChange::RenameLabel { from: "old".into(), to: "new".into() }).await;
    ada.create(NewPost { labels: vec!["new".into()], ..titled("Second") }).await;

    let undone: Outcome = ada.undo(&[renamed.logged.unwrap()], false).await.ok();
    assert_eq!(ada.session().await.team.settings.labels, before);
    assert_eq!(ada.titles(json!({"label": "old"})).await.len(), 2);
    assert_eq!(ada.undo(&[undone.logged.unwrap()], false).await.verdict(), "200");
    assert_eq!(ada.titles(json!({"label": "new"})).await.len(), 2);
}

#[tokio::test]
async fn an_edit_made_before_a_run_reached_that_field_is_kept() {
    let (_site, ada) = Site::with_ada().await;
    for overwrite in [false, true] {
        let id = ada.create(titled("Launch")).await.id;
        let moved = logged(&ada, id, Op::Schedule(at("2027-02-01 10:00"))).await;
        write(&ada, id, X, "A person’s words").await;
        let rewritten = write(&ada, id, X, "An agent’s words").await;
        let post = ada.undo(&[moved, rewritten], overwrite).await.ok::<Outcome>().posts.remove(0);
        assert_eq!((post.at(), post.content.text(X)), (None, "A person’s words"));
    }
}

#[tokio::test]
async fn a_post_that_somebody_worked_on_is_not_unmade_unasked_and_keeps_its_words() {
    let (_site, ada) = Site::with_ada().await;
    let id = id_of(&ada.draft("Launch").await);
    let made = ada.activity().await[0].command;
    write(&ada, id, LINKEDIN, "An hour’s work").await;
    assert_eq!(ada.undo(&[made], false).await.verdict(), "409 conflict");
    let post = ada.undo(&[made], true).await.ok::<Outcome>().posts.remove(0);
    assert_eq!((post.content.trashed, post.content.text(LINKEDIN)), (true, "An hour’s work"));
}

#[tokio::test]
async fn undoing_what_a_person_has_already_taken_back_still_settles_it() {
    let (_site, ada) = Site::with_ada().await;
    let id = id_of(&ada.draft("Launch").await);
    let trashed = ada.change(id, Op::Trash).await;
    let outcome: Outcome = ada.undo(&[ada.activity().await[0].command], false).await.ok();
    assert_eq!(outcome.posts, [trashed]);
    assert!(ada.activity().await[0].undone);
}

#[tokio::test]
async fn what_cannot_be_undone_is_refused() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Launch")).await.id;
    let written = write(&ada, id, X, "As it went out").await;
    let scheduled = logged(&ada, id, Op::Schedule(at("2027-02-01 10:00"))).await;
    ada.change(id, mark_posted(AccountKey::X)).await;
    let zone = ada.set(SettingsChange::Timezone("Asia/Tokyo".into())).await.logged.unwrap();

    let before = ada.state().await;
    for (command, verdict) in [
        (written, "409 already_posted"),
        (scheduled, "409 already_posted"),
        (zone, "400 invalid_input commands"),
        (CommandId::from_random(1), "404 not_found"),
    ] {
        assert_eq!(ada.undo(&[command], true).await.verdict(), verdict);
    }
    assert_eq!(ada.state().await, before);
}

#[tokio::test]
async fn a_refusal_names_all_that_would_be_overwritten_and_what_is_posted_stays_regardless() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "editor").await;
    let items = ["One", "Two", "Out", "Untouched"].map(|title| json!({"title": title, "copy": {"x": "Hi"}}));
    let plan = ada.data("plan_posts", json!({"posts": items})).await;
    let [one, two, out] = [0, 1, 2].map(|index| id_of(&plan["posts"][index]));
    write(&bo, one, X, "Rewritten").await;
    bo.change(one, Op::Schedule(at("2027-03-01 10:00"))).await;
    write(&ada, two, Field::Notes, "Mine").await;
    bo.change(out, mark_posted(AccountKey::X)).await;

    let made = ada.activity().await[0].command;
    let refusal = ada.undo(&[made], false).await.message();
    assert_says(&refusal, &["the X copy (Bo) and the date (Bo) of “One”", "the notes (Ada) of “Two”"]);
    let outcome: Outcome = ada.undo(&[made], true).await.ok();
    assert_eq!(outcome.skipped.iter().map(|skipped| skipped.post).collect::<Vec<_>>(), [out]);
    assert_eq!(ada.titles(json!({})).await, ["Out"]);
}

#[tokio::test]
async fn a_label_comes_back_in_its_colour_and_place_whether_or_not_a_post_had_it() {
    let (_site, ada) = Site::with_ada().await;
    for name in ["first", "unused", "used", "last"] {
        ada.set(SettingsChange::AddLabel(name.into())).await;
    }
    let post = ada.create(NewPost { labels: vec!["used".into(), "first".into()], ..titled("Launch") }).await;
    let before = ada.session().await.team.settings.clone();
    let rename = SettingsChange::RenameLabel { from: "used".into(), to: "other".into() };
    for change in
        [SettingsChange::RemoveLabel("used".into()), SettingsChange::RemoveLabel("unused".into()), rename]
    {
        let command = ada.set(change).await.logged.unwrap();
        assert_eq!(ada.undo(&[command], false).await.verdict(), "200");
        assert_eq!(ada.session().await.team.settings, before);
        assert_eq!(ada.stored(post.id).await.content, post.content);
    }
}
