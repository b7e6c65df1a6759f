//! The post in the editor. A new one is made only when something is first put in it.

use std::sync::Arc;

use chrono::NaiveDateTime;
use leptos::prelude::*;

use crate::{
    client::{
        state::{Edits, Screen, Store, address, use_edits, use_screen, use_store},
        ui::{Toast, Toasts, use_toasts},
    },
    plan::{AccountKey, Action, Error, Field, NewPost, Op, Post, PostId, Result, Schedule, Step, When},
};

#[derive(Clone, Copy)]
pub struct Editing {
    pub id: PostId,
    pub post: Memo<Arc<Post>>,
    /// Shrinks only when somebody chooses accounts, so that clearing a field does not take it away.
    pub accounts: Memo<Vec<AccountKey>>,
    held: Memo<Option<Arc<Post>>>,
    has_typing: Memo<bool>,
    /// The next comment is to ask for changes.
    pub asks_for_changes: RwSignal<bool>,
    /// Why the date or time on screen is not the post's.
    pub unset_date: RwSignal<Option<&'static str>>,
    /// How many of the dates that were typed here have been refused.
    pub refused_dates: StoredValue<u32>,
    pub is_new: bool,
    /// The person has dated it or begun a comment, so a new post stays even if nothing is written in it.
    is_wanted: StoredValue<bool>,
    /// Where on the calendar a new post was started.
    start: Option<NaiveDateTime>,
    store: Store,
    screen: Screen,
    edits: Edits,
    toasts: Toasts,
}

impl Editing {
    /// `new` is the address's parameter of that name: empty, or as in `2027-03-16_09:30`.
    pub fn new(id: PostId, new: Option<String>) -> Self {
        let store = use_store();
        let start = new.as_deref().and_then(address::start_of_new_post);
        let held = Memo::new(move |_| store.post(id));
        let blank = move || {
            let (mut post, zone) = (Post::blank(id), store.team().zone.clone());
            post.content.schedule = start.map(|chosen| Schedule::new(zone.read(chosen).earliest(), &zone));
            Arc::new(post)
        };
        let post = Memo::new(move |_| held.get().unwrap_or_else(blank));
        let chosen = StoredValue::new(None);
        let accounts = Memo::new(move |before: Option<&Vec<AccountKey>>| {
            let (content, typing) = (&post.read().content, store.typing().read_untracked());
            let mut shown = content.accounts_in_use(&store.team().settings);
            shown.extend(
                typing.iter().filter(|typed| typed.post == id).filter_map(|typed| typed.field.account()),
            );
            if std::mem::replace(&mut *chosen.write_value(), content.chosen.clone()) == content.chosen {
                shown.extend(before.into_iter().flatten());
            }
            shown.into_iter().collect()
        });
        let has_typing = Memo::new(move |_| store.typing().read().iter().any(|typed| typed.post == id));
        let (screen, edits, toasts) = (use_screen(), use_edits(), use_toasts());
        Self {
            id,
            post,
            accounts,
            held,
            has_typing,
            asks_for_changes: RwSignal::new(false),
            unset_date: RwSignal::default(),
            refused_dates: StoredValue::new(0),
            is_wanted: StoredValue::new(false),
            is_new: new.is_some(),
            start,
            store,
            screen,
            edits,
            toasts,
        }
    }

    /// Unsaved text is shown even if its post cannot be loaded.
    pub fn is_there(self) -> bool {
        self.is_new || self.held.read().is_some() || self.has_typing.get()
    }

    pub fn is_blank(self) -> bool {
        self.held.read().is_none()
    }

    /// Once the post is loaded: opening it is what clears an agent's mark.
    pub fn clear_agent_mark(self) {
        let post = self.post.get_untracked();
        self.screen
            .backdrop_day
            .set(untrack(|| self.store.team()).local_time(&post).map(|local| local.date()));
        if post.marked && untrack(|| self.store.can_edit()) {
            self.store.enqueue(Action::on(self.id, Op::Keep));
        }
    }

    pub fn is_locked(self) -> bool {
        !self.store.can_edit() || self.post.read().content.trashed
    }

    /// What the field shows: what has been typed in it, or else what the post holds.
    pub fn text(self, field: Field) -> Memo<String> {
        Memo::new(move |_| match self.store.typing().read().iter().find(|typed| typed.is(self.id, field)) {
            Some(typed) => typed.text.clone(),
            None => self.post.read().content.text(field).to_owned(),
        })
    }

    /// "LinkedIn", or "LinkedIn (Maya)".
    pub fn caption(self, account: AccountKey) -> Memo<String> {
        Memo::new(move |_| self.store.team().settings.caption(account))
    }

    /// Why what has been typed in the field cannot be saved.
    pub fn refusal(self, field: Field) -> Memo<Option<Error>> {
        Memo::new(move |_| {
            self.store.typing().read().iter().find(|typed| typed.is(self.id, field))?.refusal.clone()
        })
    }

    /// Whether the server has yet to get some of the copy or files that the editor shows.
    pub fn has_unsaved_material(self) -> bool {
        self.store.has_unsaved_material(self.id)
    }

    /// Whether the field holds what has gone out, is going out, or may have.
    pub fn is_fixed(self, field: Field) -> bool {
        let post = self.post.read();
        self.is_locked() || post.content.is_history(field) || post.is_in_the_air(field)
    }

    pub fn has_uploads(self) -> bool {
        self.store.uploads().read().iter().any(|upload| upload.post == self.id)
    }

    /// The posts that go out on an account: one, or the parts of a thread.
    pub fn parts(self, account: AccountKey) -> Memo<Vec<String>> {
        let text = self.text(Field::Copy(account));
        Memo::new(move |_| {
            text.with(|text| {
                account.network().parts(text).into_iter().map(|part| text[part].to_owned()).collect()
            })
        })
    }

    /// Makes the post if it is new: an empty one first, which nothing can refuse, so that a time that has passed
    /// meanwhile cannot cost the text.
    pub fn begin(self) {
        let is_set_aside = self.store.failed().with_untracked(|failed| {
            failed.iter().flat_map(|failed| failed.command.action.steps()).any(|step| step.post == self.id)
        });
        if !self.is_new || is_set_aside || !untrack(|| self.is_blank()) {
            return;
        }
        self.store.enqueue(Action::on(self.id, Op::Create(NewPost::default())));
        self.screen.followed.set(Some(self.id));
        self.screen.replace_address(&address::of_post(self.id));
        if let Some(at) = self.start {
            let answer = self.store.submit(Action::on(self.id, Op::Schedule(When::between(None, at))));
            self.store.tasks.spawn(async move {
                if let Err(error) = answer.await {
                    self.toasts.show(Toast::refusal(
                        &error.code.because(format!("{error} The post is kept as a draft.")),
                    ));
                }
            });
        }
    }

    /// Makes the post if it is new, and keeps it even if it stays empty.
    pub fn keep(self) {
        self.is_wanted.set_value(true);
        self.begin();
    }

    pub fn type_in(self, field: Field, shown: &str, text: &str) {
        self.begin();
        self.store.type_in(self.id, field, shown, text);
    }

    pub fn apply(self, op: Op) {
        self.begin();
        self.edits.apply(&[self.id], &op);
    }

    /// `then` runs if the server agrees, perhaps after the editor has closed.
    pub fn apply_then(self, op: Op, then: impl FnOnce() + 'static) {
        let answer = self.try_op(op);
        self.edits.show_refusal(&[self.id], async move { answer.await.map(|()| then()) });
    }

    /// For a caller that shows a refusal itself.
    pub fn try_op(self, op: Op) -> impl Future<Output = Result<()>> + use<> {
        self.begin();
        self.edits.try_steps(vec![Step { post: self.id, op }], Vec::new())
    }

    /// `None` makes it a draft.
    pub fn schedule(self, when: Option<When>) -> impl Future<Output = Result<()>> + use<> {
        let was_wanted = self.is_wanted.get_value();
        self.is_wanted.set_value(when.is_some());
        let answer = self.try_op(when.map_or(Op::Unschedule, Op::Schedule));
        async move {
            answer.await.inspect_err(|_| {
                self.is_wanted.try_set_value(was_wanted);
                self.refused_dates.try_update_value(|refused| *refused += 1);
            })
        }
    }

    /// A new post that was left empty goes. One that the filters hide is not let vanish without a word.
    pub fn close(self) {
        self.store.save_now();
        let Some(post) =
            self.store.post_as_typed(self.id).filter(|post| self.is_new && !post.content.trashed)
        else {
            return;
        };

        if post.content.is_blank() && !untrack(|| self.has_uploads()) && !self.is_wanted.get_value() {
            self.store.enqueue(Action::on(self.id, Op::TrashIfBlank));
        } else if !untrack(|| self.screen.filter.read().matches(&post, &self.store.team())) {
            let (screen, id) = (self.screen, self.id);
            let toast = Toast::new(format!("The filters hide “{}”.", post.heading()));
            self.toasts.show(toast.offer("Show", move || screen.show_post(id)));
        }
    }
}
