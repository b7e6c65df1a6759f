//! Dragging cards, by mouse or touch. The browser's own drag and drop has no touch.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Interval;
use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent};

use super::{
    clicks::SpentClick,
    elements,
    ghost::Ghost,
    period::suggested_time,
    press::{Phase, Point, Press},
};
use crate::{
    client::{
        platform::{
            dom,
            events::{intercept, listen},
            locale,
            tasks::Timer,
        },
        state::{Edits, Screen, Store, address::View, use_edits, use_screen, use_store},
    },
    plan::{AccountKey, PostId, Status},
};

const HOLD_MILLIS: u32 = 250;
const SCROLL_MILLIS: u32 = 16;

struct Drag {
    post: PostId,
    card: Element,
    press: Press,
    /// With the timer that scrolls at the edges.
    lifted: Option<(Ghost, Interval)>,
    /// A finger's events stay with its card, and no longer reach the document once that has left the page.
    _touches: EventListener,
}

#[derive(Clone, Copy)]
struct Dragging {
    store: Store,
    screen: Screen,
    edits: Edits,
    spent_click: SpentClick,
    drag: StoredValue<Option<Drag>, LocalStorage>,
    is_dragging: RwSignal<bool>,
    hold: Timer,
}

/// Returns whether a card is in the air.
pub fn listen_to_drags(spent_click: SpentClick) -> ReadSignal<bool> {
    let (store, screen, edits, page) = (use_store(), use_screen(), use_edits(), document());
    let dragging = Dragging {
        store,
        screen,
        edits,
        spent_click,
        drag: StoredValue::new_local(None),
        is_dragging: RwSignal::new(false),
        hold: Timer::new(),
    };
    listen(&page, "pointerdown", move |event: &PointerEvent| dragging.begin(event));
    listen(&page, "pointermove", move |event: &PointerEvent| {
        dragging.update(|press| press.move_to(point(event)))
    });
    listen(&page, "pointerup", move |_: &Event| dragging.finish());
    listen(&page, "pointercancel", move |_: &Event| dragging.cancel());
    listen(&page, "keydown", move |event: &KeyboardEvent| {
        if dragging.is_lifted() && event.key() == "Escape" {
            dragging.cancel();
        }
    });
    // The browser decides whether a touch can be kept from scrolling by the listeners that are there beforehand.
    listen(&page, "touchmove", move |event: &Event| dragging.keep_from_scrolling(event));
    // A finger that rests on a card is lifting it, and not asking for its menu.
    intercept("contextmenu", move |event: &Event| {
        if dragging.drag.read_value().as_ref().is_some_and(|drag| drag.press.is_touch) {
            event.prevent_default();
        }
    });
    dragging.is_dragging.read_only()
}

fn point(event: &MouseEvent) -> Point {
    (event.client_x().into(), event.client_y().into())
}

impl Dragging {
    fn is_lifted(self) -> bool {
        self.drag.read_value().as_ref().is_some_and(|drag| drag.lifted.is_some())
    }

    /// Scrolling would cancel the pointer.
    fn keep_from_scrolling(self, touch: &Event) {
        if self.is_lifted() {
            touch.prevent_default();
        }
    }

    fn begin(self, event: &PointerEvent) {
        self.cancel();
        let Some((post, card)) = elements::card_at(event) else { return };
        let can_move = self.store.can_edit()
            && self.store.post(post).is_some_and(|post| post.status() != Status::Posted);
        if !can_move || event.button() != 0 || !event.is_primary() {
            return;
        }
        let press = Press::new(point(event), event.pointer_type() != "mouse");
        if press.is_touch {
            self.hold.start(HOLD_MILLIS, move || self.update(Press::hold));
        }
        let options = EventListenerOptions::enable_prevent_default();
        let _touches = EventListener::new_with_options(&card, "touchmove", options, move |event| {
            self.keep_from_scrolling(event)
        });
        self.drag.set_value(Some(Drag { post, card, press, lifted: None, _touches }));
    }

    fn update(self, change: impl FnOnce(&mut Press)) {
        let mut held = self.drag.write_value();
        let Some(drag) = &mut *held else { return };
        change(&mut drag.press);
        match drag.press.phase() {
            Phase::Undecided => {}
            Phase::Scrolling => *held = None,
            Phase::Held | Phase::Dragging => self.follow(drag),
        }
    }

    fn follow(self, drag: &mut Drag) {
        if drag.lifted.is_none() {
            let scrolling = Interval::new(SCROLL_MILLIS, move || self.update(|press| scroll_at_edges(press)));
            drag.lifted = Ghost::of(&drag.card).map(|ghost| (ghost, scrolling));
            self.spent_click.spend();
            self.is_dragging.set(true);
        }
        let Some((ghost, _)) = &mut drag.lifted else { return };
        ghost.shift(drag.press.offset());
        let from = self.store.local_time_of(drag.post);
        // A month's free slot lies just where a card lands, so for a dated post it is only a part of its day.
        let slots = from.is_none() || !matches!(self.screen.view.get(), View::Month(_));
        ghost.hover(elements::target_under(drag.press.at, slots), |target| {
            match target.moment(from, |date| suggested_time(self.store, self.slot_account(drag.post), date)) {
                Some(moment) => locale::moment(moment, self.store.today.get()),
                None => "Drafts".to_owned(),
            }
        });
    }

    fn slot_account(self, post: PostId) -> Option<AccountKey> {
        self.store.team().settings.slot_account(self.store.post(post)?.content.accounts())
    }

    fn finish(self) {
        let Some(Drag { post, press, lifted: Some((ghost, _)), .. }) = self.end() else { return };
        dom::close_popover();
        if press.phase() == Phase::Held {
            self.screen.toggle_selected(post);
        } else if let Some(target) = ghost.target() {
            self.edits.move_to(
                &self.screen.with_selection(post),
                Some(post),
                target.destination(self.store.local_time_of(post)),
            );
        }
    }

    fn cancel(self) {
        self.end();
    }

    fn end(self) -> Option<Drag> {
        self.hold.cancel();
        if self.is_lifted() {
            self.is_dragging.set(false);
        }
        self.drag.write_value().take()
    }
}

fn scroll_at_edges(press: &Press) {
    if let Some(area) = elements::scrolling_area_under(press.at) {
        let frame = area.get_bounding_client_rect();
        area.scroll_by_with_x_and_y(0.0, press.pull(frame.top(), frame.bottom()));
    }
}
