//! A list whose items are plain values, for the calendar's hundreds of days and cards.
//!
//! Leptos's `For` never redraws an item, so each would need a memo and an effect of its own, which makes a month's turn
//! or a filter 4 to 6 ms slower (docs/performance.md). Here an item keeps its elements, and the focus, for as long as its
//! key is in the list, and is redrawn in place when its value changes. end2end/tests/turning.spec.js tests that.

use std::{collections::VecDeque, sync::Arc};

use leptos::{
    attr::{Attribute, any_attribute::AnyAttribute},
    prelude::*,
    tachys::{
        hydration::Cursor,
        renderer::{Rndr, types::Placeholder},
        view::{Position, PositionState, any_view::AnyViewState},
    },
};
use web_sys::{Element, Node};

use crate::client::platform::dom;

pub trait KeyedItem: PartialEq + Send + Sync + 'static {
    fn key(&self) -> impl PartialEq;
    /// It must read no signal, and make none.
    fn draw(&self) -> AnyView;
}

#[derive(PartialEq)]
pub struct Keyed<T>(pub Arc<[T]>);

impl<T> Clone for Keyed<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> FromIterator<T> for Keyed<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items).into())
    }
}

pub struct KeyedState<T>(Keyed<T>, Views);

struct Views {
    views: Vec<AnyViewState>,
    end: Placeholder,
}

impl<T: KeyedItem> Render for Keyed<T> {
    type State = KeyedState<T>;

    fn build(self) -> KeyedState<T> {
        let views = self.0.iter().map(|item| item.draw().build()).collect();
        KeyedState(self, Views { views, end: Rndr::create_placeholder() })
    }

    fn rebuild(self, KeyedState(Keyed(old), views): &mut KeyedState<T>) {
        let new = self.0;
        views.update(new.len(), &|now, then| new[now].key() == old[then].key(), &|now, then| {
            then.is_none_or(|then| new[now] != old[then]).then(|| new[now].draw())
        });
        *old = new;
    }
}

impl Views {
    /// The two functions take an item's index in the new list, and one in the old. `redraw` gives no view for an
    /// item that is as it was.
    fn update(
        &mut self,
        count: usize,
        is_same_item: &dyn Fn(usize, usize) -> bool,
        redraw: &dyn Fn(usize, Option<usize>) -> Option<AnyView>,
    ) {
        let mut old: VecDeque<_> = self.views.drain(..).enumerate().collect();
        let mut old_places = Vec::with_capacity(count);
        for index in 0..count {
            let found = old.iter().position(|(place, _)| is_same_item(index, *place));
            let (place, mut view) = found.and_then(|found| old.remove(found)).unzip();
            match (redraw(index, place), &mut view) {
                (Some(drawn), Some(view)) => drawn.rebuild(view),
                (Some(drawn), None) => view = Some(drawn.build()),
                (None, _) => {}
            }
            self.views.extend(view);
            old_places.push(place);
        }
        old.iter_mut().for_each(|(_, view)| view.unmount());

        // From the end, so that what follows a view is already in place. One that is still in order does not move.
        let (mut following_place, mut focused) = (usize::MAX, None);
        for (index, place) in old_places.into_iter().enumerate().rev() {
            let (this, following) = self.views[index..].split_at_mut(1);
            match place {
                Some(place) if place < following_place => {
                    following_place = place;
                    continue;
                }
                Some(_) => focused = focused.or_else(|| document().active_element()),
                None => {}
            }
            following
                .first()
                .map_or(&self.end as &dyn Mountable, |next| next)
                .insert_before_this(&mut this[0]);
        }
        // An element that moves loses the focus.
        if let Some(focused) = focused {
            dom::focus_in_place(&focused);
        }
    }
}

impl<T> Mountable for KeyedState<T> {
    fn unmount(&mut self) {
        self.1.views.iter_mut().for_each(Mountable::unmount);
        self.1.end.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.1.views.iter_mut().for_each(|view| view.mount(parent, marker));
        self.1.end.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.1.views.first().map_or(&self.1.end as &dyn Mountable, |first| first).insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.1.views.iter().flat_map(Mountable::elements).collect()
    }
}

// Leptos asks these two of every view. The page spreads no attributes, and is never rendered on a server.

impl<T: KeyedItem> AddAnyAttr for Keyed<T> {
    type Output<A: Attribute> = Keyed<T>;

    fn add_any_attr<A: Attribute>(self, _: A) -> Self::Output<A> {
        self
    }
}

impl<T: KeyedItem> RenderHtml for Keyed<T> {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(self, _: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {}

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> KeyedState<T> {
        self.build()
    }

    fn into_owned(self) -> Self {
        self
    }
}
