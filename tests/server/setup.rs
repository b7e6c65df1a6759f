//! The link that makes the first account.

use postboard::{plan::Role, wire::Visit};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn the_link_makes_one_admin_and_signs_them_in() {
    let site = Site::empty().await;
    assert_eq!(site.anonymous.visit().await, Visit::NeedsSetup);
    let form = site.setup_form().await;
    let mut rival = form.clone();
    rival["email"] = json!("eve@example.com");

    let (one, other) =
        tokio::join!(site.anonymous.post("/api/setup", &form), site.anonymous.post("/api/setup", &rival));
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    assert_eq!((lost.verdict().as_str(), lost.header("set-cookie")), ("403 forbidden", ""));

    let admin = site.anonymous.with_cookie(&won);
    let session = admin.session().await;
    assert_eq!((session.me.role, session.team.zone.name.as_str()), (Role::Admin, "Europe/Berlin"));
    assert!(admin.titles(json!({})).await.is_empty());
    assert_eq!(site.anonymous.visit().await, Visit::SignedOut);
    assert_eq!(site.app.auth.setup_link().await, Ok(None));
}

#[tokio::test]
async fn a_mistake_in_the_form_leaves_the_link_usable() {
    let site = Site::empty().await;
    let form = site.setup_form().await;
    for (field, value, verdict) in [
        ("secret", "pb_guess", "403 forbidden"),
        ("name", " ", "400 invalid_input name"),
        ("email", "ada", "400 invalid_input email"),
        ("password", "short", "400 invalid_input password"),
        ("timezone", "Mars/Olympus", "400 invalid_input timezone"),
    ] {
        let mut form = form.clone();
        form[field] = json!(value);
        assert_eq!(site.anonymous.post("/api/setup", &form).await.verdict(), verdict);
        assert_eq!(site.anonymous.visit().await, Visit::NeedsSetup);
    }
    assert_eq!(site.anonymous.post("/api/setup", &form).await.verdict(), "200");
}

#[tokio::test]
async fn the_link_ends_after_an_hour_with_a_newer_link_or_with_a_first_account() {
    let site = Site::empty().await;
    let check = async |form| {
        let response = site.anonymous.post("/api/setup", &form).await;
        assert_eq!(response.verdict(), "403 forbidden");
        assert_says(&response.message(), &["expired or been used", "restart"]);
    };
    let expired = site.setup_form().await;
    site.skip_minutes(61);
    check(expired).await;

    let (replaced, overtaken) = (site.setup_form().await, site.setup_form().await);
    check(replaced).await;
    site.member("Bo", "editor").await;
    check(overtaken).await;
}

#[tokio::test]
async fn samples_lie_ahead_fit_their_networks_and_are_no_agents_work() {
    let site = Site::empty().await;
    let mut form = site.setup_form().await;
    form["samples"] = json!(true);
    let ada = site.anonymous.with_cookie(&site.anonymous.post("/api/setup", &form).await);

    let (.., posts) = ada.state().await;
    assert_eq!(posts.len(), 7);
    assert!(posts.iter().all(|post| !post.marked && post.at().is_none_or(|at| at > NOW)));
    assert_eq!(ada.titles(json!({"query": "webinar", "status": "draft"})).await.len(), 1);
    assert!(ada.titles(json!({"needs": "shortening"})).await.is_empty());
    assert_eq!(ada.activity().await, []);
}
