//! The team's people: roles, invitations, password resets, and whether posts need approval.

use leptos::prelude::*;

use super::Changes;
use crate::{
    client::{
        agent::Snippet,
        api, locale,
        reactive::{Derived, effect},
        store::use_store,
        ui::{Icon, Popover, Problem, Submission, TextInput, icon},
    },
    plan::{
        Person, Role,
        team::SettingsChange,
        wire::{Invitation, NewInvitation},
    },
};

/// A link that was just made, and what to do with it. The server cannot show it again.
type Handout = RwSignal<Option<(String, String)>>;

fn role_select(name: String, role: Signal<Role>, on_pick: impl Fn(Role) + 'static) -> impl IntoView {
    let option = move |choice: Role| view! { <option prop:selected=move || role.get() == choice>{choice.key()}</option> };
    view! {
        <select aria-label=name on:change=move |event| Role::from_key(&event_target_value(&event)).into_iter().for_each(&on_pick)>
            {Role::ALL.map(option).collect_view()}
        </select>
    }
}

pub fn section(changes: Changes) -> impl IntoView {
    let (store, submission, handout) = (use_store(), Submission::new(), Handout::new(None));
    let is_required = changes.value(|settings| settings.require_approval);
    let link = move || {
        let (advice, text) = handout.get()?;
        Some(view! { <p class="success" role="status">{advice}</p> <Snippet name="the link" text /> })
    };
    view! {
        <p class="hint">"Viewers read and comment. Editors also write, schedule and approve. Admins also manage people and the team’s settings."</p>
        <ul class="rows people" aria-label="People">
            <For each=move || store.team().people.clone() key=|person| (person.id, person.name.clone()) children=move |person| row(person, submission, handout) />
        </ul>
        <Problem of=submission.error />
        {store.is_at_least(Role::Admin).then(|| invitations(handout))}
        {link}
        <h3>"Review"</h3>
        <label class="check">
            <input type="checkbox" prop:checked=is_required on:change=move |event| changes.send(SettingsChange::RequireApproval(event_target_checked(&event))) />
            "A second person must approve a post before it goes out"
        </label>
    }
}

fn row(Person { id, name, email, role }: Person, submission: Submission, handout: Handout) -> impl IntoView {
    let (store, name) = (use_store(), StoredValue::new(name));
    // A refusal puts the control back.
    let role = Signal::derive(move || {
        submission.error.with(|_| store.team().person(id).map_or(role, |person| person.role))
    });
    let set_role = move |role| submission.send(store.request(api::post(&format!("people/{id}/role"), &role)));
    let reset = move |_| {
        submission.send(async move {
            let path: String = store.request(api::post(&format!("people/{id}/password-reset"), &())).await?;
            handout.set(Some((
                format!("Send this to {}. It sets a new password, once, within a day.", name.get_value()),
                store.origin() + &path,
            )));
            Ok(())
        });
    };
    let remove = move |_| submission.send(store.request(api::delete(format!("people/{id}"))));
    view! {
        <li>
            <p><strong dir="auto">{name.get_value()}</strong> <small>{email}</small></p>
            {role_select(format!("Role of {}", name.get_value()), role, set_role)}
            <Popover name=format!("More for {}", name.get_value()) class="button quiet square" button=|| icon(Icon::More)>
                <div class="menu">
                    <button data-closes on:click=reset>{icon(Icon::Link)} "Make a password-reset link"</button>
                    <button data-closes class="danger" on:click=remove>{icon(Icon::Leave)} "Remove from the team"</button>
                    <p class="menu-note">"Removing ends their sign-ins and tokens at once. Their posts stay."</p>
                </div>
            </Popover>
        </li>
    }
}

fn invitations(handout: Handout) -> impl IntoView {
    let (store, submission, open) = (use_store(), Submission::new(), RwSignal::new(Vec::<Invitation>::new()));
    let (name, role) = (RwSignal::new(String::new()), RwSignal::new(Role::Editor));
    let refresh =
        move || async move { store.request(api::get("invitations")).await.map(|list| open.set(list)) };
    // Somebody who joins has used theirs.
    let members = Derived::new(move |_| store.team().people.len());
    effect(move || members.with(|_| submission.send(refresh())));
    let invite = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let new = NewInvitation { name: name.get(), role: role.get() };
        submission.send(async move {
            let path: String = store.request(api::post("invitations", &new)).await?;
            handout.set(Some((
                format!("Send this to {}. It works once, within a week.", new.name),
                store.origin() + &path,
            )));
            name.set(String::new());
            refresh().await
        });
    };
    let row = move |Invitation { id, name, role, expires_at }| {
        let withdraw = move |_| {
            handout.set(None);
            submission.send(async move {
                store.request::<()>(api::delete(format!("invitations/{id}"))).await?;
                refresh().await
            });
        };
        view! {
            <li>
                <span dir="auto">{name.clone()}</span>
                <small>{role.key()} " · until " {locale::day(store.team().zone.local(expires_at).date(), store.today.get())}</small>
                <button class="button small" on:click=withdraw>"Withdraw" <span class="unseen">" " {name}</span></button>
            </li>
        }
    };
    view! {
        <h3>"Invite somebody"</h3>
        <ul class="rows" aria-label="Open invitations"><For each=move || open.get() key=|invitation| invitation.id children=row /></ul>
        <form class="form-row" on:submit=invite>
            <TextInput name="Who is it for?" value=name />
            {role_select("Their role".to_owned(), role.into(), move |picked| role.set(picked))}
            <button class="button primary">"Make an invitation link"</button>
        </form>
        <Problem of=submission.error />
    }
}
