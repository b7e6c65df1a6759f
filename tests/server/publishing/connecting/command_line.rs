//! An operator connects, lists, disconnects and pauses.

use postboard::plan::connection::Pause;
use serde_json::{Value, json};

use super::support::*;
use crate::support::*;

/// Leaves the test's own tasks, and so the networks, to go on meanwhile.
async fn cli(site: &Site, arguments: &str, input: &'static str) -> Ran {
    let mut command = postboard(site.folder.path(), arguments);
    tokio::task::spawn_blocking(move || run(&mut command, input)).await.unwrap()
}

#[tokio::test]
async fn each_way_of_connecting_names_what_it_found_and_a_refusal_stores_nothing() {
    let (site, _ada, _networks) = team().await;
    let bluesky = "account connect bluesky --server https://sky.example --secret-stdin";
    let with_handle = &format!("{bluesky} --handle @acme.example");
    assert_says(&cli(&site, with_handle, "hush-aaaa-bbbb-cccc").await.stderr, &["Add it"]);
    site.cli("account add bluesky").ok();
    site.cli("account add mastodon").ok();
    for (arguments, input, advice) in [
        (bluesky, "hush-aaaa-bbbb-cccc", "handle"),
        (with_handle, "hush-wrong", "app password"),
        (with_handle, "", "no secret"),
        ("account connect x --server https://x.com --secret-stdin", "hush-token", "in the settings"),
        ("account connect x --webhook ftp://hush-hook", "", "web address"),
        ("account connect x_nobody --webhook https://hooks.example/hush-hook", "", "x_nobody"),
        ("account connect x", "", "--webhook"),
        ("account disconnect x", "", "not connected"),
    ] {
        let Ran { code, stderr, .. } = cli(&site, arguments, input).await;
        assert!(
            code != Some(0) && stderr.contains(advice) && !stderr.contains(HUSH),
            "{arguments}: {stderr}"
        );
    }
    assert_eq!(site.folder.sql("SELECT account FROM connections").await, [""; 0]);

    assert_eq!(
        cli(&site, with_handle, "hush-aaaa-bbbb-cccc\n").await.ok(),
        "Connected bluesky to @acme.example"
    );
    let mastodon = "account connect mastodon --server https://social.example --secret-stdin";
    assert_eq!(
        cli(&site, mastodon, "hush-token-acme").await.ok(),
        "Connected mastodon to acme (@acme@social.example)"
    );
    let secret = site.cli("account connect x --webhook https://hooks.example/hush-hook");
    assert!(secret.ok().starts_with("whsec_") && !secret.ok().contains(char::is_whitespace));
    site.cli("account connect linkedin --webhook https://hooks.example/hush-hook").ok();

    site.cli("account disconnect linkedin").ok();
    assert_says(
        site.cli("account list").ok(),
        &["LinkedIn\n", "connected through a webhook at hooks.example\n"],
    );
    let listed: Value = serde_json::from_str(site.cli("account list --json").ok()).unwrap();
    assert_eq!(each(&listed, "/connection/route"), ["-", "webhook", "direct", "direct"]);
    assert_eq!(listed[2]["connection"], json!({"route": "direct", "to": "@acme.example", "trouble": null}));
}

#[tokio::test]
async fn an_operator_pauses_and_resumes() {
    let (site, ada) = Site::with_ada().await;
    site.cli("publishing pause").ok();
    assert_eq!(
        ada.session().await.team.publishing.pause,
        Some(Pause::By("the server’s operator".to_owned()))
    );
    site.cli("publishing resume").ok();
    assert_eq!(ada.session().await.team.publishing.pause, None);
}
