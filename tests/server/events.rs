//! The stream that keeps open tabs current.

use postboard::{
    plan::{Action, Op, Step},
    replica::{Received, Replica, Unsaved},
};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_stream_catches_up_with_each_posts_last_state_and_then_goes_on_live() {
    let (_site, ada) = Site::with_ada().await;
    ada.create(titled("Already loaded")).await;
    let start = ada.session().await.position;
    let post = ada.create(titled("Missed")).await;
    let post = ada.change(post.id, edit(&post, X, "Twice")).await;

    let mut stream = ada.with_header("accept-encoding", "gzip").listen(start).await;
    let headers = stream.response.headers();
    assert_eq!([&headers["content-type"], &headers["x-accel-buffering"]], ["text/event-stream", "no"]);
    assert_eq!(headers.get("content-encoding"), None);
    let missed = stream.news().await.unwrap();
    assert_eq!((missed.after, missed.position, missed.reload), (start, start + 2, false));
    assert_eq!(
        (missed.posts, missed.team, missed.activity),
        (vec![post], Some(ada.session().await.team), vec![])
    );

    let agent = ada.token("Claude", false).await;
    agent.data("create_post", json!({"title": "Live", "copy": {}, "labels": ["new"]})).await;
    let live = stream.news().await.unwrap();
    assert_eq!((live.after, live.posts.len(), live.posts[0].marked), (missed.position, 1, true));
    assert_eq!(live.team.unwrap().settings.labels[0].name, "new");
    assert_eq!(live.activity[0].actor.token.as_deref(), Some("Claude"));

    ada.undo(&[live.activity[0].command], false).await;
    let undone = stream.news().await.unwrap();
    assert!(undone.posts[0].content.trashed && undone.activity[0].undone);
}

#[tokio::test]
async fn a_change_from_the_command_line_arrives() {
    let (site, ada) = Site::with_ada().await;
    let mut stream = ada.follow().await;
    site.cli("settings set timezone Asia/Tokyo").ok();
    assert_eq!(stream.news().await.unwrap().team.unwrap().zone.name, "Asia/Tokyo");
    assert_eq!(ada.tool("list_posts", json!({})).await.json()["timezone"], "Asia/Tokyo");
}

#[tokio::test]
async fn a_bulk_change_or_a_position_from_another_log_says_reload() {
    let (_site, ada) = Site::with_ada().await;
    let mut live = ada.follow().await;
    let steps = (0..501).map(|_| Step { post: new_id(), op: Op::Create(titled("Bulk")) });
    ada.perform(Action::Posts(steps.collect())).await;
    let end = ada.session().await.position;

    let mut ahead = ada.listen(end + 100).await;
    for stream in [&mut live, &mut ahead] {
        let news = stream.news().await.unwrap();
        assert_eq!((news.reload, news.position, news.posts.len(), news.team.is_some()), (true, end, 0, true));
    }
    let post = ada.create(titled("After")).await;
    for stream in [&mut live, &mut ahead] {
        assert_eq!(stream.news().await.unwrap().posts, std::slice::from_ref(&post));
    }
}

#[tokio::test]
async fn a_replica_that_hears_a_burst_of_changes_misses_none() {
    let (_site, ada) = Site::with_ada().await;
    let session = ada.session().await;
    let mut replica = Replica::new(
        postboard::plan::Actor::command_line(),
        session.team,
        session.epoch,
        session.position,
        Unsaved::default(),
    );
    let mut stream = ada.listen(session.position).await;
    let writing = futures::future::join_all((0..20).map(async |_| {
        let post = ada.create(titled("Burst")).await;
        ada.change(post.id, edit(&post, X, "Edited")).await
    }));
    let hearing = async {
        while replica.position() < session.position + 40 {
            assert_eq!(replica.receive(&stream.news().await.unwrap()), Received::Changes);
        }
    };
    let (posts, ()) = tokio::join!(writing, hearing);
    assert_eq!(*replica.confirmed(), posts.into_iter().map(|post| (post.id, post)).collect());
}
