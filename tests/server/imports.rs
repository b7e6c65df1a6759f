//! Importing, from the command line and from the page.

use postboard::{
    plan::{CommandId, Op, Outcome},
    wire::sheets::{Import, Preview},
};
use serde_json::{Value, json};

use crate::support::*;

const SHEET: &str = "Title,Date,Time,X,Labels\nOne,2029-03-13,9:00,Hello,news\nTwo,,,Again,\nTwo,,,Again,\n";

async fn import(caller: &Caller, file: &str) -> Option<Import> {
    let id = CommandId::from_random(rand::random());
    caller.post_bytes(&format!("/api/imports/{id}?name=plan.csv"), file).await.ok()
}

fn many(count: usize) -> String {
    let row = |number| format!("Post {number},2029-03-{:02},Copy {number},batch\n", number % 28 + 1);
    std::iter::once("Title,Date,X,Labels\n".to_owned()).chain((0..count).map(row)).collect()
}

fn exported(site: &Site) -> usize {
    serde_json::from_str::<Value>(site.cli("export --format json").ok()).unwrap()["posts"]
        .as_array()
        .unwrap()
        .len()
}

#[tokio::test]
async fn each_sample_gives_what_is_expected_of_it() {
    let (site, ada) = Site::with_ada().await;
    let samples: Value = serde_json::from_str(include_str!("../spreadsheets/expected.json")).unwrap();
    for (name, expected) in samples.as_object().unwrap() {
        let ran = site.cli(&format!("import tests/spreadsheets/{name} --dry-run --json"));
        let Some(posts) = expected["posts"].as_array() else {
            assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
            assert_says(&ran.stderr, &[expected["message"].as_str().unwrap()]);
            assert!(!ran.stderr.contains("--column"), "{name}");
            continue;
        };
        let read: Value = serde_json::from_str(ran.ok()).unwrap();
        assert_eq!(read["posts"].as_array().unwrap().len(), posts.len(), "{name}");
        for (index, post) in posts.iter().enumerate() {
            post.as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(read["posts"][index][key], *value, "{name}"));
        }
        for (key, list) in [("skipped_rows", "skipped"), ("warning_rows", "warnings")] {
            let rows: Vec<_> =
                read[list].as_array().unwrap().iter().filter_map(|item| item["row"].as_u64()).collect();
            assert!(
                expected.get(key).is_none_or(|expected| *expected == json!(rows)),
                "{name} {key} {rows:?}"
            );
        }
    }
    assert_eq!(ada.state().await.2, []);
    assert_says(
        site.cli("import tests/spreadsheets/ambiguous-dates.csv --dates month-first").ok(),
        &["Imported 2 posts"],
    );
    assert_eq!(ada.state().await.2[0].at(), Some(utc("2029-03-04 09:00")));
}

#[tokio::test]
async fn a_row_is_imported_once_whatever_becomes_of_its_post() {
    let (_site, ada) = Site::with_ada().await;
    assert_eq!(import(&ada, SHEET).await.unwrap().posts, 3);
    let posts = ada.state().await.2;
    ada.change(posts[0].id, edit(&posts[0], X, "Rewritten")).await;
    ada.change(posts[1].id, Op::Trash).await;
    let before = ada.state().await;
    assert_eq!(import(&ada, &SHEET.replace(',', ";").replace("2029-03-13", "13 March 2029")).await, None);
    assert_eq!(ada.state().await, before);

    let longer = format!("{SHEET}Three,,,New,\n");
    let preview: Preview = ada.post_bytes("/api/import-preview", longer.clone()).await.ok();
    assert_eq!((preview.posts.total, preview.skipped.total), (1, 3));
    let (one, other) = tokio::join!(import(&ada, &longer), import(&ada, &longer));
    assert_eq!(one.into_iter().chain(other).map(|import| import.posts).collect::<Vec<_>>(), [1]);
}

#[tokio::test]
async fn a_large_import_is_one_entry_one_reload_and_one_undo() {
    let (site, ada) = Site::with_ada().await;
    let (start, mut stream) = (ada.session().await.position, ada.follow().await);
    let made = import(&ada, &many(1_200)).await.unwrap();
    let news = stream.news().await.unwrap();
    assert_eq!((news.position, news.reload, news.posts.len()), (start + 1, true, 0));
    let found = ada
        .post("/api/search", &json!({"query": "copy 1199", "filter": {"label": "batch"}, "limit": 5}))
        .await;
    assert_eq!(each(&found.json()["posts"], "/content/text/title"), ["Post 1199"]);

    let edited = ada.state().await.2.remove(0);
    ada.change(edited.id, edit(&edited, X, "Rewritten")).await;
    assert_eq!(ada.undo(&[made.command], false).await.verdict(), "409 conflict");
    assert_eq!(exported(&site), 1_200);
    let undone: Outcome = ada.undo(&[made.command], true).await.ok();
    assert_eq!((undone.unlisted, undone.posts.len(), exported(&site)), (1_200, 0, 0));
    assert_eq!(ada.get("/api/imports").await.ok::<Vec<Import>>(), [Import { undone: true, ..made }]);
    assert_eq!(import(&ada, &many(1_200)).await.unwrap().posts, 1_200);
}

#[tokio::test]
async fn saves_made_during_an_import_are_kept() {
    let (site, ada) = Site::with_ada().await;
    let file = many(3_000);
    let saving = async {
        for number in 0..20 {
            ada.create(titled(&format!("Typed {number}"))).await;
            assert_eq!(ada.get("/api/months/2029-04").await.status, 200);
        }
    };
    tokio::join!(import(&ada, &file), saving);
    assert_eq!(exported(&site), 3_020);
}

#[tokio::test]
async fn a_retry_gives_the_same_answer_and_a_refusal_changes_nothing() {
    let (_site, ada) = Site::with_ada().await;
    let path = "/api/imports/000000000001";
    let before = ada.state().await;
    assert_eq!(ada.post_bytes(path, "Date,X\n3/4/2029,Hi").await.verdict(), "400 invalid_input dates");
    assert_eq!(ada.post_bytes(path, vec![b'a'; 100 * 1024 * 1024 + 1]).await.verdict(), "413 too_large");
    assert_eq!(ada.state().await, before);
    let first: Import = ada.post_bytes(path, SHEET).await.ok();
    assert_eq!(ada.post_bytes(path, SHEET).await.ok::<Import>(), first);
    assert_eq!(ada.state().await.2.len(), 3);
}
