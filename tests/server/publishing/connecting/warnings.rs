//! A connection that will end or has died is shown before a post needs it.

use postboard::{
    plan::{AccountKey, NewPost},
    server::Credentials,
    wire::connecting::ConnectionWarning,
};

use super::{super::support::dated, support::*};
use crate::support::*;

const KEY: AccountKey = AccountKey::LINKEDIN;

/// For each warning, the headings of the posts that it affects.
async fn warnings(caller: &Caller) -> Vec<Vec<String>> {
    let warnings: Vec<ConnectionWarning> = caller.get("/api/connection-warnings").await.ok();
    warnings.into_iter().map(|warning| warning.posts.into_iter().map(|post| post.heading).collect()).collect()
}

async fn queue_for(caller: &Caller, time: &str, copy: &str) {
    caller.queue(caller.create(NewPost { when: Some(at(time)), ..dated(&[(KEY, copy)]) }).await.id).await;
}

#[tokio::test]
async fn an_end_before_a_queued_post_is_shown_to_those_who_can_mend_it() {
    let (site, ada, _networks) = team().await;
    ada.connect_as(KEY, "acme").await;
    queue_for(&ada, "2027-03-01 10:00", "In time").await;
    assert!(warnings(&ada).await.is_empty());
    queue_for(&ada, "2027-03-10 10:00", "Too late").await;
    assert_eq!(warnings(&ada).await, [["Too late"]]);
    assert!(warnings(&site.member("ben", "editor").await).await.is_empty());

    site.skip_minutes(20 * 24 * 60);
    ada.connect_as(KEY, "acme").await;
    assert!(warnings(&ada).await.is_empty());
}

#[tokio::test]
async fn an_end_is_shown_two_weeks_ahead_and_a_death_at_once() {
    let (site, ada, _networks) = team().await;
    ada.connect_as(KEY, "acme").await;
    site.skip_minutes(45 * 24 * 60);
    let ada = site.sign_in("ada@example.com").await;
    assert!(warnings(&ada).await.is_empty());
    site.skip_minutes(2 * 24 * 60);
    assert_eq!(warnings(&ada).await, [[""; 0]]);

    queue_for(&ada, "2027-02-25 10:00", "Soon").await;
    let revoked = Credentials { token: "hush-token-revoked".to_owned(), ..Credentials::default() };
    site.connect(KEY, (revoked, ada.connection(KEY).await.unwrap().remote)).await;
    eventually(async || warnings(&ada).await == [["Soon"]]).await;
    assert_eq!(ada.post(&path(KEY, "check"), &()).await.verdict(), "400 invalid_input");
}
