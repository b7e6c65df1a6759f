//! What the page calls each state of a delivery, and what a go-ahead would do before the server is asked.

use crate::{
    client::state::Store,
    plan::{Actor, Channel, Code, Post, Result, Step, Warning, delivery::State},
};

pub fn delivery_name(state: State) -> &'static str {
    match state {
        State::ByHand => "By hand",
        State::NotQueued => "Not queued",
        State::Queued => "Queued",
        State::Sending => "Going out",
        State::Posted => "Posted",
        State::HandedOver => "Handed over",
        State::Failed => "Not sent",
        State::Unknown => "May have gone out",
        State::Held => "Held",
    }
}

/// The post with the deliveries that `steps` would give it, and why any account would stay behind.
pub fn foresee(store: Store, post: &Post, steps: &[Step]) -> Result<(Post, Vec<Warning>)> {
    if store.has_unsaved_material(post.id) {
        return Err(
            Code::Conflict.because("Some of its copy or files are not saved yet, so it was not queued.")
        );
    }
    let (mut post, mut warnings) = (post.clone(), Vec::new());
    let (me, team) = (Actor::of(&store.me(), Channel::Page), store.team());
    for step in steps {
        post.deliveries = post.decide(&step.op, &me, &team, store.now(), &mut warnings)?;
    }
    Ok((post, warnings))
}
