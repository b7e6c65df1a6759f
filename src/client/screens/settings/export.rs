//! Taking the plan elsewhere: as a file, or as a calendar feed.

use leptos::prelude::*;

use super::{
    Changes,
    handouts::{Handout, Kind},
};
use crate::{
    client::{
        platform::{api, locale},
        state::{use_screen, use_store},
        ui::{Icon, Problem, Submission, icon},
    },
    plan::{Filter, Instant, calendar::parse_date},
    wire::sheets::Format,
};

const FORMATS: [(Format, &str, &str); 4] = [
    (Format::Xlsx, "Excel workbook", "For Excel and Google Sheets"),
    (Format::Csv, "CSV", "For any spreadsheet"),
    (Format::Json, "JSON", "For scripts"),
    (Format::Ics, "iCalendar", "Dated posts only"),
];

pub fn section(changes: Changes) -> impl IntoView {
    let (filter, is_filtered) = (use_screen().filter, RwSignal::new(true));
    let (from, to) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let wanted = move || Filter {
        from: parse_date(&from.read()),
        to: parse_date(&to.read()),
        ..if is_filtered.get() { filter.get() } else { Filter::default() }
    };
    let about_dates = move || match wanted() {
        Filter { from: Some(from), to: Some(to), .. } if from > to => {
            "The last day is before the first, so the file will be empty."
        }
        Filter { from: None, to: None, .. } => "Leave both empty for all dates, and the drafts.",
        _ => "Drafts have no date, so they are left out.",
    };
    let row = move |(format, name, hint): (Format, &'static str, &'static str)| {
        let address = move || {
            let filter = serde_json::to_string(&wanted());
            format!(
                "/api/export?format={}&filter={}",
                format.key(),
                js_sys::encode_uri_component(&filter.unwrap_or_default())
            )
        };
        view! {
            <li>
                <strong>{name}</strong>
                <small>{hint}</small>
                <a class="button small" href=address download rel="external">
                    {icon(Icon::Download)}
                    "Download"
                    <span class="unseen">" " {name}</span>
                </a>
            </li>
        }
    };
    view! {
        <h3>"Export"</h3>
        <p class="hint">
            "Titles, each account’s copy and time, first comments, labels, notes and where each post went out. Media, alt text, comments, reviews, owners, history "
            "and the trash are left out: only a backup has them. The workbook, the CSV and the JSON import back as they are."
        </p>
        <div class="form-row">
            <label class="field">
                <span>"First day"</span>
                <input type="date" on:input=move |event| from.set(event_target_value(&event)) />
            </label>
            <label class="field">
                <span>"Last day"</span>
                <input type="date" on:input=move |event| to.set(event_target_value(&event)) />
            </label>
        </div>
        <p class="hint" role="status">
            {about_dates}
        </p>
        <Show when=move || *filter.read() != Filter::default()>
            <label class="check">
                <input type="checkbox" bind:checked=is_filtered />
                "Only the posts that pass the calendar’s filters"
            </label>
        </Show>
        <ul class="rows">{FORMATS.map(row).collect_view()}</ul>
        {feed(changes)}
    }
}

fn feed(changes: Changes) -> impl IntoView {
    let (store, submission) = (use_store(), Submission::new());
    let made_at = RwSignal::new(None::<Instant>);
    submission.load(async move { store.request(api::get("me/feed")).await.map(|at| made_at.set(at)) });
    let make = move || {
        submission.send(async move {
            let path: String = store.request(api::post("me/feed", &())).await?;
            let advice = "Copy it now: it is shown only this once.".to_owned();
            changes.handouts.add(Handout {
                kind: Kind::Feed,
                key: String::new(),
                advice,
                text: store.origin() + &path,
            });
            made_at.set(Some(store.now()));
            Ok(())
        });
    };
    let end = move || {
        submission.send(async move {
            store.request::<()>(api::delete("me/feed")).await?;
            changes.handouts.retain(Kind::Feed, |_| false);
            made_at.set(None);
            Ok(())
        });
    };
    let consequence =
        "Calendars that use the present address stop getting the plan, and this cannot be undone.";
    let ask_to_make = move |_| match made_at.get() {
        Some(_) => changes.ask("Replace your feed’s address?".to_owned(), consequence, "Replace", make),
        None => make(),
    };
    let ask_to_end = move |_| changes.ask("Turn your feed off?".to_owned(), consequence, "Turn it off", end);
    let state = move || {
        let day = locale::day(store.team().zone.local(made_at.get()?).date(), store.today.get());
        Some(view! { <p>"Your feed has been on since " {day} ". A new address ends the old one."</p> })
    };
    view! {
        <h3>"Calendar feed"</h3>
        <p class="hint">
            "See the plan in Google Calendar (Other calendars, From URL) or Outlook (Add calendar, Subscribe from web). "
            "They must be able to reach this server. Anyone who has the address can read the dated posts."
        </p>
        <Problem of=submission.error />
        {state}
        <div class="form-row">
            <button class="button" on:click=ask_to_make>
                {move || if made_at.read().is_some() { "Make a new address" } else { "Make my feed address" }}
            </button>
            <Show when=move || made_at.read().is_some()>
                <button class="button danger" on:click=ask_to_end>
                    "Turn off"
                </button>
            </Show>
        </div>
        {changes.handouts.view(Kind::Feed)}
    }
}
