//! `plan_posts`: many posts in one call, all of them or none.

use chrono::Weekday;
use postboard::plan::{AccountKey, NewPost, team::SettingsChange};
use serde_json::{Value, json};

use crate::support::*;

fn posts(count: usize) -> Vec<Value> {
    (0..count).map(|index| json!({"title": format!("Post {index}"), "copy": {"x": "Hi"}})).collect()
}

#[tokio::test]
async fn undated_posts_take_the_free_slots_of_the_range_in_order() {
    for (now, week_start, range, dates) in [
        ("2027-01-05 06:00", Weekday::Mon, json!({}), ["2027-01-06", "2027-01-07"]),
        ("2027-01-05 06:00", Weekday::Mon, json!({"from": "2027-01-05"}), ["2027-01-05", "2027-01-06"]),
        (
            "2027-01-05 12:00",
            Weekday::Mon,
            json!({"from": "2027-01-04", "to": "2027-01-07"}),
            ["2027-01-06", "2027-01-07"],
        ),
        ("2027-01-02 12:00", Weekday::Mon, json!({"from": "2027-01-29"}), ["2027-01-29", "2027-02-01"]),
        ("2027-01-03 12:00", Weekday::Mon, json!({"from": "next_week"}), ["2027-01-04", "2027-01-05"]),
        ("2027-01-03 12:00", Weekday::Sun, json!({"from": "next_week"}), ["2027-01-11", "2027-01-12"]),
        // Already Monday in Berlin.
        ("2027-01-03 23:30", Weekday::Mon, json!({"from": "next_week"}), ["2027-01-11", "2027-01-12"]),
    ] {
        let (site, ada) = Site::with_ada().await;
        ada.set(SettingsChange::WeekStartsOn(week_start)).await;
        site.clock.set(utc(now));
        let plan = ada
            .data("plan_posts", json!({"posts": posts(2), "from": range["from"], "to": range["to"]}))
            .await;
        assert_eq!(each(&plan["posts"], "/schedule/date"), dates, "{now} {range}");
        assert_eq!(each(&plan["posts"], "/schedule/time"), ["09:30"; 2]);
    }
}

#[tokio::test]
async fn slots_go_around_what_exists_and_what_the_plan_itself_dates() {
    let (_site, ada) = Site::with_ada().await;
    let posted = ada.create(NewPost { when: Some(at("2027-01-05 09:30")), ..titled("Posted") }).await;
    let posted = ada.change(posted.id, mark_posted(AccountKey::X)).await;
    let mut items = posts(4);
    items[1]["date"] = json!("2027-01-06");
    (items[3]["date"], items[3]["time"]) = (json!("2027-01-04"), json!("03:30"));

    let input = json!({"posts": items, "from": "next_week", "timezone": "America/New_York"});
    let plan = ada.data("plan_posts", input).await["posts"].take();
    assert_eq!(each(&plan, "/title"), ["Post 0", "Post 1", "Post 2", "Post 3"]);
    assert_eq!(each(&plan, "/schedule/date"), ["2027-01-07", "2027-01-06", "2027-01-08", "2027-01-04"]);
    assert_eq!(each(&plan, "/schedule/time"), ["09:30"; 4]);
    assert_eq!(ada.stored(posted.id).await, *posted);
}

#[tokio::test]
async fn plans_sent_at_once_share_no_slot() {
    let (_site, ada) = Site::with_ada().await;
    let plans = (23..=25).map(|count| ada.data("plan_posts", json!({"posts": posts(count)})));
    let plans = futures::future::join_all(plans).await;
    let times = plans.iter().flat_map(|plan| each(&plan["posts"], "/schedule/utc"));
    assert_eq!(times.collect::<std::collections::BTreeSet<_>>().len(), 72);
}

#[tokio::test]
async fn one_bad_item_creates_nothing_and_is_named() {
    let (_site, ada) = Site::with_ada().await;
    for (bad, verdict) in [
        (json!({"date": "2026-01-05"}), "422 in_the_past posts[3].date"),
        (json!({"date": "2027-03-28", "time": "02:30"}), "422 no_such_time posts[3].time"),
        (json!({"title": "t".repeat(201)}), "413 too_large posts[3].title"),
        (json!({"copy": {"myspace": "Hi"}}), "400 invalid_input posts[3].copy.myspace"),
    ] {
        let mut items = posts(5);
        items[0]["labels"] = json!(["not created either"]);
        items[3].as_object_mut().unwrap().extend(bad.as_object().unwrap().clone());
        let message = ada.refused("plan_posts", json!({"posts": items}), verdict).await;
        assert_says(&message, &["posts[3]", "Nothing was created"]);
    }
}

#[tokio::test]
async fn too_few_slots_are_refused_with_the_range_and_the_free_ones() {
    let (_site, ada) = Site::with_ada().await;
    ada.data("plan_posts", json!({"posts": posts(3)})).await;
    let input = json!({"posts": posts(4), "from": "next_week"});
    let free = "Needed: 4. Free: Thu 2027-01-07 09:30, Fri 2027-01-08 09:30.";
    let message = ada.refused("plan_posts", input, "409 no_free_slot").await;
    assert_says(&message, &["from Mon 2027-01-04 to Sun 2027-01-10", free, "give a date and time"]);

    for slot in &ada.session().await.team.settings.slots {
        ada.set(SettingsChange::RemoveSlot(*slot)).await;
    }
    let message = ada.refused("plan_posts", json!({"posts": posts(1)}), "409 no_free_slot").await;
    assert_says(&message, &["Free: none", "date and time"]);
}

#[tokio::test]
async fn a_range_in_last_year_is_refused_with_todays_date() {
    let (_site, ada) = Site::with_ada().await;
    for (to, verdict) in [(None, "422 in_the_past from"), (Some("2026-01-09"), "422 in_the_past to")] {
        let input = json!({"posts": posts(1), "from": "2026-01-05", "to": to});
        assert_says(&ada.refused("plan_posts", input, verdict).await, &["2027-01-02"]);
    }
}
