//! Invitations, roles, removal, a person's own account, and who has a post open.

use postboard::{
    plan::{Role, UserId},
    wire::{Issued, Present},
};
use serde_json::{Value, json};

use crate::support::*;

async fn invitation(admin: &Caller, role: &str) -> String {
    let path = admin
        .post("/api/invitations", &json!({"name": "Somebody", "role": role}))
        .await
        .ok::<Issued>()
        .secret;
    path.strip_prefix("/join#").unwrap().to_owned()
}

async fn join(site: &Site, secret: &str, email: &str) -> Response {
    site.anonymous
        .post("/api/join", &json!({"secret": secret, "name": "New", "email": email, "password": PASSWORD}))
        .await
}

async fn id(caller: &Caller) -> UserId {
    caller.session().await.me.id
}

#[tokio::test]
async fn an_invitation_gives_its_role_once_and_for_a_week() {
    let (site, ada) = Site::with_ada().await;
    let (secret, late) = (invitation(&ada, "viewer").await, invitation(&ada, "editor").await);
    assert_eq!(join(&site, &secret, "ada@example.com").await.verdict(), "400 invalid_input email");
    let (one, other) =
        tokio::join!(join(&site, &secret, "one@example.com"), join(&site, &secret, "two@example.com"));
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    assert_eq!(lost.verdict(), "403 forbidden");
    assert_eq!(site.anonymous.with_cookie(&won).session().await.me.role, Role::Viewer);
    assert!(!ada.get("/api/invitations").await.text().contains(&late));

    site.skip_minutes(7 * 24 * 60);
    assert_eq!(join(&site, &late, "late@example.com").await.verdict(), "403 forbidden");
}

#[tokio::test]
async fn links_end_when_withdrawn_or_when_their_admin_is_one_no_more() {
    let (site, ada) = Site::with_ada().await;
    let withdrawn = invitation(&ada, "editor").await;
    let open: Value = ada.get("/api/invitations").await.ok();
    ada.delete(&format!("/api/invitations/{}", each(&open, "/id")[0])).await.ok::<()>();

    let max = site.member("max", "admin").await;
    let orphaned = invitation(&max, "admin").await;
    let reset: String = max.post(&format!("/api/people/{}/password-reset", id(&ada).await), &()).await.ok();
    ada.post(&format!("/api/people/{}/role", id(&max).await), &"editor").await.ok::<()>();
    for secret in [withdrawn, orphaned] {
        assert_eq!(join(&site, &secret, "new@example.com").await.verdict(), "403 forbidden");
    }
    let takeover = json!({"secret": reset.strip_prefix("/reset#"), "password": "a password of Max's"});
    assert_eq!(site.anonymous.post("/api/password-reset", &takeover).await.verdict(), "403 forbidden");
}

#[tokio::test]
async fn removal_ends_sign_ins_tokens_and_streams_and_keeps_posts() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    let (post, token, mut stream) =
        (ben.create(titled("Ben's")).await, ben.token("Claude", false).await, ben.follow().await);
    ada.delete(&format!("/api/people/{}", id(&ben).await)).await.ok::<()>();
    ada.create(titled("Not for Ben")).await;

    assert_eq!(stream.news().await, None);
    for caller in [&ben, &token] {
        assert_eq!(caller.post("/api/tools/list_posts", &json!({})).await.verdict(), "401 signed_out");
    }
    assert_eq!(ada.stored(post.id).await, *post);
    assert_says(&ada.get(&format!("/api/posts/{}/history/9", post.id)).await.text(), &["\"ben\""]);
}

#[tokio::test]
async fn the_last_admin_stays_even_if_two_remove_each_other_at_once() {
    let (site, ada) = Site::with_ada().await;
    let own = format!("/api/people/{}", id(&ada).await);
    assert_eq!(ada.delete(&own).await.verdict(), "403 forbidden");
    assert_eq!(ada.post(&format!("{own}/role"), &"editor").await.verdict(), "403 forbidden");

    let max = site.member("max", "admin").await;
    let other = format!("/api/people/{}", id(&max).await);
    let (by_ada, by_max) = tokio::join!(ada.delete(&other), max.delete(&own));
    assert_eq!([by_ada.status.min(by_max.status), by_ada.status.max(by_max.status)], [200, 401]);
}

#[tokio::test]
async fn changing_a_password_needs_the_old_one_and_ends_other_sign_ins() {
    let (site, ada) = Site::with_ada().await;
    let status = async |caller: &Caller| caller.get("/api/tokens").await.status;
    let change = async |current| {
        ada.post("/api/me/password", &json!({"current": current, "new": "a brand new password"})).await
    };
    let laptop = site.sign_in("ada@example.com").await;
    ada.delete("/api/me/other-sign-ins").await.ok::<()>();
    assert_eq!((status(&ada).await, status(&laptop).await), (200, 401));

    let phone = site.sign_in("ada@example.com").await;
    assert_eq!(change("a wrong guess").await.verdict(), "400 invalid_input current");
    assert_eq!(status(&phone).await, 200);
    assert_eq!(change(PASSWORD).await.verdict(), "200");
    assert_eq!((status(&ada).await, status(&phone).await), (200, 401));
    let old = json!({"email": "ada@example.com", "password": PASSWORD});
    assert_eq!(site.anonymous.post("/api/session", &old).await.status, 401);
}

#[tokio::test]
async fn an_editor_that_goes_silent_is_soon_no_longer_present() {
    let (site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Open")).await.id;
    ada.post("/api/presence", &json!({"editor": "0000000001", "post": post})).await.ok::<()>();
    assert_eq!(ada.listen(0).await.news().await.unwrap().present, [Present { post, user: id(&ada).await }]);
    site.skip_minutes(2);
    assert_eq!(ada.listen(0).await.news().await.unwrap().present, []);
}
