//! Offers the tools to the browser's agent for as long as the signed-in app is mounted.

use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};

use super::{
    binding::{self, Execute, ModelContext},
    calls::Calls,
    confirmation::Questions,
    planner::InPage,
};
use crate::{
    client::{
        platform::{
            browser,
            tasks::{self, Timer},
        },
        state::store::Store,
    },
    plan::{Error, Result},
    tools::{self, Reply, Tool},
};

/// An extension may supply the API a little after the page has started.
const LOOK_AGAIN_MILLIS: u32 = 1_500;

#[derive(Clone, Debug, PartialEq)]
pub enum Registration {
    /// There is no API to register with.
    Impossible,
    Pending,
    Ready,
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Ready,
    Registering,
    Failed,
    Unsupported,
    Insecure,
}

impl State {
    fn of(registrations: &[Registration], is_secure: bool) -> Self {
        if registrations.contains(&Registration::Impossible) {
            if is_secure { Self::Unsupported } else { Self::Insecure }
        } else if registrations.iter().any(|registration| matches!(registration, Registration::Failed(_))) {
            Self::Failed
        } else if registrations.contains(&Registration::Pending) {
            Self::Registering
        } else {
            Self::Ready
        }
    }
}

#[derive(Clone, Copy)]
pub struct Agents {
    store: Store,
    registrations: RwSignal<[Registration; Tool::ALL.len()]>,
    attempt: Trigger,
    pub calls: Calls,
    pub questions: Questions,
}

pub fn use_agents() -> Agents {
    expect_context()
}

/// The tools of one registration. Dropping it aborts first, so that no dropped closure can be entered.
struct Offer {
    controller: AbortController,
    _handlers: Vec<Execute>,
}

impl Drop for Offer {
    fn drop(&mut self) {
        self.controller.abort();
    }
}

impl Agents {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            registrations: RwSignal::new(Tool::ALL.map(|_| Registration::Pending)),
            attempt: Trigger::new(),
            calls: Calls::new(store),
            questions: Questions::default(),
        }
    }

    /// Aborts when the current owner is cleaned up, and only then: the tools must outlive `pagehide`.
    pub fn register(self) {
        let definitions =
            Memo::new(move |_| Tool::ALL.map(|tool| tool.definition(&self.store.team().settings)));
        let offer = StoredValue::new_local(None);
        Effect::new(move || {
            self.attempt.track();
            offer.set_value(None);
            offer.set_value(self.offer(&*definitions.read()));
            browser::tell_loader("postboard-tools-settled");
        });
        on_cleanup(move || drop(offer.try_set_value(None)));
        Timer::new().start(LOOK_AGAIN_MILLIS, move || {
            if untrack(|| self.state()) == State::Unsupported {
                self.retry();
            }
        });
    }

    fn offer(self, definitions: &[Value]) -> Option<Offer> {
        self.registrations.set(Tool::ALL.map(|_| Registration::Impossible));
        let (context, controller) = (ModelContext::find()?, AbortController::new().ok()?);
        self.registrations.set(Tool::ALL.map(|_| Registration::Pending));
        let register = |(index, (tool, definition)): (usize, (Tool, &Value))| {
            let (handler, signal) = (self.handler(tool), controller.signal());
            let registered = context.register(definition, &handler, &signal);
            // Awaited even after an abort, which rejects it.
            leptos::task::spawn_local(async move {
                let outcome = registered.await.map_or_else(Registration::Failed, |_| Registration::Ready);
                if !signal.aborted() {
                    self.registrations.try_update(|registrations| registrations[index] = outcome);
                }
            });
            handler
        };
        let handlers = Tool::ALL.into_iter().zip(definitions).enumerate().map(register).collect();
        Some(Offer { controller, _handlers: handlers })
    }

    /// Never throws or rejects, which an agent would see only as an unknown error.
    fn handler(self, tool: Tool) -> Execute {
        Execute::new(move |input: JsValue, options: JsValue| {
            wasm_bindgen_futures::future_to_promise(async move {
                Ok(binding::to_js(
                    &self.call(tool, binding::from_js(&input), binding::signal_in(&options)).await,
                ))
            })
        })
    }

    /// What an agent receives for this input.
    pub async fn call(self, tool: Tool, input: Result<Value>, cancel: Option<AbortSignal>) -> Value {
        let answering = async {
            let planner =
                InPage { store: self.store, questions: self.questions, cancel, has_sent: false.into() };
            let reply = match planner.catch_up().await.and(input.clone()) {
                Ok(input) => tools::run(&planner, tool, &input).await,
                Err(error) => Reply::new(&planner, Err(error)),
            };
            self.calls.record(tool, &input.unwrap_or_default(), &reply, &planner);
            tasks::rendered().await;
            reply.json
        };
        self.store.tasks.run(answering).await.unwrap_or_else(|| {
            let message = "The person signed out. If this call was a change, check whether it landed once they are back.";
            tools::refusal(&Error { message: message.to_owned(), ..Error::signed_out() })
        })
    }

    pub fn retry(self) {
        self.attempt.notify();
    }

    pub fn registration(self, tool: Tool) -> Registration {
        self.registrations.read()[tool as usize].clone()
    }

    pub fn ready_tools(self) -> usize {
        self.registrations.read().iter().filter(|registration| **registration == Registration::Ready).count()
    }

    pub fn state(self) -> State {
        State::of(&*self.registrations.read(), window().is_secure_context())
    }
}

#[cfg(test)]
mod tests {
    use super::{Registration::*, State};

    #[test]
    fn the_connection_is_as_good_as_its_worst_tool() {
        assert_eq!(State::of(&[Ready, Ready], true), State::Ready);
        assert_eq!(State::of(&[Ready, Pending], true), State::Registering);
        assert_eq!(State::of(&[Pending, Failed("no".into())], true), State::Failed);
        assert_eq!(State::of(&[Impossible], true), State::Unsupported);
        assert_eq!(State::of(&[Impossible], false), State::Insecure);
    }
}
