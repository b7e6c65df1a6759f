//! Keeps the page alive while the browser translates it.
//!
//! A translator takes each text node out of the page and puts its own there, while Leptos goes on writing to the one
//! that it made. So such a node is given a parent outside the page, and goes back as soon as Leptos touches it. The
//! translator then meets it as new text. What people wrote has `translate="no"`, and is never taken out.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{MutationRecord, Node};

use crate::client::platform::dom::Watcher;

/// On a holder: the node that stands in for its text. On a stand-in's parent: its holders.
const STAND_IN: &str = "postboardStandIn";
const HOLDERS: &str = "postboardHolders";

fn noted(node: &Node, name: &str) -> JsValue {
    js_sys::Reflect::get(node, &name.into()).unwrap_or_default()
}

fn note(node: &Node, name: &str, value: &JsValue) {
    js_sys::Reflect::set(node, &name.into(), value).ok();
}

fn is_font(node: &Node) -> bool {
    node.node_name() == "FONT"
}

pub fn survive_translation() -> Option<()> {
    let holders = Watcher::new(|records| {
        for target in records.iter().filter_map(MutationRecord::target) {
            let is_holder = target.node_type() == Node::DOCUMENT_FRAGMENT_NODE;
            put_back(&if is_holder { target } else { target.parent_node().unwrap_or(target) });
        }
    })?;
    let page = Watcher::new(move |records| {
        // From the last, so that a text which was joined to its neighbour finds that one held already.
        let held: Vec<Node> = records.iter().rev().filter_map(hold).collect();
        held.iter().for_each(|holder| holders.watch(holder, true));
    })?;
    page.watch(&document().body()?.into(), false);
    Some(())
}

/// Returns the new holder, if the record is of a text node that a translator took out.
fn hold(record: &MutationRecord) -> Option<Node> {
    let text = record.removed_nodes().item(0).filter(|node| node.node_type() == Node::TEXT_NODE)?;
    let parent = record.target().filter(|parent| text.parent_node().is_none() && !is_font(parent))?;
    let before = record.previous_sibling();
    if let Some(first) = &before
        && let Some(holder) = first.parent_node().filter(|holder| noted(holder, STAND_IN).is_object())
    {
        let joined = first.node_value()?;
        first.set_node_value(joined.strip_suffix(&text.node_value()?).or(Some(&joined)));
        holder.insert_before(&text, first.next_sibling().as_ref()).ok()?;
        return None;
    }
    // Leptos never replaces a node in one step, and makes no `font`.
    let beside = [before, record.next_sibling()].into_iter().flatten().find(is_font);
    let stand_in = record.added_nodes().item(0).or(beside)?;
    let holder: Node = document().create_document_fragment().into();
    holder.append_child(&text).ok()?;
    note(&holder, STAND_IN, &stand_in);
    let all = noted(&parent, HOLDERS).dyn_into::<js_sys::Array>().unwrap_or_default();
    all.push(&holder);
    note(&parent, HOLDERS, &all);
    Some(holder)
}

/// A sentence is translated as a whole, so all of the parent's texts go back together.
fn put_back(holder: &Node) -> Option<()> {
    let parent = noted(holder, STAND_IN).dyn_into::<Node>().ok()?.parent_node()?;
    let all = noted(&parent, HOLDERS).dyn_into::<js_sys::Array>().ok()?;
    note(&parent, HOLDERS, &JsValue::UNDEFINED);
    let mut stand_ins = Vec::new();
    for holder in all.iter().map(Node::unchecked_from_js) {
        let stand_in: Node = noted(&holder, STAND_IN).unchecked_into();
        note(&holder, STAND_IN, &JsValue::UNDEFINED);
        parent.insert_before(&holder, Some(&stand_in)).ok();
        stand_ins.push(stand_in);
    }
    let fonts: Vec<Node> =
        std::iter::successors(parent.first_child(), Node::next_sibling).filter(is_font).collect();
    stand_ins.iter().chain(&fonts).for_each(|node| drop(parent.remove_child(node)));
    Some(())
}
