//! A memo.

use std::{any::Any, marker::PhantomData, panic::Location, sync::Arc};

use leptos::{prelude::*, reactive::graph::ToAnySubscriber};

type Value = Arc<dyn Any + Send + Sync>;
/// From the last value to the next, and whether they differ.
type Compute = Box<dyn Fn(Option<Value>) -> (Value, bool) + Send + Sync>;

/// Is made and read as a [`Memo`] is.
pub struct Derived<T>(Memo<Value>, PhantomData<fn() -> T>);

impl<T: PartialEq + Send + Sync + 'static> Derived<T> {
    pub fn new(compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static) -> Self {
        let compute: Compute = Box::new(move |before| {
            let before = before.as_deref().and_then(|before| before.downcast_ref());
            let value = compute(before);
            let differs = before != Some(&value);
            (Arc::new(value), differs)
        });
        Self(memo(compute), PhantomData)
    }
}

fn memo(compute: Compute) -> Memo<Value> {
    let memo = ArcMemo::new_owning(compute);
    super::unsubscribe_on_cleanup(memo.to_any_subscriber());
    memo.into()
}

impl<T> Clone for Derived<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Derived<T> {}

impl<T> DefinedAt for Derived<T> {
    fn defined_at(&self) -> Option<&'static Location<'static>> {
        None
    }
}

impl<T> Track for Derived<T> {
    fn track(&self) {
        self.0.track();
    }
}

impl<T: Send + Sync + 'static> ReadUntracked for Derived<T> {
    type Value = Arc<T>;

    fn try_read_untracked(&self) -> Option<Arc<T>> {
        self.0.try_get_untracked()?.downcast().ok()
    }
}

impl<T: Clone + Send + Sync + 'static> From<Derived<T>> for Signal<T> {
    fn from(derived: Derived<T>) -> Self {
        Self::derive(move || derived.get())
    }
}
