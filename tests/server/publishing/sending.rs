//! When a queued post leaves, and when it does not.

use postboard::plan::{
    AccountKey, Action, Field, Op, Outcome, PostId, WarningCode, delivery::State, team::SettingsChange,
};
use serde_json::json;

use super::{
    fakes::{Call, Fault, Kind},
    rig::Rig,
    support::dated,
};
use crate::support::*;

/// When `dated` posts are due, in UTC.
pub const DUE: &str = "2027-01-04 09:00";

impl Rig {
    pub async fn queued(&self, text: &str) -> PostId {
        self.ada.queue(self.ada.create(self.copy(text)).await.id).await.id
    }

    /// Sets the clock, and lets every job run that is due by then.
    pub async fn run_until(&self, time: &str) {
        self.site.clock.set(utc(time));
        self.checked().await;
    }

    pub async fn state(&self, post: PostId) -> State {
        self.ada.stored(post).await.delivery_state(self.account, &self.ada.session().await.team)
    }

    pub async fn pause(&self, is_paused: bool) {
        self.ada.post("/api/publishing/paused", &is_paused).await.ok::<()>();
    }
}

#[tokio::test]
async fn only_what_is_queued_leaves_and_not_before_its_time() {
    let rig = Rig::new(Kind::X).await;
    let (queued, dated) = (rig.queued("Queued").await, rig.ada.create(rig.copy("Only dated")).await.id);
    let later = rig.queued("Moved").await;
    rig.ada.change(later, Op::Schedule(at("2027-01-04 10:30"))).await;
    rig.run_until("2027-01-04 08:55").await;
    assert_eq!(rig.texts(), [""; 0]);

    rig.run_until(DUE).await;
    assert_eq!(rig.texts(), ["Queued"]);
    assert_eq!((rig.state(queued).await, rig.state(dated).await), (State::Posted, State::NotQueued));
    rig.run_until("2027-01-04 09:30").await;
    assert_eq!(rig.texts(), ["Queued", "Moved"]);
    rig.site.folder.assert_sound().await;
}

#[tokio::test]
async fn no_undo_redo_or_old_version_brings_a_go_ahead_back_or_takes_a_delivery_away() {
    let rig = Rig::new(Kind::X).await;
    let (ada, id) = (&rig.ada, rig.queued("First").await);
    let edited = ada.perform(Action::on(id, edit(&ada.stored(id).await, X, "Sec"))).await;
    assert_eq!(edited.warnings[0].code, WarningCode::Unqueued);
    ada.undo(&[edited.logged.unwrap()], false).await.ok::<Outcome>();
    ada.change(id, Op::RestoreVersion(1)).await;
    let trashed = rig.queued("Trashed").await;
    let trashing = ada.perform(Action::on(trashed, Op::Trash)).await;
    ada.undo(&[trashing.logged.unwrap()], false).await.ok::<Outcome>();
    rig.run_until(DUE).await;
    assert_eq!((rig.texts().len(), rig.state(id).await), (0, State::NotQueued));

    rig.outcome(ada.post_now(id).await.id).await;
    let last = rig.site.folder.sql("SELECT id FROM commands ORDER BY position DESC LIMIT 1").await;
    assert_eq!(ada.undo(&[last[0].parse().unwrap()], true).await.status, 409);
    ada.change(id, Op::Trash).await;
    ada.change(id, Op::Restore).await;
    assert_eq!(ada.try_post_now(id).await.status, 400);
    assert_eq!((rig.texts(), rig.state(id).await), (vec!["First".to_owned()], State::Posted));
}

#[tokio::test]
async fn an_approval_that_is_required_by_then_is_checked_again() {
    let rig = Rig::new(Kind::X).await;
    let id = rig.queued("Unapproved").await;
    rig.ada.set(SettingsChange::RequireApproval(true)).await;
    assert_says(&rig.outcome(id).await.reason.unwrap(), &["approval"]);
    assert_eq!(rig.texts().len(), 0);
}

#[tokio::test]
async fn a_server_that_comes_back_holds_what_is_over_an_hour_late() {
    let rig = Rig::new(Kind::X).await;
    let (old, recent) = (rig.queued("Old").await, rig.queued("Recent").await);
    rig.ada.change(recent, Op::Schedule(at("2027-01-04 10:30"))).await;
    rig.run_until("2027-01-04 10:15").await;
    assert_eq!((rig.texts(), rig.state(old).await), (vec!["Recent".to_owned()], State::Held));
    assert_eq!(rig.outcome(rig.ada.post_now(old).await.id).await.state, State::Posted);
}

#[tokio::test]
async fn resuming_sends_nothing_that_fell_due_in_the_pause() {
    let rig = Rig::new(Kind::X).await;
    let (held, moved, later) =
        (rig.queued("Held").await, rig.queued("Moved").await, rig.queued("Later").await);
    rig.ada.change(later, Op::Schedule(at("2027-01-04 11:00"))).await;
    let ben = rig.site.member("ben", "editor").await;
    assert_eq!(ben.post("/api/publishing/paused", &true).await.status, 403);
    rig.pause(true).await;
    rig.site.clock.set(utc(DUE));
    rig.pause(false).await;
    rig.checked().await;
    assert_eq!((rig.texts().len(), rig.state(held).await), (0, State::Held));

    ben.change(moved, Op::Schedule(at("2027-01-04 10:30"))).await;
    rig.run_until("2027-01-04 09:30").await;
    rig.run_until("2027-01-04 10:00").await;
    assert_eq!(rig.texts(), ["Moved", "Later"]);
}

#[tokio::test]
async fn while_it_leaves_it_can_be_neither_marked_nor_changed_and_other_accounts_do_not_wait() {
    let rig = Rig::new(Kind::X).await;
    let page = rig.fakes.add(Kind::LinkedinPage, "Acme");
    rig.site.app.publisher.connect(AccountKey::LINKEDIN, rig.fakes.connection(&page)).await.unwrap();
    rig.fakes.fail_next(Call::Publish, Fault::Hang);
    let slow = rig.start(rig.copy("Slow")).await;
    eventually(async || rig.fakes.count(Call::Publish) == 1).await;
    for op in [mark_posted(rig.account), edit(&rig.ada.stored(slow).await, X, "Other"), Op::Trash] {
        assert_says(&rig.ada.attempt(Action::on(slow, op)).await.message(), &["going out on X"]);
    }
    let quick = rig.start(dated(&[(AccountKey::LINKEDIN, "Quick")])).await;
    rig.ada.wait_for(quick, AccountKey::LINKEDIN, State::Posted).await;
    rig.fakes.release();
    assert_eq!((rig.outcome(slow).await.state, rig.texts()), (State::Posted, vec!["Slow".to_owned()]));
}

#[tokio::test]
async fn marking_a_queued_post_cancels_its_delivery() {
    let rig = Rig::new(Kind::X).await;
    let id = rig.queued("By hand").await;
    rig.ada.change(id, mark_posted(rig.account)).await;
    rig.ada.change(id, Op::UnmarkPosted(rig.account)).await;
    rig.run_until(DUE).await;
    assert_eq!((rig.texts().len(), rig.state(id).await), (0, State::NotQueued));
}

#[tokio::test]
async fn a_thread_that_stops_is_mended_and_resumes_where_it_stopped() {
    let rig = Rig::new(Kind::X).await;
    let mut publishes = 0;
    rig.fakes.on_request(move |request| {
        publishes += usize::from(request.call == Call::Publish);
        let refusal = Fault::Answer(
            403,
            json!({"detail": "You are not allowed to create a Tweet with duplicate content."}),
        );
        (request.call == Call::Publish && publishes == 2).then_some(refusal)
    });
    let id = rig.start(rig.copy("One\n---\nSaid before\n---\nThree")).await;
    let stopped = rig.outcome(id).await;
    assert_eq!((stopped.state, stopped.parts_out, stopped.link.is_some()), (State::Failed, 1, true));
    assert_says(&stopped.reason.unwrap(), &["not part 2"]);

    rig.ada
        .change(id, edit(&rig.ada.stored(id).await, Field::Copy(rig.account), "One\n---\nTwo\n---\nThree"))
        .await;
    assert_eq!(rig.outcome(rig.ada.post_now(id).await.id).await.link, stopped.link);
    assert_eq!(rig.texts(), ["One", "Two", "Three"]);
    assert_eq!(rig.published()[1].parent.as_ref(), Some(&rig.published()[0].id));
}

#[tokio::test]
async fn a_go_ahead_passes_to_no_other_profile() {
    let rig = Rig::new(Kind::X).await;
    let id = rig.queued("For Acme").await;
    let connect =
        async |remote| rig.site.app.publisher.connect(rig.account, rig.fakes.connection(remote)).await;
    connect(&rig.remote).await.unwrap();
    rig.checked().await;
    assert_eq!(rig.state(id).await, State::Queued);
    let other = rig.fakes.add(Kind::X, "Other");
    connect(&other).await.unwrap();
    let ended = rig.ada.wait_for(id, rig.account, State::NotQueued).await;
    assert_says(&ended.reason.unwrap(), &["another profile"]);
}

#[tokio::test]
async fn a_failure_to_record_a_post_that_is_out_does_not_send_it_again() {
    let rig = Rig::new(Kind::LinkedinMember).await;
    rig.fakes.set(|rules| rules.refuses_duplicates = false);
    rig.fakes.fail_next(Call::Publish, Fault::HangAfterStoring);
    let id = rig.start(rig.copy("Once")).await;
    eventually(async || rig.texts().len() == 1).await;
    rig.site.folder.sql("ALTER TABLE changes RENAME TO elsewhere").await;
    rig.fakes.release();
    tokio::time::sleep(std::time::Duration::from_millis(500)).await;
    rig.site.folder.sql("ALTER TABLE elsewhere RENAME TO changes").await;
    assert_eq!((rig.outcome(id).await.state, rig.texts().len()), (State::Posted, 1));
}

#[tokio::test]
async fn a_queue_that_nothing_works_on_is_reported() {
    let rig = Rig::new(Kind::X).await;
    rig.queued("Waiting").await;
    let (clock, folder) = (rig.site.clock.clone(), rig.site.stop().await);
    let idle =
        postboard::server::App::open(&folder.storage(), clock.clone(), folder.outside()).await.unwrap();
    let troubles =
        async || Vec::from_iter(idle.health.report().await.troubles.iter().map(|trouble| trouble.key()));
    assert!(!troubles().await.contains(&"queue_stalled"));
    clock.set(utc(DUE));
    assert!(troubles().await.contains(&"queue_stalled"));
}

#[tokio::test]
async fn erasing_a_post_takes_what_was_sent_along() {
    let rig = Rig::new(Kind::X).await;
    let id = rig.start(rig.copy("hunter2")).await;
    rig.outcome(id).await;
    rig.ada.change(id, Op::Trash).await;
    assert_eq!(rig.ada.delete(&format!("/api/posts/{id}")).await.json(), json!(null));
    assert!(!rig.site.contents().await.concat().contains("hunter2"));
}

#[tokio::test]
async fn a_post_whose_refused_comment_is_deleted_counts_as_posted() {
    let rig = Rig::new(Kind::X).await;
    rig.fakes.fail_next(Call::Publish, Fault::HangAfterStoring);
    rig.fakes.fail_next(Call::Publish, Fault::Answer(403, json!({"detail": "No."})));
    let id = rig.start(rig.with_comment("Post", "Comment")).await;
    eventually(async || rig.texts().len() == 1).await;
    rig.fakes.release();
    assert_eq!(rig.outcome(id).await.state, State::Failed);
    rig.ada.change(id, edit(&rig.ada.stored(id).await, Field::FirstComment(rig.account), "")).await;
    assert_eq!(
        (rig.outcome(rig.ada.post_now(id).await.id).await.state, rig.texts().len()),
        (State::Posted, 1)
    );
}

#[tokio::test]
async fn a_job_that_keeps_failing_is_a_stalled_queue() {
    let rig = Rig::new(Kind::X).await;
    rig.queued("Waiting").await;
    rig.site.folder.sql("UPDATE deliveries SET progress = 'damaged'").await;
    rig.run_until(DUE).await;
    rig.run_until("2027-01-04 09:05").await;
    assert_says(&rig.site.anonymous.get("/readyz").await.text(), &["queue_stalled"]);
}
