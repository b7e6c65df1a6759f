//! Thin forms of Leptos's memos, effects and dynamic views, for two reasons.
//!
//! Leptos compiles its machinery again for each type and closure that it is given, which made up a third of the
//! page's code; these hand it one type. And it never takes a dropped memo or effect off the lists of what it read,
//! which is a leak; [`Derived`] and the effects here unsubscribe with their owner. A view cannot, so one that comes and
//! goes reads the store through a `Derived`.

mod derived;
mod keyed;

pub use derived::Derived;
pub use keyed::{Drawn, Keyed};
use leptos::{
    prelude::*,
    reactive::graph::{AnySubscriber, Subscriber, ToAnySubscriber},
};

fn unsubscribe_on_cleanup(subscriber: AnySubscriber) {
    on_cleanup(move || subscriber.clear_sources(&subscriber));
}

/// Runs once the view is built, and again when what it read has changed.
pub fn effect(run: impl FnMut() + 'static) {
    fn boxed(run: Box<dyn FnMut()>) {
        unsubscribe_on_cleanup(Effect::new(run).to_any_subscriber());
    }
    boxed(Box::new(run));
}

/// Like [`effect`], but the first run is at once.
pub fn effect_now(run: impl FnMut() + 'static) {
    fn boxed(mut run: Box<dyn FnMut()>) {
        let effect = RenderEffect::new(move |_| run());
        unsubscribe_on_cleanup(effect.to_any_subscriber());
        StoredValue::new_local(effect);
    }
    boxed(Box::new(run));
}

pub type Live = Box<dyn FnMut() -> AnyView + Send>;

/// A view that is brought up to date, in place, when what it read has changed.
pub fn live<V: IntoAny>(mut draw: impl FnMut() -> V + Send + 'static) -> Live {
    Box::new(move || draw().into_any())
}

/// A view that is there for as long as `is_so` holds.
pub fn when<V: IntoAny>(
    is_so: impl Fn() -> bool + Send + Sync + 'static,
    draw: impl Fn() -> V + Send + 'static,
) -> Live {
    fn boxed(is_so: Box<dyn Fn() -> bool + Send + Sync>, mut draw: Live) -> Live {
        let is_so = Derived::new(move |_| is_so());
        Box::new(move || if is_so.get() { untrack(&mut draw) } else { ().into_any() })
    }
    boxed(Box::new(is_so), live(draw))
}
