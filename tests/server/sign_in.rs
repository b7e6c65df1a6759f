//! Passwords, cookies and roles.

use chrono::Weekday;
use postboard::{
    plan::{Action, Op, team::SettingsChange},
    wire::{Issued, LinkFacts, Visit},
};
use serde_json::json;

use crate::support::*;

async fn attempt(site: &Site, email: &str, password: &str) -> Response {
    site.anonymous.post("/api/session", &json!({"email": email, "password": password})).await
}

#[tokio::test]
async fn the_cookie_is_host_only_hidden_from_scripts_and_secure_only_on_https() {
    for (public_url, name, secure) in [
        (None, "postboard", ""),
        (Some("http://planner.test:3000"), "postboard", ""),
        (Some("https://team.dyndns.test"), "__Host-postboard", "; Secure"),
    ] {
        let site = Site::with_options(|options| options.public_url = public_url.map(Into::into)).await;
        site.set_up().await;
        let response = attempt(&site, " ADA@Example.com ", PASSWORD).await;
        let ada = site.anonymous.with_cookie(&response);
        let expected =
            format!("{name}={}; Path=/; Max-Age=2592000; HttpOnly; SameSite=Lax{secure}", ada.secret());
        assert_eq!(response.header("set-cookie"), expected);
        assert!(!response.text().contains(ada.secret()));
        assert_eq!(ada.session().await.me.email, "ada@example.com");
    }
}

#[tokio::test]
async fn a_page_on_https_gets_secure_cookies_even_without_a_public_address() {
    let (site, _) = Site::with_ada().await;
    let page = site.anonymous.with_header("origin", "https://plan.test").with_header("host", "plan.test");
    let response =
        page.post("/api/session", &json!({"email": "ada@example.com", "password": PASSWORD})).await;
    let cookies = response.headers.get_all("set-cookie").iter();
    assert_eq!(cookies.map(|cookie| cookie.as_bytes().ends_with(b"; Secure")).collect::<Vec<_>>(), [true; 2]);
}

#[tokio::test]
async fn signing_in_again_ends_the_sign_in_that_the_browser_had() {
    let (_site, ada) = Site::with_ada().await;
    let again = ada.post("/api/session", &json!({"email": "ada@example.com", "password": PASSWORD})).await;
    assert_eq!(ada.with_cookie(&again).session().await.me.name, "Ada");
    assert_eq!(ada.visit().await, Visit::SignedOut);
}

#[tokio::test]
async fn a_common_password_is_refused_wherever_one_is_chosen() {
    let site = Site::empty().await;
    let mut form = site.setup_form().await;
    for password in
        ["password", "12345678", "qwertyuiop", "P@ssw0rd1", "aaaaaaaaaaaa", "Postboard1", "ada@example.com"]
    {
        form["password"] = json!(password);
        let response = site.anonymous.post("/api/setup", &form).await;
        assert_eq!(response.verdict(), "400 invalid_input password", "{password}");
    }
    let ada = site.set_up().await;
    let secret = |link: &str| link.split_once('#').unwrap().1.to_owned();
    let invitation =
        ada.post("/api/invitations", &json!({"name": "Bo", "role": "editor"})).await.ok::<Issued>().secret;
    let reset = secret(site.cli("user reset-password ada@example.com").ok());
    for (path, form) in [
        ("/api/me/password", json!({"current": PASSWORD, "new": "iloveyou"})),
        ("/api/password-reset", json!({"secret": reset, "password": "iloveyou"})),
        (
            "/api/join",
            json!({"secret": secret(&invitation), "name": "Bo", "email": "bo@example.com", "password": "iloveyou"}),
        ),
    ] {
        assert_says(&ada.post(path, &form).await.message(), &["too common"]);
    }
    let add = "user add bo@example.com --name Bo --role editor --password-stdin";
    assert_says(&run(&mut postboard(site.folder.path(), add), "iloveyou").stderr, &["too common"]);
}

#[tokio::test]
async fn nothing_of_the_plan_is_served_without_a_sign_in() {
    let (site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Embargoed")).await;
    let token = ada.token("Claude", false).await;
    let forged = site.anonymous.with_header("cookie", "postboard=pb_guess");
    let token_as_cookie = site.anonymous.with_header("cookie", &format!("postboard={}", token.secret()));

    for caller in [&site.anonymous, &forged, &token, &token_as_cookie] {
        let one = format!("posts/{}", post.id);
        for path in [&one, "months/2027-01", "activity", "events?after=0", "tokens"] {
            assert_eq!(caller.get(&format!("/api/{path}")).await.verdict(), "401 signed_out", "{path}");
        }
        for path in ["commands", "search", "images", "tokens"] {
            let response = caller.post(&format!("/api/{path}"), &json!({})).await;
            assert_eq!(response.verdict(), "401 signed_out", "{path}");
        }
        assert_eq!(caller.get("/api/session").await.json(), "signed_out");
    }
    let response = site.anonymous.tool("get_post", json!({"id": post.id})).await;
    assert_eq!(response.verdict(), "401 signed_out");
    assert_eq!(response.header("www-authenticate"), "Bearer");
}

#[tokio::test]
async fn a_page_on_another_site_can_change_nothing() {
    let (site, ada) = Site::with_ada().await;
    let before = ada.state().await;
    let draft = json!({"title": "Forged", "copy": {}});
    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://other.test"),
        ("origin", "null"),
    ] {
        let other = ada.with_header(header, value);
        for path in ["/api/tools/create_post", "/api/commands", "/api/session", "/api/tokens", "/mcp"] {
            assert_eq!(other.post(path, &draft).await.verdict(), "403 forbidden", "{value} {path}");
        }
        assert_eq!(other.delete("/api/session").await.verdict(), "403 forbidden");
        assert_eq!(other.get("/api/session").await.header("access-control-allow-origin"), "");
    }
    assert_eq!(ada.state().await, before);

    for (header, value) in [("sec-fetch-site", "same-origin"), ("origin", &site.anonymous.address)] {
        assert_eq!(ada.with_header(header, value).tool("list_posts", json!({})).await.verdict(), "200");
    }
}

#[tokio::test]
async fn a_sign_in_and_its_stream_end_after_thirty_days() {
    let (site, ada) = Site::with_ada().await;
    let agent = ada.token("Claude", false).await;
    site.skip_minutes(30 * 24 * 60 - 10);
    let mut stream = ada.follow().await;
    site.skip_minutes(11);

    assert_eq!(ada.visit().await, Visit::SignedOut);
    assert_eq!(ada.tool("list_posts", json!({})).await.verdict(), "401 signed_out");
    agent.draft("Not for that stream").await;
    assert_eq!(stream.news().await, None);
}

#[tokio::test]
async fn signing_out_ends_that_sign_in_and_its_stream_but_no_other() {
    let (site, laptop) = Site::with_ada().await;
    let phone = site.sign_in("ada@example.com").await;
    let (mut ended, mut kept) = (laptop.follow().await, phone.follow().await);

    let response = laptop.delete("/api/session").await;
    assert_says(response.header("set-cookie"), &["postboard=;", "Max-Age=0"]);
    assert_eq!(ended.news().await, None);
    assert_eq!(laptop.visit().await, Visit::SignedOut);
    assert_eq!(laptop.delete("/api/session").await.verdict(), "200");

    let post = phone.create(titled("Later")).await;
    assert_eq!(kept.news().await.unwrap().posts, [post]);
}

#[tokio::test]
async fn a_reset_link_works_once_within_a_day_and_ends_the_old_sign_ins_tokens_and_invitations() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "editor").await;
    let link = || {
        let prefix = format!("{}/reset#", ada.address);
        site.cli("user reset-password ada@example.com").ok().strip_prefix(&prefix).unwrap().to_owned()
    };
    let reset = async |secret: &str, password| {
        site.anonymous.post("/api/password-reset", &json!({"secret": secret, "password": password})).await
    };
    let agent = ada.token("Claude", false).await;
    ada.post("/api/invitations", &json!({"name": "Intruder", "role": "admin"})).await.ok::<Issued>();
    let (replaced, secret) = (link(), link());
    let mut stream = ada.follow().await;
    assert_eq!(reset(&replaced, "a new password").await.verdict(), "403 forbidden");
    assert_eq!(reset(&secret, "short").await.verdict(), "400 invalid_input password");

    let renewed = site.anonymous.with_cookie(&reset(&secret, "a new password").await);
    assert_eq!(stream.news().await, None);
    assert_eq!(ada.visit().await, Visit::SignedOut);
    assert_eq!(agent.tool("list_posts", json!({})).await.verdict(), "401 signed_out");
    assert_eq!(renewed.get("/api/invitations").await.json(), json!([]));
    assert_eq!([renewed.session().await.me.name, bo.session().await.me.name], ["Ada", "Bo"]);
    assert_eq!(reset(&secret, "another password").await.verdict(), "403 forbidden");
    assert_eq!(attempt(&site, "ada@example.com", PASSWORD).await.verdict(), "401 signed_out");
    assert_eq!(attempt(&site, "ada@example.com", "a new password").await.verdict(), "200");

    let late = link();
    site.skip_minutes(25 * 60);
    assert_eq!(reset(&late, "another password").await.verdict(), "403 forbidden");
}

#[tokio::test]
async fn a_viewer_reads_an_editor_plans_and_an_admin_changes_the_team() {
    let (site, ada) = Site::with_ada().await;
    let (editor, viewer) = (site.member("Ed", "editor").await, site.member("Vi", "viewer").await);
    let post = editor.create(titled("Launch")).await;
    assert_eq!(viewer.read(post.id).await["title"], "Launch");

    for (action, refused, allowed, needed) in [
        (Action::on(post.id, Op::Trash), &viewer, &editor, "editor"),
        (Action::Undo { commands: Vec::new(), overwrite_up_to: None }, &viewer, &editor, "editor"),
        (Action::Settings(SettingsChange::AddLabel("news".into())), &viewer, &editor, "editor"),
        (Action::Settings(SettingsChange::Timezone("Asia/Tokyo".into())), &editor, &ada, "admin"),
        (Action::Settings(SettingsChange::WeekStartsOn(Weekday::Sun)), &editor, &ada, "admin"),
    ] {
        let before = ada.state().await;
        let response = refused.attempt(action.clone()).await;
        assert_eq!(response.verdict(), "403 forbidden");
        assert_says(&response.message(), &[&format!("needs the {needed} role")]);
        assert_eq!(ada.state().await, before);
        assert_eq!(allowed.attempt(action).await.verdict(), "200");
    }
}

#[tokio::test]
async fn a_reset_link_names_its_account_and_tokens_until_it_is_used_and_unlocks_every_browser() {
    let (site, ada) = Site::with_ada().await;
    ada.token("Claude", false).await;
    let attempt = |password: &str| json!({"email": "ada@example.com", "password": password});
    for guess in 0..10 {
        site.anonymous.post("/api/session", &attempt(&format!("wrong {guess}"))).await;
    }
    assert_eq!(site.anonymous.post("/api/session", &attempt(PASSWORD)).await.verdict(), "429 rate_limited");

    let link = site.cli("user reset-password ada@example.com");
    let secret = link.ok().split_once('#').unwrap().1;
    let check = json!({"kind": "password_reset", "secret": secret});
    let facts: LinkFacts = site.anonymous.post("/api/link", &check).await.ok();
    assert_eq!(
        (facts.account.unwrap().email, facts.tokens),
        ("ada@example.com".into(), vec!["Claude".into()])
    );
    let as_invitation = json!({"kind": "invitation", "secret": secret});
    assert_eq!(site.anonymous.post("/api/link", &as_invitation).await.verdict(), "403 forbidden");

    let password = "another long password";
    let reset =
        site.anonymous.post("/api/password-reset", &json!({"secret": secret, "password": password})).await;
    assert_eq!(reset.verdict(), "200");
    assert_eq!(site.anonymous.post("/api/link", &check).await.verdict(), "403 forbidden");
    assert_eq!(site.anonymous.post("/api/session", &attempt(password)).await.verdict(), "200");
}
