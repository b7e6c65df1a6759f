//! A post's history, and restoring a version.

use postboard::{
    plan::{Action, Field, NewPost, Op, PostId, team::SettingsChange, text::Piece},
    wire::{History, Restoration},
};

use crate::support::*;

async fn history(caller: &Caller, post: PostId, up_to: u32) -> History {
    caller.get(&format!("/api/posts/{post}/history/{up_to}")).await.ok()
}

#[tokio::test]
async fn a_stretch_of_typing_is_one_entry_with_the_words_that_differ() {
    let (site, ada) = Site::with_ada().await;
    let ben = site.member("ben", "editor").await;
    let mut post = ada.create(NewPost::default()).await;
    post = ada.change(post.id, Op::Schedule(at("2027-02-01 10:00"))).await;
    for (who, minutes, text) in [
        (&ada, 0, "One"),
        (&ada, 1, "One two"),
        (&ada, 30, "One two three"),
        (&ben, 0, "One 2"),
        (&ben, 1, "One 2 three"),
    ] {
        site.skip_minutes(minutes);
        post = who.change(post.id, edit(&post, X, text)).await;
        who.change(post.id, Op::Comment("A comment ends no stretch".into())).await;
    }
    let versions = history(&ada, post.id, u32::MAX).await.versions;
    let authors: Vec<_> =
        versions.iter().map(|version| (version.actor.name.as_str(), version.is_first)).collect();
    assert_eq!(authors, [("ben", false), ("Ada", false), ("Ada", true)]);
    let pieces = [
        Piece::Kept("One ".into()),
        Piece::Removed("two".into()),
        Piece::Added("2".into()),
        Piece::Kept(" three".into()),
    ];
    assert_eq!(versions[0].texts, [(X, pieces.into())]);

    let restored = ben.change(post.id, Op::RestoreVersion(versions[2].revision)).await;
    assert_eq!((restored.content.text(X), restored.at()), ("One two", post.at()));
    assert_eq!(history(&ada, post.id, u32::MAX).await.versions.len(), 4);
    let unknown = ben.attempt(Action::on(post.id, Op::RestoreVersion(999))).await;
    assert_eq!(unknown.verdict(), "400 invalid_input revision");
}

#[tokio::test]
async fn a_long_history_comes_in_pages_that_miss_nothing() {
    let (site, ada) = Site::with_ada().await;
    let mut post = ada.create(titled("0")).await;
    for number in 1..40 {
        site.skip_minutes(11);
        post = ada.change(post.id, edit(&post, Field::Title, &number.to_string())).await;
    }
    let first = history(&ada, post.id, u32::MAX).await;
    let second = history(&ada, post.id, first.earlier.unwrap()).await;
    assert_eq!(second.earlier, None);
    let titles = first
        .versions
        .iter()
        .chain(&second.versions)
        .map(|version| version.texts[0].1.last().cloned().unwrap());
    assert!(titles.eq((0..40).rev().map(|number| Piece::Added(number.to_string()))));
}

#[tokio::test]
async fn the_log_grows_by_what_was_typed_and_not_by_the_post() {
    let (_site, ada) = Site::with_ada().await;
    let long = "word ".repeat(2_000);
    let post = ada.create(NewPost { text: [(LINKEDIN, long.clone())].into(), ..NewPost::default() }).await;
    let typed = format!("{}new {}", &long[..5_000], &long[5_000..]);
    let logged = ada.perform(Action::on(post.id, edit(&post, LINKEDIN, &typed))).await.changes;
    assert!(serde_json::to_string(&logged[0].diffs).unwrap().len() < 100);
}

#[tokio::test]
async fn a_post_that_was_made_whole_can_be_restored_after_typing_over_it() {
    let (_site, ada) = Site::with_ada().await;
    let post = ada.create(titled("A duplicate")).await;
    ada.change(post.id, edit(&post, X, "Typed over")).await;
    let first = history(&ada, post.id, u32::MAX).await.versions.pop().unwrap();
    assert_eq!(ada.change(post.id, Op::RestoreVersion(first.revision)).await.content, post.content);
}

/// The X copy of each version, oldest first.
async fn restorable(caller: &Caller, post: PostId) -> Vec<String> {
    let mut texts = Vec::new();
    for version in history(caller, post, u32::MAX).await.versions.iter().rev() {
        let address = format!("/api/posts/{post}/restoration/{}", version.revision);
        let Restoration { from, to, .. } = caller.get(&address).await.ok();
        assert_eq!(version.is_current, from.content == to);
        texts.push(to.text(X).to_owned());
    }
    texts
}

#[tokio::test]
async fn text_that_is_overwritten_or_deleted_within_a_stretch_is_a_version() {
    let (_site, ada) = Site::with_ada().await;
    let mut post = ada.create(NewPost::default()).await;
    for text in [
        "Our first",
        "Our first thougth",
        "Our first thought on it",
        "Second",
        "Third, and then a good deal more of it",
        "Third, and then a good deal",
        "Third, and then",
        "Third,",
        "Third, again",
    ] {
        post = ada.change(post.id, edit(&post, X, text)).await;
    }
    let expected =
        ["Our first thought on it", "Second", "Third, and then a good deal more of it", "Third, again"];
    assert_eq!(restorable(&ada, post.id).await, expected);
}

#[tokio::test]
async fn opening_the_editor_again_starts_a_version() {
    let (_site, ada) = Site::with_ada().await;
    let mut post = ada.create(NewPost::default()).await;
    for text in ["Tickets cost 120 euros", "Tickets cost 130 euros"] {
        let text = [(X, text.into())].into();
        post = ada
            .change(post.id, Op::Edit { base: post.revision, text, labels: None, starts_version: true })
            .await;
    }
    assert_eq!(restorable(&ada, post.id).await, ["Tickets cost 120 euros", "Tickets cost 130 euros"]);
}

#[tokio::test]
async fn a_restored_version_has_its_labels_under_todays_names() {
    let (_site, ada) = Site::with_ada().await;
    let labels = ["news", "gone", "dropped"].map(String::from).into();
    let id = ada.create(NewPost { labels, ..titled("Launch") }).await.id;
    ada.change(id, Op::RemoveLabel("dropped".into())).await;
    for (from, to) in [("news", "press"), ("press", "media"), ("dropped", "later")] {
        ada.set(SettingsChange::RenameLabel { from: from.into(), to: to.into() }).await;
    }
    ada.set(SettingsChange::RemoveLabel("gone".into())).await;
    assert_eq!(ada.change(id, Op::RestoreVersion(1)).await.content.labels, ["media", "later"]);
    assert_eq!(ada.session().await.team.settings.labels.len(), 2);
}
