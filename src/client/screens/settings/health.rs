//! How the server's storage is doing, for admins.

use leptos::prelude::*;

use crate::{
    client::{
        platform::{api, locale},
        state::use_store,
        ui::{Banner, Icon, Problem, Submission, icon},
    },
    plan::{
        Role,
        limits::{counted, grouped},
    },
    wire::health::{FolderHealth, Health, Trouble},
};

pub fn section() -> impl IntoView {
    let (store, submission, health) = (use_store(), Submission::new(), RwSignal::new(None::<Health>));
    if store.is_at_least(Role::Admin) {
        submission
            .load(async move { store.request(api::get("health")).await.map(|now| health.set(Some(now))) });
    }
    let facts = move |FolderHealth { last_backup, backups, database_bytes, free_bytes, sound_at }| {
        let backup = last_backup.map_or_else(
            || "None yet. The first is taken within an hour.".to_owned(),
            |day| {
                format!("{} · {} kept", locale::day(day, store.today.get()), counted(backups, "daily backup"))
            },
        );
        let soundness = sound_at.map_or_else(
            || "Not found sound since the server started".to_owned(),
            |at| format!("Found sound {}", locale::moment(store.team().zone.local(at), store.today.get())),
        );
        view! {
            <ul class="rows">
                <li>
                    <strong>"Last good backup"</strong>
                    <small>{backup}</small>
                </li>
                <li>
                    <strong>"Room on the disk"</strong>
                    <small>{size(free_bytes)} " free"</small>
                </li>
                <li>
                    <strong>"Database"</strong>
                    <small>{size(database_bytes)} " · " {soundness}</small>
                </li>
            </ul>
            <p class="hint">"The backups share the database’s disk, so have them copied elsewhere too."</p>
        }
    };
    let report = move |Health { troubles, folder }| {
        let elsewhere = folder
            .is_none()
            .then_some("The data is in PostgreSQL. Its backups and its disk are its operator’s to watch.");
        view! {
            {troubles.is_empty().then(|| view! { <p>{icon(Icon::Check)} " All is well."</p> })}
            {troubles.into_iter().map(trouble).collect_view()}
            {folder.map(facts)}
            <p class="hint">{elsewhere}</p>
        }
    };
    view! {
        <h3>"Health"</h3>
        <Problem of=submission.error />
        {move || health.get().map(report)}
    }
}

fn trouble(trouble: Trouble) -> impl IntoView {
    let advice = trouble.advice();
    let cause = match trouble {
        Trouble::Damaged(cause) | Trouble::BackupFailed(cause) => Some(format!(" The cause: {cause}")),
        Trouble::FilesLeftOut(files) => Some(format!(" Files left out: {files}.")),
        Trouble::NoAnswer | Trouble::LittleRoom | Trouble::QueueStalled => None,
    };
    view! {
        <Banner>
            <span>{advice} {cause}</span>
        </Banner>
    }
}

fn size(bytes: u64) -> String {
    match usize::try_from(bytes.div_ceil(1_000_000)).unwrap_or(usize::MAX) {
        megabytes @ ..10_000 => format!("{} MB", grouped(megabytes)),
        megabytes => format!("{} GB", grouped(megabytes / 1_000)),
    }
}
