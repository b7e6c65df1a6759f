//! The connections that have died or will end, for those who can mend them.

use leptos::prelude::*;

use crate::{
    client::{
        platform::{api, locale, tasks::Tasks},
        state::{Store, address, use_store},
    },
    plan::{AccountKey, limits::counted},
    wire::connecting::{AffectedPost, ConnectionWarning},
};

const ASK_AGAIN_SECONDS: i64 = 600;

#[derive(Clone, Copy)]
pub struct Warnings {
    store: Store,
    all: Memo<Vec<ConnectionWarning>>,
}

impl Warnings {
    /// They follow the team and the posts in this tab at once, and other posts within minutes.
    pub fn new() -> Self {
        let (store, tasks, answer) = (use_store(), Tasks::new(), RwSignal::new(Vec::new()));
        let causes = Memo::new(move |_| {
            let team = store.team();
            let period = store.ticking_now().0 / ASK_AGAIN_SECONDS;
            team.publishing.may_stop_posts().then(|| (team.revision, period, affected_here(store)))
        });
        Effect::new(move || {
            let asked = causes.get();
            if asked.is_none() {
                return answer.set(Vec::new());
            }
            tasks.spawn(async move {
                if let Ok(warnings) = store.request(api::get("connection-warnings")).await
                    && causes.get_untracked() == asked
                {
                    answer.set(warnings);
                }
            });
        });
        Self { store, all: Memo::new(move |_| answer.get()) }
    }

    pub fn accounts(self) -> Vec<AccountKey> {
        self.all.read().iter().map(|warning| warning.account).collect()
    }

    fn of(self, account: AccountKey) -> Option<ConnectionWarning> {
        self.all.read().iter().find(|warning| warning.account == account).cloned()
    }

    /// What has happened or will, and to how many posts.
    pub fn sentence(self, account: AccountKey) -> Option<String> {
        let (team, warning) = (self.store.team(), self.of(account)?);
        let connection = team.publishing.connections.get(&account)?;
        let fate = match connection
            .ends_at
            .filter(|_| connection.trouble_at(self.store.ticking_now()).is_none())
        {
            Some(end) => format!("ends {}", locale::day(team.zone.local(end).date(), self.store.today.get())),
            None => "has stopped working".to_owned(),
        };
        let posts = match warning.affected {
            0 => String::new(),
            count => {
                format!(" {} will not go out unless it is connected again.", counted(count, "queued post"))
            }
        };
        Some(format!("The connection to {} {fate}.{posts}", team.settings.caption(account)))
    }

    /// The sentence, and a link to each post.
    pub fn details(self, account: AccountKey) -> impl IntoView {
        let row = move |AffectedPost { id, heading, due }| {
            view! {
                <li>
                    <a class="link" href=address::of_post(id) dir="auto" translate="no">
                        {heading}
                    </a>
                    <small>{self.store.spell(due)}</small>
                </li>
            }
        };
        move || {
            let ConnectionWarning { affected, posts, .. } = self.of(account)?;
            let more = affected.saturating_sub(posts.len());
            Some(view! {
                <div class="connection-warning">
                    <p>{self.sentence(account)}</p>
                    <ul aria-label="Posts that it affects">
                        {posts.into_iter().map(row).collect_view()}
                        {(more > 0).then(|| view! { <li>"and " {more} " more"</li> })}
                    </ul>
                </div>
            })
        }
    }
}

/// How many deliveries of this tab's posts would find their connection gone.
fn affected_here(store: Store) -> usize {
    let (team, posts) = (store.team(), store.posts().read());
    let deliveries = posts.values().flat_map(|post| &post.deliveries);
    let affected = deliveries.filter(|(account, delivery)| {
        let connection = team.publishing.connections.get(account);
        delivery.state.is_waiting()
            && connection.is_some_and(|connection| connection.trouble_at(delivery.due).is_some())
    });
    affected.count()
}
