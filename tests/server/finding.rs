//! `list_posts`: words, filters, order, paging and size.

use postboard::plan::{Action, Field, MediaId, NewPost, Op, Page, Search, Step};
use serde_json::{Value, json};

use crate::support::*;

async fn create_all(caller: &Caller, posts: impl Iterator<Item = NewPost>) {
    let steps = posts.map(|new| Step { post: new_id(), op: Op::Create(new) });
    caller.perform(Action::Posts(steps.collect())).await;
}

#[tokio::test]
async fn a_query_finds_every_word_or_its_start_whatever_the_case_accents_or_script() {
    let (_site, ada) = Site::with_ada().await;
    for input in [
        json!({"title": "Webinar", "copy": {"x": "Q&A at the Café #launch 🚀"}, "notes": "Ask Zoë"}),
        json!({"title": "Grüße", "copy": {"linkedin": "Привет, 안녕하세요"}, "labels": ["Big News"]}),
        json!({"title": "Tokyo", "copy": {"x": "来週、新製品を発表します สวัสดีครับ", "linkedin": "cafe"}}),
    ] {
        ada.data("create_post", input).await;
    }
    let alt = Field::Alt(MediaId::from_random(1));
    ada.create(NewPost { text: [(alt, "removed picture".into())].into(), ..NewPost::default() }).await;

    for (query, titles) in [
        ("WEB", &["Webinar"][..]),
        ("cafe", &["Tokyo", "Webinar"]),
        ("CAFE\u{301} zoe", &["Webinar"]),
        ("q&a #launch", &["Webinar"]),
        ("\"webinar\" —", &["Webinar"]),
        ("🚀", &["Webinar"]),
        ("grusse news", &["Grüße"]),
        ("ПРИВ 안녕", &["Grüße"]),
        ("製品", &["Tokyo"]),
        ("ครับ", &["Tokyo"]),
        ("品製", &[]),
        ("inar", &[]),
        ("webinar OR tokyo", &[]),
        ("picture", &[]),
        ("%", &[]),
        ("words:\" NEAR(* \0", &[]),
    ] {
        assert_eq!(ada.titles(json!({"query": query})).await, titles, "{query}");
    }
}

#[tokio::test]
async fn a_search_that_finds_nothing_says_which_word_is_at_fault() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(titled("Webinar")).await;
    let reply: Value = ada.tool("list_posts", json!({"query": "my webinar"})).await.ok();
    assert_eq!(reply["data"], json!({"posts": [], "total": 0}));
    assert_eq!(each(&reply["warnings"], "/message"), ["No post holds “my”. Try without that word."]);
    ada.warned("list_posts", json!({"label": "unknown"}), &["no_match"]).await;
    ada.warned("list_posts", json!({"query": "webinar", "status": "posted"}), &[]).await;

    ada.change(post.id, edit(&post, Field::Title, "Meetup")).await;
    ada.warned("list_posts", json!({"query": "webinar"}), &["no_match"]).await;
    assert_eq!(ada.titles(json!({"query": "meetup"})).await, ["Meetup"]);
}

#[tokio::test]
async fn pages_run_through_upcoming_drafts_and_past_even_as_time_passes() {
    let (site, ada) = Site::with_ada().await;
    let dated = ["2027-01-04", "2027-01-21", "2027-01-05", "2027-01-20"]
        .map(|date| NewPost { when: Some(at(&format!("{date} 10:00"))), ..titled(date) });
    create_all(&ada, dated.into_iter().chain([titled("Older"), titled("Newer")])).await;
    site.clock.set(utc("2027-01-10 12:00"));
    let order = ["2027-01-20", "2027-01-21", "Newer", "Older", "2027-01-05", "2027-01-04"];
    assert_eq!(ada.titles(json!({})).await, order);
    assert_eq!(ada.titles(json!({"from": "2027-01-05", "to": "2027-01-20"})).await, [order[0], order[4]]);

    let mut cursor = Value::Null;
    for expected in order.chunks(2) {
        let page = ada.data("list_posts", json!({"limit": 2, "cursor": cursor})).await;
        assert_eq!((each(&page["posts"], "/title").as_slice(), &page["total"]), (expected, &json!(6)));
        cursor = page["next_cursor"].clone();
        site.clock.set(utc("2027-01-25 12:00"));
    }
    assert_eq!(cursor, Value::Null);
}

#[tokio::test]
async fn the_total_stops_at_a_thousand() {
    let (_site, ada) = Site::with_ada().await;
    create_all(&ada, (0..1000).map(|number| titled(&format!("Post {number}")))).await;
    let page = ada.data("list_posts", json!({})).await;
    assert_eq!((&page["total"], page.get("total_capped")), (&json!(1000), None));
    assert_eq!(page["posts"].as_array().unwrap().len(), 20);

    ada.create(titled("Post 1000")).await;
    for query in [None, Some("post hello")] {
        let page = ada.data("list_posts", json!({"query": query, "limit": 100})).await;
        assert_eq!((&page["total"], &page["total_capped"]), (&json!(1000), &json!(true)));
        let next = json!({"query": query, "limit": 1, "cursor": page["next_cursor"]});
        assert_eq!(ada.titles(next).await, ["Post 900"]);
    }
}

#[tokio::test]
async fn labels_and_words_find_their_posts_whether_they_are_rare_or_common() {
    let (_site, ada) = Site::with_ada().await;
    for thousand in 0..3 {
        let post = |number: u32| {
            let label = if number.is_multiple_of(1000) { "rare" } else { "common" };
            NewPost { labels: vec![label.into()], ..titled(&number.to_string()) }
        };
        create_all(&ada, (thousand * 1000..(thousand + 1) * 1000).map(post)).await;
    }
    assert_eq!(ada.titles(json!({"label": "Rare"})).await, ["2000", "1000", "0"]);
    assert_eq!(ada.titles(json!({"label": "Common", "limit": 2})).await, ["2999", "2998"]);
    for (input, titles) in [
        (json!({"query": "hello", "label": "rare"}), &["2000", "1000", "0"][..]),
        (json!({"query": "2000", "label": "common"}), &[]),
        (json!({"query": "hel 2999"}), &["2999"]),
        (json!({"query": "hello", "limit": 2}), &["2999", "2998"]),
    ] {
        assert_eq!(ada.titles(input).await, titles);
    }
}

#[tokio::test]
async fn twenty_rows_fit_in_six_kilobytes_whatever_they_hold() {
    let (_site, ada) = Site::with_ada().await;
    for (date, title, word, is_title_whole) in [
        ("2027-02-03", "Launch".to_owned(), "words ", true),
        ("2027-02-10", "t".repeat(90), "words ", true),
        ("2027-02-17", "t".repeat(200), "words ", false),
        ("2027-02-24", "🚀".repeat(200), "日本語", false),
        ("2027-03-03", "\"".repeat(200), "\u{1}", false),
        ("2027-03-10", "\u{1}".repeat(200), "\u{1}", false),
    ] {
        let text = [(Field::Title, title.clone()), (X, word.repeat(300))].into();
        let post = NewPost { text, when: Some(at(&format!("{date} 10:00"))), ..NewPost::default() };
        create_all(&ada, std::iter::repeat_n(post, 21)).await;
        let response = ada.tool("list_posts", json!({"from": date, "to": date})).await;
        assert!(response.bytes.len() <= 6_000, "{date}: {} bytes", response.bytes.len());
        let rows = response.json()["data"]["posts"].take();
        let titles = each(&rows, "/title");
        assert_eq!(
            (titles.len(), titles[0] == title, titles[0].ends_with('…')),
            (20, is_title_whole, !is_title_whole)
        );
        assert!(each(&rows, "/preview")[0].starts_with(word.trim()));
        assert_eq!(ada.titles(json!({"from": date, "limit": 1})).await, [title]);
    }
}

#[tokio::test]
async fn titles_can_be_searched_alone() {
    let (_site, ada) = Site::with_ada().await;
    let post = |title: &str, copy: &str| NewPost {
        text: [(Field::Title, title.into()), (X, copy.into())].into(),
        ..NewPost::default()
    };
    create_all(&ada, [post("Sign the pétition", "Now"), post("Other", "Sign the petition")].into_iter())
        .await;
    for (in_titles_only, total) in [(true, 1), (false, 2)] {
        let search = Search { query: "sig petition".into(), in_titles_only, limit: 5, ..Search::default() };
        assert_eq!(ada.post("/api/search", &search).await.ok::<Page>().total, total);
    }
}
