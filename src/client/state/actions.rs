//! Everything that can be run by name or by key. The palette, the keys and the sheet all read this list.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    Edits, Overlay, Screen, Store, address::Section, preferences::Preferences, use_edits, use_screen,
    use_store,
};
use crate::{
    client::{
        platform::api,
        ui::{Toast, Toasts, use_toasts},
    },
    plan::{Filter, Need, Op, PostId, Role, Status, Team, moves::Destination},
};

/// Those that the team can filter by, each with its name.
pub fn needs(team: &Team) -> Vec<(Need, &'static str)> {
    let mut needs = vec![
        (Need::Review, "Needs review"),
        (Need::Changes, "Changes requested"),
        (Need::Shortening, "Too long"),
    ];
    if !team.publishing.connections.is_empty() {
        needs.extend([(Need::Queueing, "Not queued"), (Need::Attention, "Needs attention")]);
    }
    needs
}

#[derive(Clone)]
pub struct Action {
    pub name: String,
    /// As `KeyboardEvent.key` spells it; empty for none.
    pub key: &'static str,
    pub run: Arc<dyn Fn() + Send + Sync>,
}

#[derive(Clone, Copy)]
pub struct Actions {
    store: Store,
    screen: Screen,
    edits: Edits,
    toasts: Toasts,
    preferences: Preferences,
}

fn action(name: impl Into<String>, key: &'static str, run: impl Fn() + Send + Sync + 'static) -> Action {
    Action { name: name.into(), key, run: Arc::new(run) }
}

impl Actions {
    pub fn new() -> Self {
        let (store, screen, edits, toasts) = (use_store(), use_screen(), use_edits(), use_toasts());
        Self { store, screen, edits, toasts, preferences: expect_context() }
    }

    pub fn all(self) -> Vec<Action> {
        let Self { store, screen, edits, preferences, .. } = self;
        let mut all = Vec::new();
        if store.can_edit() {
            all.extend(self.on_selection());
            all.push(action("New post", "n", move || screen.start_post(None)));
            all.push(action("Import a spreadsheet", "", move || screen.go("/import")));
            all.push(action("Undo", "", move || edits.undo_last()));
            all.push(action("Redo", "", move || edits.redo_last()));
        }
        all.extend([
            action("Go to today", "t", move || screen.show_today()),
            action("Next month or week", "j", move || screen.turn(1)),
            action("Previous month or week", "k", move || screen.turn(-1)),
        ]);
        for ((name, view), key) in screen.views().into_iter().zip(["1", "2", "3"]) {
            all.push(action(format!("{name} view"), key, move || screen.show_view(view)));
        }
        all.extend([
            action("Agent connection", "a", move || screen.panel_is_open.update(|open| *open = !*open)),
            action("Keyboard shortcuts", "?", move || screen.overlay.set(Some(Overlay::Shortcuts))),
            action("Trash", "", move || screen.go("/trash")),
        ]);
        for (_, path, name) in Section::ALL {
            all.push(action(format!("Settings: {name}"), "", move || {
                screen.go(&format!("/settings/{path}"))
            }));
        }
        all.extend(self.pausing());
        all.extend(self.filters());
        for theme in Preferences::THEMES {
            all.push(action(format!("Theme: {theme}"), "", move || preferences.theme.set(theme.to_owned())));
        }
        all.push(action("Sign out", "", move || self.sign_out()));
        all
    }

    fn on_selection(self) -> Vec<Action> {
        let Self { screen, edits, .. } = self;
        let selected = move || screen.selection.get_untracked().into_iter().collect::<Vec<PostId>>();
        if selected().is_empty() {
            return Vec::new();
        }
        vec![
            action("Selected posts: move to…", "", move || {
                screen.overlay.set(Some(Overlay::Move(selected())))
            }),
            action("Selected posts: next free slots", "", move || {
                edits.move_to(&selected(), None, Destination::NextFreeSlots)
            }),
            action("Selected posts: ask for a review", "", move || {
                edits.apply(&selected(), &Op::RequestReview)
            }),
            action("Selected posts: delete", "", move || edits.trash(&selected())),
        ]
    }

    fn filters(self) -> Vec<Action> {
        let (screen, team) = (self.screen, self.store.team());
        let only = |name: &str, filter: Filter| {
            action(format!("Filter: {name}"), "", move || screen.set_filter(|shown| *shown = filter.clone()))
        };
        let none = Filter::default;
        let mut filters =
            vec![only("clear", none()), only("mine", Filter { owner: Some(self.store.me().id), ..none() })];
        filters.extend(
            needs(&team).into_iter().map(|(need, name)| only(name, Filter { needs: Some(need), ..none() })),
        );
        filters
            .extend(Status::ALL.map(|status| only(status.key(), Filter { status: Some(status), ..none() })));
        let accounts = team.settings.accounts().into_iter();
        filters.extend(accounts.map(|account| {
            only(&team.settings.caption(account), Filter { account: Some(account), ..none() })
        }));
        let labels = team.settings.labels.iter().map(|label| &label.name);
        filters.extend(labels.map(|name| only(name, Filter { label: Some(name.clone()), ..none() })));
        filters
    }

    /// Pauses or resumes, whichever can be done. `None` except for an admin of a team that publishes.
    pub fn pausing(self) -> Option<Action> {
        let team = self.store.team();
        let is_paused = team.publishing.pause.is_some();
        if !self.store.is_at_least(Role::Admin) || (team.publishing.connections.is_empty() && !is_paused) {
            return None;
        }
        let (name, unchanged) = match is_paused {
            true => ("Resume publishing", "Publishing is still paused."),
            false => ("Pause publishing", "Publishing has not been paused."),
        };
        Some(action(name, "", move || {
            self.store.tasks.spawn(async move {
                if let Err(error) =
                    self.store.request::<()>(api::post("publishing/paused", &!is_paused)).await
                {
                    self.toasts
                        .show(Toast::refusal(&error.code.because(format!("{unchanged} {}", error.message))));
                }
            });
        }))
    }

    pub fn sign_out(self) {
        self.store.tasks.spawn(async move {
            if let Err(error) = self.store.sign_out().await {
                let message = format!("You are still signed in. {}", error.message);
                self.toasts.show(Toast::refusal(&error.code.because(message)));
            }
        });
    }
}
