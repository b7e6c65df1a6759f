//! The way to a network's sign-in and back.

use postboard::plan::{AccountKey, Network, delivery::State};
use serde_json::json;

use super::{super::support::dated, support::*};
use crate::support::*;

const KEY: AccountKey = AccountKey::LINKEDIN;

#[tokio::test]
async fn a_profile_is_named_first_and_connected_only_once_confirmed_which_queues_nothing() {
    let (site, ada, networks) = team().await;
    let post = ada.create(dated(&[(KEY, "Hello")])).await.id;
    let sent = ada.leave_to_sign_in(KEY, false).await;
    let callback = format!("{}/callback/linkedin", site.anonymous.address);
    assert_eq!((&*sent["client_id"], &sent["redirect_uri"]), ("linkedin", &callback));

    // Another instance, with the same database.
    let (_serving, elsewhere) = Serving::again(&site.folder, &ada);
    assert_eq!(elsewhere.come_back(KEY, &sent["state"], "code=hush-code-maya").await, "maya");
    let exchange = String::from_utf8(networks.asked("accessToken")[0].body.to_vec()).unwrap();
    assert_eq!(query_of(&format!("http://form/?{exchange}"))["redirect_uri"], callback);
    assert_eq!(ada.connection(KEY).await, None);

    assert_eq!(ada.choose(KEY, "urn:li:person:other").await.verdict(), "409 conflict");
    assert_eq!(ada.choose(KEY, MAYA).await.verdict(), "200");
    assert_eq!(ada.choose(KEY, MAYA).await.verdict(), "409 conflict");
    let connection = ada.connection(KEY).await.unwrap();
    assert_eq!((&*connection.remote.id, connection.owner), (MAYA, None));
    assert_eq!(ada.post(&path(KEY, "check"), &()).await.verdict(), "200");
    assert!(ada.stored(post).await.deliveries.is_empty());
    assert_eq!(site.folder.sql("SELECT account FROM connection_attempts").await, [""; 0]);
}

#[tokio::test]
async fn a_callback_counts_once_in_time_and_in_the_browser_that_began_it() {
    let (site, ada, networks) = team().await;
    let (code, other_browser) = ("code=hush-code-maya", site.sign_in("ada@example.com").await);
    let state = &ada.leave_to_sign_in(KEY, false).await["state"];
    assert_eq!(other_browser.come_back(KEY, state, code).await, "nothing");
    assert_eq!(ada.come_back(KEY, "linkedin-0", code).await, "nothing");
    for (caller, network) in [(&site.anonymous, "linkedin"), (&ada, "mastodon")] {
        assert_eq!(caller.get(&format!("/callback/{network}?state={state}&{code}")).await.status, 200);
    }
    assert_eq!(networks.asked("accessToken").len(), 0);

    assert_eq!(ada.come_back(KEY, state, code).await, "maya");
    assert_eq!(ada.come_back(KEY, state, "code=hush-code-other").await, "maya");
    assert_eq!(other_browser.choose(KEY, MAYA).await.verdict(), "409 conflict");
    site.skip_minutes(16);
    assert_eq!(ada.choose(KEY, MAYA).await.verdict(), "409 conflict");

    let state = &ada.leave_to_sign_in(KEY, false).await["state"];
    site.skip_minutes(16);
    assert_eq!(ada.come_back(KEY, state, code).await, "nothing");
    assert_eq!(networks.asked("accessToken").len(), 1);
}

#[tokio::test]
async fn a_sign_in_that_fails_says_what_to_do_in_our_words() {
    let (_site, ada, _networks) = team().await;
    assert_eq!(
        ada.post(&path(AccountKey::X, "sign-in"), &json!({})).await.verdict(),
        "400 invalid_input app"
    );
    for (answer, advice) in [
        ("error=user_cancelled_authorize", "was cancelled"),
        ("error=unauthorized_scope_error", "products or permissions"),
        (
            "error=other&error_description=Ring+us",
            "LinkedIn refused the sign-in. Check the app’s settings there",
        ),
    ] {
        let reason = ada.come_back(KEY, &ada.leave_to_sign_in(KEY, false).await["state"], answer).await;
        assert!(reason.contains(advice) && !reason.contains("Ring"), "{reason}");
    }
    ada.save_app("linkedin", "mistyped").await;
    assert_says(&ada.sign_in_as(KEY, "maya").await, &["its secret"]);
    ada.save_app("linkedin", &format!(" {APP_SECRET}\n")).await;
    assert_eq!(ada.sign_in_as(KEY, "maya").await, "maya");
}

#[tokio::test]
async fn pages_have_their_own_app_and_each_is_connected_to_one_account_only() {
    let (_site, ada, _networks) = team().await;
    let second = ada.add_account(Network::Linkedin, "Labs").await;
    for account in [KEY, second] {
        let sent = ada.leave_to_sign_in(account, true).await;
        assert_eq!(sent["client_id"], "linkedin_page");
        assert_eq!(ada.come_back(account, &sent["state"], "code=hush-code-ada").await, "Acme 1, Acme 2");
    }
    assert_eq!(ada.choose(KEY, "urn:li:organization:1").await.verdict(), "200");
    assert_says(
        &ada.choose(second, "urn:li:organization:1").await.message(),
        &["Acme 1 is already connected"],
    );
    assert_eq!(ada.choose(second, "urn:li:organization:2").await.verdict(), "200");
}

#[tokio::test]
async fn mastodon_needs_no_app_and_also_takes_a_token() {
    let (_site, ada, networks) = team().await;
    let key = ada.add_account(Network::Mastodon, "Acme").await;
    assert_eq!(ada.sign_in_as(key, "acme").await, "acme");
    assert_eq!(networks.asked("/social.example/api/v1/apps").len(), 1);

    let pasted = |secret| json!({"server": "social.example", "secret": secret});
    assert_eq!(ada.post(&path(key, "secret"), &pasted("wrong")).await.verdict(), "400 invalid_input");
    assert_eq!(ada.post(&path(key, "secret"), &pasted("hush-token-labs")).await.verdict(), "200");
    assert_eq!(ada.choose(key, "social.example/labs").await.verdict(), "200");
}

#[tokio::test]
async fn the_queue_outlasts_connecting_the_same_profile_but_not_another_or_none() {
    let (_site, ada, _networks) = team().await;
    ada.connect_as(KEY, "maya").await;
    let post = ada.create(dated(&[(KEY, "Hello")])).await.id;
    ada.queue(post).await;
    ada.connect_as(KEY, "maya").await;
    assert_eq!(ada.standing(KEY).await.queued, 1);

    ada.connect_as(KEY, "ada").await;
    assert_says(&ada.wait_for(post, KEY, State::NotQueued).await.reason.unwrap(), &["another profile"]);
    ada.queue(post).await;
    assert_eq!(ada.delete("/api/connections/linkedin").await.verdict(), "200");
    assert_says(&ada.wait_for(post, KEY, State::NotQueued).await.reason.unwrap(), &["disconnected"]);
    assert_eq!(ada.delete("/api/connections/linkedin").await.verdict(), "404 not_found");
}
