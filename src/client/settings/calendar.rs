//! The team's zone and the first day of its week.

use chrono::Weekday;
use leptos::prelude::*;

use super::Changes;
use crate::{
    client::{locale, ui::ZoneSelect},
    plan::team::SettingsChange,
};

pub fn week(starts_on: Weekday) -> impl Iterator<Item = Weekday> {
    std::iter::successors(Some(starts_on), |day| Some(day.succ())).take(7)
}

pub fn section(changes: Changes) -> impl IntoView {
    let (zone, first_day) = (
        changes.value(|settings| settings.timezone.clone()),
        changes.value(|settings| settings.week_starts_on),
    );
    let option = move |day: Weekday| view! { <option value=day.to_string() prop:selected=move || first_day.get() == day>{locale::weekday(day)}</option> };
    let pick_day = move |event| {
        event_target_value(&event)
            .parse()
            .into_iter()
            .for_each(|day| changes.send(SettingsChange::WeekStartsOn(day)))
    };
    view! {
        <ZoneSelect zone on_pick=move |name| changes.send(SettingsChange::Timezone(name)) />
        <p class="hint">"Everyone sees the calendar in this zone. Changing it keeps the moment at which each post goes out, so their clock times shift."</p>
        <label class="field">
            <span>"The week starts on"</span>
            <select on:change=pick_day>{week(Weekday::Mon).map(option).collect_view()}</select>
        </label>
    }
}
