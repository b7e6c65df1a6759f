//! The posts as they will be, what is left out, and what deserves a look.

use leptos::prelude::*;

use super::{Importing, accounts, changed};
use crate::{
    client::{
        platform::locale,
        state::{Store, use_store},
        ui::{Icon, icon, label_chip, network_mark},
    },
    plan::{
        AccountKey, Status,
        limits::{counted, grouped},
    },
    wire::sheets::{BesideCopy, Column, DateOrder, Excerpt, Layout, Preview, PreviewPost, Remark, extent},
};

/// A list this short is shown open.
const FEW: usize = 5;

pub fn summary(preview: &Preview) -> String {
    match preview.layout.question {
        Some(_) => "One question first.".to_owned(),
        None => format!(
            "{}, {} left out.",
            extent(preview.posts.total, preview.updates),
            counted(preview.skipped.total, "row")
        ),
    }
}

pub fn posts(importing: Importing) -> impl IntoView {
    let store = use_store();
    let rest = move || {
        let Preview { layout, posts, skipped, warnings, .. } = importing.preview.get()?;
        if layout.question.is_some() {
            return Some(ask(importing, layout).into_any());
        }
        let zone = store.team().zone.city();
        let heading = match posts.first.len() {
            0 => "Nothing to add".to_owned(),
            shown if shown < posts.total => {
                format!("The first {shown} of {}, in {zone} time", counted(posts.total, "post"))
            }
            shown => format!("{}, in {zone} time", counted(shown, "post")),
        };
        let cards = posts.first.into_iter().map(|shown| post(store, shown)).collect_view();
        Some(
            view! {
                {remarks(format!("{} left out", counted(skipped.total, "row")), skipped)}
                {remarks(format!("{} to check", counted(warnings.total, "thing")), warnings)}
                <h3>{heading}</h3>
                <ul class="import-posts">{cards}</ul>
            }
            .into_any(),
        )
    };
    view! {
        {accounts::notices(importing)}
        {changed::section(importing)}
        {rest}
    }
}

fn ask(importing: Importing, Layout { question, tie, columns, .. }: Layout) -> impl IntoView {
    let order = move |(order, name): (DateOrder, &'static str)| {
        view! {
            <button class="button" on:click=move |_| importing.correct(|choices| choices.dates = Some(order))>
                {name}
            </button>
        }
    };
    let (prompt, answers) = match tie {
        Some(tie) => {
            let tied = columns.into_iter().filter(|column| tie.letters.contains(&column.letter));
            let answer = move |Column { letter, name, .. }| {
                let name =
                    if name.is_empty() { format!("Column {letter}") } else { format!("{name} ({letter})") };
                view! {
                    <button
                        class="button"
                        dir="auto"
                        on:click=move |_| importing.set_column(letter.clone(), tie.holds)
                    >
                        {name}
                    </button>
                }
            };
            (" Which is it?", tied.map(answer).collect_view().into_any())
        }
        None if question.as_ref().is_some_and(|question| question.field.as_deref() == Some("dates")) => {
            let orders = [(DateOrder::DayFirst, "Day first"), (DateOrder::MonthFirst, "Month first")];
            (" Which comes first?", orders.map(order).collect_view().into_any())
        }
        None if question.as_ref().is_some_and(|question| question.field.as_deref() == Some("accounts")) => {
            ("", ().into_any())
        }
        None => (" Under Columns, say which one holds the copy.", ().into_any()),
    };
    view! {
        <div class="refusal" role="alert">
            <p>{question.map(|question| question.message)} {prompt}</p>
            <div class="form-row">{answers}</div>
        </div>
    }
}

fn remarks(heading: String, Excerpt { first, total }: Excerpt<Remark>) -> Option<impl IntoView> {
    let rest = (total > first.len()).then(|| {
        format!("And {} more. “postboard import --dry-run” lists them all.", grouped(total - first.len()))
    });
    // What is said of the whole file must not be missed.
    let is_open = total <= FEW || first.first().is_some_and(|remark| remark.row.is_none());
    let item = |Remark { row, message }| view! { <li>{row.map(|row| view! { <strong>"Row " {row} ": "</strong> })} {message}</li> };
    (total > 0).then(|| {
        view! {
            <details class="import-remarks" open=is_open>
                <summary>{heading.clone()}</summary>
                <ul tabindex="0" aria-label=heading>
                    {first.into_iter().map(item).collect_view()}
                    {rest.map(|rest| view! { <li>{rest}</li> })}
                </ul>
            </details>
        }
    })
}

fn copy_for(
    account: AccountKey,
    text: String,
    BesideCopy { caption, own_time, first_comment, content_warning }: BesideCopy,
) -> impl IntoView {
    let heading: Vec<String> = caption.into_iter().chain(own_time.map(locale::time)).collect();
    let line = |start: &'static str, text: String| {
        (!text.is_empty()).then(|| view! { <small>{start} {text}</small> })
    };
    view! {
        <div>
            {network_mark(account.network())} <div class="import-copy" dir="auto" translate="no">
                {line("", heading.join(" · "))}
                {line("Content warning: ", content_warning)}
                <p dir="auto">{text}</p>
                {line("First comment: ", first_comment)}
            </div>
        </div>
    }
}

fn post(
    store: Store,
    PreviewPost { row, title, copy, mut beside_copy, local, status, labels, owner, notes }: PreviewPost,
) -> impl IntoView {
    let (team, today) = (store.team(), store.today.get());
    let when = local.map_or_else(|| "Draft".to_owned(), |local| locale::moment(local, today));
    let copy = copy
        .into_iter()
        .map(|(account, text)| copy_for(account, text, beside_copy.remove(&account).unwrap_or_default()));
    view! {
        <li>
            <div class="import-post-head">
                <strong dir="auto" translate="no">
                    {title}
                </strong>
                {labels.iter().map(|label| label_chip(&team.settings, label)).collect_view()}
                <small>
                    {owner.map(|owner| format!("{owner} · "))}
                    {(status == Status::Posted)
                        .then(|| {
                            view! {
                                {icon(Icon::Check)}
                                " Posted · "
                            }
                        })} {when} " · row " {row}
                </small>
            </div>
            {copy.collect_view()}
            {(!notes.is_empty())
                .then(|| {
                    view! {
                        <p class="hint" dir="auto" translate="no">
                            {notes}
                        </p>
                    }
                })}
        </li>
    }
}
