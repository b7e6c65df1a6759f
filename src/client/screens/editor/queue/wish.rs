//! When a person wants a post sent, the steps that say so, and what they are shown before.

use std::sync::Arc;

use crate::{
    client::state::Store,
    plan::{
        AccountKey, Content, Op, Post, Step, Warning,
        delivery::{Deliveries, GoAhead},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    AtItsTime,
    /// On one account, or on all that are connected.
    Now(Option<AccountKey>),
    /// The person has looked, and what may have gone out is not there.
    Again(AccountKey),
}

impl Wish {
    pub fn steps(self, post: &Post, store: Store) -> Vec<Step> {
        let team = store.team();
        let now = |only| Op::Queue(GoAhead { seen: post.content.seen(&team), only, now: Some(store.now()) });
        let ops = match self {
            Self::AtItsTime => return vec![post.go_ahead(None, &team)],
            Self::Now(only) => vec![now(only)],
            Self::Again(account) => [&denial(post, account)[..], &[now(Some(account))]].concat(),
        };
        ops.into_iter().map(|op| Step { post: post.id, op }).collect()
    }
}

/// A colleague may have sent it meanwhile, and that is not what the person looked for.
pub fn denial(post: &Post, account: AccountKey) -> [Op; 2] {
    [Op::Expect(post.revision), Op::DenyDelivery(account)]
}

#[derive(Clone)]
pub struct Question {
    pub wish: Wish,
    /// As shown. The server refuses the go-ahead if it has changed since.
    pub post: Arc<Post>,
    /// What its deliveries would be.
    pub after: Deliveries,
    pub left_out: Vec<Warning>,
    /// The post as the person last read it, if others have written in it since.
    pub unread: Option<Content>,
}
