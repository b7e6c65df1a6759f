//! Links in what people write for each other. Only http and https ones become clickable.

use std::ops::Range;

use leptos::prelude::*;

use crate::plan::length;

pub fn web_links(text: &str) -> impl Iterator<Item = Range<usize>> {
    length::links(text).into_iter().filter(|link| {
        let scheme = text[link.clone()].split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        matches!(scheme.as_deref(), Some("http" | "https"))
    })
}

pub fn anchor(address: String) -> impl IntoView {
    view! {
        <a href=address.clone() target="_blank" rel="noreferrer external">
            {address.clone()}
        </a>
    }
}

pub fn linked(text: &str) -> impl IntoView + use<> {
    let mut from = 0;
    let mut up_to = |link: Range<usize>| text[std::mem::replace(&mut from, link.end)..link.start].to_owned();
    let pieces =
        web_links(text).map(|link| (up_to(link.clone()), anchor(text[link].to_owned()))).collect_view();
    (pieces, text[from..].to_owned())
}
