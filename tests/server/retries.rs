//! A tool call that makes posts is safe to send again.

use postboard::plan::Op;
use serde_json::{Value, json};

use crate::support::*;

fn draft() -> Value {
    json!({"title": "Launch", "copy": {"x": "Hi", "linkedin": "Hello"}})
}

#[tokio::test]
async fn the_same_plan_sent_many_times_at_once_leaves_its_posts_once() {
    let (_site, ada) = Site::with_ada().await;
    let dated = json!({"title": "Dated", "copy": {}, "date": "2027-02-01", "time": "12:00"});
    let plan = json!({"posts": [draft(), draft(), dated, draft(), draft()], "from": "next_week"});
    let replies = futures::future::join_all((0..4).map(|_| ada.tool("plan_posts", plan.clone()))).await;
    let replies: Vec<Value> = replies.iter().map(Response::ok).collect();

    assert!(replies.iter().all(|reply| reply["data"] == replies[0]["data"]));
    let warnings: Vec<_> = replies.iter().flat_map(|reply| each(&reply["warnings"], "/code")).collect();
    assert_eq!(warnings, ["duplicate"; 3]);
    assert_eq!(ada.titles(json!({})).await, ["Launch", "Launch", "Launch", "Launch", "Dated"]);
}

#[tokio::test]
async fn a_retry_is_the_same_input_from_the_same_person_within_ten_minutes() {
    let (site, ada) = Site::with_ada().await;
    let (token, bo) = (ada.token("Claude", false).await, site.member("Bo", "editor").await);
    let first = ada.data("create_post", draft()).await;
    site.skip_minutes(8);

    let respelled = json!({"copy": {"linkedin": "Hello", "x": "Hi"}, "notes": null, "title": "Launch"});
    assert_eq!(token.warned("create_post", respelled, &["duplicate"]).await, first);
    assert_ne!(bo.data("create_post", draft()).await, first);
    let mut other = draft();
    other["notes"] = json!("Another source");
    assert_ne!(ada.data("create_post", other).await, first);

    site.skip_minutes(3);
    assert_ne!(ada.data("create_post", draft()).await, first);
    assert_eq!(ada.titles(json!({})).await.len(), 4);
}

#[tokio::test]
async fn a_post_that_was_changed_or_trashed_is_made_anew_but_a_kept_one_is_not() {
    let (_site, ada) = Site::with_ada().await;
    let mut last = id_of(&ada.data("create_post", draft()).await["post"]);
    let rewrite = edit(&ada.stored(last).await, X, "Changed");
    for op in [rewrite, Op::Schedule(at("2027-02-01 10:00")), Op::Trash] {
        ada.change(last, op).await;
        let next = id_of(&ada.data("create_post", draft()).await["post"]);
        assert_ne!(next, last);
        last = next;
    }
    ada.change(last, Op::Keep).await;
    assert_eq!(id_of(&ada.warned("create_post", draft(), &["duplicate"]).await["post"]), last);
}

#[tokio::test]
async fn a_person_may_make_the_same_post_twice() {
    let (_site, ada) = Site::with_ada().await;
    assert_ne!(ada.create(titled("Twin")).await.id, ada.create(titled("Twin")).await.id);
}
