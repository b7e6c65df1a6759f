//! Leptos never takes a dropped memo or effect off the lists of what it read. For a card or a day, which come and go
//! by the thousand while the store's signals stay, that is a leak, and slows every later change.

use leptos::{
    prelude::*,
    reactive::graph::{Subscriber, ToAnySubscriber},
};

/// A memo that unsubscribes with its owner. Let it do all of a short-lived view's reading of long-lived signals.
pub fn brief_memo<T: PartialEq + Send + Sync + 'static>(
    read: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    let memo = ArcMemo::new(move |_| read());
    let subscriber = memo.to_any_subscriber();
    on_cleanup(move || subscriber.clear_sources(&subscriber));
    memo.into()
}
