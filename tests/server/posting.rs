//! Marking a post as posted, and what is history from then on.

use postboard::plan::{Action, Network, NewPost, Op, Status};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn copy_is_history_network_by_network_and_the_date_once_all_has_gone_out() {
    let (_site, ada) = Site::with_ada().await;
    let item = json!({"title": "Launch", "copy": {"x": "X", "linkedin": "L"}});
    let id = id_of(&ada.data("plan_posts", json!({"posts": [item]})).await["posts"][0]);
    let update = |revision: u32, field: &str, value| json!({"id": id, "revision": revision, field: value});

    assert_eq!(ada.change(id, mark_posted(Network::X)).await.status(), Status::Scheduled);
    ada.refused("update_post", update(2, "copy", json!({"x": "New"})), "409 already_posted copy.x").await;
    ada.data("update_post", update(2, "copy", json!({"linkedin": "New"}))).await;

    assert_eq!(ada.change(id, mark_posted(Network::Linkedin)).await.status(), Status::Posted);
    for (tool, input, field) in [
        ("update_post", update(4, "copy", json!({"linkedin": ""})), "copy.linkedin"),
        ("schedule_post", json!({"id": id, "date": "2027-02-01"}), "date"),
        ("schedule_post", json!({"id": id, "date": "2020-02-01"}), "date"),
        ("unschedule_post", json!({"id": id}), "date"),
    ] {
        ada.refused(tool, input, &format!("409 already_posted {field}")).await;
    }
    ada.data("update_post", update(4, "notes", json!("It did well"))).await;
    assert_eq!(ada.titles(json!({"status": "posted"})).await, ["Launch"]);

    assert_eq!(ada.change(id, Op::UnmarkPosted(Network::X)).await.status(), Status::Scheduled);
    ada.data("update_post", update(6, "copy", json!({"x": "New"}))).await;
}

#[tokio::test]
async fn nobody_is_told_to_shorten_copy_that_has_gone_out() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(NewPost { text: [(X, "a".repeat(300))].into(), ..NewPost::default() }).await;
    ada.change(post.id, mark_posted(Network::X)).await;
    ada.data("update_post", json!({"id": post.id, "revision": 2, "title": "Long"})).await;
    assert!(ada.titles(json!({"needs": "shortening"})).await.is_empty());
}

#[tokio::test]
async fn a_draft_marked_as_posted_lands_on_today() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Launch")).await.id;
    let unwritten = ada.attempt(Action::on(id, mark_posted(Network::Linkedin))).await;
    assert_eq!(unwritten.verdict(), "400 invalid_input copy.linkedin");
    ada.change(id, mark_posted(Network::X)).await;
    let post = ada.read(id).await;
    assert_eq!([&post["status"], &post["schedule"]["date"]], ["posted", "2027-01-02"]);
}

#[tokio::test]
async fn a_link_is_a_web_address_or_nothing() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Launch")).await.id;
    let mark = |link: &str| Op::MarkPosted { network: Network::X, link: link.into() };
    for (typed, stored) in [
        (" x.example/team/status/1 ", "https://x.example/team/status/1"),
        ("HTTP://x.example/update/urn:li:1", "http://x.example/update/urn:li:1"),
        ("https://x.example?p=1#top", "https://x.example?p=1#top"),
        ("https://social.example:8443/@team/1", "https://social.example:8443/@team/1"),
        ("", ""),
    ] {
        ada.change(id, mark(typed)).await;
        assert_eq!(ada.read(id).await["posted"], json!({"x": {"link": stored}}));
    }
    for typed in ["javascript:alert(1.5)", "javascript://x.example/%0Aalert(1)", "done", "x.example/a b"] {
        assert_eq!(
            ada.attempt(Action::on(id, mark(typed))).await.verdict(),
            "400 invalid_input link",
            "{typed}"
        );
    }
}
