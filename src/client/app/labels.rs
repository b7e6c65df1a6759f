//! A filter names its label, so it has to follow when a colleague renames or removes that.

use leptos::prelude::*;

use crate::{
    client::{
        state::{use_screen, use_store},
        ui::{Toast, use_toasts},
    },
    plan::{
        Filter,
        labels::{self, LabelChanges},
    },
};

pub fn follow_in_filter() {
    let (store, screen, toasts) = (use_store(), use_screen(), use_toasts());
    let follow = move |after: &Vec<labels::Label>, before: Option<&Vec<labels::Label>>, _| {
        let (filter, before) = (screen.filter.get_untracked(), before?);
        let name = filter.label.clone()?;
        let is_in = |list: &[labels::Label]| list.iter().any(|label| labels::same(&label.name, &name));
        if is_in(before) && !is_in(after) {
            let label = LabelChanges::between(before, after).renamed(&name).map(str::to_owned);
            if label.is_none() {
                toasts.show(Toast::new(format!("The label “{name}” is gone, so its filter is off.")));
            }
            screen.correct_filter(&Filter { label, ..filter });
        }
        Some(())
    };
    Effect::watch(move || store.team().settings.labels.clone(), follow, false);
}
