//! The team's zone, networks and labels, and what changing them does to posts.

use postboard::plan::{
    AccountKey, Action, Network, NewPost, Op, account::AccountChange, team::SettingsChange,
};
use serde_json::json;

use crate::support::*;

fn labelled(title: &str, labels: &[&str]) -> NewPost {
    NewPost { labels: labels.iter().map(|label| (*label).to_owned()).collect(), ..titled(title) }
}

fn rename(from: &str, to: &str) -> SettingsChange {
    SettingsChange::RenameLabel { from: from.into(), to: to.into() }
}

#[tokio::test]
async fn a_new_zone_keeps_every_instant_and_a_move_keeps_the_time_now_shown() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(NewPost { when: Some(at("2027-02-01 03:00")), ..titled("Launch") }).await;
    let team = ada.set(SettingsChange::Timezone("america/new_york".into())).await.team.unwrap();
    assert_eq!([&team.settings.timezone, &team.zone.name], ["America/New_York"; 2]);
    assert_eq!(ada.stored(post.id).await, *post);
    assert_eq!(ada.set(SettingsChange::Timezone("America/New_York".into())).await.logged, None);

    let moved = ada.data("schedule_post", json!({"id": post.id, "date": "2027-02-05"})).await;
    assert_eq!(
        [&moved["previous"]["date"], &moved["previous"]["utc"]],
        ["2027-01-31", "2027-02-01T02:00:00Z"]
    );
    assert_eq!(moved["post"]["schedule"]["time"], "21:00");
}

#[tokio::test]
async fn networks_and_their_limits_follow_the_settings() {
    let (_site, ada) = Site::with_ada().await;
    let long = json!({"title": "Long", "copy": {"x": "a".repeat(300)}});
    let id = ada.warned("create_post", long, &["over_limit"]).await["post"]["id"].take();
    ada.set(SettingsChange::Account(AccountKey::X, AccountChange::Limit(25_000))).await;
    assert!(ada.titles(json!({"needs": "shortening"})).await.is_empty());

    ada.set(SettingsChange::Account(AccountKey::first(Network::Bluesky), AccountChange::On(true))).await;
    let saved = ada.data("update_post", json!({"id": id, "revision": 1, "copy": {"bluesky": "Hi"}})).await;
    assert_eq!(saved["post"]["length"]["bluesky"], json!({"used": 2, "limit": 300}));
    assert_says(&ada.get("/api/openapi.json").await.text(), &["bluesky", "25,000 characters"]);

    ada.set(SettingsChange::Account(AccountKey::first(Network::Bluesky), AccountChange::On(false))).await;
    assert_eq!(ada.read(&id).await["copy"]["bluesky"], "Hi");
    let cleared = ada.data("update_post", json!({"id": id, "revision": 2, "copy": {"bluesky": ""}})).await;
    assert_eq!(cleared["post"]["length"].get("bluesky"), None);
}

#[tokio::test]
async fn a_label_is_renamed_and_removed_on_every_post_even_in_the_trash() {
    let (_site, ada) = Site::with_ada().await;
    let live = ada.create(labelled("Live", &["news", "other"])).await.id;
    let trashed = ada.create(labelled("Trashed", &["NEWS"])).await.id;
    ada.change(trashed, Op::Trash).await;
    let colour = ada.session().await.team.settings.labels[0].colour;

    for (from, to) in [("news", "News"), ("News", "Press")] {
        let team = ada.set(rename(from, to)).await.team.unwrap();
        assert_eq!((team.settings.labels[0].name.as_str(), team.settings.labels[0].colour), (to, colour));
        assert_eq!(ada.stored(trashed).await.content.labels, [to]);
    }
    assert_eq!(ada.titles(json!({"label": "PRESS", "query": "press"})).await, ["Live"]);
    assert!(ada.titles(json!({"query": "news"})).await.is_empty());

    let team = ada.set(SettingsChange::RemoveLabel("Press".into())).await.team.unwrap();
    assert_eq!(team.settings.labels.len(), 1);
    assert_eq!(ada.stored(live).await.content.labels, ["other"]);
    assert!(ada.stored(trashed).await.content.labels.is_empty());
}

#[tokio::test]
async fn a_bad_setting_is_refused_and_changes_nothing() {
    let (_site, ada) = Site::with_ada().await;
    ada.create(labelled("Launch", &["news", "press"])).await;
    ada.set(SettingsChange::Account(AccountKey::LINKEDIN, AccountChange::On(false))).await;
    let before = ada.state().await;
    for (change, field) in [
        (SettingsChange::Timezone("Mars/Olympus".into()), "timezone"),
        (SettingsChange::Timezone("Etc/Unknown".into()), "timezone"),
        (SettingsChange::Account(AccountKey::X, AccountChange::On(false)), "networks"),
        (SettingsChange::Account(AccountKey::X, AccountChange::Limit(281)), "limit"),
        (
            SettingsChange::Account(
                AccountKey::first(Network::Mastodon),
                AccountChange::Server("a.test/b".into()),
            ),
            "server",
        ),
        (rename("news", "PRESS"), "labels"),
        (rename("news", " "), "labels"),
        (rename("gone", "back"), "labels"),
    ] {
        assert_eq!(
            ada.attempt(Action::Settings(change)).await.verdict(),
            format!("400 invalid_input {field}")
        );
    }
    assert_eq!(ada.state().await, before);
}
