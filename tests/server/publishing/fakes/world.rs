//! What the fake networks hold.

use std::collections::{BTreeMap, BTreeSet};

use postboard::{
    plan::{Instant, Network, connection::Remote},
    server::Clock,
};
use serde_json::Value;

pub const DAY: i64 = 24 * 3_600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    LinkedinMember,
    LinkedinPage,
    X,
    Threads,
}

impl Kind {
    pub fn network(self) -> Network {
        match self {
            Self::LinkedinMember | Self::LinkedinPage => Network::Linkedin,
            Self::X => Network::X,
            Self::Threads => Network::Threads,
        }
    }
}

/// How the networks behave, where a test may want it otherwise.
pub struct Rules {
    /// Without it, a post that is sent twice shows twice.
    pub refuses_duplicates: bool,
    /// Without it, what is published from then on is not in an account's list of posts.
    pub lists_posts: bool,
    /// How often a file that needs processing is found unfinished.
    pub processing_looks: u32,
    pub processing_fails: bool,
    pub linkedin_version: &'static str,
    /// As it does for its partners.
    pub linkedin_gives_refresh_tokens: bool,
    /// How many requests for a new container Threads answers with "not found".
    pub container_misses: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Published {
    pub id: String,
    pub author: String,
    pub at: Instant,
    /// As a reader sees it.
    pub text: String,
    /// Of a reply or a comment.
    pub parent: Option<String>,
    pub files: Vec<File>,
    /// The body that made it, for what is the network's own.
    pub request: Value,
}

#[derive(Clone, Debug, Default)]
pub struct File {
    /// "image", "gif", "video" or "document".
    pub kind: &'static str,
    pub bytes: Vec<u8>,
    /// Of a document, its title.
    pub alt: String,
}

/// A file on its way.
#[derive(Default)]
pub struct Upload {
    pub owner: String,
    pub at: Instant,
    pub file: File,
    pub announced_bytes: usize,
    pub segments: usize,
    pub is_complete: bool,
    pub looks_left: u32,
}

#[derive(Clone)]
pub struct Token {
    pub profile: String,
    pub scopes: Vec<String>,
    pub issued_at: Instant,
    pub ends_at: Instant,
    pub is_revoked: bool,
}

/// What a person has allowed, until the app fetches its token.
pub struct Code {
    pub token: Token,
    pub callback: String,
    pub challenge: Option<String>,
}

pub struct Container {
    pub post: Published,
    pub is_item: bool,
    pub is_published: bool,
    pub looks_left: u32,
    pub misses_left: u32,
}

pub struct World {
    clock: Clock,
    last_id: u64,
    pub rules: Rules,
    pub profiles: BTreeMap<String, (Kind, Remote)>,
    pub codes: BTreeMap<String, Code>,
    pub tokens: BTreeMap<String, Token>,
    pub refresh_tokens: BTreeMap<String, Token>,
    pub uploads: BTreeMap<String, Upload>,
    pub containers: BTreeMap<String, Container>,
    pub posts: Vec<Published>,
    pub deleted: BTreeSet<String>,
    unlisted: BTreeSet<String>,
    pub site: Option<String>,
    pub pages: BTreeMap<String, (&'static str, Vec<u8>)>,
}

impl World {
    pub fn new(clock: &Clock) -> Self {
        Self {
            clock: clock.clone(),
            // Too large for a JavaScript number, as the real ones are.
            last_id: 1_900_000_000_000_000_000,
            rules: Rules {
                refuses_duplicates: true,
                lists_posts: true,
                processing_looks: 1,
                processing_fails: false,
                linkedin_version: "202611",
                linkedin_gives_refresh_tokens: false,
                container_misses: 0,
            },
            profiles: BTreeMap::new(),
            codes: BTreeMap::new(),
            tokens: BTreeMap::new(),
            refresh_tokens: BTreeMap::new(),
            uploads: BTreeMap::new(),
            containers: BTreeMap::new(),
            posts: Vec::new(),
            deleted: BTreeSet::new(),
            unlisted: BTreeSet::new(),
            site: None,
            pages: BTreeMap::new(),
        }
    }

    pub fn now(&self) -> Instant {
        self.clock.now()
    }

    pub fn new_id(&mut self) -> String {
        self.last_id += 1;
        self.last_id.to_string()
    }

    pub fn add(&mut self, kind: Kind, name: &str) -> Remote {
        let (number, handle) = (self.new_id(), name.to_lowercase().replace(' ', "_"));
        let (id, handle) = match kind {
            Kind::LinkedinMember => (format!("urn:li:person:m-{number}"), String::new()),
            Kind::LinkedinPage => (format!("urn:li:organization:{number}"), handle),
            Kind::X | Kind::Threads => (number, handle),
        };
        let remote = Remote { id: id.clone(), name: name.to_owned(), handle };
        self.profiles.insert(id, (kind, remote.clone()));
        remote
    }

    /// Returns its id.
    pub fn publish(&mut self, author: &str, post: Published) -> String {
        let is_share = self.profiles[author].0.network() == Network::Linkedin && post.parent.is_none();
        let id = format!("{}{}", if is_share { "urn:li:share:" } else { "" }, self.new_id());
        self.posts.push(Published { id: id.clone(), author: author.to_owned(), at: self.now(), ..post });
        self.unlisted.extend((!self.rules.lists_posts).then(|| id.clone()));
        id
    }

    pub fn live_posts(&self, author: &str) -> impl DoubleEndedIterator<Item = &Published> {
        self.posts.iter().filter(move |post| post.author == author && !self.deleted.contains(&post.id))
    }

    /// The latest first.
    pub fn listed_posts(&self, author: &str) -> impl Iterator<Item = &Published> {
        self.live_posts(author).rev().filter(|post| !self.unlisted.contains(&post.id))
    }

    pub fn expire(&mut self, profile: &str) {
        let now = self.now();
        for token in self.tokens.values_mut().filter(|token| token.profile == profile) {
            token.ends_at = now;
        }
    }

    pub fn revoke(&mut self, profile: &str) {
        for token in self.tokens.values_mut().chain(self.refresh_tokens.values_mut()) {
            token.is_revoked |= token.profile == profile;
        }
    }
}

impl Token {
    pub fn allows(&self, scope: &str) -> bool {
        self.scopes.iter().any(|granted| granted == scope)
    }
}
