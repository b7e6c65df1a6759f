//! A tab against a server that applies the real rules, with the order of events in the test's hands.

use super::*;
use crate::plan::{
    AccountKey, Field, NewPost, When,
    calendar::time_of_day,
    fixtures::{NOW, date, team},
    rules,
    scheduling::Placing,
    text::Keep,
};

const X: Field = Field::Copy(AccountKey::X);

/// One post, on the server and in a tab.
struct Scene {
    id: PostId,
    stored: Post,
    applied: BTreeMap<CommandId, Outcome>,
    tab: Replica,
    ids: u64,
}

impl Scene {
    fn unsaved() -> Self {
        let id = PostId::from_random(1);
        let tab = Replica::new(Actor::command_line(), team(), 0, 1, Unsaved::default());
        let mut scene = Self { id, stored: Post::blank(id), applied: BTreeMap::new(), tab, ids: 0 };
        scene.queue(Op::Create(NewPost { text: [(X, "Start".into())].into(), ..NewPost::default() }));
        scene
    }

    fn new() -> Self {
        let mut scene = Self::unsaved();
        scene.save();
        scene
    }

    fn queue(&mut self, op: Op) {
        self.ids += 1;
        let id = CommandId::from_random(self.ids);
        self.tab.unsaved.outbox.push(Command { id, action: Action::on(self.id, op), tool: None });
    }

    fn type_in(&mut self, text: &str) {
        self.tab.type_in(self.id, X, &self.shown(), text);
    }

    fn shown(&self) -> String {
        match self.tab.unsaved.typed(self.id, X) {
            Some(typed) => typed.text.clone(),
            None => self.tab.expected(NOW)[&self.id].content.text(X).to_owned(),
        }
    }

    fn apply(&mut self, op: &Op) -> Result<Outcome> {
        let placing = Placing { team: &team(), now: NOW, zone: None, free_slot: None };
        let content = rules::apply(&self.stored, op, &Actor::command_line(), &placing, &mut Vec::new())?;
        let changes =
            self.stored.revise(content, Default::default(), &Actor::command_line()).into_iter().collect();
        Ok(Outcome { posts: vec![self.post()], changes, ..Outcome::default() })
    }

    fn post(&self) -> Arc<Post> {
        Arc::new(self.stored.clone())
    }

    fn edit_elsewhere(&mut self, field: Field, text: &str) {
        let text = [(field, text.into())].into();
        self.apply(&Op::Edit { base: self.stored.revision, text, labels: None, starts_version: false })
            .unwrap();
    }

    /// The server gets the first command; the tab does not have the answer yet.
    fn send(&mut self) -> (CommandId, Result<Outcome>) {
        self.tab.unsaved.queue_typing(|| {
            self.ids += 1;
            CommandId::from_random(self.ids)
        });
        let Command { id, action, .. } = self.tab.unsaved.outbox[0].clone();
        let answer = match self.applied.get(&id) {
            Some(earlier) => Ok(Outcome { posts: vec![self.post()], ..earlier.clone() }),
            None => self.apply(&action.steps()[0].op),
        };
        self.applied.extend(answer.clone().ok().map(|outcome| (id, outcome)));
        (id, answer)
    }

    fn save(&mut self) {
        while !self.tab.unsaved.outbox.is_empty() || self.tab.unsaved.has_text_to_send() {
            let (id, answer) = self.send();
            self.tab.settle(id, &answer, CommandId::from_random(u64::MAX));
        }
    }

    /// The server's text, and what the tab still holds with the reason why.
    #[track_caller]
    fn check(&self, stored: &str, held: &[(&str, Code)]) {
        let typing = self.tab.unsaved.typing.iter();
        let found: Vec<_> =
            typing.map(|typed| (&*typed.text, typed.refusal.as_ref().unwrap().code)).collect();
        assert_eq!((self.stored.content.text(X), found.as_slice()), (stored, held));
    }
}

#[test]
fn typing_during_a_save_is_saved_next_without_a_conflict() {
    let mut scene = Scene::new();
    scene.type_in("One");
    let (id, answer) = scene.send();
    scene.type_in("One two");
    assert!(!scene.tab.unsaved.has_text_to_send());
    scene.tab.settle(id, &answer, CommandId::from_random(u64::MAX));
    scene.save();
    scene.check("One two", &[]);
}

#[test]
fn typing_in_a_post_that_is_not_made_yet_follows_its_making() {
    let mut scene = Scene::unsaved();
    scene.type_in("Early");
    assert_eq!(scene.tab.expected(NOW)[&scene.id].content.text(X), "Early");
    scene.save();
    scene.check("Early", &[]);
}

#[test]
fn after_a_lost_reply_and_a_reload_each_change_lands_once() {
    let mut scene = Scene::new();
    scene.type_in("One");
    drop(scene.send());
    scene.type_in("One two");
    let kept = serde_json::to_string(&scene.tab.unsaved).unwrap();
    scene.tab = Replica::new(Actor::command_line(), team(), 0, 1, serde_json::from_str(&kept).unwrap());
    scene.save();
    scene.check("One two", &[]);
    assert_eq!(scene.stored.revision, 3);
}

#[test]
fn a_repeated_reply_does_not_hide_an_edit_made_in_between() {
    let mut scene = Scene::new();
    scene.type_in("One");
    drop(scene.send());
    scene.edit_elsewhere(X, "Theirs");
    scene.type_in("One two");
    scene.save();
    scene.check("Theirs", &[("One two", Code::Conflict)]);
}

#[test]
fn a_conflict_holds_both_versions_and_no_other_field_until_the_person_decides() {
    let mut scene = Scene::new();
    scene.type_in("Mine");
    scene.tab.type_in(scene.id, Field::Notes, "", "A note");
    scene.edit_elsewhere(X, "Theirs");
    scene.tab.learn([scene.post()]);
    scene.save();
    scene.type_in("Mine, longer");
    scene.save();
    scene.check("Theirs", &[("Mine, longer", Code::Conflict)]);
    let confirmed = &scene.tab.confirmed()[&scene.id].content;
    assert_eq!([confirmed.text(X), confirmed.text(Field::Notes)], ["Theirs", "A note"]);

    scene.tab.resolve(scene.id, X, Keep::Both);
    scene.save();
    scene.check("Mine, longer\n\nTheirs", &[]);
}

#[test]
fn edits_to_different_words_merge_whenever_the_other_one_is_heard_of() {
    for is_heard in [false, true] {
        let mut scene = Scene::new();
        scene.type_in("Start mine");
        scene.edit_elsewhere(X, "Theirs Start");
        if is_heard {
            scene.tab.learn([scene.post()]);
            assert_eq!(scene.shown(), "Theirs Start mine");
        }
        scene.save();
        scene.check("Theirs Start mine", &[]);
    }
}

#[test]
fn ones_own_save_is_not_merged_in_again_when_the_stream_brings_it_first() {
    let mut scene = Scene::new();
    scene.type_in("Start one");
    let (id, answer) = scene.send();
    scene.type_in("Start one two");
    scene.edit_elsewhere(X, "Theirs Start one");
    scene.tab.learn([scene.post()]);
    scene.tab.settle(id, &answer, CommandId::from_random(u64::MAX));
    scene.save();
    scene.check("Theirs Start one two", &[]);
}

#[test]
fn a_field_that_is_behind_during_an_input_method_erases_nothing() {
    let mut scene = Scene::new();
    scene.type_in("Start に");
    scene.edit_elsewhere(X, "Theirs Start");
    scene.tab.learn([scene.post()]);
    scene.tab.type_in(scene.id, X, "Start に", "Start 日本");
    scene.save();
    scene.check("Theirs Start 日本", &[]);
}

#[test]
fn keeping_theirs_can_be_taken_back() {
    let mut scene = Scene::new();
    scene.type_in("Mine");
    scene.edit_elsewhere(X, "Theirs");
    scene.save();
    let (kept, lost) = scene.tab.resolve(scene.id, X, Keep::Theirs).unwrap();
    scene.check("Theirs", &[]);
    scene.tab.type_in(scene.id, X, &kept, &lost);
    scene.save();
    scene.check("Mine", &[]);
}

#[test]
fn only_other_peoples_changes_to_the_copy_are_unread() {
    let mut scene = Scene::new();
    scene.tab.open(scene.id);
    scene.type_in("Start mine");
    scene.save();
    scene.edit_elsewhere(Field::Notes, "A note");
    scene.tab.learn([scene.post()]);
    assert_eq!(scene.tab.unread(), None);

    scene.type_in("Start mine too");
    scene.edit_elsewhere(X, "Theirs Start mine");
    scene.save();
    let unread = scene.tab.unread().unwrap();
    assert_eq!(unread.now.content.text(X), "Theirs Start mine too");
    scene.tab.mark_read(&unread.now);
    assert_eq!(scene.tab.unread(), None);
}

#[test]
fn a_faulty_command_steps_aside_and_a_refused_comment_is_kept() {
    let mut scene = Scene::new();
    for (op, code) in [
        (Op::Trash, Code::Fault),
        (Op::Comment("Words".into()), Code::Forbidden),
        (Op::Trash, Code::Forbidden),
    ] {
        scene.queue(op);
        scene.tab.settle(
            scene.tab.unsaved.outbox[0].id,
            &Err(code.because("No.")),
            CommandId::from_random(0),
        );
    }
    let unsaved = &mut scene.tab.unsaved;
    assert_eq!((unsaved.outbox.len(), unsaved.failed.len()), (0, 2));
    assert_eq!(unsaved.words(), [("comment".to_owned(), "Words".to_owned())]);
    unsaved.retry(unsaved.failed[0].command.id);
    scene.save();
    assert!(scene.stored.content.trashed);
}

#[test]
fn an_undo_and_a_redo_show_before_the_server_has_them() {
    for is_saved in [false, true] {
        let mut scene = Scene::new();
        scene.queue(Op::Schedule(When::Day(date("2027-02-01"))));
        let moved = scene.tab.unsaved.outbox[0].id;
        if is_saved {
            scene.save();
        }
        let mut undo = |id, target| {
            let action = Action::Undo { commands: vec![target], overwrite_up_to: None };
            scene.tab.unsaved.outbox.push(Command { id, action, tool: None });
            scene.tab.expected(NOW)[&scene.id].at()
        };
        assert_eq!(undo(CommandId::from_random(100), moved), None);
        assert!(undo(CommandId::from_random(101), CommandId::from_random(100)).is_some());
    }
}

#[test]
fn what_the_first_release_kept_in_the_browser_is_still_sent() {
    let mut scene = Scene::new();
    let kept = r#"{"outbox": [{"id": "000000000099", "action": {"posts": [{"post": "0000000001", "op":
        {"edit": {"base": 1, "text": {"copy.x": "One"}, "labels": null}}}]}}],
        "typing": [{"post": "0000000001", "field": "copy.x", "text": "One two", "base": 1,
        "sending": "000000000099", "refusal": null}]}"#;
    scene.tab.adopt(serde_json::from_str(kept).unwrap());
    scene.save();
    scene.check("One two", &[]);
}

#[test]
fn text_for_a_trashed_post_waits_and_is_saved_once_it_is_restored() {
    let mut scene = Scene::new();
    scene.apply(&Op::Trash).unwrap();
    scene.type_in("Mine");
    scene.save();
    scene.check("Start", &[("Mine", Code::NotFound)]);

    scene.apply(&Op::Restore).unwrap();
    scene.tab.learn([scene.post()]);
    scene.save();
    scene.check("Mine", &[]);
}

#[test]
fn text_that_two_closed_tabs_left_for_one_field_is_not_lost() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    scene.type_in("First tab");
    other.type_in("Second tab");
    scene.tab.adopt(other.tab.unsaved);
    scene.save();
    scene.check("First tab", &[("Second tab", Code::Conflict)]);
}

#[test]
fn a_move_shows_at_once_and_is_taken_back_if_it_is_refused() {
    let mut scene = Scene::new();
    let shown = |scene: &Scene| team().local_time(&scene.tab.expected(NOW)[&scene.id]).map(|at| at.date());
    scene.queue(Op::Schedule(When::Day(date("2027-02-01"))));
    assert_eq!(shown(&scene), Some(date("2027-02-01")));
    scene.apply(&Op::Trash).unwrap();
    scene.save();
    assert_eq!(shown(&scene), None);
}

#[test]
fn a_time_in_another_zone_is_not_guessed() {
    let mut scene = Scene::new();
    let zone = Some("America/Los_Angeles".into());
    scene.queue(Op::Schedule(When::At { date: date("2027-02-01"), time: time_of_day(23 * 60), zone }));
    assert_eq!(scene.tab.expected(NOW)[&scene.id].at(), None);
}

#[test]
fn an_older_revision_replaces_a_newer_one_only_after_a_reload() {
    let mut scene = Scene::new();
    let old = scene.post();
    scene.edit_elsewhere(X, "Newer");
    let news =
        |after, position, post| LiveUpdate { after, position, posts: vec![post], ..LiveUpdate::default() };
    assert_eq!(scene.tab.receive(&news(2, 3, scene.post())), Received::Gap);
    assert_eq!((scene.tab.position(), &scene.tab.confirmed()[&scene.id]), (1, &old));
    assert_eq!(scene.tab.receive(&news(1, 3, scene.post())), Received::Changes);
    scene.tab.learn([old.clone()]);
    assert_eq!(scene.tab.confirmed()[&scene.id], scene.post());

    assert_eq!(
        scene.tab.receive(&LiveUpdate { after: 3, position: 1, reload: true, ..LiveUpdate::default() }),
        Received::Reload
    );
    scene.type_in("Unsaved");
    assert_eq!(scene.tab.start_over(&[]), [scene.id]);
    scene.tab.learn([old.clone()]);
    assert_eq!((scene.tab.position(), &scene.tab.confirmed()[&scene.id]), (1, &old));
}

#[test]
fn a_restored_log_means_reload_however_long_it_is_and_whatever_its_teams_revision() {
    for position in [0, 1, 9] {
        let held = Arc::new(Team { revision: 7, ..Team::clone(&team()) });
        let mut tab = Replica::new(Actor::command_line(), held, 0, 1, Unsaved::default());
        let relayed = LiveUpdate { epoch: 5, after: 1, position, ..LiveUpdate::default() };
        assert_eq!((tab.receive(&relayed), tab.epoch(), tab.position()), (Received::Gap, 0, 1));

        let restored = Arc::new(Team { revision: 2, ..Team::clone(&team()) });
        assert_eq!(
            tab.receive(&LiveUpdate { reload: true, team: Some(restored), ..relayed }),
            Received::Reload
        );
        assert_eq!((tab.epoch(), tab.position(), tab.team().revision), (5, position, 2));
    }
}

#[test]
fn one_choice_settles_a_conflict_with_a_restored_post_that_the_stream_has_yet_to_tell_of() {
    let mut scene = Scene::new();
    let backup = scene.stored.clone();
    scene.type_in("Newer");
    scene.save();
    scene.stored = backup;
    scene.type_in("Newest");
    scene.save();
    scene.check("Start", &[("Newest", Code::Conflict)]);
    scene.tab.resolve(scene.id, X, Keep::Mine);
    scene.save();
    scene.check("Newest", &[]);
}

#[test]
fn typing_during_a_save_goes_before_marking_as_posted() {
    let mut scene = Scene::new();
    scene.type_in("Hel");
    let (id, answer) = scene.send();
    scene.type_in("Hello world");
    scene.queue(Op::MarkPosted { account: AccountKey::X, link: String::new(), copy: None });
    scene.tab.settle(id, &answer, CommandId::from_random(1_000));
    scene.save();
    scene.check("Hello world", &[]);
    assert!(scene.stored.content.posted.contains_key(&AccountKey::X));
}
