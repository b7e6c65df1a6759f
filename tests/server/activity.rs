//! Agents' marks, and the record of what they did.

use postboard::plan::{Action, Channel, Command, NewPost, Op, team::SettingsChange};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn an_agents_change_is_marked_until_a_person_keeps_or_changes_the_post() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(NewPost { labels: vec!["old".into()], ..titled("Launch") }).await;
    assert!(!post.marked);
    for (date, op) in [("2027-02-01", Op::Keep), ("2027-02-02", edit(&post, X, "Checked"))] {
        ada.data("schedule_post", json!({"id": post.id, "date": date})).await;
        assert!(ada.stored(post.id).await.marked);
        assert!(!ada.change(post.id, op).await.marked);
    }
    assert_eq!(ada.perform(Action::on(post.id, Op::Keep)).await.logged, None);
    ada.warned("schedule_post", json!({"id": post.id, "date": "2027-02-02"}), &["unchanged"]).await;
    assert!(!ada.stored(post.id).await.marked);
}

#[tokio::test]
async fn renaming_or_removing_a_label_is_not_looking_at_its_posts() {
    let (_site, ada) = Site::with_ada().await;
    let made = ada.data("create_post", json!({"title": "Launch", "copy": {}, "labels": ["old"]})).await;
    let rename = SettingsChange::RenameLabel { from: "old".into(), to: "new".into() };
    for change in [rename, SettingsChange::RemoveLabel("new".into())] {
        assert_eq!(ada.set(change).await.changes.len(), 1);
        assert!(ada.stored(id_of(&made["post"])).await.marked);
    }
}

#[tokio::test]
async fn activity_says_who_did_what_by_which_tool_and_leaves_out_people_and_reads() {
    let (_site, ada) = Site::with_ada().await;
    let agent = ada.token("Claude", false).await;
    let id = ada.create(titled("Launch")).await.id;
    agent.read(id).await;
    agent
        .data("update_post", json!({"id": id, "revision": 1, "title": "Lift-off", "copy": {"x": "Go"}}))
        .await;
    let in_the_page = |tool: &str| Command {
        tool: Some(tool.into()),
        ..command(Action::on(id, Op::Schedule(at("2027-02-01 10:00"))))
    };
    assert_eq!(ada.post("/api/commands", &in_the_page("made_up")).await.verdict(), "400 invalid_input tool");
    assert_eq!(ada.post("/api/commands", &in_the_page("schedule_post")).await.verdict(), "200");

    let [update, schedule] = ada.activity().await.try_into().unwrap();
    assert_eq!([&update.tool, &update.actor.caption()], ["update_post", "Claude (Ada’s token)"]);
    assert_eq!([&schedule.tool, &schedule.actor.caption()], ["schedule_post", "Ada’s agent"]);
    assert_eq!([update.actor.channel, schedule.actor.channel], [Channel::Http, Channel::Webmcp]);
    assert_eq!(update.posts[0].fields, ["title", "X copy"]);
    let moved = &schedule.posts[0];
    assert_eq!((moved.heading.as_str(), moved.moved_to), ("Lift-off", Some(utc("2027-02-01 09:00"))));
    assert!(moved.marked && !schedule.undone);
}
