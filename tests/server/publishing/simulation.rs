//! Many deliveries through every fault at once, by instances that keep being killed.
//!
//! `POSTBOARD_TEST_DELIVERIES` and `POSTBOARD_TEST_SEED` choose the run. The seed fixes the posts and the order of the
//! faults, but not which request meets which.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::JoinHandle,
    time::Duration,
};

use postboard::{
    plan::{
        AccountKey, Action, Actor, Channel, Field, Instant, NewPost, Op, Post, PostId, When,
        connection::Remote,
        delivery::{GoAhead, State},
        team::SettingsChange,
    },
    server::{App, Clock},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;

use super::{
    fakes::{Call, Fakes, Fault},
    rig::KINDS,
};
use crate::support::*;

const ACCOUNTS: usize = 20;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// Unlike any others.
fn words(random: &mut StdRng) -> String {
    Vec::from_iter((0..5).map(|_| format!("w{:x}", random.random::<u32>()))).join(" ")
}

/// A server's worker on a runtime of its own. Dropping that stops every task where it stands, as a kill does.
struct Instance {
    killed: CancellationToken,
    thread: Option<JoinHandle<()>>,
}

impl Instance {
    fn start(folder: &Folder, clock: &Clock) -> Self {
        let (storage, outside, clock) = (folder.storage(), folder.outside(), clock.clone());
        let killed = CancellationToken::new();
        let until = killed.clone();
        let thread = std::thread::spawn(move || {
            let runtime = Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(until.run_until_cancelled(async {
                let app = App::open(&storage, clock, outside).await.unwrap();
                app.publisher.work(&CancellationToken::new()).await;
            }));
            runtime.shutdown_background();
        });
        Self { killed, thread: Some(thread) }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.killed.cancel();
        self.thread.take().unwrap().join().unwrap();
    }
}

struct Simulation {
    folder: Folder,
    clock: Clock,
    fakes: Fakes,
    /// Runs no jobs.
    app: App,
    accounts: Vec<(AccountKey, Remote)>,
    posts: Vec<PostId>,
    random: StdRng,
}

impl Simulation {
    async fn new(seed: u64) -> Self {
        let (folder, clock) = (Folder::new().await, clock_at(NOW));
        let fakes = Fakes::start(&clock).await;
        fakes.set(|rules| (rules.refuses_duplicates, rules.processing_looks) = (false, 0));
        folder.set_stand_in(&fakes.address);
        let add = "user add ada@example.com --name Ada --role admin --password-stdin";
        run(&mut postboard(folder.path(), add), PASSWORD).ok();
        let app = App::open(&folder.storage(), clock.clone(), folder.outside()).await.unwrap();
        let mut accounts = Vec::new();
        for (number, kind) in KINDS.into_iter().cycle().take(ACCOUNTS).enumerate() {
            let (network, name) = (kind.network(), format!("Account {number}"));
            let adding = Action::Settings(SettingsChange::AddAccount { network, name: name.clone() });
            let team = app.planner.perform(Actor::command_line(), adding).await.unwrap().team.unwrap();
            let (account, remote) =
                (team.settings.account_named(network, &name).unwrap(), fakes.add(kind, &name));
            app.publisher.connect(account, fakes.connection(&remote)).await.unwrap();
            accounts.push((account, remote));
        }
        Self { folder, clock, fakes, app, accounts, posts: Vec::new(), random: StdRng::seed_from_u64(seed) }
    }

    /// Each post is for two accounts.
    async fn queue(&mut self, deliveries: u64) {
        let team = self.app.team.current().await.unwrap();
        let ada = Actor::of(&team.people[0], Channel::Page);
        for _ in 0..deliveries / 2 {
            let first = self.random.random_range(0..ACCOUNTS);
            let mut new = NewPost::default();
            for (account, _) in [first, (first + 1) % ACCOUNTS].map(|index| &self.accounts[index]) {
                let parts = if account.description().threads { self.random.random_range(1..=3) } else { 1 };
                let copy = Vec::from_iter((0..parts).map(|_| words(&mut self.random)));
                new.text.insert(Field::Copy(*account), copy.join("\n---\n"));
                if self.random.random_bool(0.3) {
                    new.text.insert(Field::FirstComment(*account), words(&mut self.random));
                }
            }
            let minutes = 2 + self.random.random_range(0..deliveries / 20 + 1).cast_signed();
            let due =
                chrono::DateTime::from_timestamp(self.clock.now().0 / 60 * 60 + minutes * 60, 0).unwrap();
            new.when = Some(When::at(due.date_naive(), due.time()));
            let (id, perform) = (new_id(), |action| self.app.planner.perform(ada.clone(), action));
            let seen = perform(Action::on(id, Op::Create(new))).await.unwrap().posts[0].content.seen(&team);
            perform(Action::on(id, Op::Queue(GoAhead { seen, only: None, now: None }))).await.unwrap();
            self.posts.push(id);
        }
    }

    /// The flag rises when a request hangs until its sender has been killed.
    fn set_faults(&mut self) -> Arc<AtomicBool> {
        let (mut random, hangs) =
            (StdRng::seed_from_u64(self.random.random()), Arc::new(AtomicBool::new(false)));
        let flag = hangs.clone();
        self.fakes.on_request(move |request| {
            let fault = match random.random_range(0..if request.call == Call::Publish { 60 } else { 240 }) {
                0..=1 => Fault::RateLimit { seconds: random.random_range(1..200) },
                2 => Fault::ServerError,
                3 => Fault::ServerErrorAfterStoring,
                4 => Fault::Drop,
                5..=6 => Fault::DropAfterStoring,
                7..=8 => Fault::ExpireToken,
                9 => Fault::Hang,
                10 => Fault::HangAfterStoring,
                _ => return None,
            };
            flag.fetch_or(matches!(fault, Fault::Hang | Fault::HangAfterStoring), Ordering::Relaxed);
            Some(fault)
        });
        hangs
    }

    /// Returns how many instances were killed.
    async fn run(&mut self) -> usize {
        let hangs = self.set_faults();
        let count = if self.folder.url.is_some() { 2 } else { 1 };
        let mut instances = Vec::from_iter((0..count).map(|_| Instance::start(&self.folder, &self.clock)));
        let (mut kills, mut orphans) = (0, BTreeSet::new());
        let under_way = "SELECT id FROM deliveries WHERE state IN ('queued', 'sending') LIMIT 1";
        while !self.folder.sql(under_way).await.is_empty() {
            tokio::time::sleep(Duration::from_millis(self.random.random_range(5..40))).await;
            let is_busy = !self.leases().await.is_subset(&orphans);
            // Kills at chance moments fall between the steps that no request marks.
            if hangs.swap(false, Ordering::Relaxed) || (is_busy && self.random.random_bool(0.02)) {
                drop(instances.swap_remove(self.random.random_range(0..count)));
                orphans = self.leases().await;
                instances.push(Instance::start(&self.folder, &self.clock));
                kills += 1;
            }
            self.fakes.release();
            self.reconnect_what_has_died().await;
            self.advance_if_idle(&mut orphans).await;
        }
        kills
    }

    async fn leases(&self) -> BTreeSet<String> {
        BTreeSet::from_iter(
            self.folder.sql("SELECT CAST(lease AS TEXT) FROM jobs WHERE lease IS NOT NULL").await,
        )
    }

    /// Time stands still while work goes on, as a request's deadline is short beside any wait. A kill's `orphans` may
    /// include a lease of the other instance, which then loses it while it works.
    async fn advance_if_idle(&self, orphans: &mut BTreeSet<String>) {
        let (leases, now) = (self.leases().await, self.clock.now());
        let next = self.folder.sql("SELECT CAST(MIN(run_at) AS TEXT) FROM jobs").await;
        let next = Instant(next[0].parse().unwrap());
        if next > now && leases.is_subset(orphans) {
            orphans.clear();
            self.clock.set(next.max(now.plus(31)));
        }
    }

    /// As an admin would.
    async fn reconnect_what_has_died(&self) {
        let team = self.app.team.current().await.unwrap();
        for (account, remote) in &self.accounts {
            if team.publishing.connections[account].outage.is_some() {
                self.app.publisher.connect(*account, self.fakes.connection(remote)).await.unwrap();
            }
        }
    }

    /// Each delivery's record is what its network has: every part once, in order, up to where it says it stopped.
    fn check(&self, post: &Post, tally: &mut BTreeMap<&str, usize>) {
        for (account, remote) in
            self.accounts.iter().filter(|(account, _)| post.deliveries.contains_key(account))
        {
            let delivery = &post.deliveries[account];
            let parts =
                Vec::from_iter(post.content.payload(*account).parts.into_iter().map(|part| part.text));
            let out =
                Vec::from_iter(self.fakes.texts(&remote.id).into_iter().filter(|text| parts.contains(text)));
            let may_be_out = delivery.parts_out + usize::from(delivery.state == State::Unknown);
            assert!(parts.starts_with(&out), "sent twice on {account}: {out:?}, {delivery:?}");
            assert!(
                (delivery.parts_out..=may_be_out).contains(&out.len()),
                "{account}: {out:?}, {delivery:?}"
            );
            match delivery.state {
                State::Posted => assert!(out == parts && post.content.posted.contains_key(account)),
                state => {
                    assert!(state.needs_attention() && delivery.reason.is_some(), "silent: {delivery:?}")
                }
            }
            *tally.entry(delivery.state.key()).or_default() += 1;
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn through_kills_and_faults_nothing_is_sent_twice_and_nothing_silently_stays() {
    let deliveries = setting("POSTBOARD_TEST_DELIVERIES", 80);
    let mut simulation = Simulation::new(setting("POSTBOARD_TEST_SEED", 7)).await;
    simulation.queue(deliveries).await;
    let kills = simulation.run().await;

    let mut tally = BTreeMap::new();
    for id in &simulation.posts {
        simulation.check(&simulation.app.posts.get(*id).await.unwrap(), &mut tally);
    }
    println!("{kills} kills, {} requests to publish: {tally:?}", simulation.fakes.count(Call::Publish));
    assert_eq!(tally.values().sum::<usize>() as u64, deliveries);
    assert!(kills > 0 && tally["posted"] as u64 > deliveries / 2, "{tally:?}");
    simulation.folder.assert_sound().await;
}
