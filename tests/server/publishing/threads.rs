//! What is Threads' own.

use image::ImageFormat;
use postboard::plan::{NewPost, delivery::State};
use serde_json::{Value, json};

use super::{
    fakes::{Call, Fault, Kind},
    rig::{Rig, picture, video},
};
use crate::support::{files::png, *};

const DAY: i64 = 24 * 3_600;

fn error(code: u32, subcode: u32) -> Value {
    json!({"error": {"message": "Sorry", "code": code, "error_subcode": subcode, "is_transient": false}})
}

#[tokio::test]
async fn a_carousel_mixes_images_and_video() {
    let rig = Rig::new(Kind::Threads).await;
    let files = [(&*picture(40, ImageFormat::Gif), "A still"), (&*video(), "A film")];
    let out = rig.post(rig.with_files("Both", &files).await).await;
    let found = out[0].files.iter().map(|file| (file.kind, file.alt.as_str()));
    assert_eq!(Vec::from_iter(found), [("image", "A still"), ("video", "A film")]);
}

#[tokio::test]
async fn queue_refuses_a_sixth_link_and_a_very_wide_image() {
    let rig = Rig::new(Kind::Threads).await;
    let six = "a.com b.com c.com d.com e.com f.com";
    assert_says(&rig.refusal(rig.copy(six)).await, &["more than 5 links"]);
    assert_says(&rig.refusal(rig.with_comment("Links below", six)).await, &["first comment"]);
    assert_says(&rig.refusal(rig.with_files("Wide", &[(&png(11), "")]).await).await, &["ten times as wide"]);
}

#[tokio::test]
async fn a_container_that_is_not_found_at_first_is_asked_for_again() {
    let rig = Rig::with(Kind::Threads, |rules| rules.container_misses = 1).await;
    rig.fakes.fail_next(Call::Publish, Fault::Answer(400, error(24, 4_279_009)));
    rig.post(rig.copy("One\n---\nTwo")).await;
    assert_eq!(rig.texts(), ["One", "Two"]);
    assert_eq!((rig.fakes.count(Call::Upload), rig.fakes.count(Call::Publish)), (2, 3));
}

#[tokio::test]
async fn an_error_for_a_post_that_is_live_is_not_reported_as_a_failure() {
    let rig = Rig::new(Kind::Threads).await;
    rig.fakes.fail_next(Call::Publish, Fault::AnswerAfterStoring(403, error(4, 2_207_051)));
    let delivery = rig.send(rig.copy("Live")).await;
    assert_eq!((delivery.state, rig.texts()), (State::Posted, vec!["Live".to_owned()]));
    assert_says(&delivery.link.unwrap(), &[&rig.published()[0].id]);

    rig.fakes.fail_next(Call::Publish, Fault::Answer(403, error(4, 2_207_051)));
    assert_says(&rig.failure(rig.copy("Not live")).await, &["restricted"]);
}

#[tokio::test]
async fn a_published_container_whose_post_is_not_listed_is_not_sent_again() {
    let rig = Rig::new(Kind::Threads).await;
    // An earlier post with the same words is listed, and is not this one.
    rig.post(rig.copy("Hello")).await;
    rig.fakes.set(|rules| rules.lists_posts = false);
    rig.fakes.fail_next(Call::Publish, Fault::DropAfterStoring);
    assert_eq!(rig.send(rig.copy("Hello")).await.state, State::Unknown);
    assert_eq!((rig.published().len(), rig.fakes.count(Call::Publish)), (2, 2));
}

#[tokio::test]
async fn a_live_post_does_not_fail_for_want_of_its_link() {
    let rig = Rig::new(Kind::Threads).await;
    let mut is_live = false;
    rig.fakes.on_request(move |request| {
        is_live |= request.call == Call::Publish;
        (is_live && request.call == Call::Read).then_some(Fault::ServerError)
    });
    let delivery = rig.send(rig.copy("Hello")).await;
    assert_eq!((delivery.state, delivery.link), (State::Posted, None));
}

#[tokio::test]
async fn the_token_is_renewed_weekly_and_so_outlives_its_sixty_days() {
    let mut rig = Rig::new(Kind::Threads).await;
    let in_june = NewPost { when: Some(at("2027-06-01 10:00")), ..rig.copy("In June") };
    rig.ada.queue(rig.ada.create(in_june).await.id).await;
    assert_eq!(rig.ada.get("/api/connection-warnings").await.json(), json!([]));
    rig.skip_days(6).await;
    assert_eq!(rig.fakes.count(Call::Renew), 0);
    for _ in 0..4 {
        rig.skip_days(18).await;
        rig.ada = rig.site.sign_in("ada@example.com").await;
        assert!(rig.connection().await.ends_at.unwrap() > rig.site.clock.now().plus(59 * DAY));
    }
    assert_eq!(rig.post(rig.copy("Still here")).await.len(), 1);
}
