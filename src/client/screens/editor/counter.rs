//! How much of an account's limit a text uses.

use std::ops::Range;

use leptos::prelude::*;

use crate::plan::{
    AccountKey,
    length::{self, Measure},
    limits::{grouped, listed},
};

/// The counter has room for the lengths of so many parts.
const PARTS_LISTED: usize = 4;

/// Where it lies in the text, and its length.
pub type Part = (Range<usize>, Measure);

/// `taken` is how much of the limit is used before the text begins.
pub fn measured(
    account: AccountKey,
    text: &str,
    parts: Vec<Range<usize>>,
    limit: u32,
    taken: u32,
) -> Vec<Part> {
    let measure = |part: Range<usize>| {
        let measure =
            length::measure(account.description().counting, &text[part.clone()], limit.saturating_sub(taken));
        (part, Measure { used: measure.used + taken, ..measure })
    };
    parts.into_iter().map(measure).collect()
}

/// The bytes that are past the limit.
pub fn excess(parts: Memo<Vec<Part>>) -> Signal<Vec<Range<usize>>> {
    Signal::derive(move || {
        parts
            .read()
            .iter()
            .filter_map(|(part, measure)| Some(part.start + measure.over_from?..part.end))
            .collect()
    })
}

pub fn counter(parts: Memo<Vec<Part>>, limit: Memo<u32>) -> impl IntoView {
    let used = Memo::new(move |_| parts.read().iter().map(|(_, measure)| measure.used).max().unwrap_or(0));
    let is_over = Memo::new(move |_| parts.read().iter().any(|(_, measure)| measure.over_from.is_some()));
    let thread = move || {
        let lengths: Vec<String> =
            parts.read().iter().map(|(_, measure)| grouped(measure.used as usize)).collect();
        match lengths.len() {
            0 | 1 => None,
            count @ ..=PARTS_LISTED => Some(format!("{count} parts: {}", lengths.join(" · "))),
            count => Some(format!("{count} parts")),
        }
    };
    let complaint = Memo::new(move |_| {
        let parts = parts.read();
        let long: Vec<_> =
            (1..).zip(parts.iter()).filter(|(_, (_, measure))| measure.over_from.is_some()).collect();
        let excess = long.first()?.1.1.excess;
        let fault = excess.map_or_else(|| "too long".to_owned(), |excess| format!("has {excess}"));
        Some(match long.as_slice() {
            _ if parts.len() == 1 => fault[..1].to_uppercase() + &fault[1..],
            [(number, _)] => format!("Part {number} {}{fault}", if excess.is_some() { "" } else { "is " }),
            _ => format!("Parts {} are too long", listed(long.iter().map(|(number, _)| number))),
        })
    });
    view! {
        <p class="counter" class:over=move || is_over.get()>
            <span class="counter-parts">{thread}</span>
            <strong role="status">{move || complaint.get()}</strong>
            <span
                class="ring"
                style=("--filled", move || format!("{}%", (used.get() * 100 / limit.get().max(1)).min(100)))
            ></span>
            <span translate="no">
                {move || format!("{} / {}", grouped(used.get() as usize), grouped(limit.get() as usize))}
            </span>
        </p>
    }
}
