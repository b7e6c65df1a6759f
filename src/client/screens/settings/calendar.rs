//! The team's zone, the first day of its week, and its weekends.

use chrono::Weekday;
use leptos::prelude::*;

use super::Changes;
use crate::{
    client::{
        platform::locale,
        ui::{Select, ZoneSelect},
    },
    plan::team::SettingsChange,
};

pub fn week(starts_on: Weekday) -> impl Iterator<Item = Weekday> {
    std::iter::successors(Some(starts_on), |day| Some(day.succ())).take(7)
}

pub fn section(changes: Changes) -> impl IntoView {
    let (zone, first_day) = (
        changes.value(|settings| settings.timezone.clone()),
        changes.value(|settings| settings.week_starts_on.to_string()),
    );
    let are_narrow = changes.value(|settings| settings.narrow_weekends);
    let days = Vec::from_iter(week(Weekday::Mon).map(|day| (day.to_string(), locale::weekday(day))));
    let pick_day = move |day: String| {
        if let Ok(day) = day.parse() {
            changes.send(SettingsChange::WeekStartsOn(day));
        }
    };
    view! {
        <ZoneSelect zone on_pick=move |name| changes.send(SettingsChange::Timezone(name)) />
        <p class="hint">
            "Everyone sees the calendar in this zone. Changing it keeps the moment at which each post goes out, so their clock times shift."
        </p>
        <div class="field">
            <span aria-hidden="true">"The week starts on"</span>
            <Select name="The week starts on" options=days value=first_day on_pick=pick_day />
        </div>
        <label class="check">
            <input
                type="checkbox"
                prop:checked=are_narrow
                on:change=move |event| {
                    changes.send(SettingsChange::NarrowWeekends(event_target_checked(&event)))
                }
            />
            "Narrow Saturday and Sunday while they are empty"
        </label>
    }
}
