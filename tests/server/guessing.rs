//! The limits on wrong passwords: whom they stop, and whom they do not.

use serde_json::json;

use crate::support::*;

const ADA: &str = "ada@example.com";

async fn attempt(from: &Caller, email: &str, password: &str) -> Response {
    from.post("/api/session", &json!({"email": email, "password": password})).await
}

/// Sends them all at once, and counts those that were checked and not refused.
async fn checked(guesses: impl Iterator<Item = (Caller, String, String)>) -> usize {
    let send = async |(from, email, password): (Caller, String, String)| {
        attempt(&from, &email, &password).await.status
    };
    let statuses = futures::future::join_all(guesses.map(send)).await;
    assert!(statuses.iter().all(|status| [401, 429].contains(status)), "{statuses:?}");
    statuses.iter().filter(|status| **status == 401).count()
}

async fn behind_a_proxy() -> Site {
    let site = Site::with_options(|options| options.trusted_proxies = vec![[127, 0, 0, 1].into()]).await;
    site.set_up().await;
    site
}

fn forwarded(site: &Site, addresses: &str) -> Caller {
    site.anonymous.with_header("x-forwarded-for", addresses)
}

#[tokio::test]
async fn ten_wrong_guesses_stop_a_stranger_for_five_minutes_whether_or_not_it_has_an_account() {
    let (site, _) = Site::with_ada().await;
    let mut refusals = Vec::new();
    for email in ["ada@example.com", "nobody@example.com"] {
        let guesses =
            futures::future::join_all((0..12).map(|_| attempt(&site.anonymous, email, "wrong"))).await;
        let mut verdicts: Vec<_> = guesses.iter().map(|guess| (guess.verdict(), guess.message())).collect();
        verdicts.sort();
        assert_eq!((verdicts[9].0.as_str(), verdicts[10].0.as_str()), ("401 signed_out", "429 rate_limited"));
        assert!(guesses.iter().all(|guess| guess.header("set-cookie").is_empty()));
        refusals.push(verdicts);
    }
    assert_eq!(refusals[0], refusals[1]);

    let locked = attempt(&site.anonymous, "Ada@example.com", PASSWORD).await;
    assert_eq!(locked.verdict(), "429 rate_limited");
    assert_says(&locked.message(), &["10 in 5 minutes"]);
    site.skip_minutes(6);
    assert_eq!(attempt(&site.anonymous, "ada@example.com", PASSWORD).await.verdict(), "200");
}

#[tokio::test]
async fn a_header_buys_no_guesses_and_a_stranger_cannot_lock_out_a_known_browser() {
    let (site, _) = Site::with_ada().await;
    site.member("bo", "editor").await;
    let browser_of = async |email| {
        let response = attempt(&site.anonymous, email, PASSWORD).await;
        let cookie = response.headers.get_all("set-cookie").iter().next_back().unwrap();
        site.anonymous.with_header("cookie", cookie.to_str().unwrap().split(';').next().unwrap())
    };
    let (adas, bos) = (browser_of(ADA).await, browser_of("bo@example.com").await);
    let disguised =
        (0..12).map(|n| (forwarded(&site, &format!("192.0.2.{n}")), ADA.into(), format!("wrong {n}")));
    assert_eq!(checked(disguised).await, 10);

    assert_eq!(attempt(&bos, ADA, PASSWORD).await.verdict(), "429 rate_limited");
    assert_eq!(attempt(&adas, ADA, PASSWORD).await.verdict(), "200");
    assert_eq!(checked((0..12).map(|n| (adas.clone(), ADA.into(), format!("wrong {n}")))).await, 10);
    let as_sign_in = site.anonymous.with_header("cookie", &format!("postboard={}", adas.secret()));
    assert_eq!(as_sign_in.get("/api/tokens").await.verdict(), "401 signed_out");
}

#[tokio::test]
async fn behind_a_trusted_proxy_only_the_address_that_it_adds_counts() {
    let site = behind_a_proxy().await;
    let from = |n| forwarded(&site, &format!("192.0.2.{n}, 2001:db8::{n}"));
    assert_eq!(checked((0..12).map(|n| (from(n), ADA.into(), format!("wrong {n}")))).await, 10);
    assert_eq!(attempt(&forwarded(&site, "198.51.100.1"), ADA, PASSWORD).await.verdict(), "200");
}

#[tokio::test]
async fn fifty_guesses_are_all_that_one_address_one_email_or_one_password_gets() {
    let site = behind_a_proxy().await;
    for fixed in 0..3 {
        let guess = |n| {
            let [address, email, password] = [0, 1, 2].map(|part| if part == fixed { 0 } else { n });
            (
                forwarded(&site, &format!("192.0.2.{address}")),
                format!("{email}@example.com"),
                format!("wrong {password}"),
            )
        };
        assert_eq!(checked((1..=55).map(guess)).await, 50, "part {fixed} is the same in each");
        assert_eq!(attempt(&forwarded(&site, "198.51.100.1"), ADA, PASSWORD).await.verdict(), "200");
        site.skip_minutes(6);
    }
}
