//! Marking a post as posted, and what is history from then on.

use postboard::plan::{AccountKey, Action, NewPost, Op, Status, team::SettingsChange};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn copy_is_history_network_by_network_and_the_date_once_all_has_gone_out() {
    let (_site, ada) = Site::with_ada().await;
    let item = json!({"title": "Launch", "copy": {"x": "X", "linkedin": "L"}});
    let id = id_of(&ada.data("plan_posts", json!({"posts": [item]})).await["posts"][0]);
    let update = |revision: u32, field: &str, value| json!({"id": id, "revision": revision, field: value});

    assert_eq!(ada.change(id, mark_posted(AccountKey::X)).await.status(), Status::Scheduled);
    ada.refused("update_post", update(2, "copy", json!({"x": "New"})), "409 already_posted copy.x").await;
    ada.data("update_post", update(2, "copy", json!({"linkedin": "New"}))).await;

    assert_eq!(ada.change(id, mark_posted(AccountKey::LINKEDIN)).await.status(), Status::Posted);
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

    assert_eq!(ada.change(id, Op::UnmarkPosted(AccountKey::X)).await.status(), Status::Scheduled);
    ada.data("update_post", update(6, "copy", json!({"x": "New"}))).await;
}

#[tokio::test]
async fn nobody_is_told_to_shorten_copy_that_has_gone_out() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(NewPost { text: [(X, "a".repeat(300))].into(), ..NewPost::default() }).await;
    ada.change(post.id, mark_posted(AccountKey::X)).await;
    ada.data("update_post", json!({"id": post.id, "revision": 2, "title": "Long"})).await;
    assert!(ada.titles(json!({"needs": "shortening"})).await.is_empty());
}

#[tokio::test]
async fn a_draft_marked_as_posted_lands_on_today() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Launch")).await.id;
    let unwritten = ada.attempt(Action::on(id, mark_posted(AccountKey::LINKEDIN))).await;
    assert_eq!(unwritten.verdict(), "400 invalid_input copy.linkedin");
    ada.change(id, mark_posted(AccountKey::X)).await;
    let post = ada.read(id).await;
    assert_eq!([&post["status"], &post["schedule"]["date"]], ["posted", "2027-01-02"]);
}

#[tokio::test]
async fn a_link_is_a_web_address_or_nothing() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Launch")).await.id;
    let mark = |link: &str| Op::MarkPosted { account: AccountKey::X, link: link.into(), copy: None };
    for (typed, stored) in [
        (" x.example/team/status/1 ", "https://x.example/team/status/1"),
        ("HTTP://x.example/update/urn:li:1", "http://x.example/update/urn:li:1"),
        ("https://x.example?p=1#top", "https://x.example?p=1#top"),
        ("https://social.example:8443/@team/1", "https://social.example:8443/@team/1"),
        ("", "https://social.example:8443/@team/1"),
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

fn for_both() -> NewPost {
    NewPost {
        text: [(X, "X".into()), (LINKEDIN, "L".into())].into(),
        when: Some(at("2027-02-01 10:00")),
        ..NewPost::default()
    }
}

#[tokio::test]
async fn emptying_the_last_unposted_copy_leaves_it_to_be_written_or_left_out() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(for_both()).await.id;
    let mut post = ada.change(id, mark_posted(AccountKey::LINKEDIN)).await;
    for text in ["", "Rewritten", " "] {
        post = ada.change(id, edit(&post, X, text)).await;
        assert_eq!(post.status(), Status::Scheduled, "{text:?}");
    }
    assert_eq!(ada.titles(json!({"status": "scheduled"})).await.len(), 1);
    assert_eq!(ada.change(id, Op::LeaveOut(AccountKey::X)).await.status(), Status::Posted);
}

#[tokio::test]
async fn the_record_can_be_corrected_and_unmarking_brings_back_the_plan() {
    let (_site, ada) = Site::with_ada().await;
    let correct = |link: Option<&str>, time: Option<&str>| Op::CorrectPosted {
        account: AccountKey::X,
        link: link.map(Into::into),
        time: time.map(|time| time.parse().unwrap()),
    };
    for when in [None, Some(at("2027-02-01 10:00"))] {
        let planned = ada.create(NewPost { when, ..titled("Launch") }).await;
        let id = planned.id;
        assert_eq!(
            ada.attempt(Action::on(id, correct(None, None))).await.verdict(),
            "400 invalid_input network"
        );
        let marked = ada.change(id, mark_posted(AccountKey::X)).await;
        assert_eq!(ada.change(id, correct(Some("x.example/1"), None)).await.at(), marked.at());

        let post = ada.change(id, correct(None, Some("2026-12-30T17:00:00"))).await;
        let (posted, then) = (&post.content.posted[&AccountKey::X], utc("2026-12-30 16:00"));
        assert_eq!((posted.link.as_str(), posted.at, post.at()), ("https://x.example/1", then, Some(then)));
        let ahead = ada.attempt(Action::on(id, correct(None, Some("2027-01-03T09:00:00")))).await;
        assert_eq!(ahead.verdict(), "400 invalid_input date");
        assert_eq!(ada.change(id, Op::UnmarkPosted(AccountKey::X)).await.content, planned.content);
    }
}

#[tokio::test]
async fn undoing_a_mark_leaves_another_networks_mark_alone() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    for when in [None, for_both().when] {
        let id = ada.create(NewPost { when, ..for_both() }).await.id;
        let marked = ada.perform(Action::on(id, mark_posted(AccountKey::X))).await.logged.unwrap();
        ben.change(id, mark_posted(AccountKey::LINKEDIN)).await;
        assert_eq!(ada.undo(&[marked], false).await.verdict(), "200");
        let post = ada.stored(id).await;
        assert_eq!(
            (Vec::from_iter(post.content.posted.keys()), post.status()),
            (vec![&AccountKey::LINKEDIN], Status::Scheduled)
        );
    }
}

#[tokio::test]
async fn a_mark_records_the_text_that_went_out_unless_that_would_get_round_an_approval() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("Ben", "editor").await;
    let mark =
        |copy: &str| Op::MarkPosted { account: AccountKey::X, link: String::new(), copy: Some(copy.into()) };
    let post = ada.create(titled("Launch")).await;
    ben.change(post.id, edit(&post, X, "Changed since")).await;
    assert_eq!(ada.perform(Action::on(post.id, mark("Hello"))).await.warnings.len(), 1);
    ben.change(post.id, mark("Changed since")).await;
    assert_eq!(ada.stored(post.id).await.content.text(X), "Hello");

    ada.set(SettingsChange::RequireApproval(true)).await;
    let post = ada.create(titled("Approved")).await;
    ben.change(post.id, Op::Approve { seen: post.revision }).await;
    assert_eq!(ada.attempt(Action::on(post.id, mark("Never approved"))).await.verdict(), "403 forbidden");
}
