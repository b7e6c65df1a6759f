//! What holds alike on LinkedIn, X and Threads.

use futures::future::join_all;
use image::ImageFormat;
use postboard::plan::{AccountKey, connection::Outage, delivery::State};
use serde_json::json;

use super::{
    fakes::{Call, Fault, Kind},
    rig::{KINDS, Rig, picture, video},
    support::dated,
};
use crate::support::*;

const CAN_BE_ASKED: [Kind; 3] = [Kind::LinkedinPage, Kind::X, Kind::Threads];

/// Their networks take the same text twice, so that only Postboard prevents a double post.
async fn on_each(kinds: &[Kind], test: impl AsyncFn(Rig)) {
    let run =
        async |kind: &Kind| test(Rig::with(*kind, |rules| rules.refuses_duplicates = false).await).await;
    join_all(kinds.iter().map(run)).await;
}

#[tokio::test]
async fn a_post_and_its_first_comment_go_out_as_typed_and_the_link_is_kept() {
    on_each(&KINDS, async |rig| {
        let (text, comment) = ("Q&A (live) <today> at 5_pm 🚀\n\n#news", "Notes (PDF): 100% *free*");
        let delivery = rig.send(rig.with_comment(text, comment)).await;
        assert_eq!((delivery.state, delivery.parts_out), (State::Posted, 2), "{:?}", delivery.reason);
        assert_eq!(rig.texts(), [text, comment]);
        let out = rig.published();
        assert_eq!(out[1].parent.as_ref(), Some(&out[0].id));
        assert_says(&delivery.link.unwrap(), &["https://", &out[0].id]);
    })
    .await;
}

#[tokio::test]
async fn a_thread_goes_out_in_order_with_each_file_on_its_part() {
    on_each(&[Kind::X, Kind::Threads], async |rig| {
        let images = [20, 30, 40].map(|side| picture(side, ImageFormat::Png));
        let files = [(&*images[0], "a"), (&*images[1], "b"), (&*images[2], "c")];
        let mut new = rig.with_files("One\n---\nTwo\n---\nThree", &files).await;
        for (media, part) in new.media.iter_mut().zip([1, 2, 2]) {
            media.placement.part = part;
        }
        let out = rig.post(new).await;
        assert_eq!(rig.texts(), ["One", "Two", "Three"]);
        assert_eq!([&out[1].parent, &out[2].parent], [&Some(out[0].id.clone()), &Some(out[1].id.clone())]);
        let alts = out.iter().map(|part| part.files.iter().map(|file| file.alt.as_str()).collect::<String>());
        assert_eq!(Vec::from_iter(alts), ["", "a", "bc"]);
    })
    .await;
}

#[tokio::test]
async fn images_arrive_in_order_with_their_alt_text_in_a_format_that_is_taken() {
    on_each(&KINDS, async |rig| {
        let (webp, jpeg) = (picture(40, ImageFormat::WebP), picture(50, ImageFormat::Jpeg));
        let two = rig.post(rig.with_files("Two", &[(&webp, "A “square”"), (&jpeg, "")]).await).await;
        let found = two[0]
            .files
            .iter()
            .map(|file| (image::load_from_memory(&file.bytes).unwrap().width(), &*file.alt));
        assert_eq!(Vec::from_iter(found), [(40, "A “square”"), (50, "")]);
        let one = rig.post(rig.with_files("One", &[(&jpeg, "Alone")]).await).await;
        assert_eq!(one[0].files[0].alt, "Alone");
    })
    .await;
}

#[tokio::test]
async fn a_video_is_uploaded_whole_and_processed_before_its_time() {
    on_each(&KINDS, async |rig| {
        let video = video();
        let post = rig.ada.create(rig.with_files("Watch", &[(&video, "")]).await).await.id;
        let due = rig.ada.queue(post).await.deliveries[&rig.account].due;
        rig.site.clock.set(due.plus(-600));
        rig.checked().await;
        let uploads = rig.fakes.count(Call::Upload);
        assert!(uploads > 0 && rig.published().is_empty());
        assert_eq!(rig.outcome(post).await.state, State::Posted);
        assert_eq!(rig.fakes.count(Call::Upload), uploads);
        assert!(rig.published()[0].files[0].bytes == video);
    })
    .await;
}

#[tokio::test]
async fn a_video_that_cannot_be_processed_fails_before_any_part_is_out() {
    on_each(&KINDS, async |rig| {
        rig.fakes.set(|rules| rules.processing_fails = true);
        let mut new = rig.with_files("One\n---\nTwo", &[(&video(), "")]).await;
        new.media[0].placement.part = 1;
        assert_says(&rig.failure(new).await, &["could not process", "queue the post again"]);
        assert!(rig.published().is_empty());
    })
    .await;
}

#[tokio::test]
async fn after_a_lost_answer_each_part_is_out_exactly_once() {
    on_each(&CAN_BE_ASKED, async |rig| {
        let faults = [
            Fault::DropAfterStoring,
            Fault::ServerErrorAfterStoring,
            Fault::AnswerAfterStoring(200, json!({"errors": []})),
            Fault::Drop,
            Fault::ServerError,
        ];
        // The same words each time, so an earlier post must not pass for the lost one.
        let (text, comment) =
            ("Q&A (live) with @ada #news https://example.com/a/rather/long_path", "More <here>");
        for fault in faults {
            let mut calls = 0;
            let is_stored = !matches!(fault, Fault::Drop | Fault::ServerError);
            rig.fakes.on_request(move |request| {
                calls += usize::from(request.call == Call::Publish);
                (request.call == Call::Publish && (is_stored || calls % 2 == 1)).then(|| fault.clone())
            });
            let out = rig.post(rig.with_comment(text, comment)).await;
            assert_eq!(Vec::from_iter(out.iter().map(|part| &part.text)), [text, comment]);
            assert_eq!(out[1].parent.as_ref(), Some(&out[0].id));
        }
    })
    .await;
}

#[tokio::test]
async fn a_list_too_long_to_read_is_no_proof_that_a_post_is_missing() {
    on_each(&CAN_BE_ASKED, async |rig| {
        rig.fakes.fail_next(Call::Publish, Fault::DropAfterStoring);
        let mut has_left = false;
        rig.fakes.on_request(move |request| {
            has_left |= request.call == Call::Publish;
            (has_left && request.call == Call::Read).then_some(Fault::Hang)
        });
        let post = rig.start(rig.copy("Buried")).await;
        eventually(async || !rig.published().is_empty()).await;
        for number in 0..100 {
            rig.fakes.post_by_hand(&rig.remote.id, &format!("Other {number}"));
        }
        rig.fakes.on_request(|_| None);
        rig.fakes.release();
        assert_eq!(rig.outcome(post).await.state, State::Unknown);
        assert_eq!(rig.fakes.count(Call::Publish), 1);
    })
    .await;
}

#[tokio::test]
async fn a_rate_limit_is_waited_out() {
    on_each(&KINDS, async |rig| {
        rig.fakes.fail_next(Call::Publish, Fault::RateLimit { seconds: 600 });
        let wait = if rig.account == AccountKey::X { 600 } else { 60 };
        let start = rig.site.clock.now();
        let out = rig.post(rig.copy("Patient")).await;
        assert!(out[0].at >= start.plus(wait));
        assert_eq!((out.len(), rig.fakes.count(Call::Publish)), (1, 2));
    })
    .await;
}

#[tokio::test]
async fn a_withdrawn_access_shows_on_the_connection_before_a_post_needs_it() {
    on_each(&KINDS, async |rig| {
        rig.fakes.revoke(&rig.remote.id);
        rig.skip_days(1).await;
        let outage = rig.connection().await.outage;
        assert!(matches!(&outage, Some(Outage::Revoked(cause)) if !cause.contains("token-")), "{outage:?}");
        assert_says(&rig.refusal(rig.copy("Too late")).await, &["Connect the account again"]);
    })
    .await;
}

#[tokio::test]
async fn a_refusal_quotes_the_network_but_never_the_token() {
    on_each(&KINDS, async |rig| {
        let connection = rig.fakes.connection(&rig.remote);
        let words = format!("No emoji for {}", connection.credentials.token);
        rig.site.app.publisher.connect(rig.account, connection).await.unwrap();
        let body = json!({"message": words, "detail": words, "error": {"message": words, "code": 100}});
        rig.fakes.fail_next(Call::Publish, Fault::Answer(400, body));
        assert_says(&rig.failure(rig.copy("🙂")).await, &["refused it (“No emoji for …”)", "queue it again"]);
    })
    .await;
}

#[tokio::test]
async fn an_account_that_fails_takes_no_other_along_and_only_it_is_sent_again() {
    let rig = Rig::with(Kind::X, |rules| rules.refuses_duplicates = false).await;
    let page = rig.fakes.add(Kind::LinkedinPage, "Acme");
    rig.site.app.publisher.connect(AccountKey::LINKEDIN, rig.fakes.connection(&page)).await.unwrap();
    let on_x = Some(rig.remote.id.clone());
    rig.fakes.on_request(move |request| {
        let no_credit = Fault::Answer(402, json!({"title": "CreditsDepleted"}));
        (request.call == Call::Publish && request.profile == on_x).then_some(no_credit)
    });
    let post = rig.start(dated(&[(AccountKey::X, "Short"), (AccountKey::LINKEDIN, "Long")])).await;
    let failed = rig.ada.wait_for(post, AccountKey::X, State::Failed).await;
    assert_says(&failed.reason.unwrap(), &["no credit", "console.x.com"]);
    rig.ada.wait_for(post, AccountKey::LINKEDIN, State::Posted).await;

    rig.fakes.on_request(|_| None);
    rig.ada.post_now(post).await;
    assert_eq!(rig.outcome(post).await.state, State::Posted);
    assert_eq!([rig.texts(), rig.fakes.texts(&page.id)], [["Short"], ["Long"]]);
}
