//! Several tabs against the real server, on a network that drops, repeats and delays, with restarts in between.

use std::sync::Arc;

use postboard::{
    plan::{Action, Actor, Channel, Code, Command, CommandId, Error, Field, Op, Outcome, PostId, text::Keep},
    replica::{Received, Replica, Unsaved},
    wire::LiveUpdate,
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;

use crate::support::*;

const SEEDS: u64 = 12;
const TURNS: usize = 400;
const FIELDS: [Field; 2] = [LINKEDIN, Field::Notes];

struct Tab {
    caller: Caller,
    replica: Replica,
}

/// On its way, for the tab with that index.
#[derive(Clone)]
enum Message {
    Request(usize, Command),
    Answer(usize, CommandId, Result<Outcome, Error>),
    LiveUpdate(usize, LiveUpdate),
}

struct World {
    tabs: Vec<Tab>,
    posts: Vec<PostId>,
    network: Vec<Message>,
    random: StdRng,
    /// Each word is typed, or said in a comment, once and never deleted.
    typed: Vec<(PostId, Field, String)>,
    said: Vec<(PostId, String)>,
    conflicts: usize,
}

impl World {
    fn id(&mut self) -> CommandId {
        CommandId::from_random(self.random.random())
    }

    fn type_a_word(&mut self, tab: usize) {
        let (post, field) =
            (*self.posts.choose(&mut self.random).unwrap(), *FIELDS.choose(&mut self.random).unwrap());
        let (word, replica) = (format!("w{}x", self.typed.len()), &mut self.tabs[tab].replica);
        let unsaved =
            replica.unsaved.typing.iter().find(|typed| typed.is(post, field)).map(|typed| typed.text.clone());
        let shown = unsaved.unwrap_or_else(|| replica.expected(NOW)[&post].content.text(field).to_owned());
        let mut words: Vec<&str> = shown.split_whitespace().collect();
        words.insert(self.random.random_range(0..=words.len()), &word);
        replica.type_in(post, field, &shown, &words.join(" "));
        self.typed.push((post, field, word));
    }

    /// A comment shows if it is applied twice; a move must leave the text alone.
    fn comment_or_move(&mut self, tab: usize) {
        let (post, id) = (*self.posts.choose(&mut self.random).unwrap(), self.id());
        let op = if self.random.random() {
            self.said.push((post, id.to_string()));
            Op::Comment(id.to_string())
        } else {
            Op::Schedule(at(&format!("2027-02-{} 10:00", self.random.random_range(10..28))))
        };
        self.tabs[tab].replica.unsaved.outbox.push(Command { id, action: Action::on(post, op), tool: None });
    }

    fn keep_both(&mut self, tab: usize) {
        let replica = &mut self.tabs[tab].replica;
        for typed in replica.unsaved.typing.clone().into_iter().filter(|typed| typed.refusal.is_some()) {
            assert_eq!(typed.refusal.unwrap().code, Code::Conflict);
            replica.resolve(typed.post, typed.field, Keep::Both);
            self.conflicts += 1;
        }
    }

    /// Sends the first command, perhaps not for the first time.
    fn send(&mut self, tab: usize) {
        let unsaved = &mut self.tabs[tab].replica.unsaved;
        unsaved.queue_typing(|| CommandId::from_random(self.random.random()));
        self.network.extend(unsaved.outbox.first().cloned().map(|command| Message::Request(tab, command)));
    }

    async fn listen(&mut self, tab: usize, after: i64) {
        let news = self.tabs[tab].caller.listen(after).await.event().await.unwrap();
        self.network.push(Message::LiveUpdate(tab, news));
    }

    /// All that survives is the JSON in the browser's storage.
    async fn reload(&mut self, tab: usize) {
        let kept = serde_json::to_string(&self.tabs[tab].replica.unsaved).unwrap();
        self.tabs[tab].replica =
            opened(&self.tabs[tab].caller, &self.posts, serde_json::from_str(&kept).unwrap()).await;
    }

    async fn deliver(&mut self, message: Message) {
        match message {
            Message::Request(tab, command) => {
                let response = self.tabs[tab].caller.post("/api/commands", &command).await;
                let refusal = || serde_json::from_value(response.json()["error"].take()).unwrap();
                let answer = if response.status == 200 { Ok(response.ok()) } else { Err(refusal()) };
                self.network.push(Message::Answer(tab, command.id, answer));
            }
            Message::Answer(tab, id, answer) => {
                let new_id = self.id();
                self.tabs[tab].replica.settle(id, &answer, new_id);
            }
            Message::LiveUpdate(tab, news) => {
                assert_ne!(self.tabs[tab].replica.receive(&news), Received::Reload)
            }
        }
    }

    async fn misdeliver(&mut self) {
        if !self.network.is_empty() {
            let message = self.network.swap_remove(self.random.random_range(0..self.network.len()));
            match self.random.random_range(0..10) {
                0 | 1 => return,
                2 | 3 => self.network.push(message.clone()),
                _ => {}
            }
            self.deliver(message).await;
        }
    }

    async fn deliver_all(&mut self) {
        while let Some(message) = self.network.pop() {
            self.deliver(message).await;
        }
    }
}

async fn opened(caller: &Caller, posts: &[PostId], unsaved: Unsaved) -> Replica {
    let session = caller.session().await;
    let mut replica = Replica::new(
        Actor::of(&session.me, Channel::Page),
        session.team,
        session.epoch,
        session.position,
        unsaved,
    );
    for post in posts {
        replica.learn([Arc::new(caller.stored(*post).await)]);
    }
    replica
}

/// Returns how many conflicts it met.
async fn simulate(seed: u64) -> usize {
    let (mut site, ada) = Site::with_ada().await;
    let posts = vec![ada.create(titled("One")).await.id, ada.create(titled("Two")).await.id];
    let mut tabs = Vec::new();
    for caller in [ada.clone(), ada, site.member("ben", "editor").await] {
        tabs.push(Tab { replica: opened(&caller, &posts, Unsaved::default()).await, caller });
    }
    let (network, typed, said, conflicts) = Default::default();
    let mut world =
        World { tabs, posts, network, random: StdRng::seed_from_u64(seed), typed, said, conflicts };

    for _ in 0..TURNS {
        let (tab, other) = (world.random.random_range(0..3), world.random.random_range(0..3));
        match world.random.random_range(0..100) {
            0..15 => world.type_a_word(tab),
            15..19 => world.comment_or_move(tab),
            19..24 => world.keep_both(tab),
            24..44 => world.send(tab),
            // Another tab may hold the stream, and be ahead or behind.
            44..50 => world.listen(tab, world.tabs[other].replica.position()).await,
            50 => world.reload(tab).await,
            51 => {
                site = site.restart().await;
                world.tabs.iter_mut().for_each(|tab| tab.caller = tab.caller.moved_to(&site.anonymous));
            }
            _ => world.misdeliver().await,
        }
    }

    world.deliver_all().await;
    for tab in 0..3 {
        for _ in 0..TURNS {
            world.keep_both(tab);
            world.send(tab);
            world.deliver_all().await;
        }
        assert_eq!(world.tabs[tab].replica.unsaved, Unsaved::default(), "seed {seed}");
    }
    for tab in 0..3 {
        world.listen(tab, world.tabs[tab].replica.position()).await;
        world.deliver_all().await;
    }

    let reader = &world.tabs[0].caller;
    for id in &world.posts {
        let stored = reader.stored(*id).await;
        assert!(world.tabs.iter().all(|tab| *tab.replica.expected(NOW)[id] == stored), "seed {seed}");
        for (_, field, word) in world.typed.iter().filter(|(post, ..)| post == id) {
            let times = stored.content.text(*field).split_whitespace().filter(|found| found == word).count();
            assert_eq!(times, 1, "seed {seed}: {word}");
        }
        let comments: Value = reader.get(&format!("/api/posts/{id}/comments/1000")).await.ok();
        let mut comments = each(&comments, "/text");
        let mut said: Vec<&str> =
            world.said.iter().filter(|(post, _)| post == id).map(|(_, text)| &**text).collect();
        comments.sort_unstable();
        said.sort_unstable();
        assert_eq!(comments, said, "seed {seed}");
    }
    world.conflicts
}

#[tokio::test]
async fn every_tab_ends_equal_to_the_server_with_each_command_applied_once_and_every_word_kept() {
    let mut conflicts = 0;
    for seed in 0..SEEDS {
        conflicts += simulate(seed).await;
    }
    assert!(conflicts > 20, "only {conflicts} conflicts: the simulation has become too gentle");
}
