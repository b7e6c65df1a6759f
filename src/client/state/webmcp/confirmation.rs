//! Asking the person before an agent deletes a post, edits an approved one or takes one out of the queue.

use std::sync::Arc;

use futures::{StreamExt, channel::mpsc};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use web_sys::AbortSignal;

use crate::{
    client::platform::browser,
    plan::{Code, Post, Result},
    tools::Risk,
};

/// Agents' clients give up at 60.
const SECONDS: u32 = 30;

#[derive(Clone)]
pub struct Question {
    pub id: u64,
    pub risk: Risk,
    /// As shown. The call is refused if it has changed since.
    pub post: Arc<Post>,
    answers: mpsc::UnboundedSender<Result<(), &'static str>>,
}

impl Question {
    pub fn answer(&self, agrees: bool) {
        self.end(if agrees {
            Ok(())
        } else {
            Err("The person declined. Do not ask again unless they say so.")
        });
    }

    fn end(&self, how: Result<(), &'static str>) {
        self.answers.unbounded_send(how).ok();
    }
}

#[derive(Clone, Copy, Default)]
pub struct Questions(RwSignal<Vec<Question>>);

impl Questions {
    pub fn waiting(self) -> Vec<Question> {
        self.0.get()
    }

    pub(super) async fn ask(self, risk: Risk, post: Arc<Post>, cancel: Option<&AbortSignal>) -> Result<()> {
        const CANCELLED: &str = "The call was cancelled before the person answered.";
        let (answers, mut answer) = mpsc::unbounded();
        let question = Question { id: browser::random(), risk, post, answers };
        let (late, cancelled, id) = (question.clone(), question.clone(), question.id);
        let _patience = Timeout::new(SECONDS * 1000, move || {
            late.end(Err(
                "The person did not answer within 30 seconds. Ask them to watch the tab, then call again.",
            ));
        });
        if cancel.is_some_and(AbortSignal::aborted) {
            question.end(Err(CANCELLED));
        }
        let _watch =
            cancel.map(|signal| EventListener::once(signal, "abort", move |_| cancelled.end(Err(CANCELLED))));

        self.0.write().push(question);
        let answer = answer.next().await.unwrap_or(Err(CANCELLED));
        self.0.write().retain(|question| question.id != id);
        answer.map_err(|why| Code::NotConfirmed.because(format!("Nothing changed. {why}")))
    }
}
