//! Personal tokens, and keeping secrets.

use postboard::wire::{Token, Visit};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_token_is_shown_once_and_only_its_owner_can_revoke_it() {
    let (site, ada) = Site::with_ada().await;
    let bo = site.member("Bo", "admin").await;
    let agent = ada.token(" Claude ", false).await;
    let listed = ada.get("/api/tokens").await;
    assert!(!listed.text().contains(agent.secret()));
    let [token]: [Token; 1] = listed.ok();
    assert_eq!((token.name.as_str(), token.read_only), ("Claude", false));
    assert_eq!(bo.get("/api/tokens").await.json(), json!([]));

    let address = format!("/api/tokens/{}", token.id);
    bo.delete(&address).await;
    assert_eq!(agent.delete(&address).await.verdict(), "401 signed_out");
    assert_eq!(agent.tool("list_posts", json!({})).await.verdict(), "200");

    assert_eq!(ada.delete(&address).await.verdict(), "200");
    let response = agent.tool("list_posts", json!({})).await;
    assert_eq!(response.verdict(), "401 signed_out");
    assert_says(&response.message(), &["revoked"]);
    assert!(matches!(ada.visit().await, Visit::SignedIn(_)));
}

#[tokio::test]
async fn no_tool_writes_for_a_viewer_a_viewers_token_or_a_read_only_token() {
    let (site, ada) = Site::with_ada().await;
    let viewer = site.member("Vi", "viewer").await;
    let id = ada.draft("Launch").await["id"].take();
    let before = ada.state().await;

    for caller in [ada.token("Reader", true).await, viewer.token("Writer", false).await, viewer] {
        assert_eq!(caller.titles(json!({})).await, ["Launch"]);
        for (tool, input) in [
            ("create_post", json!({"title": "Launch", "copy": {"x": "Hello"}})),
            ("plan_posts", json!({"posts": [{"title": "New", "copy": {}}]})),
            ("schedule_post", json!({"id": id, "date": "2027-02-01"})),
            ("update_post", json!({"id": id, "revision": 1, "title": "New"})),
            ("unschedule_post", json!({"id": id})),
            ("delete_post", json!({"id": id})),
        ] {
            let response = caller.tool(tool, input).await;
            assert_eq!(response.verdict(), "403 forbidden", "{tool}");
            assert_says(&response.message(), &["editor role"]);
        }
    }
    assert_eq!(ada.state().await, before);
}

#[tokio::test]
async fn a_bad_token_is_refused_even_beside_a_good_cookie() {
    let (_site, ada) = Site::with_ada().await;
    for secret in ["pb_guess", ada.secret()] {
        let caller = ada.with_header("authorization", &format!("Bearer {secret}"));
        assert_eq!(caller.tool("list_posts", json!({})).await.verdict(), "401 signed_out");
    }
    // A proxy's own sign-in is none of ours.
    let behind_a_proxy = ada.with_header("authorization", "Basic YTpi");
    assert_eq!(behind_a_proxy.tool("list_posts", json!({})).await.verdict(), "200");
}

#[tokio::test]
async fn no_secret_is_stored_in_plain() {
    let site = Site::empty().await;
    let form = site.setup_form().await;
    let ada = site.anonymous.with_cookie(&site.anonymous.post("/api/setup", &form).await);
    let agent = ada.token("Claude", false).await;
    agent.draft("Findable title").await;
    let link = site.cli("user reset-password ada@example.com");

    let files = std::fs::read_dir(site.folder.path()).unwrap();
    let bytes: Vec<u8> = files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&bytes).into_owned() + &site.contents().await.concat();
    assert!(stored.contains("Findable title") && stored.contains("$argon2id$"));
    let (setup, reset) = (form["secret"].as_str().unwrap(), link.ok().split_once('#').unwrap().1);
    for secret in [PASSWORD, setup, reset, ada.secret(), agent.secret()] {
        assert!(!stored.contains(secret.trim_start_matches("pb_")), "{secret}");
    }
}

#[tokio::test]
async fn a_token_shows_when_it_was_last_used_and_a_viewers_is_read_only() {
    let (site, _) = Site::with_ada().await;
    let vi = site.member("vi", "viewer").await;
    let agent = vi.token("Claude", false).await;
    let listed = async || vi.get("/api/tokens").await.ok::<[Token; 1]>()[0].clone();
    assert_eq!((listed().await.read_only, listed().await.used_at), (true, None));
    for minutes in [5, 10] {
        site.skip_minutes(5);
        agent.titles(json!({})).await;
        eventually(async || listed().await.used_at >= Some(NOW.plus(minutes * 60))).await;
    }
}
