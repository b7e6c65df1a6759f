//! Filtering the calendar by account, state, owner and label.

use leptos::prelude::*;

use crate::{
    client::{
        state::{actions::needs, use_screen, use_store},
        ui::{tint, truth},
    },
    plan::{Filter, Need, Settings, Status, labels},
};

/// Pressing a choice that is on turns it off.
fn choice(
    name: String,
    tint: Option<&'static str>,
    is_on: impl Fn(&Filter) -> bool + Send + Sync + 'static,
    set: impl Fn(&mut Filter, bool) + 'static,
) -> AnyView {
    let screen = use_screen();
    let is_on = Memo::new(move |_| is_on(&screen.filter.read()));
    let toggle = move |_| screen.set_filter(|filter| set(filter, !is_on.get_untracked()));
    view! {
        <button
            class="chip choice"
            dir="auto"
            translate=tint.map(|_| "no")
            data-tint=tint
            aria-pressed=move || truth(is_on.get())
            on:click=toggle
        >
            {name}
        </button>
    }
    .into_any()
}

#[component]
pub fn FilterChoices() -> impl IntoView {
    let store = use_store();
    let settings = Memo::new(move |_| store.team().settings.clone());
    let needs = Memo::new(move |_| needs(&store.team()));
    move || choices(&settings.read(), needs.get())
}

fn choices(settings: &Settings, needs: Vec<(Need, &'static str)>) -> impl IntoView + use<> {
    let screen = use_screen();
    let accounts = settings.accounts().into_iter().map(|account| {
        choice(
            settings.caption(account),
            None,
            move |f| f.account == Some(account),
            move |f, on| f.account = on.then_some(account),
        )
    });
    let states = Status::ALL.into_iter().zip(["Draft", "Scheduled", "Posted"]).map(|(status, name)| {
        choice(
            name.into(),
            None,
            move |f| f.status == Some(status),
            move |f, on| f.status = on.then_some(status),
        )
    });
    let needs = needs.into_iter().map(|(need, name)| {
        choice(name.into(), None, move |f| f.needs == Some(need), move |f, on| f.needs = on.then_some(need))
    });
    let me = untrack(|| use_store().me().id);
    let mine =
        choice("Mine".into(), None, move |f| f.owner == Some(me), move |f, on| f.owner = on.then_some(me));
    let labels = settings.labels.iter().map(|label| {
        let (wanted, name) = (label.name.clone(), label.name.clone());
        let is_on = move |f: &Filter| f.label.as_ref().is_some_and(|label| labels::same(label, &wanted));
        choice(name.clone(), Some(tint(settings, &name)), is_on, move |f, on| {
            f.label = on.then(|| name.clone())
        })
    });
    let group = |name: &'static str, choices: Vec<AnyView>| {
        (!choices.is_empty()).then(|| {
            view! {
                <fieldset>
                    <legend>{name}</legend>
                    <div class="chips">{choices}</div>
                </fieldset>
            }
        })
    };
    view! {
        <div class="filters">
            {group("Account", accounts.collect())} {group("State", states.chain(needs).collect())}
            {group("Owner", vec![mine])} {group("Label", labels.collect())}
            <button class="link" data-closes on:click=move |_| screen.clear_filter()>
                "Clear filters"
            </button>
        </div>
    }
}
