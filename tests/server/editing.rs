//! Writing, reading, rewriting and deleting a post through the tools.

use postboard::plan::Op;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn replies_hold_the_contracts_fields_and_no_others() {
    let (site, ada) = Site::with_ada().await;
    let copy = json!({"linkedin": "Join us 🚀", "x": "日本語"});
    let input = json!({"title": "Webinar", "copy": copy, "labels": ["events"], "notes": "From Slack"});
    site.clock.set(NOW);
    let reply: Value = ada.tool("create_post", input).await.ok();
    let id = id_of(&reply["data"]["post"]);
    let mut post = json!({
        "id": id, "title": "Webinar", "status": "draft", "schedule": null, "revision": 1,
        "length": {"linkedin": {"used": 10, "limit": 3000}, "x": {"used": 6, "limit": 280}},
        "url": format!("{}/post/{id}", ada.address),
    });
    let now = &reply["now"];
    assert_eq!(reply, json!({"ok": true, "data": {"post": post}, "now": now, "timezone": "Europe/Berlin"}));
    assert!(now.as_str().unwrap().starts_with("Sat 2027-01-02 09:1"), "{now}");

    (post["copy"], post["labels"], post["notes"]) = (copy, json!(["events"]), json!("From Slack"));
    (post["review"], post["owner"], post["comments"]) = (json!("none"), json!("Ada"), json!([]));
    post["delivery"] = json!({"linkedin": {"state": "by_hand"}, "x": {"state": "by_hand"}});
    assert_eq!(ada.read(format!(" {id} ").to_uppercase()).await, post);
    let row =
        json!({"id": id, "title": "Webinar", "status": "draft", "schedule": null, "preview": "Join us 🚀"});
    assert_eq!(ada.data("list_posts", json!({})).await, json!({"posts": [row], "total": 1}));
}

#[tokio::test]
async fn text_is_stored_as_typed_but_for_line_ends_and_a_byte_order_mark() {
    let (_site, ada) = Site::with_ada().await;
    let same = |text| (text, text);
    for (typed, stored) in [
        same("Q&A <live> isn't far"),
        same("  e\u{301} 👨‍👩‍👧‍👦 مرحبا \0 \"\\ \n\n"),
        ("\u{feff}One\r\nTwo\rThree", "One\nTwo\nThree"),
    ] {
        let made = ada.data("create_post", json!({"title": "T", "copy": {"x": typed}, "notes": typed})).await;
        let post = ada.read(&made["post"]["id"]).await;
        assert_eq!([&post["copy"]["x"], &post["notes"]], [stored, stored]);
        let again = json!({"id": post["id"], "revision": 1, "copy": post["copy"], "notes": typed});
        assert_eq!(ada.warned("update_post", again, &["unchanged"]).await, made);
    }
}

#[tokio::test]
async fn copy_over_a_limit_is_saved_with_a_warning() {
    let (_site, ada) = Site::with_ada().await;
    let link = format!("https://example.com/{}", "p".repeat(100));
    for (copy, used, warnings) in [
        (format!("{} {link}", "a".repeat(250)), 274, &[][..]),
        ("a".repeat(280), 280, &[]),
        (format!("{}\n---\n{}", "a".repeat(200), "b".repeat(270)), 270, &[]),
        ("a".repeat(281), 281, &["over_limit"]),
    ] {
        let input = json!({"title": used.to_string(), "copy": {"x": copy}});
        let post = ada.warned("create_post", input, warnings).await["post"].take();
        assert_eq!(post["length"]["x"], json!({"used": used, "limit": 280}));
        assert_eq!(ada.read(&post["id"]).await["copy"]["x"], copy);
    }
    let long = ada.data("list_posts", json!({"needs": "shortening"})).await;
    assert_eq!((&long["total"], &long["posts"][0]["needs"]), (&json!(1), &json!(["shortening"])));
    ada.data("update_post", json!({"id": long["posts"][0]["id"], "revision": 1, "copy": {"x": "Short"}}))
        .await;
    assert!(ada.titles(json!({"needs": "shortening"})).await.is_empty());
}

#[tokio::test]
async fn an_update_touches_only_what_it_names() {
    let (_site, ada) = Site::with_ada().await;
    let item =
        json!({"title": "T", "copy": {"x": "X", "linkedin": "L"}, "labels": ["News", "old"], "notes": "N"});
    let planned = ada.data("plan_posts", json!({"posts": [item]})).await["posts"][0].take();
    let id = &planned["id"];
    ada.data("update_post", json!({"id": id, "revision": 1, "copy": {"x": ""}})).await;
    ada.data("update_post", json!({"id": id, "revision": 2, "labels": ["NEWS", " news ", "Fresh"]})).await;

    let post = ada.read(id).await;
    let found = ["title", "copy", "labels", "notes", "schedule", "revision"].map(|field| &post[field]);
    assert_eq!(json!(found), json!(["T", {"linkedin": "L"}, ["News", "Fresh"], "N", planned["schedule"], 3]));
}

#[tokio::test]
async fn a_stale_update_gets_the_current_post_unless_it_changes_other_fields() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "editor").await;
    let post = ada.create(titled("Launch")).await;
    bo.change(post.id, edit(&post, X, "Bo’s words")).await;
    bo.change(post.id, Op::AddLabel("news".into())).await;
    let update = |field: &str, value| json!({"id": post.id, "revision": 1, field: value});

    let stale = update("copy", json!({"x": "The agent’s words", "linkedin": "Lost too"}));
    assert_says(&ada.refused("update_post", stale.clone(), "409 conflict copy.x").await, &["X copy", "Bo"]);
    let mut current = ada.read(post.id).await;
    current.as_object_mut().unwrap().remove("comments");
    assert_eq!(ada.tool("update_post", stale).await.json()["error"]["current"], current);
    ada.refused("update_post", update("labels", json!(["other"])), "409 conflict labels").await;
    let unborn = json!({"id": post.id, "revision": 9, "title": "New"});
    ada.refused("update_post", unborn, "409 conflict revision").await;

    ada.warned("update_post", update("copy", json!({"x": "Bo’s words"})), &["unchanged"]).await;
    ada.data("update_post", update("copy", json!({"linkedin": "Fine"}))).await;
    assert_eq!(ada.read(post.id).await["copy"], json!({"linkedin": "Fine", "x": "Bo’s words"}));
}

#[tokio::test]
async fn of_updates_sent_at_once_from_one_revision_one_wins() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.draft("Launch").await["id"].take();
    let update =
        |number: u8| ada.tool("update_post", json!({"id": id, "revision": 1, "title": number.to_string()}));
    let replies = futures::future::join_all((0..6).map(update)).await;
    let (won, lost): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 200);
    assert_eq!(lost.iter().map(|reply| reply.verdict()).collect::<Vec<_>>(), ["409 conflict title"; 5]);
    assert_eq!(ada.read(&id).await["title"], won[0].json()["data"]["post"]["title"]);
}

#[tokio::test]
async fn a_deleted_post_is_as_unknown_as_one_that_never_was_until_it_is_restored() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.draft("Launch").await;
    let deleted = ada.data("delete_post", json!({"id": post["id"]})).await;
    assert_eq!(deleted["post"]["id"], post["id"]);
    assert_eq!(ada.warned("delete_post", json!({"id": post["id"]}), &["unchanged"]).await, deleted);
    assert!(ada.titles(json!({"query": "launch"})).await.is_empty());

    for id in [post["id"].clone(), json!("0000000000"), json!("no such id"), json!("")] {
        for (tool, input) in [
            ("get_post", json!({"id": id})),
            ("schedule_post", json!({"id": id, "date": "2027-03-16"})),
            ("update_post", json!({"id": id, "revision": 2, "title": "New"})),
            ("unschedule_post", json!({"id": id})),
        ] {
            assert_says(&ada.refused(tool, input, "404 not_found").await, &["list_posts"]);
        }
    }
    ada.refused("delete_post", json!({"id": "0000000000"}), "404 not_found").await;

    ada.change(id_of(&post), Op::Restore).await;
    assert_eq!(ada.titles(json!({"query": "launch"})).await, ["Launch"]);
}
