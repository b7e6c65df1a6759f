//! What tools, lists and History say of the queue, and that no tool can put a post in it.

use postboard::{
    plan::{AccountKey, Action, Filter, Need, Op, Page, PostId, Search, Step, change::Diff, delivery::State},
    wire::History,
};
use serde_json::{Value, json};

use super::scripted::{Scripted, answer};
use crate::support::*;

/// Connects X to a webhook that answers with `status`.
async fn connect_x(site: &Site, status: u16) -> Scripted {
    let receiver = Scripted::start(move |_| answer(status, Value::Null)).await;
    site.cli(&format!("account connect x --webhook {}/hook", receiver.address)).ok();
    receiver
}

async fn plan(caller: &Caller, title: &str, date: &str, copy: Value) -> PostId {
    let posts = json!([{"title": title, "copy": copy, "date": date, "time": "10:00"}]);
    id_of(&caller.tool("plan_posts", json!({"posts": posts})).await.ok::<Value>()["data"]["posts"][0])
}

async fn until_x_is(caller: &Caller, id: PostId, state: &str) {
    eventually(async || caller.read(id).await["delivery"]["x"]["state"] == state).await;
}

#[tokio::test]
async fn a_post_that_an_agent_scheduled_is_reported_as_not_queued_and_goes_out_once_a_person_queues_it() {
    let (site, ada) = Site::with_ada().await;
    let (receiver, agent) = (connect_x(&site, 200).await, ada.token("Claude", false).await);
    let item = |title, time| json!({"title": title, "copy": {"x": title, "linkedin": "L"}, "date": "2027-01-04", "time": time});
    let input = json!({"posts": [item("Queued", "10:00"), item("Left", "09:55")]});
    let planned = agent.warned("plan_posts", input, &["not_queued"]).await;
    let [id, left] = [0, 1].map(|index| id_of(&planned["posts"][index]));
    let waiting = json!({"linkedin": {"state": "by_hand"}, "x": {"state": "not_queued"}});
    assert_eq!(agent.read(id).await["delivery"], waiting);

    let go_ahead = || async {
        command(Action::Posts(vec![ada.stored(id).await.go_ahead(None, &ada.session().await.team)]))
    };
    let mut as_a_tool = go_ahead().await;
    as_a_tool.tool = Some("schedule_post".to_owned());
    assert_eq!(ada.post("/api/commands", &as_a_tool).await.status, 403);
    assert_ne!(agent.post("/api/commands", &go_ahead().await).await.status, 200);
    assert_eq!(agent.titles(json!({"needs": "queueing"})).await, ["Left", "Queued"]);

    ada.queue(id).await;
    assert_eq!(agent.titles(json!({"needs": "queueing"})).await, ["Left"]);
    site.clock.set(utc("2027-01-04 09:00"));
    until_x_is(&agent, id, "handed_over").await;
    assert_eq!((receiver.asked("/hook").len(), &agent.read(left).await["delivery"]), (1, &waiting));

    let history: History = ada.get(&format!("/api/posts/{id}/history/99")).await.ok();
    let told =
        history.versions.iter().map(|version| (version.actor.name.as_str(), version.others.as_slice()));
    let on_x = |state| [Diff::Delivery(AccountKey::X, state)];
    let expected = [("Postboard", &on_x(State::HandedOver)[..]), ("Ada", &on_x(State::Queued)[..])];
    assert_eq!(Vec::from_iter(told.take(2)), expected);
}

#[tokio::test]
async fn a_tool_says_when_it_takes_a_post_out_of_the_queue() {
    let (site, ada) = Site::with_ada().await;
    connect_x(&site, 200).await;
    let id = plan(&ada, "Launch", "2027-01-11", json!({"x": "Hello"})).await;
    ada.queue(id).await;
    let state = async || ada.read(id).await["delivery"]["x"].take();

    ada.data("schedule_post", json!({"id": id, "date": "2027-01-12"})).await;
    ada.data("update_post", json!({"id": id, "revision": 3, "title": "Big launch"})).await;
    assert_eq!(state().await, json!({"state": "queued"}));

    for (tool, mut input, cause) in [
        ("schedule_post", json!({"date": "2027-01-08"}), "moved it earlier"),
        ("update_post", json!({"revision": 4, "copy": {"x": "Hi"}}), "changed its copy"),
        ("unschedule_post", json!({}), "took its date away"),
    ] {
        ada.queue(id).await;
        input["id"] = json!(id);
        let revision = ada.warned(tool, input, &["unqueued"]).await["post"]["revision"].take();
        assert_eq!(state().await["state"], "not_queued");
        assert_says(state().await["reason"].as_str().unwrap(), &[cause]);
        assert_eq!(json!(ada.activity().await.last().unwrap().posts[0].unqueued_in), revision);
    }
}

#[tokio::test]
async fn moving_the_whole_plan_leaves_what_went_out_where_it_was() {
    let (site, ada) = Site::with_ada().await;
    let receiver = connect_x(&site, 200).await;
    let gone = plan(&ada, "Gone", "2027-01-04", json!({"x": "One"})).await;
    let next = plan(&ada, "Next", "2027-01-05", json!({"x": "Two"})).await;
    ada.queue(gone).await;
    ada.queue(next).await;
    site.clock.set(utc("2027-01-04 09:00"));
    until_x_is(&ada, gone, "handed_over").await;

    let moved = |post, to| Step { post, op: Op::Schedule(at(to)) };
    let steps = vec![moved(gone, "2027-01-06 10:00"), moved(next, "2027-01-06 10:05")];
    assert_eq!(ada.perform(Action::Each(steps)).await.skipped[0].post, gone);
    ada.refused("schedule_post", json!({"id": gone, "date": "2027-01-06"}), "409 already_posted date").await;

    site.clock.set(utc("2027-01-06 09:05"));
    until_x_is(&ada, next, "handed_over").await;
    assert_eq!(ada.read(gone).await["schedule"]["date"], "2027-01-04");
    assert_eq!(receiver.asked("/hook").len(), 2);
}

#[tokio::test]
async fn the_database_and_the_page_agree_on_what_waits_for_a_person() {
    let (site, ada) = Site::with_ada().await;
    let (x, both) = (json!({"x": "Hello"}), json!({"x": "Hello", "linkedin": "Hello"}));
    let failed = plan(&ada, "Failed", "2027-01-04", x.clone()).await;
    let queued = plan(&ada, "Queued", "2027-01-05", x.clone()).await;
    let partly = plan(&ada, "Partly", "2027-01-06", both).await;
    plan(&ada, "Waiting", "2027-01-07", x).await;
    plan(&ada, "By hand", "2027-01-08", json!({"linkedin": "Hello"})).await;
    ada.draft("Draft").await;
    let found = async |filter: Filter| {
        let team = ada.session().await.team;
        let mut posts = ada.state().await.2;
        posts.retain(|post| filter.matches(post, &team));
        let page: Page =
            ada.post("/api/search", &Search { filter, limit: 20, ..Search::default() }).await.ok();
        assert_eq!(page.posts, posts);
        Vec::from_iter(posts.iter().map(|post| post.heading()))
    };
    let needing = |need| Filter { needs: Some(need), ..Filter::default() };
    assert!(found(needing(Need::Queueing)).await.is_empty());

    connect_x(&site, 400).await;
    for id in [failed, queued, partly] {
        ada.queue(id).await;
    }
    site.clock.set(utc("2027-01-04 09:00"));
    until_x_is(&ada, failed, "failed").await;
    assert_eq!(found(needing(Need::Queueing)).await, ["Waiting"]);
    assert_eq!(found(needing(Need::Attention)).await, ["Failed"]);
    assert!(
        !found(Filter { left_to_people: true, ..Filter::default() }).await.contains(&"Queued".to_owned())
    );

    ada.change(failed, mark_posted(AccountKey::X)).await;
    assert!(found(needing(Need::Attention)).await.is_empty());
}
