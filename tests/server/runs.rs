//! An agent's run is kept or undone whole, however long it is.

use postboard::{
    plan::{AccountKey, Action, Op, Outcome},
    wire::Run,
};
use serde_json::json;

use crate::support::*;

async fn runs(caller: &Caller) -> Vec<Run> {
    let mut runs: Vec<Run> = caller.activity().await.iter().map(|entry| entry.run).collect();
    runs.dedup();
    runs
}

async fn undo(caller: &Caller, run: &Run) -> Outcome {
    caller.perform(Action::UndoRun { run: run.id, overwrite_up_to: None }).await
}

#[tokio::test]
async fn a_long_run_is_undone_whole_with_its_labels_and_can_be_redone() {
    let (site, ada) = Site::with_ada().await;
    ada.draft("Earlier").await;
    site.skip_minutes(2);
    for number in 0..120 {
        let made = ada
            .data("create_post", json!({"title": number.to_string(), "copy": {}, "labels": ["bulk"]}))
            .await;
        if number == 3 {
            ada.change(id_of(&made["post"]), Op::Keep).await;
        }
    }
    let [earlier, long] = runs(&ada).await.try_into().unwrap();
    assert_eq!((earlier.commands, long.commands, long.undone), (1, 120, 0));
    let labels = ada.session().await.team.settings.labels.clone();

    let undone = undo(&ada, &long).await;
    assert_eq!(ada.titles(json!({})).await, ["Earlier"]);
    assert_eq!(ada.session().await.team.settings.labels, []);
    assert_eq!(runs(&ada).await[1], Run { undone: 120, is_closed: true, ..long });

    assert_eq!(ada.undo(&[undone.logged.unwrap()], false).await.verdict(), "200");
    assert_eq!((runs(&ada).await[1].undone, &ada.session().await.team.settings.labels), (0, &labels));
    assert_eq!(undo(&ada, &long).await.changes.len(), 120);
}

#[tokio::test]
async fn a_part_that_was_undone_by_itself_does_not_get_in_the_way() {
    let (_site, ada) = Site::with_ada().await;
    let old = ada.create(titled("Old")).await;
    for date in ["2027-02-01", "2027-02-02"] {
        ada.data("schedule_post", json!({"id": old.id, "date": date})).await;
    }
    assert_eq!(ada.undo(&[ada.activity().await[1].command], false).await.verdict(), "200");
    undo(&ada, &runs(&ada).await[0]).await;
    assert_eq!(ada.stored(old.id).await.content, old.content);
}

#[tokio::test]
async fn keeping_a_run_ends_it_and_another_agents_changes_are_no_part_of_it() {
    let (_site, ada) = Site::with_ada().await;
    let other = ada.token("Other", false).await;
    let first = id_of(&ada.draft("First").await);
    let theirs = id_of(&other.draft("Theirs").await);
    ada.draft("Second").await;
    ada.perform(Action::KeepRun(runs(&ada).await[0].id)).await;
    assert_eq!([ada.stored(first).await.marked, ada.stored(theirs).await.marked], [false, true]);

    ada.draft("Next request").await;
    undo(&ada, &runs(&ada).await.pop().unwrap()).await;
    assert_eq!(ada.titles(json!({})).await, ["Second", "Theirs", "First"]);
}

#[tokio::test]
async fn two_tokens_with_one_name_have_their_own_runs() {
    let (_site, ada) = Site::with_ada().await;
    for title in ["One", "Two"] {
        ada.token("Agent", false).await.draft(title).await;
    }
    undo(&ada, &runs(&ada).await[0]).await;
    assert_eq!(ada.titles(json!({})).await, ["Two"]);
}

#[tokio::test]
async fn what_was_chosen_after_a_part_was_undone_stays() {
    let (_site, ada) = Site::with_ada().await;
    let id = ada.create(titled("Old")).await.id;
    ada.data("schedule_post", json!({"id": id, "date": "2027-02-01"})).await;
    ada.data("update_post", json!({"id": id, "revision": 2, "title": "The agent’s"})).await;
    assert_eq!(ada.undo(&[ada.activity().await[0].command], false).await.verdict(), "200");
    ada.change(id, Op::Schedule(at("2027-03-01 10:00"))).await;
    let chosen = ada.stored(id).await.at();

    let post = undo(&ada, &runs(&ada).await[0]).await.posts.remove(0);
    assert_eq!((post.heading().as_str(), post.at()), ("Old", chosen));
}

#[tokio::test]
async fn a_change_that_was_left_because_its_post_went_out_can_be_undone_later() {
    let (_site, ada) = Site::with_ada().await;
    let out = id_of(&ada.draft("Out").await);
    ada.draft("Other").await;
    ada.change(out, mark_posted(AccountKey::X)).await;
    assert_eq!(undo(&ada, &runs(&ada).await[0]).await.skipped.len(), 1);
    assert_eq!(runs(&ada).await[0].undone, 1);

    ada.change(out, Op::UnmarkPosted(AccountKey::X)).await;
    undo(&ada, &runs(&ada).await[0]).await;
    assert!(ada.stored(out).await.content.trashed);
}
