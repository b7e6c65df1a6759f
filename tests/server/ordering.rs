//! The database filters and sorts as the page does.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use postboard::plan::{
    AccountKey, Action, Filter, Network, NewPost, Op, Page, Search, Status, Step, When,
    calendar::{shifted, time_of_day},
    search::Position,
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{select, subsequence},
    strategy::ValueTree,
    test_runner::TestRunner,
};

use crate::support::*;

const NETWORKS: [AccountKey; 3] = [AccountKey::LINKEDIN, AccountKey::X, AccountKey::first(Network::Bluesky)];

/// Around the night on which Berlin's clocks go forward.
fn day() -> impl Strategy<Value = NaiveDate> {
    (0..5_i64).prop_map(|days| shifted(NaiveDate::from_ymd_opt(2027, 3, 26).unwrap(), days))
}

/// The operations in the life of one post.
fn life() -> impl Strategy<Value = Vec<Op>> {
    let copy = select(vec![String::new(), " ".into(), "Short".into(), "a".repeat(290), "b ".repeat(1600)]);
    let time = select(vec![0, 30, 9 * 60, 23 * 60 + 59]).prop_map(time_of_day);
    let labels = subsequence(vec!["News".to_owned(), "Été 2027".to_owned()], 0..=2);
    let review = option::of(select(vec![Op::RequestReview, Op::RequestChanges("Shorter".into())]));
    (
        vec((copy, any::<bool>()), 3),
        review,
        labels,
        option::weighted(0.7, (day(), time)),
        prop::bool::weighted(0.2),
    )
        .prop_map(|(copies, review, labels, when, trashed)| {
            let (mut text, mut later) = (BTreeMap::new(), Vec::from_iter(review));
            for (network, (copy, posted)) in NETWORKS.into_iter().zip(copies) {
                later.extend(
                    (posted && when.is_some() && !copy.trim().is_empty()).then(|| mark_posted(network)),
                );
                text.insert(postboard::plan::Field::Copy(network), copy);
            }
            later.extend(trashed.then_some(Op::Trash));
            let when = when.map(|(date, time)| When::at(date, time));
            [vec![Op::Create(NewPost { text, labels, when, ..NewPost::default() })], later].concat()
        })
}

fn filter() -> impl Strategy<Value = Filter> {
    fn sometimes<S: Strategy>(strategy: S) -> impl Strategy<Value = Option<S::Value>> {
        option::weighted(0.3, strategy)
    }
    let label = select(vec!["News", "news", "ÉTÉ 2027", " été  2027 ", "unknown"]).prop_map(String::from);
    let facets = (sometimes(select(&Status::ALL)), sometimes(select(&NETWORKS)), sometimes(label));
    (
        facets,
        sometimes(day()),
        sometimes(day()),
        sometimes(select(&postboard::plan::Need::ALL)),
        prop::bool::weighted(0.2),
    )
        .prop_map(|((status, network, label), from, to, needs, trashed)| Filter {
            status,
            account: network,
            network: None,
            label,
            needs,
            owner: None,
            from,
            to,
            trashed,
            left_to_people: false,
        })
}

#[tokio::test]
async fn every_filter_gives_the_posts_that_match_in_the_order_of_their_positions() {
    let (site, ada) = Site::with_ada().await;
    let mut runner = TestRunner::deterministic();
    let steps = vec(life(), 60).new_tree(&mut runner).unwrap().current().into_iter().flat_map(|ops| {
        let post = new_id();
        ops.into_iter().map(move |op| Step { post, op })
    });
    let revisions = ada.perform(Action::Posts(steps.collect())).await.posts;
    let posts: BTreeMap<_, _> = revisions.into_iter().map(|post| (post.id, post)).collect();
    let now = utc("2027-03-28 12:00");
    site.clock.set(now);
    let ada = site.sign_in("ada@example.com").await;
    let team = ada.session().await.team;

    let mut found_in_all = 0;
    for (filter, limit) in vec((filter(), 3..20_usize), 120).new_tree(&mut runner).unwrap().current() {
        let mut expected: Vec<_> = posts.values().filter(|post| filter.matches(post, &team)).collect();
        expected.sort_by_key(|post| Position::of(post, now));
        let (mut search, mut found) = (Search { filter, limit, ..Search::default() }, Vec::new());
        loop {
            let page: Page = ada.post("/api/search", &search).await.ok();
            assert_eq!(page.total, expected.len(), "{search:?}");
            found.extend(page.posts.iter().map(|post| post.number));
            let Some(next) = page.next else { break };
            search.after = Some(next);
        }
        assert_eq!(found, expected.iter().map(|post| post.number).collect::<Vec<_>>(), "{search:?}");
        found_in_all += found.len();
    }
    assert!(found_in_all > 500, "the filters are too narrow to show much: {found_in_all}");
}
