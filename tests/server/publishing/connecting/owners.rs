//! A founder connects her own profile from a link, and keeps it hers.

use postboard::plan::{AccountKey, delivery::State};
use serde_json::json;

use super::{super::support::dated, support::*};
use crate::support::*;

const KEY: AccountKey = AccountKey::LINKEDIN;

async fn link(admin: &Caller) -> String {
    admin.post(&path(KEY, "link"), &()).await.ok()
}

async fn open(caller: &Caller, account: AccountKey, secret: &str) -> String {
    caller.post(&path(account, "opened-link"), &secret).await.verdict()
}

#[tokio::test]
async fn a_link_lets_one_member_connect_one_account_once() {
    let (site, ada, _networks) = team().await;
    let (maya, ben) = (site.member("maya", "viewer").await, site.member("ben", "editor").await);
    let secret = link(&ada).await;
    assert_eq!(open(&site.anonymous, KEY, &secret).await, "401 signed_out");
    assert_eq!(open(&maya, AccountKey::X, &secret).await, "403 forbidden");
    assert!(!maya.standing(KEY).await.may_connect);

    assert_eq!(open(&ada, KEY, &secret).await, "200");
    assert_eq!(open(&maya, KEY, &secret).await, "200");
    assert!(!maya.standing(AccountKey::X).await.may_connect && !ben.standing(KEY).await.may_connect);
    assert_eq!(maya.post(&path(KEY, "webhook"), &"https://hooks.example/1").await.verdict(), "403 forbidden");
    maya.connect_as(KEY, "maya").await;
    assert_eq!(ada.connection(KEY).await.unwrap().owner, Some(maya.session().await.me.id));
    assert_eq!(open(&ben, KEY, &secret).await, "403 forbidden");

    maya.connect_as(KEY, "maya").await;
    assert_eq!(ben.delete("/api/connections/linkedin").await.verdict(), "403 forbidden");
    assert_eq!(maya.delete("/api/connections/linkedin").await.verdict(), "200");
    assert!(!maya.standing(KEY).await.may_connect);
}

#[tokio::test]
async fn a_link_ends_when_it_is_replaced_withdrawn_or_a_week_old() {
    let (site, ada, _networks) = team().await;
    let maya = site.member("maya", "viewer").await;
    let (replaced, withdrawn) = (link(&ada).await, link(&ada).await);
    assert_eq!(open(&maya, KEY, &replaced).await, "403 forbidden");
    assert_eq!(open(&maya, KEY, &withdrawn).await, "200");
    assert_eq!(maya.sign_in_as(KEY, "maya").await, "maya");
    assert_eq!(ada.delete(&path(KEY, "link")).await.verdict(), "200");
    assert_eq!(maya.choose(KEY, MAYA).await.verdict(), "403 forbidden");

    let old = link(&ada).await;
    assert_eq!(open(&maya, KEY, &old).await, "200");
    site.skip_minutes(7 * 24 * 60 + 1);
    assert!(!maya.standing(KEY).await.may_connect);
    assert_eq!(open(&maya, KEY, &old).await, "403 forbidden");
}

#[tokio::test]
async fn only_its_owner_says_who_may_queue_and_it_leaves_the_team_with_her() {
    let (site, ada, _networks) = team().await;
    let (maya, ben) = (site.member("maya", "viewer").await, site.member("ben", "editor").await);
    open(&maya, KEY, &link(&ada).await).await;
    maya.connect_as(KEY, "maya").await;
    let (post, queuers) = (ada.create(dated(&[(KEY, "Hello")])).await.id, path(KEY, "queuers"));
    assert_eq!(maya.post(&queuers, &json!([ben.session().await.me.id])).await.verdict(), "200");
    for other in [&ada, &ben] {
        assert_eq!(other.post(&queuers, &json!(null)).await.verdict(), "403 forbidden");
    }
    // Also with the profile's own sign-in, an admin who connects it again leaves it hers.
    ada.connect_as(KEY, "maya").await;
    assert_says(&ada.try_queue(post).await.message(), &["not among those who may queue"]);
    ben.queue(post).await;

    let her_id = maya.session().await.me.id;
    assert_eq!(ada.delete(&format!("/api/people/{her_id}")).await.verdict(), "200");
    assert_eq!(site.folder.sql("SELECT account FROM connections").await, [""; 0]);
    assert_says(&ada.wait_for(post, KEY, State::NotQueued).await.reason.unwrap(), &["disconnected"]);
}
