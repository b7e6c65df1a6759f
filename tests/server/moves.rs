//! Moving several posts at once, and changing one part of a date.

use postboard::plan::{AccountKey, Action, NewPost, Op, PostId, Step, When, calendar::parse_time};
use serde_json::json;

use crate::support::*;

async fn dated(caller: &Caller, title: &str, time: &str) -> PostId {
    caller.create(NewPost { when: Some(at(time)), ..titled(title) }).await.id
}

fn moves(moves: &[(PostId, &str)]) -> Action {
    Action::Each(moves.iter().map(|(post, time)| Step { post: *post, op: Op::Schedule(at(time)) }).collect())
}

#[tokio::test]
async fn a_posted_post_stays_and_is_named_while_the_rest_move() {
    let (_site, ada) = Site::with_ada().await;
    let (out, other) =
        (dated(&ada, "Out", "2027-02-01 10:00").await, dated(&ada, "Other", "2027-02-02 10:00").await);
    ada.change(out, mark_posted(AccountKey::X)).await;
    let outcome = ada.perform(moves(&[(out, "2027-02-08 10:00"), (other, "2027-02-09 10:00")])).await;
    assert_eq!([&outcome.skipped[0].heading, &outcome.skipped[0].reason], ["Out", "it is posted"]);
    assert_eq!(ada.stored(other).await.at(), Some(utc("2027-02-09 09:00")));
    assert_eq!(ada.attempt(moves(&[(out, "2027-02-08 10:00")])).await.verdict(), "409 already_posted date");
}

#[tokio::test]
async fn only_a_post_that_stays_where_it_is_can_be_in_the_way() {
    let (_site, ada) = Site::with_ada().await;
    let (one, two) =
        (dated(&ada, "One", "2027-02-01 10:00").await, dated(&ada, "Two", "2027-02-08 10:00").await);
    dated(&ada, "Stays", "2027-02-22 10:00").await;
    assert_eq!(
        ada.perform(moves(&[(one, "2027-02-08 10:00"), (two, "2027-02-15 10:00")])).await.warnings,
        []
    );
    let outcome = ada.perform(moves(&[(one, "2027-02-15 10:00"), (two, "2027-02-22 10:00")])).await;
    let [warning] = outcome.warnings.try_into().unwrap();
    assert_says(&warning.message, &["“Stays”"]);
}

#[tokio::test]
async fn a_new_time_keeps_the_day_that_a_colleague_chose() {
    let (_site, ada) = Site::with_ada().await;
    let id = dated(&ada, "Launch", "2027-02-01 10:00").await;
    ada.data("schedule_post", json!({"id": id, "date": "2027-02-28"})).await;
    let time = || Op::Schedule(When::Time(parse_time("16:00").unwrap()));
    assert_eq!(ada.change(id, time()).await.at(), Some(utc("2027-02-28 15:00")));
    ada.change(id, Op::Unschedule).await;
    assert_eq!(ada.attempt(Action::on(id, time())).await.verdict(), "400 invalid_input date");
}

#[tokio::test]
async fn after_half_past_nine_a_draft_put_on_today_takes_the_next_full_hour() {
    let (site, ada) = Site::with_ada().await;
    site.skip_minutes(120);
    let id = ada.create(titled("Launch")).await.id;
    let moved = ada.data("schedule_post", json!({"id": id, "date": "2027-01-02", "time": ""})).await;
    assert_eq!(moved["post"]["schedule"]["time"], "12:00");
}
