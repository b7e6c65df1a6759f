//! A team goes on editing its sheet, and imports it again.

use std::path::Path;

use postboard::{
    plan::{CommandId, Op},
    wire::sheets::{Import, Preview},
};
use serde_json::{Value, json};

use crate::support::*;

const SHEET: &str = "Title,Date,Time,Status,Network,Copy
Tour,2029-03-13,9:00,,LinkedIn,Take the tour of our new office with us
Tour,2029-03-13,9:00,,X,The tour is up
Hiring,2029-03-14,9:00,,X,We are hiring a designer in Lisbon
Recap,2029-03-15,9:00,,X,It went well
";

fn query(choices: Value) -> String {
    url::form_urlencoded::Serializer::new(String::new()).append_pair("choices", &choices.to_string()).finish()
}

async fn preview(caller: &Caller, file: &str, choices: Value) -> Preview {
    caller.post_bytes(&format!("/api/import-preview?{}", query(choices)), file).await.ok()
}

async fn import(caller: &Caller, file: &str, choices: Value) -> Option<Import> {
    let id = CommandId::from_random(rand::random());
    caller.post_bytes(&format!("/api/imports/{id}?{}", query(choices)), file).await.ok()
}

fn update() -> Value {
    json!({"on_change": "update"})
}

/// How many posts are new, and what differs in each changed one.
async fn news(caller: &Caller, file: &str) -> (usize, Vec<String>) {
    let Preview { posts, changed, .. } = preview(caller, file, json!({})).await;
    let fields = changed
        .first
        .iter()
        .map(|post| Vec::from_iter(post.differences.iter().map(|one| &*one.field)).join(", "));
    (posts.total, fields.collect())
}

#[tokio::test]
async fn a_row_is_the_same_whatever_its_columns_are_taken_for_and_the_choices_are_remembered() {
    let (_site, ada) = Site::with_ada().await;
    let file = "Topic,Date,Time,Copy,Short version\nA,3/4/2029,9:00,The long one,Short\n";
    let choices = json!({"columns": {"Short version": "x"}, "dates": "day-first", "zone": "Asia/Tokyo"});
    import(&ada, file, choices).await.unwrap();
    assert_eq!(news(&ada, file).await, (0, vec![]));
    let others = json!({"fresh": true, "dates": "month-first", "columns": {"A": "text", "D": "title"}});
    assert_eq!(preview(&ada, file, others).await.posts.total, 0);

    let blocks = "Date,Time,Channel,Caption,Brief\n2029-06-01,9:00,X,One,1st\n,12:00,,Two,2nd\n";
    import(&ada, blocks, json!({})).await.unwrap();
    assert_eq!(
        preview(&ada, blocks, json!({"columns": {"A": "notes", "C": "notes", "D": "notes", "E": "x"}}))
            .await
            .posts
            .total,
        0
    );

    let moved = "Short version,Topic,Date,Time,Copy,Extra\nBrief,B,2029-05-01,9:00,Another long one,\n";
    let Preview { layout, posts, .. } = preview(&ada, moved, json!({})).await;
    assert_eq!(json!(posts.first[0].copy), json!({"linkedin": "Another long one", "x": "Brief"}));
    // Another sheet of the same layout may well be in another zone.
    assert_eq!((layout.is_remembered, layout.zone.as_str()), (true, "Europe/Berlin"));
    assert!(!preview(&ada, moved, json!({"fresh": true})).await.layout.is_remembered);
}

#[tokio::test]
async fn a_changed_row_is_recognised_whatever_has_changed() {
    let (_site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await.unwrap();
    for (old, new, fields) in [
        ("It went well", "Nothing like before", "X copy"),
        ("Recap,", "Looking back,", "title"),
        ("03-15,9:00", "04-20,15:00", "date"),
        ("Recap,2029-03-15,9:00,,X,It went well", "Other,2029-03-15,9:00,,X,Other words", "title, X copy"),
        ("Hiring,2029-03-14,9:00,,X,We are", "Jobs,2029-05-01,9:00,,X,Now we are", "title, X copy, date"),
        ("9:00,,X,It", "9:00,Posted,X,It", "“posted” mark for X"),
        ("9:00,,X,It", "9:00,Cancelled,X,It", "notes, date"),
        ("It went well\n", "It went well\nRecap,2029-03-15,9:00,,LinkedIn,At length\n", "LinkedIn copy"),
    ] {
        assert_eq!(news(&ada, &SHEET.replace(old, new)).await, (0, vec![fields.to_owned()]), "{new}");
    }
    assert_eq!(news(&ada, &SHEET.replace(",LinkedIn,", ",Instagram,")).await.1, ["LinkedIn copy"]);
    assert_eq!(news(&ada, &SHEET.replace("It went well", "#REF!")).await, (0, vec![]));
    assert_eq!(news(&ada, "Date,Time,X\n2029-03-15,9:00,It went well").await, (0, vec![]));
    assert_eq!(news(&ada, "Title,Date,X\nRecap,2029-04-15,It went well").await, (1, vec![]));
    let repeated = format!("{SHEET}Recap,2029-04-15,9:00,,X,It went well");
    assert_eq!(news(&ada, &repeated).await, (1, vec![]));
    let next_month =
        "Title,Date,X\nRecap,2029-04-15,It went well\nA,2029-04-16,a\nB,2029-04-17,b\nC,2029-03-14,c";
    assert_eq!(news(&ada, next_month).await, (4, vec![]));
}

#[tokio::test]
async fn a_row_goes_with_its_own_sheets_post_however_that_came_in() {
    let (_site, ada) = Site::with_ada().await;
    let month = |month: u32| {
        format!(
            "Title,Date,X\nNews,2029-{month:02}-05,Sign up\nA{month},2029-{month:02}-06,a{month}\nB{month},2029-{month:02}-07,b{month}\n"
        )
    };
    let longer = month(2) + "Late,2029-02-20,Added later\n";
    for file in [month(1), month(2), longer.clone()] {
        import(&ada, &file, json!({})).await.unwrap();
    }
    let edited =
        longer.replace("02-05", "02-09").replace("Late,2029-02-20,Added later", "Other,2029-02-20,New words");
    let Preview { posts, changed, .. } = preview(&ada, &edited, json!({})).await;
    assert_eq!((posts.total, changed.total), (0, 2));
    assert_eq!(changed.first[0].differences[0].before, "Mon 2029-02-05 09:30");
}

#[tokio::test]
async fn a_series_that_slips_a_week_moves_and_another_brands_namesake_is_new() {
    let (_site, ada) = Site::with_ada().await;
    let series = |first: u32| {
        let row = |number: u32| {
            format!("Tip,2029-02-{:02},Tip number {number} of this month\n", first + 7 * number)
        };
        "Title,Date,X\n".to_owned() + &(0..3).map(row).collect::<String>()
    };
    import(&ada, &series(1), json!({})).await.unwrap();
    assert_eq!(news(&ada, &series(8)).await, (0, vec!["date".to_owned(); 3]));
    assert_eq!(
        news(&ada, "Title,Date,X\nTip,2029-02-08,Oil your chain\nSale,2029-02-09,Half price").await,
        (2, vec![])
    );
}

#[tokio::test]
async fn what_a_file_plainly_says_counts_before_what_is_remembered() {
    let (_site, ada) = Site::with_ada().await;
    let file = "Title,Date,Time,X\nA,3/4/2029,9:00,a\nIdea,,,b\n";
    import(&ada, file, json!({"dates": "day-first", "zone": "Asia/Tokyo"})).await.unwrap();
    let american = file.replace("3/4", "4/3") + "C,4/25/2029,9:00,c";
    assert_eq!(news(&ada, &american).await, (1, vec![]));
    assert_eq!(preview(&ada, &american.replace("Time", "Time (UTC)"), json!({})).await.layout.zone, "UTC");
}

#[tokio::test]
async fn an_update_is_one_change_that_spares_what_was_edited_here_and_can_be_undone() {
    let (_site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await.unwrap();
    let posts = ada.state().await.2;
    ada.change(posts[1].id, edit(&posts[1], X, "Rewritten here")).await;
    ada.change(posts[2].id, Op::RequestReview).await;
    let edited = SHEET.replace("Lisbon", "Porto").replace("went well", "went very well");
    assert_eq!(import(&ada, &edited, json!({})).await, None);
    let shown = preview(&ada, &edited, update()).await;
    assert_eq!(Vec::from_iter(shown.changed.first.iter().map(|post| post.is_edited_here)), [true, false]);

    let copy = async || {
        Vec::from_iter(ada.state().await.2.iter().skip(1).map(|post| post.content.text(X).to_owned()))
    };
    let done = import(&ada, &edited, update()).await.unwrap();
    assert_eq!(
        (done.posts, done.updated, copy().await),
        (0, 1, vec!["Rewritten here".into(), "It went very well".into()])
    );
    assert_eq!(import(&ada, &edited, update()).await, None);
    ada.undo(&[done.command], false).await.ok::<Value>();
    assert_eq!(copy().await[1], "It went well");
    for words in ["went quite well", "went badly"] {
        assert_eq!(import(&ada, &SHEET.replace("went well", words), update()).await.unwrap().updated, 1);
    }
    assert_eq!(copy().await, ["Rewritten here", "It went badly"]);
    assert_eq!(import(&ada, SHEET, json!({"on_change": "add"})).await.unwrap().posts, 1);
}

#[tokio::test]
async fn what_has_gone_out_is_neither_rewritten_nor_moved_and_a_date_that_passes_marks_nothing() {
    let (site, ada) = Site::with_ada().await;
    let file = "Title,Date,X,Notes\nOld,2026-03-13,Out,\nSoon,2027-01-03,Waiting,\n";
    import(&ada, file, json!({})).await.unwrap();
    site.clock.set(NOW.plus(3 * 24 * 3_600));
    assert_eq!(news(&ada, &file.replace("Out", "Typo mended")).await, (0, vec![]));
    assert_eq!(news(&ada, &file.replace("Waiting,", "Waiting,Late")).await, (0, vec!["notes".into()]));
    assert_eq!(news(&ada, &file.replace("2026", "2029")).await, (1, vec![]));
}

#[tokio::test]
async fn copy_is_never_in_two_posts_when_rows_part_or_join() {
    let (_site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await.unwrap();
    let parted = SHEET.replace("13,9:00,,X", "13,17:00,,X");
    assert_eq!(import(&ada, &parted, json!({})).await, None);
    let done = import(&ada, &parted, update()).await.unwrap();
    assert_eq!((done.posts, done.updated), (1, 1));
    import(&ada, SHEET, update()).await;
    assert_eq!(ada.state().await.2.iter().filter(|post| post.content.text(X) == "The tour is up").count(), 1);
}

#[tokio::test]
async fn a_sheet_for_one_network_leaves_the_others_copy() {
    let (_site, ada) = Site::with_ada().await;
    let sheet = |network: &str| {
        format!("Title,Date,{network}\nOld,2026-03-13,{network} then\nTour,2029-03-13,{network} soon")
    };
    for network in ["LinkedIn", "X", "LinkedIn"] {
        import(&ada, &sheet(network), update()).await;
    }
    let posts = ada.state().await.2;
    let shown = Vec::from_iter(
        posts.iter().map(|post| [post.content.text(LINKEDIN), post.content.text(X), post.status().key()]),
    );
    assert!(shown.len() == 2 && shown.contains(&["LinkedIn then", "X then", "posted"]), "{shown:?}");
    assert!(shown.contains(&["LinkedIn soon", "X soon", "scheduled"]), "{shown:?}");
}

#[tokio::test]
async fn the_command_line_updates_only_when_told_to() {
    let (site, ada) = Site::with_ada().await;
    import(&ada, SHEET, json!({})).await.unwrap();
    let file = site.folder.path().join("plan.csv");
    std::fs::write(&file, SHEET.replace("went well", "went badly")).unwrap();
    let run =
        |options: &str| site.cli(format!("import {} {options}", file.display()).trim_end()).ok().to_owned();
    assert_says(
        &run(""),
        &[
            "row 5 changed: X copy, from “It went well” to “It went badly”",
            "add --update",
            "Imported 0 posts",
        ],
    );
    let printed: Value = serde_json::from_str(&run("--update --dry-run --json")).unwrap();
    assert_eq!(each(&printed["changed"], "/differences/0/after"), ["It went badly"]);
    assert_eq!(ada.state().await.2[2].content.text(X), "It went well");
    assert_says(&run("--update"), &["Imported 1 update"]);
    assert_eq!(ada.state().await.2[2].content.text(X), "It went badly");
}

#[tokio::test]
async fn a_row_imported_by_the_first_release_is_recognised() {
    let folder = Folder::new().await;
    folder.run("restore", &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1.backup")).await.ok();
    let site = Site::on(folder).await;
    let ada = site.sign_in("ada@example.com").await;
    let file = "Title,Date,Time,X,Labels\nImported,2027-03-13,9:00,Hello,news\n";
    assert_eq!(news(&ada, file).await, (0, vec![]));
    assert_eq!(news(&ada, &file.replace("Hello", "Hi")).await, (0, vec!["X copy".into()]));
}
