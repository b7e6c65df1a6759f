use proptest::prelude::*;

use super::*;
use crate::plan::{
    Actor, Channel, Code, Field, NewPost, Op, PostId, Result, UserId, When,
    change::Extras,
    connection::{Connection, Outage, Pause, Remote, Route},
    fixtures::{self, NOW, date, seeded},
    rules,
    scheduling::Placing,
};

const X: AccountKey = AccountKey::X;
const LINKEDIN: AccountKey = AccountKey::LINKEDIN;

/// A post for Monday 10:00 with a thread on X, which is connected, and copy for LinkedIn, which is not.
struct Desk {
    team: Team,
    post: Post,
    by: Actor,
    now: Instant,
}

fn person(number: u64, name: &str) -> Actor {
    let user = Some(UserId::from_random(number));
    Actor { user, name: name.to_owned(), channel: Channel::Page, token: None, token_id: None }
}

fn monday(time: &str) -> Op {
    Op::Schedule(When::at(date("2027-01-04"), time.parse().unwrap()))
}

fn mark(account: AccountKey) -> Op {
    Op::MarkPosted { account, link: String::new(), copy: None }
}

impl Desk {
    fn new() -> Self {
        let mut team = Team::clone(&fixtures::team());
        let remote = Remote { id: "1".to_owned(), name: "Example".to_owned(), handle: "example".to_owned() };
        let connection = Connection {
            route: Route::Direct,
            remote,
            owner: None,
            queuers: None,
            ends_at: None,
            outage: None,
        };
        team.publishing.connections.insert(X, connection);
        let mut desk =
            Self { team, post: Post::blank(PostId::from_random(1)), by: person(1, "Ada"), now: NOW };
        let text =
            [(Field::Copy(X), "One\n---\nTwo".to_owned()), (Field::Copy(LINKEDIN), "Hello".to_owned())];
        desk.run(Op::Create(NewPost { text: text.into(), ..NewPost::default() })).unwrap();
        desk.run(monday("10:00")).unwrap();
        desk
    }

    fn queued() -> Self {
        let mut desk = Self::new();
        desk.queue().unwrap();
        desk
    }

    /// As the sender would leave it.
    fn at(state: State, parts_out: usize) -> Self {
        let mut desk = Self::queued();
        if state.is_out() {
            let posted = crate::plan::post::Posted { at: NOW, link: String::new() };
            desk.post.content.record_delivery(X, posted, &desk.team.zone);
        }
        desk.post
            .deliveries
            .entry(X)
            .and_modify(|delivery| (delivery.state, delivery.parts_out) = (state, parts_out));
        desk
    }

    fn run(&mut self, op: Op) -> Result<()> {
        let Self { team, post, by, now } = self;
        let placing = Placing { team, now: *now, zone: None, free_slot: None };
        let content = rules::apply(post, &op, by, &placing, &mut Vec::new())?;
        let decided = post.decide(&op, by, team, *now, &mut Vec::new())?;
        let deliveries = post.follow(decided, &content, (by, true), team, *now)?;
        post.revise(content, Extras { deliveries: Some(&deliveries), ..Extras::default() }, by);
        post.count_lengths();
        Ok(())
    }

    fn go_ahead(&self, now: Option<Instant>) -> Op {
        Op::Queue(GoAhead { seen: self.post.content.seen(&self.team), only: None, now })
    }

    fn queue(&mut self) -> Result<()> {
        self.run(self.go_ahead(None))
    }

    fn typing(&self, field: Field, text: &str) -> Op {
        let text = [(field, text.to_owned())].into();
        Op::Edit { base: self.post.revision, text, labels: None, starts_version: false }
    }

    fn write(&mut self, field: Field, text: &str) -> Result<()> {
        self.run(self.typing(field, text))
    }

    fn connection(&mut self) -> &mut Connection {
        self.team.publishing.connections.get_mut(&X).unwrap()
    }

    fn state(&self) -> State {
        self.post.delivery_state(X, &self.team)
    }

    fn reason(&self) -> &str {
        self.post.deliveries[&X].reason.as_deref().unwrap()
    }
}

#[test]
fn a_go_ahead_is_for_the_connected_accounts_at_their_own_time() {
    let mut desk = Desk::new();
    desk.run(Op::SetTimes { when: None, times: [(X, "17:00".parse().ok())].into() }).unwrap();
    assert_eq!(desk.state(), State::NotQueued);
    desk.queue().unwrap();
    assert_eq!(
        (desk.state(), desk.post.delivery_state(LINKEDIN, &desk.team)),
        (State::Queued, State::ByHand)
    );
    assert_eq!(desk.post.deliveries[&X].due, desk.post.at().unwrap().plus(7 * 3_600));
}

#[test]
fn only_a_person_in_the_page_decides() {
    for channel in [Channel::Webmcp, Channel::Http, Channel::Mcp, Channel::CommandLine, Channel::Queue] {
        let mut desk = Desk::at(State::Unknown, 0);
        desk.by.channel = channel;
        for op in [desk.go_ahead(None), Op::Unqueue(None), Op::DenyDelivery(X)] {
            assert_eq!(desk.run(op).unwrap_err().code, Code::Forbidden);
        }
    }
}

#[test]
fn queueing_is_refused_with_the_reason() {
    type Spoil = fn(&mut Desk);
    let cases: [(Spoil, &str); 8] = [
        (|desk| desk.write(Field::Copy(X), &"a".repeat(281)).unwrap(), "1 over the limit of 280"),
        (|desk| desk.run(Op::Unschedule).unwrap(), "Give it a date first"),
        (|desk| desk.now = desk.post.at().unwrap(), "has passed"),
        (|desk| desk.team.settings.require_approval = true, "a second person must approve"),
        (|desk| desk.connection().queuers = Some([].into()), "not among those who may queue"),
        (|desk| desk.connection().outage = Some(Outage::WrongKey), "Connect the account again"),
        (|desk| desk.connection().ends_at = Some(NOW), "has expired"),
        (|desk| desk.team.publishing.connections.clear(), "that is connected"),
    ];
    for (spoil, words) in cases {
        let mut desk = Desk::new();
        spoil(&mut desk);
        let message = desk.queue().unwrap_err().message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_go_ahead_for_what_has_since_changed_or_for_a_moment_long_past_is_refused() {
    for change in [monday("09:00"), Desk::new().typing(Field::Copy(X), "Other")] {
        let mut desk = Desk::new();
        let earlier = desk.go_ahead(None);
        desk.run(change).unwrap();
        assert_eq!(desk.run(earlier).unwrap_err().code, Code::Conflict);
    }
    let mut desk = Desk::new();
    assert_eq!(desk.run(desk.go_ahead(Some(NOW.plus(-301)))).unwrap_err().code, Code::InThePast);
    desk.team.publishing.pause = Some(Pause::AfterRestore);
    assert_eq!(desk.run(desk.go_ahead(Some(NOW))).unwrap_err().code, Code::Forbidden);
}

#[test]
fn what_ends_a_go_ahead_says_so() {
    let typing = |field, text| Desk::queued().typing(field, text);
    for (op, cause) in [
        (typing(Field::Copy(X), "Half a wo"), "changed its copy"),
        (typing(Field::Copy(LINKEDIN), "Hello!"), "changed its copy"),
        (typing(Field::FirstComment(X), "More"), "changed its copy"),
        (Op::RemoveAccount(LINKEDIN), "changed its accounts"),
        (monday("09:59"), "moved it earlier"),
        (Op::Unschedule, "took its date away"),
        (Op::Trash, "moved it to the trash"),
        (Op::RequestChanges("No".to_owned()), "asked for changes"),
    ] {
        let mut desk = Desk::queued();
        desk.run(op).unwrap();
        assert_eq!(
            (desk.state(), desk.reason()),
            (State::NotQueued, &*format!("Taken out of the queue: Ada {cause}."))
        );
    }
}

#[test]
fn notes_labels_a_later_time_and_another_accounts_mark_keep_it_queued() {
    let mut desk = Desk::queued();
    desk.write(Field::Notes, "For Dana").unwrap();
    desk.write(Field::Title, "Launch").unwrap();
    for op in [Op::AddLabel("news".to_owned()), monday("11:00"), mark(LINKEDIN)] {
        desk.run(op).unwrap();
    }
    assert_eq!((desk.state(), Some(desk.post.deliveries[&X].due)), (State::Queued, desk.post.at()));
}

#[test]
fn a_held_post_goes_out_again_only_if_somebody_who_may_queue_moves_it() {
    for (channel, queuers, state) in [
        (Channel::Page, None, State::Queued),
        (Channel::Mcp, None, State::NotQueued),
        (Channel::Page, Some([].into()), State::NotQueued),
    ] {
        let mut desk = Desk::at(State::Held, 0);
        (desk.by.channel, desk.connection().queuers) = (channel, queuers);
        desk.run(monday("15:00")).unwrap();
        assert_eq!(desk.state(), state);
    }
}

#[test]
fn marking_cancels_a_delivery_but_erases_no_doubt_and_no_fact() {
    for (before, after) in [(State::Queued, State::NotQueued), (State::Unknown, State::Unknown)] {
        let mut desk = Desk::at(before, 0);
        desk.run(mark(X)).unwrap();
        assert_eq!(desk.state(), State::Posted);
        desk.run(Op::UnmarkPosted(X)).unwrap();
        assert_eq!(desk.state(), after);
    }
    let mut desk = Desk::at(State::Posted, 2);
    for op in [Op::UnmarkPosted(X), Op::DenyDelivery(X), Op::Unqueue(None)] {
        assert_eq!(desk.run(op).unwrap_err().code, Code::AlreadyPosted);
    }
}

#[test]
fn nothing_changes_what_is_leaving() {
    let mut desk = Desk::at(State::Sending, 0);
    for op in [
        mark(X),
        monday("11:00"),
        Op::Unschedule,
        Op::Trash,
        Op::Unqueue(None),
        Op::RequestChanges("No".to_owned()),
        desk.typing(Field::Copy(X), "One"),
    ] {
        assert_eq!(desk.run(op).unwrap_err().code, Code::AlreadyPosted);
    }
    desk.write(Field::Notes, "Going").unwrap();
    desk.run(desk.go_ahead(Some(NOW))).unwrap();
    assert_eq!(desk.state(), State::Sending);
}

#[test]
fn what_may_be_out_is_queued_again_only_after_a_person_has_denied_that() {
    let mut desk = Desk::at(State::Unknown, 0);
    assert_eq!(desk.queue().unwrap_err().code, Code::Conflict);
    assert_eq!(desk.write(Field::Copy(X), "Other").unwrap_err().code, Code::AlreadyPosted);
    for mut desk in [desk, Desk::at(State::HandedOver, 2)] {
        desk.run(Op::DenyDelivery(X)).unwrap();
        desk.queue().unwrap();
        assert_eq!((desk.state(), desk.post.deliveries[&X].parts_out), (State::Queued, 0));
    }
}

#[test]
fn half_a_thread_keeps_its_start_and_resumes_on_the_same_profile() {
    let mut desk = Desk::at(State::Failed, 1);
    assert_eq!(desk.write(Field::Copy(X), "Uno\n---\nTwo").unwrap_err().code, Code::AlreadyPosted);
    desk.write(Field::Copy(X), "One\n---\nDue").unwrap();
    desk.connection().remote.id = "2".to_owned();
    assert!(desk.queue().unwrap_err().message.contains("another X profile"));
    desk.connection().remote.id = "1".to_owned();
    desk.queue().unwrap();
    assert_eq!((desk.state(), desk.post.deliveries[&X].parts_out), (State::Queued, 1));
}

#[test]
fn a_go_ahead_is_refused_if_another_profile_has_been_connected_since() {
    let mut desk = Desk::new();
    let earlier = desk.go_ahead(None);
    desk.connection().remote.id = "2".to_owned();
    assert_eq!(desk.run(earlier).unwrap_err().code, Code::Conflict);
}

#[test]
fn an_own_time_counts_on_a_draft_that_got_its_date_by_being_posted_elsewhere() {
    let mut desk = Desk::new();
    let own = |time: &str| Op::SetTimes { when: None, times: [(X, time.parse().ok())].into() };
    for op in [Op::Unschedule, mark(LINKEDIN), own("15:00")] {
        desk.run(op).unwrap();
    }
    desk.queue().unwrap();
    desk.run(own("18:00")).unwrap();
    assert_eq!(Some(desk.post.deliveries[&X].due), desk.post.at_for(X));
    desk.run(own("12:00")).unwrap();
    assert_eq!(desk.state(), State::NotQueued);
}

#[test]
fn a_link_that_a_receiver_has_reported_cannot_be_denied() {
    let mut desk = Desk::at(State::HandedOver, 2);
    desk.post.deliveries.get_mut(&X).unwrap().link = Some("https://x.test/1".to_owned());
    assert_eq!(desk.run(Op::DenyDelivery(X)).unwrap_err().code, Code::AlreadyPosted);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_queued_is_what_a_person_last_queued_and_no_earlier(steps in prop::collection::vec(0..12_u8, 1..25)) {
        let (mut desk, mut queued) = (Desk::new(), None);
        for step in steps {
            let op = match step {
                0 | 1 => desk.go_ahead(None),
                2 => desk.typing(Field::Copy(X), "One\n---\nTwo"),
                3 => desk.typing(Field::Copy(X), "Other"),
                4 => monday("09:00"),
                5 => monday("11:00"),
                6 => Op::Trash,
                7 => Op::Restore,
                8 => mark(X),
                9 => Op::UnmarkPosted(X),
                10 => Op::Unschedule,
                _ => Op::Unqueue(None),
            };
            let was_queued = desk.state() == State::Queued;
            if desk.run(op).is_ok() && step < 2 {
                queued = Some((desk.post.content.payload(X), desk.post.at()));
            }
            if desk.state() == State::Queued {
                let (payload, at) = queued.clone().unwrap();
                prop_assert!(was_queued || step < 2);
                prop_assert!(!desk.post.content.trashed && desk.post.at() >= at);
                prop_assert_eq!((desk.post.content.payload(X), desk.post.at()), (payload, Some(desk.post.deliveries[&X].due)));
            }
        }
    }
}
