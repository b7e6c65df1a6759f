//! Dates, times, zones and slots.

use chrono::{NaiveTime, Weekday};
use postboard::plan::{NewPost, Post, slots::Slot, team::SettingsChange};
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn known_answers_hold_in_the_teams_zone_and_in_a_named_one() {
    let (_site, ada) = Site::with_ada().await;
    for (zone, date, time, instant, warnings) in [
        ("America/New_York", "2027-03-12", "09:30", "2027-03-12T14:30:00Z", &[][..]),
        ("America/New_York", "2027-03-16", "09:30", "2027-03-16T13:30:00Z", &[]),
        ("America/New_York", "2027-11-07", "01:30", "2027-11-07T05:30:00Z", &["ambiguous_time"]),
        ("America/Santiago", "2027-09-05", "01:00", "2027-09-05T04:00:00Z", &[]),
        ("America/Los_Angeles", "2027-01-31", "23:30", "2027-02-01T07:30:00Z", &[]),
        ("Asia/Kathmandu", "2027-01-05", "09:30", "2027-01-05T03:45:00Z", &[]),
        ("America/Vancouver", "2027-01-15", "09:00", "2027-01-15T16:00:00Z", &[]),
        ("America/Chicago", "2027-01-05", "07:00", "2027-01-05T13:00:00Z", &[]),
        ("Asia/Calcutta", "2027-01-05", "09:30", "2027-01-05T04:00:00Z", &[]),
        ("Asia/Kolkata", "2027-01-05", "09:30", "2027-01-05T04:00:00Z", &[]),
        ("Europe/Kiev", "2027-01-05", "09:30", "2027-01-05T07:30:00Z", &[]),
        ("Europe/Kyiv", "2027-01-05", "09:30", "2027-01-05T07:30:00Z", &[]),
        ("Europe/Berlin", "2100-12-31", "23:59", "2100-12-31T22:59:00Z", &[]),
    ] {
        for (home, named) in [("Asia/Tokyo", Some(zone)), (zone, None)] {
            ada.set(SettingsChange::Timezone(home.into())).await;
            let id = ada.create(NewPost::default()).await.id;
            let input = json!({"id": id, "date": date, "time": time, "timezone": named});
            let schedule =
                ada.warned("schedule_post", input.clone(), warnings).await["post"]["schedule"].take();
            assert_eq!([&schedule["utc"], &schedule["timezone"]], [instant, home], "{zone}");
            assert_eq!(schedule["date"] == date && schedule["time"] == time, named.is_none());
            assert_eq!(ada.read(id).await["schedule"], schedule);
            ada.warned("schedule_post", input, &["unchanged"]).await;
        }
    }
}

#[tokio::test]
async fn a_skipped_time_is_refused_with_the_nearest_that_exist() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(NewPost { when: Some(at("2027-03-27 02:30")), ..titled("Night") }).await.id;
    let named = |date, time, zone| json!({"id": id, "date": date, "time": time, "timezone": zone});
    for (input, nearest) in [
        (named("2027-03-14", "02:30", "America/New_York"), "01:59 and 03:00"),
        (named("2027-09-05", "00:00", "America/Santiago"), "23:59 and 01:00"),
        (json!({"id": id, "date": "2027-03-28"}), "01:59 and 03:00"),
    ] {
        assert_says(&ada.refused("schedule_post", input, "422 no_such_time time").await, &[nearest]);
    }
}

#[tokio::test]
async fn days_and_months_are_the_teams_own() {
    let (_site, ada) = Site::with_ada().await;
    for (zone, late, early) in [
        ("America/Los_Angeles", "2027-01-31 23:30", "2027-02-01 00:00"),
        ("America/Santiago", "2027-09-04 23:59", "2027-09-05 01:00"),
    ] {
        ada.set(SettingsChange::Timezone(zone.into())).await;
        for when in [late, early] {
            ada.create(NewPost { when: Some(at(when)), ..titled(when) }).await;
        }
        for when in [late, early] {
            assert_eq!(ada.titles(json!({"from": when[..10], "to": when[..10]})).await, [when]);
        }
    }
    ada.set(SettingsChange::Timezone("America/Los_Angeles".into())).await;
    let [january]: [Post; 1] = ada.get("/api/months/2027-01").await.ok();
    assert_eq!(january.heading(), "2027-01-31 23:30");
}

#[tokio::test]
async fn a_move_keeps_the_time_on_the_clock_and_the_text() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.draft("Launch").await["id"].take();
    let first = ada.data("schedule_post", json!({"id": id, "date": "2027-03-26", "time": "9:00"})).await;
    let friday = json!({
        "date": "2027-03-26", "time": "09:00", "weekday": "Friday",
        "timezone": "Europe/Berlin", "utc": "2027-03-26T08:00:00Z",
    });
    assert_eq!([&first["post"]["schedule"], &first["previous"]], [&friday, &Value::Null]);

    let moved = ada.data("schedule_post", json!({"id": id, "date": "2027-03-30"})).await;
    let tuesday = &moved["post"]["schedule"];
    assert_eq!([&tuesday["time"], &tuesday["utc"]], ["09:00", "2027-03-30T07:00:00Z"]);
    assert_eq!(moved["previous"], friday);

    let held = ada.data("unschedule_post", json!({"id": id})).await;
    assert_eq!([&held["post"]["status"], &held["previous"]], [&json!("draft"), tuesday]);
    let again = ada.warned("unschedule_post", json!({"id": id}), &["unchanged"]).await;
    assert_eq!(again, json!({"post": held["post"], "previous": null}));
    assert_eq!(ada.read(id).await["copy"], json!({"x": "Hello"}));
}

#[tokio::test]
async fn the_past_is_refused_with_todays_date() {
    let (site, ada) = Site::with_ada().await;
    let id = ada.draft("Launch").await["id"].take();
    site.clock.set(utc("2027-01-02 21:00"));
    for (date, time, field) in [
        ("2025-03-16", Some("09:30"), "date"),
        ("2027-01-02", Some("21:59"), "time"),
        ("0001-01-01", None, "date"),
    ] {
        let input = json!({"id": id, "date": date, "time": time});
        let message = ada.refused("schedule_post", input, &format!("422 in_the_past {field}")).await;
        assert_says(&message, &["now Sat 2027-01-02 22:"]);
    }
    let input = json!({"id": id, "date": "2027-01-03", "time": "09:00"});
    assert_eq!(ada.data("schedule_post", input.clone()).await["post"]["schedule"]["weekday"], "Sunday");

    // A retry that arrives once the post is due asks for nothing new.
    site.skip_minutes(24 * 60);
    ada.warned("schedule_post", input, &["unchanged"]).await;
}

#[tokio::test]
async fn a_draft_takes_the_days_first_free_slot_or_else_half_past_nine() {
    let (site, ada) = Site::with_ada().await;
    let slot =
        |hour| Slot { day: Weekday::Mon, time: NaiveTime::from_hms_opt(hour, 0, 0).unwrap(), account: None };
    ada.set(SettingsChange::AddSlots(vec![slot(15), slot(7)])).await;
    site.clock.set(utc("2027-01-04 07:00"));
    for (date, time, warnings) in [
        ("2027-01-04", "09:30", &[][..]),
        ("2027-01-04", "15:00", &[]),
        ("2027-01-04", "09:30", &["same_time"]),
        ("2027-01-09", "09:30", &[]),
        ("2027-01-11", "07:00", &[]),
    ] {
        let input = json!({"id": ada.create(titled("Draft")).await.id, "date": date});
        assert_eq!(ada.warned("schedule_post", input, warnings).await["post"]["schedule"]["time"], time);
    }
}

#[tokio::test]
async fn only_a_live_post_for_the_same_network_is_at_the_same_time() {
    let (_site, ada) = Site::with_ada().await;
    let plan = |title, network: &str| {
        let item = json!({"title": title, "copy": {network: "Hi"}, "date": "2027-02-01", "time": "10:00"});
        json!({"posts": [item]})
    };
    let gone = ada.data("plan_posts", plan("Gone", "x")).await;
    ada.data("delete_post", json!({"id": gone["posts"][0]["id"]})).await;
    ada.data("plan_posts", plan("First", "x")).await;
    ada.data("plan_posts", plan("Elsewhere", "linkedin")).await;
    let reply: Value = ada.tool("plan_posts", plan("Second", "x")).await.ok();
    let warning = json!({"code": "same_time", "message": "“First” also goes out on Mon 2027-02-01 10:00."});
    assert_eq!(reply["warnings"], json!([warning]));
}
