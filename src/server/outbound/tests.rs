//! The guard, between two servers of the test's own on loopback.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use axum::{Router, response::Redirect, routing::any};
use reqwest::Method;

use super::{Outbound, Reach, Unanswered};

async fn serve(router: Router) -> u16 {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(axum::serve(listener, router).into_future());
    port
}

fn allowing(hosts: &[&str]) -> Outbound {
    Outbound::new(Reach {
        private_hosts: hosts.iter().map(|host| (*host).to_owned()).collect(),
        stand_in: None,
    })
}

#[tokio::test]
async fn a_private_host_is_reached_by_no_name_number_or_redirect_unless_it_is_named() {
    let visits = Arc::new(AtomicUsize::new(0));
    let counter = visits.clone();
    let inner =
        serve(Router::new().fallback(async move || counter.fetch_add(1, Ordering::SeqCst).to_string())).await;
    for (named, other) in [("127.0.0.1", "localhost"), ("localhost", "127.0.0.1")] {
        let target = format!("http://{other}:{inner}/");
        let redirect = Redirect::temporary(&target);
        let outer = serve(Router::new().route("/", any(async move || redirect))).await;
        let (outbound, detour) = (allowing(&[named]), format!("http://{named}:{outer}/"));
        for url in [&target, &detour] {
            let fetched = outbound.fetch(url.parse().unwrap(), 10).await;
            assert!(
                matches!(fetched, Err(Unanswered::Barred(why)) if why.contains("not a public address")),
                "{url}"
            );
        }
        let secure = outbound.request(Method::POST, &target.replace("http:", "https:")).unwrap();
        assert!(matches!(outbound.send(secure).await, Err(Unanswered::Barred(_))));

        // Credentials follow no redirect, even to a host that is allowed.
        let both = allowing(&[named, other]);
        assert_eq!(both.send(both.request(Method::POST, &detour).unwrap()).await.unwrap().status, 307);
        assert_eq!(visits.load(Ordering::SeqCst), 0);
        assert_eq!(both.fetch(detour.parse().unwrap(), 10).await.unwrap().1.body, b"0");
        visits.store(0, Ordering::SeqCst);
    }
}

#[tokio::test]
async fn a_page_may_neither_redirect_for_ever_nor_be_of_any_length() {
    let router = Router::new().route("/long", any(async || "a".repeat(1 << 20)));
    let port = serve(router.fallback(async || Redirect::temporary("/again"))).await;
    let fetch = async |path: &str| {
        allowing(&["127.0.0.1"]).fetch(format!("http://127.0.0.1:{port}/{path}").parse().unwrap(), 3).await
    };
    assert!(matches!(fetch("again").await, Err(Unanswered::Barred(why)) if why.contains("too often")));
    let (_, answer) = fetch("long").await.unwrap();
    assert!(answer.is_cut && answer.body == b"aaa");
}
