//! Shows what restoring a version would change, and then does just that.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::{api, tasks::Tasks},
        state::{use_edits, use_store},
        ui::{Modal, Toast, differences, use_toasts},
    },
    plan::{Op, Result, Revision, Step},
    wire::Restoration,
};

#[component]
pub fn RestoreDialog(revision: Revision, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (store, edits, toasts, tasks) = (use_store(), use_edits(), use_toasts(), Tasks::new());
    let (editing, loaded) = (expect_context::<Editing>(), RwSignal::new(None::<Result<Restoration>>));
    let (post, changed) = (editing.id, Memo::new(move |_| editing.post.read().changed));
    Effect::new(move || {
        store.track_retries();
        let asked = changed.get();
        tasks.spawn(async move {
            let answer = store.request(api::get(format!("posts/{post}/restoration/{revision}"))).await;
            if asked == changed.get() {
                loaded.set(Some(answer));
            }
        });
    });
    let restore = move |shown: Revision| {
        let steps = [Op::Expect(shown), Op::RestoreVersion(revision)].map(|op| Step { post, op });
        let answer = edits.try_steps(steps.into(), Vec::new());
        store
            .tasks
            .spawn(async move { answer.await.unwrap_or_else(|error| toasts.show(Toast::refusal(&error))) });
        on_close.run(());
    };
    let content = move || match loaded.get() {
        None => view! { <p class="hint late">"Loading…"</p> }.into_any(),
        Some(Err(error)) => view! {
            <p class="problem" role="alert">
                {error.message}
            </p>
        }
        .into_any(),
        Some(Ok(Restoration { from, to, left_out: Some(warning) })) if from.content == to => {
            view! { <p>"Restoring this version would change nothing. " {warning.message}</p> }.into_any()
        }
        Some(Ok(Restoration { from, to, .. })) if from.content == to => {
            view! { <p>"This version has the same text, labels and files as the post has now."</p> }
                .into_any()
        }
        Some(Ok(Restoration { from, to, left_out })) => view! {
            <p class="hint">"This is what would change. The date stays, and History keeps today’s text."</p>
            {differences(&from.content, &to)}
            {left_out.map(|warning| view! { <p class="caution">{warning.message}</p> })}
            <div class="button-row dialog-buttons">
                <button class="button primary" on:click=move |_| restore(from.revision)>
                    "Restore"
                </button>
            </div>
        }
        .into_any(),
    };
    view! {
        <Modal name="Restore this version" class="medium" on_close>
            {content}
        </Modal>
    }
}
