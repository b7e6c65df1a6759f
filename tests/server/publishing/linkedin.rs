//! What is LinkedIn's own.

use image::ImageFormat;
use postboard::plan::{AccountKey, connection::Outage, delivery::State};
use serde_json::json;

use super::{
    fakes::{Call, Fakes, Fault, Kind},
    rig::{Rig, picture},
    support::dated,
};
use crate::support::{files::pdf, *};

const DAY: i64 = 24 * 3_600;

#[tokio::test]
async fn text_is_not_cut_short_at_a_parenthesis_or_any_other_sign() {
    let rig = Rig::new(Kind::LinkedinMember).await;
    let text = r"Before (and) after \ | {a} @ada [b] <c> #1 *d* e_f ~g, #news by";
    let out = rig.post(rig.copy(&format!("{text} @[Acme](urn:li:organization:12)."))).await;
    assert_eq!(out[0].text, format!("{text} Acme."));
    assert_says(
        out[0].request["commentary"].as_str().unwrap(),
        &[" #news ", " @[Acme](urn:li:organization:12)"],
    );
}

#[tokio::test]
async fn a_pdf_has_its_title_and_a_gif_stays_one() {
    let rig = Rig::new(Kind::LinkedinPage).await;
    let (pdf, gif) = (pdf(3, 0), picture(40, ImageFormat::Gif));
    for (text, alt, title) in [("Titled", "Our year", "Our year"), ("Untitled", "", "Document")] {
        let file = rig.post(rig.with_files(text, &[(&pdf, alt)]).await).await.remove(0).files.remove(0);
        assert_eq!((file.kind, file.alt.as_str(), &file.bytes), ("document", title, &pdf));
    }
    assert!(
        rig.post(rig.with_files("Moving", &[(&gif, "")]).await).await[0].files[0].bytes.starts_with(b"GIF")
    );
}

#[tokio::test]
async fn a_link_gets_a_card_and_trouble_with_that_holds_no_post_up() {
    let rig = Rig::new(Kind::LinkedinMember).await;
    let page = r#"<meta property="og:title" content="Launch"><meta property="og:description" content="It is here">
                  <meta property="og:image" content="/cover.png">"#;
    rig.fakes.serve("example.com/launch", "text/html", page);
    rig.fakes.serve("example.com/cover.png", "image/png", picture(40, ImageFormat::Png));
    let out = rig.post(rig.copy("Read https://example.com/launch")).await.remove(0);
    let article = &out.request["content"]["article"];
    assert_eq!([&article["source"], &article["title"]], ["https://example.com/launch", "Launch"]);
    assert_eq!((&article["description"], out.files.len()), (&json!("It is here"), 1));

    rig.fakes.fail_next(Call::Upload, Fault::ServerError);
    let out = rig.post(rig.copy("Again: https://example.com/launch")).await.remove(0);
    assert_eq!((&out.request["content"]["article"]["title"], out.files.len()), (&json!("Launch"), 0));
    assert_eq!(rig.post(rig.copy("Gone: https://example.com/gone")).await[0].request.get("content"), None);
}

#[tokio::test]
async fn a_members_lost_answer_is_left_to_a_person() {
    let rig = Rig::new(Kind::LinkedinMember).await;
    for (text, fault) in [("Stored", Fault::DropAfterStoring), ("Not stored", Fault::ServerError)] {
        rig.fakes.fail_next(Call::Publish, fault);
        let delivery = rig.send(rig.copy(text)).await;
        assert_eq!(delivery.state, State::Unknown);
        assert_says(&delivery.reason.unwrap(), &["may have gone out", "Look on LinkedIn"]);
    }
    assert_eq!((rig.texts(), rig.fakes.count(Call::Publish)), (vec!["Stored".to_owned()], 2));
}

#[tokio::test]
async fn a_duplicate_of_a_deleted_post_is_not_taken_for_a_live_one() {
    let rig = Rig::new(Kind::LinkedinPage).await;
    rig.fakes.delete(&rig.post(rig.copy("Hello")).await[0].id);
    let post = rig.start(rig.copy("Hello")).await;
    let refused = rig.outcome(post).await;
    assert_eq!((refused.state, refused.link), (State::Failed, None));
    assert_says(&refused.reason.unwrap(), &["may be one that was deleted", "wait ten minutes"]);

    rig.site.skip_minutes(10);
    rig.ada.post_now(post).await;
    assert_eq!(rig.outcome(post).await.state, State::Posted);
    assert_eq!(rig.texts(), ["Hello"]);
}

#[tokio::test]
async fn a_dead_api_version_says_so_and_the_operator_can_set_another() {
    let (fakes, folder) = (Fakes::start(&clock_at(NOW)).await, Folder::new().await);
    fakes.set(|rules| rules.linkedin_version = "202803");
    folder.set_stand_in(&fakes.address);
    let (site, member, account) =
        (Site::on(folder).await, fakes.add(Kind::LinkedinMember, "Ada"), AccountKey::LINKEDIN);
    let ada = site.set_up().await;
    site.app.publisher.connect(account, fakes.connection(&member)).await.unwrap();
    let post = ada.post_now(ada.create(dated(&[(account, "Hello")])).await.id).await.id;
    let failed = ada.wait_for(post, account, State::Failed).await;
    assert_says(&failed.reason.unwrap(), &["version 202611", "POSTBOARD_LINKEDIN_VERSION"]);

    let folder = site.stop().await;
    let mut serve = postboard(folder.path(), &format!("{SERVE} --clock 2027-01-02T08:30:00Z"));
    let (_serving, [address]) = Serving::by(serve.env("POSTBOARD_LINKEDIN_VERSION", "202803"));
    let ada = ada.moved_to(&Caller::new(address));
    ada.post_now(post).await;
    ada.wait_for(post, account, State::Posted).await;
    assert_eq!(fakes.texts(&member.id), ["Hello"]);
}

#[tokio::test]
async fn a_token_that_cannot_be_renewed_ends_the_connection() {
    let rig = Rig::new(Kind::LinkedinMember).await;
    rig.fakes.expire(&rig.remote.id);
    assert_says(&rig.failure(rig.copy("Hello")).await, &["has expired", "Connect the account again"]);
    assert!(matches!(rig.connection().await.outage, Some(Outage::Revoked(_))));
    assert_eq!(rig.fakes.count(Call::Renew), 0);
}

#[tokio::test]
async fn a_partners_token_is_renewed_without_putting_off_its_end() {
    let mut rig = Rig::with(Kind::LinkedinPage, |rules| rules.linkedin_gives_refresh_tokens = true).await;
    let end = rig.connection().await.ends_at.unwrap();
    rig.skip_days(54).await;
    rig.ada = rig.site.sign_in("ada@example.com").await;
    assert_eq!(rig.fakes.count(Call::Renew), 1);
    assert!((rig.connection().await.ends_at.unwrap().0 - end.0).abs() < DAY);
    rig.skip_days(18).await;
    assert_eq!(rig.post(rig.copy("Still here")).await.len(), 1);
    assert_eq!(rig.fakes.count(Call::Renew), 1);
}
