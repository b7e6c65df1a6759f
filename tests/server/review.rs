//! Review, comments and owners.

use postboard::plan::{
    AccountKey, Action, Field, Media, NewPost, Op, Post, WarningCode, team::SettingsChange,
};
use serde_json::{Value, json};

use crate::support::*;

fn approve(post: &Post) -> Op {
    Op::Approve { seen: post.revision }
}

async fn tool(caller: &Caller, name: &str, input: Value) -> Value {
    caller.post(&format!("/api/tools/{name}"), &input).await.ok::<Value>()["data"].take()
}

#[tokio::test]
async fn an_approval_belongs_to_the_copy_and_images() {
    let (_site, ada) = Site::with_ada().await;
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(4, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let image: Media = ada.post_bytes("/api/images", png.into_inner()).await.ok();
    let post = ada.create(NewPost { media: vec![image.clone()], ..titled("Launch") }).await;
    for (op, stays) in [
        (Op::Schedule(at("2027-02-01 10:00")), true),
        (edit(&post, Field::Title, "Renamed"), true),
        (edit(&post, Field::Notes, "A note"), true),
        (Op::AddLabel("news".into()), true),
        (Op::Comment("Nice".into()), true),
        (edit(&post, X, "Hello!"), false),
        (edit(&post, LINKEDIN, "Also here"), false),
        (edit(&post, Field::Alt(image.id), "A square"), false),
        (Op::RemoveMedia(image.id), false),
        (Op::RestoreVersion(1), false),
    ] {
        let approved = ada.change(post.id, approve(&ada.stored(post.id).await)).await;
        assert!(approved.content.is_approved());
        let outcome = ada.perform(Action::on(post.id, op.clone())).await;
        let is_warned = outcome.warnings.iter().any(|warning| warning.code == WarningCode::ApprovalCleared);
        assert_eq!((outcome.posts[0].content.is_approved(), is_warned), (stays, !stays), "{op:?}");
    }
}

#[tokio::test]
async fn an_undo_brings_an_approval_back_only_with_its_copy() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Launch")).await;
    ada.change(post.id, approve(&post)).await;
    let rewrite = ada.perform(Action::on(post.id, edit(&post, X, "Rewritten"))).await.logged.unwrap();
    ada.undo(&[rewrite], false).await.ok::<Value>();
    assert!(ada.stored(post.id).await.content.is_approved());

    let clearing = ada.perform(Action::on(post.id, Op::ClearReview)).await;
    ada.change(post.id, edit(&clearing.posts[0], X, "Never approved")).await;
    ada.undo(&[clearing.logged.unwrap()], true).await.ok::<Value>();
    assert_eq!(ada.read(post.id).await["review"], "requested");
}

#[tokio::test]
async fn what_is_too_long_empty_or_unseen_cannot_be_approved() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Launch")).await;
    let attempt = async |op| ada.attempt(Action::on(post.id, op)).await.verdict();
    let long = ada.change(post.id, edit(&post, X, &"a".repeat(281))).await;
    assert_eq!(attempt(approve(&long)).await, "400 invalid_input copy.x");
    let empty = ada.change(post.id, edit(&long, X, "")).await;
    assert_eq!(attempt(approve(&empty)).await, "400 invalid_input copy");
    let fine = ada.change(post.id, edit(&empty, X, "Fine")).await;
    assert_eq!(attempt(approve(&post)).await, "409 conflict");
    assert_eq!(attempt(Op::RequestChanges(" ".into())).await, "400 invalid_input comment");
    assert_eq!(attempt(Op::Comment("c".repeat(10_001))).await, "413 too_large comment");
    ada.change(post.id, Op::Schedule(at("2027-02-01 10:00"))).await;
    assert_eq!(attempt(approve(&fine)).await, "200");
}

#[tokio::test]
async fn where_approval_is_required_it_must_be_a_second_persons() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    let post = ada.create(titled("Launch")).await;
    let attempt = async |who: &Caller, op| who.attempt(Action::on(post.id, op)).await.verdict();
    ada.change(post.id, approve(&post)).await;
    ada.set(SettingsChange::RequireApproval(true)).await;
    assert_eq!(attempt(&ada, mark_posted(AccountKey::X)).await, "403 forbidden");
    assert_eq!(attempt(&ada, approve(&post)).await, "403 forbidden");

    // Writing through one's agent is still writing.
    let revision = ada.stored(post.id).await.revision;
    let agent = ben.token("Claude", false).await;
    tool(&agent, "update_post", json!({"id": post.id, "revision": revision, "copy": {"x": "Ben's"}})).await;
    let rewritten = ada.stored(post.id).await;
    assert_eq!(attempt(&ben, approve(&rewritten)).await, "403 forbidden");
    assert_eq!(attempt(&ada, approve(&rewritten)).await, "200");
    assert_eq!(attempt(&ben, mark_posted(AccountKey::X)).await, "200");
}

#[tokio::test]
async fn an_undo_does_not_overrule_a_reviewer() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    for objection in [Op::RequestChanges("Not yet".into()), Op::ClearReview, Op::RequestReview] {
        let post = ada.create(titled("Launch")).await;
        ben.change(post.id, approve(&post)).await;
        let objected = ben.perform(Action::on(post.id, objection)).await.logged.unwrap();
        assert_eq!(ada.undo(&[objected], true).await.verdict(), "403 forbidden");

        let rewrite = ada.perform(Action::on(post.id, edit(&post, X, "Rewritten"))).await.logged.unwrap();
        ada.undo(&[objected, rewrite], true).await.ok::<Value>();
        let content = ada.stored(post.id).await.content.clone();
        assert_eq!((content.text(X), content.is_approved()), ("Hello", false));

        ben.undo(&[objected], true).await.ok::<Value>();
        assert!(ada.stored(post.id).await.content.is_approved());
    }
}

#[tokio::test]
async fn an_undo_does_not_mark_unapproved_copy_as_posted() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    ada.set(SettingsChange::RequireApproval(true)).await;
    let post = ada.create(titled("Launch")).await;
    ben.change(post.id, approve(&post)).await;
    ada.change(post.id, mark_posted(AccountKey::X)).await;
    let unmark =
        async || ada.perform(Action::on(post.id, Op::UnmarkPosted(AccountKey::X))).await.logged.unwrap();
    assert_eq!(ada.undo(&[unmark().await], false).await.verdict(), "200");

    let unmarked = unmark().await;
    ada.change(post.id, edit(&post, X, "Never approved")).await;
    assert_eq!(ada.undo(&[unmarked], true).await.verdict(), "403 forbidden");
}

#[tokio::test]
async fn an_agent_finds_what_needs_work_and_reads_the_latest_comments() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    let (waiting, returned) = (ada.create(titled("Waiting")).await, ada.create(titled("Returned")).await);
    ada.change(waiting.id, Op::RequestReview).await;
    for number in 1..=5 {
        ada.change(returned.id, Op::Comment(format!("Note {number}"))).await;
    }
    ben.change(returned.id, Op::RequestChanges("Add the date".into())).await;

    for (need, title) in [("review", "Waiting"), ("changes", "Returned")] {
        let rows = tool(&ada, "list_posts", json!({"needs": need})).await["posts"].take();
        assert_eq!((each(&rows, "/title"), each(&rows, "/needs/0")), (vec![title], vec![need]));
    }
    let post = tool(&ada, "get_post", json!({"id": returned.id})).await["post"].take();
    assert_eq!((&post["review"], &post["owner"]), (&json!("changes_requested"), &json!("Ada")));
    assert_eq!(each(&post["comments"], "/text"), ["Note 2", "Note 3", "Note 4", "Note 5", "Add the date"]);
    assert_eq!(post["comments"][4]["by"], "ben");
}

#[tokio::test]
async fn an_edited_or_self_approved_post_is_back_among_those_that_need_review() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    let (edited, own) = (ada.create(titled("Edited")).await, ada.create(titled("Own")).await);
    let approved = ben.change(edited.id, approve(&edited)).await;
    ada.change(own.id, approve(&own)).await;
    ada.change(edited.id, edit(&approved, X, "Changed")).await;
    for (is_required, waiting, state) in
        [(true, &["Own", "Edited"][..], "requested"), (false, &["Edited"], "approved")]
    {
        ada.set(SettingsChange::RequireApproval(is_required)).await;
        assert_eq!(ada.titles(json!({"needs": "review"})).await, waiting);
        assert_eq!(ada.read(own.id).await["review"], state);
    }
}
