//! The team's people: roles, invitations, password resets, and whether posts need approval.

use leptos::prelude::*;

use super::{
    Changes,
    handouts::{Handout, Kind},
};
use crate::{
    client::{
        platform::{api, locale},
        state::use_store,
        ui::{Icon, Popover, Problem, Select, Submission, TextInput, icon},
    },
    plan::{Person, Role, team::SettingsChange},
    wire::{Invitation, Issued, NewInvitation},
};

fn role_select(
    name: String,
    role: Signal<Role>,
    on_pick: impl Fn(Role) + Send + Sync + 'static,
) -> impl IntoView {
    let options = Vec::from(Role::ALL.map(|role| (role.key().to_owned(), role.key().to_owned())));
    let value = Signal::derive(move || role.get().key().to_owned());
    let on_pick = move |key: String| {
        if let Some(role) = Role::from_key(&key) {
            on_pick(role);
        }
    };
    view! { <Select name options value on_pick /> }
}

pub fn section(changes: Changes) -> impl IntoView {
    let (store, submission) = (use_store(), Submission::new());
    let is_required = changes.value(|settings| settings.require_approval);
    view! {
        <p class="hint">
            "Viewers read and comment. Editors also write, schedule and approve. Admins also manage people and the team’s settings."
        </p>
        <ul class="rows people" aria-label="People">
            <For
                each=move || store.team().people.clone()
                key=|person| (person.id, person.name.clone())
                children=move |person| row(changes, person, submission)
            />
        </ul>
        <Problem of=submission.error />
        {changes.handouts.view(Kind::PasswordReset)}
        <Show when=move || store.is_at_least(Role::Admin)>{invitations(changes)}</Show>
        <h3>"Review"</h3>
        <label class="check">
            <input
                type="checkbox"
                prop:checked=is_required
                on:change=move |event| {
                    changes.send(SettingsChange::RequireApproval(event_target_checked(&event)))
                }
            />
            "A second person must approve a post before it goes out"
        </label>
    }
}

fn row(changes: Changes, Person { id, name, email, role }: Person, submission: Submission) -> impl IntoView {
    let (store, name) = (use_store(), StoredValue::new(name));
    // A refusal, or a question that is cancelled, puts the control back.
    let role = Signal::derive(move || {
        submission.error.track();
        changes.asked.track();
        store.team().person(id).map_or(role, |person| person.role)
    });
    let send_role =
        move |role: Role| submission.send(store.request(api::post(&format!("people/{id}/role"), &role)));
    let set_role = move |role: Role| {
        match id == store.me().id {
        true => changes.ask(
            format!("Lower your own role to {}?", role.key()),
            "You will no longer manage people or the team’s settings, and links that you handed out stop working. Only another admin can change it back.",
            "Lower my role",
            move || send_role(role),
        ),
        false => send_role(role),
    }
    };
    let reset = move |_| {
        submission.send(async move {
            let path: String = store.request(api::post(&format!("people/{id}/password-reset"), &())).await?;
            let advice =
                format!("Send this to {}. It sets a new password, once, within a day.", name.get_value());
            changes.handouts.add(Handout {
                kind: Kind::PasswordReset,
                key: id.to_string(),
                advice,
                text: store.origin() + &path,
            });
            Ok(())
        });
    };
    let remove = move |_| {
        let consequence = "Their sign-ins and tokens end at once, any profile of their own is disconnected, and this cannot be undone. Their posts stay.";
        changes.ask(
            format!("Remove {} from the team?", name.get_value()),
            consequence,
            "Remove",
            move || {
                submission.send(async move {
                    store.request::<()>(api::delete(format!("people/{id}"))).await?;
                    changes.handouts.retain(Kind::PasswordReset, |key| key != id.to_string());
                    Ok(())
                });
            },
        );
    };
    view! {
        <li>
            <p>
                <strong dir="auto" translate="no">
                    {name.get_value()}
                </strong>
                <small>{email}</small>
            </p>
            {role_select(format!("Role of {}", name.get_value()), role, set_role)}
            <Popover
                name=format!("More for {}", name.get_value())
                class="button quiet square"
                button=|| icon(Icon::More)
            >
                <div class="menu">
                    <button data-closes on:click=reset>
                        {icon(Icon::Link)}
                        "Make a password-reset link"
                    </button>
                    <button data-closes class="danger" on:click=remove>
                        {icon(Icon::Leave)}
                        "Remove from the team"
                    </button>
                </div>
            </Popover>
        </li>
    }
}

fn invitations(changes: Changes) -> impl IntoView {
    let (store, submission, open) = (use_store(), Submission::new(), RwSignal::new(Vec::<Invitation>::new()));
    let (name, role) = (RwSignal::new(String::new()), RwSignal::new(Role::Editor));
    let refresh = move || async move {
        // One that is made while this is on its way is not in the answer, and still works.
        let known = untrack(|| changes.handouts.of(Kind::Invitation));
        let list: Vec<Invitation> = store.request(api::get("invitations")).await?;
        let works = |key: &str| {
            list.iter().any(|open| open.id.to_string() == key) || known.iter().all(|old| old.key != key)
        };
        changes.handouts.retain(Kind::Invitation, works);
        open.set(list);
        Ok(())
    };
    // Somebody who joins has used theirs.
    let members = Memo::new(move |_| store.team().people.len());
    Effect::new(move || {
        members.get();
        submission.load(refresh());
    });
    let invite = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let new = NewInvitation { name: name.get(), role: role.get() };
        submission.send(async move {
            let Issued { id, secret } = store.request(api::post("invitations", &new)).await?;
            let advice = format!("Send this to {}. It works once, within a week.", new.name);
            changes.handouts.add(Handout {
                kind: Kind::Invitation,
                key: id.to_string(),
                advice,
                text: store.origin() + &secret,
            });
            name.set(String::new());
            refresh().await
        });
    };
    let row = move |Invitation { id, name, role, expires_at }| {
        let withdraw = move |_| {
            submission.send(async move {
                store.request::<()>(api::delete(format!("invitations/{id}"))).await?;
                refresh().await
            });
        };
        view! {
            <li>
                <span dir="auto" translate="no">
                    {name.clone()}
                </span>
                <small>
                    {role.key()} " · until "
                    {move || locale::day(store.team().zone.local(expires_at).date(), store.today.get())}
                </small>
                <button class="button small" on:click=withdraw>
                    "Withdraw"
                    <span class="unseen">" " {name}</span>
                </button>
            </li>
        }
    };
    view! {
        <h3>"Invite somebody"</h3>
        <form class="form-row" on:submit=invite>
            <TextInput name="Who is it for?" value=name />
            {role_select("Their role".to_owned(), role.into(), move |picked| role.set(picked))}
            <button class="button primary">"Make an invitation link"</button>
        </form>
        <Problem of=submission.error />
        {changes.handouts.view(Kind::Invitation)}
        <ul class="rows" aria-label="Open invitations">
            <For each=move || open.get() key=|invitation| invitation.id children=row />
        </ul>
    }
}
