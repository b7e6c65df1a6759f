//! What can be set of one account.

use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement};

use super::Changes;
use crate::{
    client::{
        platform::api,
        state::use_store,
        ui::{LineInput, Select},
    },
    plan::{
        Account, AccountKey, Error, Media,
        account::AccountChange,
        limits::{self, grouped},
        network::OtherLimit,
        team::SettingsChange,
    },
};

#[derive(Clone, Copy)]
struct Fields {
    changes: Changes,
    key: AccountKey,
}

pub fn fields(changes: Changes, key: AccountKey) -> impl IntoView {
    let fields = Fields { changes, key };
    view! {
        <div class="account-fields">
            {fields.line("Account name", "text", |account| account.name, AccountChange::Name)}
            {fields.line("Handle", "text", |account| account.handle, AccountChange::Handle)} {fields.poster()}
            {key
                .description()
                .server
                .map(|_| fields.line("Server", "text", |account| account.server, AccountChange::Server))}
            {fields.server_limit()}
            <div class="button-row">
                {fields
                    .check(
                        "New posts start with it".to_owned(),
                        |account| !account.is_occasional,
                        |is_usual| AccountChange::Occasional(!is_usual),
                    )} {fields.paid_limit()} {fields.picture()}
            </div>
        </div>
    }
}

impl Fields {
    fn send(self, change: AccountChange) {
        self.changes.send(SettingsChange::Account(self.key, change));
    }

    fn line(
        self,
        name: &'static str,
        kind: &'static str,
        read: fn(Account) -> String,
        change: fn(String) -> AccountChange,
    ) -> AnyView {
        let value = self.changes.value(move |settings| read(settings.account(self.key)));
        view! {
            <label class="field">
                <span>{name}</span>
                <LineInput name kind value on_set=move |text| self.send(change(text)) />
            </label>
        }
        .into_any()
    }

    fn check(
        self,
        name: String,
        read: impl Fn(Account) -> bool + Send + Sync + 'static,
        change: impl Fn(bool) -> AccountChange + 'static,
    ) -> AnyView {
        let is_checked = self.changes.value(move |settings| read(settings.account(self.key)));
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=is_checked
                    on:change=move |event| self.send(change(event_target_checked(&event)))
                />
                {name}
            </label>
        }
        .into_any()
    }

    fn server_limit(self) -> Option<AnyView> {
        let change = |text: String| AccountChange::Limit(text.parse().unwrap_or(0));
        (self.key.description().other_limit == OtherLimit::PerServer)
            .then(|| self.line("Character limit", "number", |account| account.limit.to_string(), change))
    }

    fn paid_limit(self) -> Option<AnyView> {
        let usual = self.key.description();
        let OtherLimit::Paid(paid) = usual.other_limit else { return None };
        let name = format!("Paid account: {} characters", grouped(paid as usize));
        let change = move |is_paid| AccountChange::Limit(if is_paid { paid } else { usual.limit });
        Some(self.check(name, move |account| account.limit == paid, change))
    }

    fn poster(self) -> impl IntoView {
        let store = use_store();
        let options = Memo::new(move |_| {
            let team = store.team();
            let people = team.people.iter().map(|person| (person.id.to_string(), person.name.clone()));
            [(String::new(), "Anybody".to_owned())].into_iter().chain(people).collect::<Vec<_>>()
        });
        let value = self.changes.value(move |settings| {
            let poster = settings.account(self.key).poster.filter(|id| store.team().person(*id).is_some());
            poster.map(|id| id.to_string()).unwrap_or_default()
        });
        view! {
            <div class="field">
                <span aria-hidden="true">"Who posts for it"</span>
                <Select
                    name="Who posts for it"
                    options
                    value
                    on_pick=move |id: String| self.send(AccountChange::Poster(id.parse().ok()))
                />
            </div>
        }
    }

    fn picture(self) -> impl IntoView {
        let (store, is_uploading) = (use_store(), RwSignal::new(false));
        let has_one = self.changes.value(move |settings| settings.account(self.key).picture.is_some());
        let upload = move |event: Event| {
            let input = event_target::<HtmlInputElement>(&event);
            let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
            input.set_value("");
            if file.size() > limits::IMAGE_BYTES as f64 {
                return self.changes.refusal.set(Some(limits::image_too_large()));
            }
            is_uploading.set(true);
            self.changes.send_when_ready(async move {
                let media = store.request::<Media>(api::upload("images", file)).await;
                is_uploading.try_set(false);
                match media? {
                    media if media.kind.is_image() => {
                        Ok(SettingsChange::Account(self.key, AccountChange::Picture(Some(media.id))))
                    }
                    _ => Err(Error::invalid("picture", "A picture must be a JPEG, PNG, GIF or WebP image.")),
                }
            });
        };
        let verb = move || match (is_uploading.get(), has_one.get()) {
            (true, _) => "Uploading…",
            (_, true) => "Change picture",
            (_, false) => "Add picture",
        };
        view! {
            <label class="link file-link">
                {verb}
                <input
                    class="unseen"
                    type="file"
                    accept="image/jpeg,image/png,image/gif,image/webp"
                    on:change=upload
                />
            </label>
            <Show when=move || has_one.get()>
                <button class="link" on:click=move |_| self.send(AccountChange::Picture(None))>
                    "Remove picture"
                </button>
            </Show>
        }
    }
}
