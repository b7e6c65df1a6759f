//! The two databases side by side: a team moves between them, and they answer alike.

use postboard::plan::{Action, Field, NewPost, Op, Page, Search, Step};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use crate::{
    backups::{check_a_backup_under_load, check_that_everything_moves},
    support::*,
};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_migrations_make_the_same_tables() {
    let (sqlite, postgres) = (Site::on(Folder::sqlite()).await, Site::on(Folder::postgres().await).await);
    assert_eq!(sqlite.folder.columns().await, postgres.folder.columns().await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_team_moves_to_postgresql_and_back() {
    check_that_everything_moves(Folder::sqlite(), Folder::postgres().await).await;
    check_that_everything_moves(Folder::postgres().await, Folder::sqlite()).await;
    check_a_backup_under_load(Folder::sqlite(), Folder::postgres().await).await;
    check_a_backup_under_load(Folder::postgres().await, Folder::sqlite()).await;
}

const WORDS: &str = "the a launch launches launchpad internationalisation internationally Café cafe Grüße q&a don't \
    v3.1 100% a_b e-mail x.test/a?b=1 back\\slash Привет 안녕하세요 新製品 製品発表 品製 สวัสดี مَرْحَبًا 🚀 🚀🎉 — OR !b:*";

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn search_gives_the_same_pages() {
    let random = &mut StdRng::seed_from_u64(7);
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let some = |random: &mut StdRng, most| {
        let count = random.random_range(0..=most);
        Vec::from_iter((0..count).map(|_| *words.choose(random).unwrap())).join(" ")
    };
    let mut posts: Vec<NewPost> = (0..1_100)
        .map(|n| NewPost {
            text: [(Field::Title, some(random, 2)), (X, some(random, 6)), (Field::Notes, "the".into())]
                .into(),
            labels: Vec::from_iter((n % 5 == 0).then(|| "Big News".to_owned())),
            when: (n % 3 == 0).then(|| at(&format!("2027-02-{} 10:00", 10 + n % 17))),
            ..NewPost::default()
        })
        .collect();
    // Past the positions, repeats and word length that PostgreSQL's own text search keeps.
    for text in ["新".repeat(20_000) + "終章", "z".repeat(25_000)] {
        posts.push(NewPost { text: [(LINKEDIN, text)].into(), ..NewPost::default() });
    }
    let steps: Vec<Step> =
        posts.into_iter().map(|new| Step { post: new_id(), op: Op::Create(new) }).collect();

    let sites = [Site::on(Folder::sqlite()).await, Site::on(Folder::postgres().await).await];
    let callers = [sites[0].set_up().await, sites[1].set_up().await];
    for (ada, steps) in callers.iter().flat_map(|ada| steps.chunks(600).map(move |steps| (ada, steps))) {
        ada.perform(Action::Posts(steps.into())).await;
    }
    let fixed =
        ["the", "t", "新終章", "章終", &"z".repeat(200), "internationalis", "internationalx", "big n"];
    let cut = |query: String, letters| String::from_iter(query.chars().take(letters));
    let made: Vec<String> = (0..150).map(|_| cut(some(random, 3), random.random_range(1..25))).collect();
    let mut with_matches = 0;
    for (n, query) in fixed.map(String::from).into_iter().chain(made).enumerate() {
        let mut search = Search { query, limit: 15, ..Search::default() };
        search.filter.label = (n % 10 == 9).then(|| ["big news", "nul\0"][n / 10 % 2].to_owned());
        for _ in 0..2 {
            let mut pages = Vec::new();
            for ada in &callers {
                pages.push(ada.post("/api/search", &search).await.ok::<Page>());
            }
            let seen = |page: &Page| {
                let ids = Vec::from_iter(page.posts.iter().map(|post| post.id));
                json!([ids, page.total, page.total_capped, page.unmatched, page.next.is_some()])
            };
            assert_eq!(seen(&pages[0]), seen(&pages[1]), "{:?}", search.query);
            with_matches += usize::from(pages[0].total > 0);
            search.after = pages[0].next;
        }
    }
    assert!(with_matches > 150, "only {with_matches} searches found anything");
}
