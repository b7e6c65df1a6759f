//! An account's own time on the post's day, and its own slots.

use chrono::Weekday;
use postboard::plan::{AccountKey, Action, Network, Op, slots::Slot, team::SettingsChange};
use serde_json::{Value, json};

use crate::support::*;

/// On Friday 26 March at 09:30, and on X at 17:00.
async fn launch(ada: &Caller) -> Value {
    let post = json!({"title": "Launch", "copy": {"linkedin": "Hi", "x": "Hi"}, "date": "2027-03-26", "time": "09:30", "times": {"x": "17:00"}});
    ada.data("plan_posts", json!({"posts": [post]})).await["posts"][0].take()
}

#[tokio::test]
async fn own_times_move_with_the_post_across_a_clock_change_and_back_with_undo() {
    let (_site, ada) = Site::with_ada().await;
    let post = launch(&ada).await;
    let (id, on_x) = (id_of(&post), async || ada.stored(id_of(&post)).await.at_for(AccountKey::X));
    assert_eq!((&post["times"], on_x().await), (&json!({"x": "17:00"}), Some(utc("2027-03-26 16:00"))));

    let moved = ada.perform(Action::on(id, Op::Schedule(at("2027-03-30 11:00")))).await;
    assert_eq!(on_x().await, Some(utc("2027-03-30 15:00")));
    ada.undo(&[moved.logged.unwrap()], false).await.ok::<Value>();
    assert_eq!(on_x().await, Some(utc("2027-03-26 16:00")));

    ada.set(SettingsChange::Timezone("Europe/London".into())).await;
    assert_eq!(ada.data("list_posts", json!({})).await["posts"][0]["times"], json!({"x": "16:00"}));
    assert_eq!(on_x().await, Some(utc("2027-03-26 16:00")));
}

#[tokio::test]
async fn times_sets_and_clears_only_the_accounts_that_it_names() {
    let (_site, ada) = Site::with_ada().await;
    let id = launch(&ada).await["id"].take();
    let input = |times: Value| json!({"id": id, "date": "2027-03-26", "times": times});
    let both = ada.data("schedule_post", input(json!({"linkedin": "12:00"}))).await;
    assert_eq!(both["post"]["times"], json!({"linkedin": "12:00", "x": "17:00"}));
    ada.warned("schedule_post", input(json!(r#"{"x": "17:00", "linkedin": null}"#)), &["unchanged"]).await;
    let none = ada.data("schedule_post", input(json!({"x": "", "linkedin": ""}))).await;
    assert_eq!((none["post"].get("times"), &none["post"]["schedule"]["time"]), (None, &json!("09:30")));

    let abroad = json!({"id": id, "date": "2027-03-26", "time": "06:00", "timezone": "America/New_York", "times": {"x": "12:00"}});
    assert_eq!(ada.data("schedule_post", abroad).await["post"]["times"], json!({"x": "17:00"}));
}

#[tokio::test]
async fn an_own_time_that_cannot_be_kept_is_refused() {
    let (_site, ada) = Site::with_ada().await;
    let id = launch(&ada).await["id"].take();
    let input =
        |date: &str, time: &str| json!({"id": id, "date": date, "time": "20:00", "times": {"x": time}});
    ada.refused("schedule_post", input("2027-03-26", "5pm"), "400 invalid_input times.x").await;
    ada.refused("schedule_post", input("2027-03-28", "02:30"), "422 no_such_time times.x").await;
    ada.refused("schedule_post", input("2027-01-02", "08:00"), "422 in_the_past times.x").await;
    let mut next_day = input("2027-03-26", "22:00");
    (next_day["time"], next_day["timezone"]) = ("09:00".into(), "America/New_York".into());
    ada.refused("schedule_post", next_day, "400 invalid_input times.x").await;

    ada.data("schedule_post", input("2027-03-26", "08:00")).await;
    let today = json!({"id": id, "date": "2027-01-02"});
    assert_says(
        &ada.refused("schedule_post", today, "422 in_the_past times.x").await,
        &["X has its own time, 08:00"],
    );
    ada.change(id.as_str().unwrap().parse().unwrap(), mark_posted(AccountKey::X)).await;
    ada.refused("schedule_post", input("2027-03-26", "10:00"), "409 already_posted times.x").await;
}

#[tokio::test]
async fn posts_clash_only_where_one_account_has_both_at_one_time() {
    let (_site, ada) = Site::with_ada().await;
    ada.add_account(Network::Linkedin, "Maya").await;
    launch(&ada).await;
    for (account, time, own, warnings) in [
        ("x", "09:30", "", &[][..]),
        ("linkedin_maya", "09:30", "", &[]),
        ("linkedin", "17:00", "", &[]),
        ("x", "17:00", "", &["same_time"]),
        ("linkedin", "08:00", "09:30", &["same_time"]),
    ] {
        let post = json!({"title": "Other", "copy": {account: "Hi"}, "date": "2027-03-26", "time": time, "times": {account: own}});
        ada.warned("plan_posts", json!({"posts": [post]}), warnings).await;
    }
}

#[tokio::test]
async fn a_post_for_an_account_with_slots_of_its_own_takes_those() {
    let (_site, ada) = Site::with_ada().await;
    let maya = ada.add_account(Network::Linkedin, "Maya").await;
    let slot = |day| Slot { day, time: "12:00:00".parse().unwrap(), account: Some(maya) };
    ada.set(SettingsChange::AddSlots([Weekday::Tue, Weekday::Thu].map(slot).into())).await;
    let posts = json!([
        {"title": "Not hers", "copy": {"x": "Hi"}, "date": "2027-01-05", "time": "12:00"},
        {"title": "Her own time", "copy": {"x": "Hi", "linkedin_maya": "Hi"}, "date": "2027-01-07", "times": {"linkedin_maya": "12:00"}},
        {"title": "Hers", "copy": {"linkedin_maya": "One"}},
        {"title": "Hers too", "copy": {"linkedin_maya": "Two"}},
        {"title": "Shared", "copy": {"linkedin": "Hi", "linkedin_maya": "Hi"}},
    ]);
    let posts = ada.data("plan_posts", json!({"posts": posts})).await["posts"].take();
    assert_eq!(
        each(&posts, "/schedule/date"),
        ["2027-01-05", "2027-01-07", "2027-01-05", "2027-01-12", "2027-01-04"]
    );
    assert_eq!(each(&posts, "/schedule/time"), ["12:00", "09:30", "12:00", "12:00", "09:30"]);

    let late = |title| json!({"title": title, "copy": {"linkedin_maya": title}, "times": {"linkedin_maya": "17:00"}});
    let posts = ada.data("plan_posts", json!({"posts": [late("Late"), late("Later")]})).await["posts"].take();
    assert_eq!(each(&posts, "/schedule/date"), ["2027-01-05", "2027-01-06"]);
}

#[tokio::test]
async fn an_own_time_that_a_new_zone_put_on_the_next_day_stays_after_the_post() {
    let (_site, ada) = Site::with_ada().await;
    let id = id_of(&launch(&ada).await);
    ada.set(SettingsChange::Timezone("Asia/Tokyo".into())).await;
    for (to, on_x) in [("2027-03-26 18:00", "2027-03-26 16:00"), ("2027-03-29 18:00", "2027-03-29 16:00")] {
        assert_eq!(ada.change(id, Op::Schedule(at(to))).await.at_for(AccountKey::X), Some(utc(on_x)));
    }
}

#[tokio::test]
async fn an_account_that_an_old_version_brings_back_has_its_own_time_again() {
    let (_site, ada) = Site::with_ada().await;
    let id = id_of(&launch(&ada).await);
    let without = ada.change(id, Op::RemoveAccount(AccountKey::X)).await;
    let stray = json!({"id": id, "date": "2027-03-26", "times": {"x": "18:00"}});
    ada.refused("schedule_post", stray, "400 invalid_input times.x").await;
    ada.change(id, Op::Schedule(at("2027-04-01 09:30"))).await;
    assert_eq!(
        ada.change(id, Op::RestoreVersion(1)).await.own_time(AccountKey::X),
        Some(utc("2027-04-01 15:00"))
    );
    assert_eq!(ada.change(id, Op::RestoreVersion(without.revision)).await.own_time(AccountKey::X), None);
}
