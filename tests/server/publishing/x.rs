//! What is X's own.

use image::ImageFormat;
use postboard::plan::{connection::Outage, delivery::State};
use serde_json::json;

use super::{
    fakes::{Call, Fault, Kind},
    rig::{Rig, picture},
};
use crate::support::*;

#[tokio::test]
async fn a_gif_moves_when_it_is_alone_and_is_a_still_among_images() {
    let rig = Rig::new(Kind::X).await;
    let (gif, png) = (picture(40, ImageFormat::Gif), picture(50, ImageFormat::Png));
    let alone =
        rig.post(rig.with_files("Alone", &[(&gif, "It moves")]).await).await.remove(0).files.remove(0);
    assert_eq!((alone.kind, alone.alt.as_str(), &alone.bytes), ("gif", "It moves", &gif));
    let among = rig.post(rig.with_files("Among", &[(&gif, ""), (&png, "")]).await).await.remove(0);
    assert_eq!(Vec::from_iter(among.files.iter().map(|file| file.kind)), ["image", "image"]);
}

#[tokio::test]
async fn queue_refuses_a_second_cashtag_in_one_part_but_no_price() {
    let rig = Rig::new(Kind::X).await;
    for new in [rig.copy("$ACME or $ajax?"), rig.with_comment("Which?", "$ACME, $AJAX")] {
        assert_says(&rig.refusal(new).await, &["only one cashtag"]);
    }
    assert_eq!(rig.post(rig.copy("$ACME is $5, up $1m\n---\n$AJAX is not")).await.len(), 2);
}

#[tokio::test]
async fn posts_that_are_due_together_renew_a_single_use_token_once() {
    let rig = Rig::new(Kind::X).await;
    let mut posts = Vec::new();
    for number in 0..5 {
        posts.push(rig.ada.queue(rig.ada.create(rig.copy(&format!("Post {number}"))).await.id).await.id);
    }
    rig.checked().await;
    assert_eq!(rig.fakes.count(Call::Renew), 0);
    rig.fakes.fail_next(Call::Renew, Fault::HangAfterStoring);
    rig.site.clock.set(rig.ada.delivery(posts[0], rig.account).await.due);
    let running = "SELECT task FROM jobs WHERE lease IS NOT NULL";
    eventually(async || rig.fakes.count(Call::Renew) > 0 && rig.site.folder.sql(running).await.len() >= 5)
        .await;
    rig.fakes.release();
    for post in posts {
        rig.ada.wait_for(post, rig.account, State::Posted).await;
    }
    assert_eq!((rig.fakes.count(Call::Renew), rig.texts().len()), (1, 5));

    // The next renewal needs the refresh token that this one gave.
    rig.fakes.fail_next(Call::Publish, Fault::ExpireToken);
    rig.post(rig.copy("Later")).await;
    let connection = rig.connection().await;
    assert_eq!((rig.fakes.count(Call::Renew), connection.outage, connection.ends_at), (2, None, None));
}

#[tokio::test]
async fn a_refused_renewal_ends_the_connection_and_an_outage_does_not() {
    let rig = Rig::new(Kind::X).await;
    rig.fakes.fail_next(Call::Publish, Fault::ExpireToken);
    rig.fakes.fail_next(Call::Renew, Fault::ServerError);
    rig.post(rig.copy("Through an outage")).await;
    assert_eq!(rig.connection().await.outage, None);

    rig.fakes.fail_next(Call::Publish, Fault::Revoke);
    assert_says(&rig.failure(rig.copy("Never")).await, &["would not renew", "Connect the account again"]);
    assert!(matches!(rig.connection().await.outage, Some(Outage::Revoked(_))));
}

#[tokio::test]
async fn files_that_x_has_forgotten_are_uploaded_again() {
    let rig = Rig::new(Kind::X).await;
    let forgotten = json!({"errors": [{"message": "Your media IDs are invalid."}]});
    rig.fakes.fail_next(Call::Publish, Fault::Answer(400, forgotten));
    let out = rig.post(rig.with_files("Look", &[(&picture(40, ImageFormat::Png), "")]).await).await;
    assert_eq!((out[0].files.len(), rig.fakes.count(Call::Upload)), (1, 2));
}

#[tokio::test]
async fn a_post_with_an_image_is_recognised_after_a_lost_answer() {
    let rig = Rig::new(Kind::X).await;
    rig.fakes.fail_next(Call::Publish, Fault::DropAfterStoring);
    rig.post(rig.with_files("Look", &[(&picture(40, ImageFormat::Png), "")]).await).await;
    assert_eq!(rig.fakes.count(Call::Publish), 1);
}

#[tokio::test]
async fn a_live_post_that_is_not_listed_is_never_called_failed() {
    let rig = Rig::with(Kind::X, |rules| rules.lists_posts = false).await;
    rig.fakes.fail_next(Call::Publish, Fault::DropAfterStoring);
    assert_eq!(rig.send(rig.copy("Hello")).await.state, State::Unknown);
    assert_eq!(rig.texts(), ["Hello"]);
}
