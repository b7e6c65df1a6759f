//! The controls for how the file is read: its sheet, date order, zone, network names and columns.

use leptos::prelude::*;

use super::{
    Importing, accounts,
    parts::{part, select},
};
use crate::{
    client::{state::use_store, ui::ZoneSelect},
    plan::{AccountKey, Settings, limits::counted},
    wire::sheets::{Choices, Column, DateOrder, Holds},
};

pub fn controls(importing: Importing) -> impl IntoView {
    let team = use_store().team();
    let (home, team) = (team.zone.name.clone(), StoredValue::new(team));
    let read_in = part(importing, |layout| layout.zone.clone());
    let zone = Memo::new(move |_| {
        Some(read_in.get()).filter(|zone| !zone.is_empty()).unwrap_or_else(|| home.clone())
    });
    let (is_remembered, hidden) =
        (part(importing, |layout| layout.is_remembered), part(importing, |layout| layout.hidden_rows));
    let forget = move |_| {
        importing.correct(|choices| {
            *choices = Choices { sheet: choices.sheet.take(), fresh: true, ..Choices::default() }
        })
    };
    let include_hidden =
        move |event| importing.correct(|choices| choices.hidden_rows = event_target_checked(&event));
    let (sheets, doubtful) = (
        part(importing, |layout| layout.sheets.clone()),
        part(importing, |layout| layout.doubtful_date.clone()),
    );
    let (unknown, columns) = (
        part(importing, |layout| layout.unknown_networks.clone()),
        part(importing, |layout| layout.columns.clone()),
    );
    // A column is drawn again when it comes to be for an account that is not yet among its options.
    let column_key = move |column: &Column| {
        let new_account = column.holds.account().filter(|key| !team.read_value().settings.is_on(*key));
        (column.letter.clone(), column.name.clone(), column.example.clone(), new_account)
    };
    view! {
        <h3 dir="auto" translate="no">
            {importing.file_name()}
        </h3>
        <Show when=move || is_remembered.get()>
            <p class="import-remembered">
                "Read as you chose for these headers before." <button class="button small" on:click=forget>
                    "Start afresh"
                </button>
            </p>
        </Show>
        {move || Some(sheets.get()).filter(|names| names.len() > 1).map(|names| sheet(importing, names))}
        {move || doubtful.get().map(|date| date_order(importing, &date))}
        <ZoneSelect zone on_pick=move |name| importing.correct(|choices| choices.zone = Some(name)) />
        <p class="hint">"For times that name no zone of their own."</p>
        <Show when=move || { hidden.get() > 0 }>
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=move || importing.choices.read().hidden_rows
                    on:change=include_hidden
                />
                {move || format!("Include {}", counted(hidden.get(), "hidden row"))}
            </label>
        </Show>
        {accounts::controls(importing)}
        <Show when=move || !unknown.read().is_empty()>
            <h3>"Other networks"</h3>
        </Show>
        <For
            each=move || unknown.get()
            key=String::clone
            children=move |name| network(importing, name, &team.read_value().settings)
        />
        <h3>"Columns"</h3>
        <For
            each=move || columns.get()
            key=column_key
            children=move |shown| column(importing, shown, &team.read_value().settings)
        />
    }
}

fn sheet(importing: Importing, names: Vec<String>) -> impl IntoView {
    // Another sheet has other columns.
    let pick = move |name| {
        importing.correct(|choices| {
            *choices = Choices { sheet: Some(name), zone: choices.zone.take(), ..Choices::default() }
        })
    };
    let options = names.into_iter().map(|name| (name.clone(), name)).collect();
    select(
        "Sheet".to_owned(),
        "Sheet".to_owned(),
        String::new(),
        options,
        part(importing, |layout| layout.sheet.clone()).into(),
        Callback::new(pick),
    )
}

fn date_order(importing: Importing, example: &str) -> impl IntoView + use<> {
    const ORDERS: [(Option<DateOrder>, &str); 3] = [
        (None, "Choose…"),
        (Some(DateOrder::DayFirst), "Day first"),
        (Some(DateOrder::MonthFirst), "Month first"),
    ];
    let current = part(importing, |layout| {
        ORDERS.iter().filter(|(order, _)| *order == layout.dates).map(|(_, name)| *name).collect()
    });
    let pick = move |name: String| {
        importing.correct(|choices| {
            choices.dates = ORDERS.iter().find(|(_, known)| *known == name).and_then(|(order, _)| *order)
        });
    };
    let options = ORDERS.map(|(_, name)| (name.to_owned(), name.to_owned())).into();
    select(
        "Date order".to_owned(),
        "Date order".to_owned(),
        example.to_owned(),
        options,
        current.into(),
        Callback::new(pick),
    )
}

fn network(importing: Importing, name: String, settings: &Settings) -> impl IntoView + use<> {
    let named = StoredValue::new(name.clone());
    let current = move || {
        let choices = importing.choices.read();
        let chosen = choices
            .networks
            .iter()
            .find(|(name, _)| name.to_lowercase() == named.read_value().to_lowercase());
        chosen.map(|(_, account)| account.to_string()).unwrap_or_default()
    };
    let pick = move |key: String| {
        importing.correct(|choices| {
            choices.networks.retain(|name, _| name.to_lowercase() != named.read_value().to_lowercase());
            choices.networks.extend(AccountKey::parse(&key).map(|account| (named.get_value(), account)));
        });
    };
    let options =
        std::iter::once((String::new(), "Leave out".to_owned())).chain(accounts::options(settings)).collect();
    select(name.clone(), name, String::new(), options, Signal::derive(current), Callback::new(pick))
}

fn column(
    importing: Importing,
    Column { letter, name, example, holds, caption }: Column,
    settings: &Settings,
) -> impl IntoView + use<> {
    let choices = Holds::choices(&settings.accounts());
    let option = |holds: &Holds| (holds.key(), holds.caption(|account| settings.caption(account)));
    let other = (!choices.contains(&holds)).then(|| (holds.key(), caption));
    let options = choices.iter().map(option).chain(other).collect();
    let name = if name.is_empty() { format!("Column {letter}") } else { name };
    let ours = letter.clone();
    let current = part(importing, move |layout| {
        layout
            .columns
            .iter()
            .filter(|column| column.letter == ours)
            .map(|column| String::from(column.holds))
            .collect()
    });
    let pick = move |key: String| {
        let Ok(holds) = Holds::try_from(key) else { return };
        importing.set_column(letter.clone(), holds);
    };
    select(name.clone(), name, example, options, current.into(), Callback::new(pick))
}
