//! Exports and the feed at their limits.

use std::sync::Arc;

use super::{
    super::{calendar, export},
    NOW, read, team,
};
use crate::plan::{AccountKey, Field, Post, PostId, Schedule, Team};

/// The formats that import back.
pub fn each(posts: &[Arc<Post>], team: &Team) -> [(&'static str, Vec<u8>); 3] {
    let posts = || posts.iter().map(|post| Ok(Post::clone(post)));
    let columns = export::columns(posts(), team).unwrap();
    let [mut csv, mut xlsx, mut json] = [const { Vec::new() }; 3];
    export::csv(posts(), &columns, team, &mut csv).unwrap();
    export::xlsx(posts(), &columns, team, &mut xlsx).unwrap();
    export::json(posts(), team, "", &mut json).unwrap();
    [("csv", csv), ("xlsx", xlsx), ("json", json)]
}

fn post(number: u32, hours: i64, copy: &str) -> Arc<Post> {
    let mut post = Post { number, ..Post::blank(PostId::from_random(number.into())) };
    post.content.set_text(Field::Title, format!("Post {number}"));
    post.content.set_text(Field::Copy(AccountKey::LINKEDIN), copy.to_owned());
    post.content.schedule = Some(Schedule::new(NOW.plus(hours * 3600), &team().zone));
    Arc::new(post)
}

#[test]
fn copy_that_one_cell_cannot_hold_goes_on_in_the_next_and_comes_back_whole() {
    for copy in
        ["🚀".repeat(16_384), format!("={}", "𝗕 ".repeat(12_000)), format!("{} -1", "🚀".repeat(16_383))]
    {
        let posts = [post(1, 1, &copy), post(2, 2, "Short")];
        for (format, file) in each(&posts, &team()) {
            let back = read(file).posts;
            assert!(
                back.iter().map(|new| &new.post.content).eq(posts.iter().map(|post| &post.content)),
                "{format}"
            );
        }
    }
}

#[test]
fn a_feed_stays_under_a_megabyte_and_keeps_the_nearest_posts_whole() {
    let copy = "Grüße, and more. ".repeat(100);
    let feed = |hours: std::ops::Range<i64>| {
        let posts = hours.zip(0..).map(|(hours, number)| (Post::clone(&post(number, hours, &copy)), NOW));
        let mut feed = Vec::new();
        calendar::feed(posts.collect(), &team().settings, "https://plan.example.com", NOW, &mut feed)
            .unwrap();
        String::from_utf8(feed).unwrap()
    };
    let has_copy = |feed: &str, number: u32| {
        let event =
            feed.split("BEGIN:VEVENT").find(|event| event.contains(&format!("SUMMARY:Post {number}\r")));
        event.map(|event| event.contains("Grüße"))
    };
    let (some, many) = (feed(-100..500), feed(-1_000..2_500));
    assert!(some.len() < 1_000_000 && many.len() < 1_000_000);
    assert_eq!(some.matches("BEGIN:VEVENT").count(), 600);
    assert_eq!([0, 100, 599].map(|number| has_copy(&some, number)), [Some(false), Some(true), Some(false)]);
    assert_eq!([0, 1_050, 2_000].map(|number| has_copy(&many, number)), [None, Some(true), Some(false)]);
}
