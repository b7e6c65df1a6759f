//! The team's weekly posting times.

use chrono::Weekday;
use leptos::prelude::*;

use super::{Changes, calendar::week};
use crate::{
    client::{
        platform::locale,
        ui::{Icon, Select, icon},
    },
    plan::{AccountKey, calendar::parse_time, slots::Slot, team::SettingsChange},
};

const WEEKDAYS: &str = "weekdays";
const EVERY_DAY: &str = "every day";

pub fn section(changes: Changes) -> impl IntoView {
    let (days, time) = (RwSignal::new(WEEKDAYS.to_owned()), RwSignal::new("14:00".to_owned()));
    let account = RwSignal::new(None::<AccountKey>);
    let owners = changes.value(|settings| {
        let mut accounts = settings.all_accounts();
        accounts.retain(|key| settings.is_on(*key) || settings.slots_of(Some(*key)).next().is_some());
        let accounts = accounts.into_iter().map(|key| (key.to_string(), settings.caption(key)));
        [(String::new(), "The whole team".to_owned())].into_iter().chain(accounts).collect::<Vec<_>>()
    });
    let owner = Signal::derive(move || account.get().map(String::from).unwrap_or_default());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(time) = parse_time(&time.read()) else { return };
        let is_chosen = |day: &Weekday| match days.read().as_str() {
            WEEKDAYS => !matches!(day, Weekday::Sat | Weekday::Sun),
            EVERY_DAY => true,
            one => one.parse() == Ok(*day),
        };
        changes.send(SettingsChange::AddSlots(
            week(Weekday::Mon)
                .filter(is_chosen)
                .map(|day| Slot { day, time, account: account.get() })
                .collect(),
        ));
    };
    let chip = move |slot: Slot| {
        let name = move || format!("{} {}", locale::weekday(slot.day), locale::time(slot.time));
        let remove = move |_| {
            changes.announce(SettingsChange::RemoveSlot(slot), move |_| {
                format!("Removed the slot on {}", name())
            })
        };
        view! {
            <button class="button small" aria-label=format!("Remove {}", name()) on:click=remove>
                {locale::time(slot.time)}
                {icon(Icon::Close)}
            </button>
        }
    };
    let row = move |day: Weekday| {
        let slots = changes.value(move |settings| {
            settings.slots_of(account.get()).filter(|slot| slot.day == day).copied().collect::<Vec<_>>()
        });
        view! {
            <li>
                <strong>{locale::weekday(day)}</strong>
                <div class="button-row">
                    <For each=move || slots.get() key=|slot| (slot.account, slot.time) children=chip />
                </div>
            </li>
        }
    };
    let first_day = changes.value(|settings| settings.week_starts_on);
    view! {
        <p class="hint">
            "Free slots show faintly on the calendar. “Next free slot” and agents’ plans fill them in order."
        </p>
        <div class="field">
            <span aria-hidden="true">"Slots of"</span>
            <Select
                name="Slots of"
                options=owners
                value=owner
                on_pick=move |key: String| account.set(AccountKey::parse(&key))
            />
        </div>
        <Show when=move || account.read().is_some()>
            <p class="hint">
                "A post takes these instead of the team’s if each of its accounts has slots of its own."
            </p>
        </Show>
        <ul class="rows slots">
            <For each=move || week(first_day.get()) key=|day| *day children=row />
        </ul>
        <form class="form-row" on:submit=add>
            <label class="field">
                <span>"Days"</span>
                <select on:change=move |event| days.set(event_target_value(&event))>
                    <option value=WEEKDAYS>"Weekdays"</option>
                    <option value=EVERY_DAY>"Every day"</option>
                    {week(Weekday::Mon)
                        .map(|day| view! { <option value=day.to_string()>{locale::weekday(day)}</option> })
                        .collect_view()}
                </select>
            </label>
            <label class="field">
                <span>"Time"</span>
                <input type="time" required bind:value=time />
            </label>
            <button class="button">"Add slot"</button>
        </form>
    }
}
