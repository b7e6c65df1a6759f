//! The addresses that need no sign-in, and the headers on every answer.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use postboard::{plan::NewPost, tools::Tool, wire::Visit};
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn every_page_is_the_shell_with_the_origin_trial_token_if_there_is_one() {
    for token in ["", "dHJpYWw="] {
        let given = Some(token).filter(|token| !token.is_empty()).map(|token| token.parse().unwrap());
        let site = Site::with_options(|options| options.origin_trial_token = given).await;
        for path in ["/", "/month/2027-03", "/week/2027-03-15", "/list", "/post/abcdefghjk", "/setup"] {
            let page = site.anonymous.get(path).await;
            assert_eq!((page.status, page.header("origin-trial")), (200, token), "{path}");
            assert_says(page.header("content-type"), &["text/html"]);
            assert_says(page.header("content-security-policy"), &["default-src 'none'", "frame-ancestors"]);
            assert!(!page.text().contains('{'), "{path} has a blank left to fill");
        }
    }
}

#[tokio::test]
async fn the_session_brings_the_weeks_of_the_month_that_is_asked_for() {
    let (site, ada) = Site::with_ada().await;
    for day in ["2027-01-31", "2027-03-28", "2027-03-29", "2027-05-02", "2027-05-03"] {
        ada.create(NewPost { when: Some(at(&format!("{day} 23:30"))), ..titled(day) }).await;
    }
    for (query, month, titles) in [
        ("?today", "2027-01", &["2027-01-31"][..]),
        ("?2027-04", "2027-04", &["2027-03-29", "2027-05-02"]),
        ("?2027-04%22%3E", "", &[]),
        ("", "", &[]),
    ] {
        let address = format!("/api/session{query}");

        assert_eq!(site.anonymous.get(&address).await.ok::<Visit>(), Visit::SignedOut);
        let Visit::SignedIn(session) = ada.get(&address).await.ok() else { panic!("not signed in") };
        let (given, posts) = session.first_month.unzip();
        let mut headings: Vec<String> = posts.iter().flatten().map(|post| post.heading()).collect();
        headings.sort();
        assert_eq!(given, month.parse().ok(), "{query}");
        assert_eq!(headings, titles, "{query}");
    }
}

#[tokio::test]
async fn health_needs_no_sign_in() {
    let site = Site::empty().await;
    let health = site.anonymous.get("/healthz").await;
    assert_eq!((health.status, health.text().as_str()), (200, "ok\n"));
    assert_eq!(
        [health.header("cache-control"), health.header("x-content-type-options")],
        ["no-store", "nosniff"]
    );
}

#[tokio::test]
async fn a_wrong_address_or_method_is_refused_as_data() {
    let (_site, ada) = Site::with_ada().await;
    for (path, verdict) in [
        ("/api/nothing", "404 not_found"),
        ("/api/posts/nothing", "404 not_found"),
        ("/api/months/2027-13", "404 not_found"),
        ("/assets/old/pkg/postboard.wasm", "404 not_found"),
        ("/api/events", "400 invalid_input after"),
        ("/api/events?after=soon", "400 invalid_input after"),
        ("/api/tools/list_posts", "405 invalid_input"),
    ] {
        assert_eq!(ada.get(path).await.verdict(), verdict, "{path}");
    }
    assert_eq!(ada.get("/api/tools/list_posts").await.header("allow"), "POST");
}

#[tokio::test]
async fn the_openapi_document_holds_the_catalogue_and_nothing_of_the_plan() {
    let (site, ada) = Site::with_ada().await;
    ada.data("create_post", json!({"title": "Embargoed", "copy": {}, "labels": ["embargoed"]})).await;
    let response = site.anonymous.get("/api/openapi.json").await;
    assert!(!response.text().to_lowercase().contains("embargoed"));

    let (document, team): (Value, _) = (response.ok(), ada.session().await.team);
    assert_eq!(document["paths"].as_object().unwrap().len(), 8);
    for tool in Tool::ALL {
        let body = &document["paths"][format!("/api/tools/{}", tool.name())]["post"]["requestBody"];
        assert_eq!(body["content"]["application/json"]["schema"], tool.input_schema(&team.settings));
    }
}

#[tokio::test]
async fn behind_a_proxy_links_and_the_trusted_origin_are_the_public_address() {
    let site = Site::with_options(|options| options.public_url = Some("https://plan.test".into())).await;
    let ada = site.set_up().await.with_header("origin", "https://plan.test");
    let post = ada.draft("Launch").await;
    assert_eq!(post["url"], format!("https://plan.test/post/{}", id_of(&post)));
    assert!(site.cli("user reset-password ada@example.com").ok().starts_with("https://plan.test/reset#"));
}

#[tokio::test]
async fn a_client_that_sends_all_of_a_huge_request_before_it_reads_gets_the_refusal() {
    const BYTES: usize = 30 * 1024 * 1024;
    let (_site, ada) = Site::with_ada().await;
    let agent = ada.token("Claude", false).await;
    for path in ["/api/tools/create_post", "/mcp", "/api/commands", "/api/images"] {
        let host = ada.address.trim_start_matches("http://").to_owned();
        let head = format!(
            "POST {path} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\ncontent-length: {BYTES}\r\n\
             cookie: postboard={}\r\nauthorization: Bearer {}\r\n\r\n",
            ada.secret(),
            agent.secret(),
        );
        let answer = tokio::task::spawn_blocking(move || {
            let (mut socket, mut answer) = (TcpStream::connect(host)?, String::new());
            socket.write_all(head.as_bytes())?;
            socket.write_all(&vec![b' '; BYTES])?;
            socket.read_to_string(&mut answer).map(|_| answer)
        });
        assert_says(&answer.await.unwrap().expect(path), &["HTTP/1.1 413", "too_large"]);
    }
}
