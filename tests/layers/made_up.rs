//! The check itself, on a small tree that is made wrong in one way at a time.

use crate::{imports::Crate, rules::Rules};

const RULES: Rules = Rules {
    layers: &[("crate", &["screens", "state", "ui platform"])],
    barred: &[("crate::screens", "crate::platform")],
    independent: &[("crate::screens", "shared")],
    still_in_circles: &[],
};

const SOUND: [(&str, &str); 9] = [
    ("lib.rs", "mod platform; mod screens; mod state; mod ui;"),
    ("screens/mod.rs", "mod calendar; mod editor; pub use editor::Editor; fn all() { calendar::show() }"),
    ("screens/calendar.rs", "use crate::state::Store; pub fn show() {}"),
    ("screens/editor.rs", "pub struct Editor;"),
    ("state/mod.rs", "mod outbox; mod store; pub use {outbox::send, store::Store}; pub const LIMIT: u8 = 1;"),
    ("state/store.rs", "use super::{LIMIT, send}; pub struct Store(crate::platform::Clock);"),
    ("state/outbox.rs", "pub fn send(store: u8) {} #[cfg(test)] mod tests { use crate::screens::Editor; }"),
    ("ui.rs", "use std::fmt; pub struct Button;"),
    ("platform.rs", "pub struct Clock;"),
];

fn faults_with(file: &str, added: &str) -> Vec<String> {
    RULES.faults(&tree_with(file, added))
}

fn tree_with(file: &str, added: &str) -> Crate {
    let src = tempfile::tempdir().unwrap();
    for (name, source) in SOUND {
        let path = src.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, format!("{source} {}", if name == file { added } else { "" })).unwrap();
    }
    Crate::read(src.path())
}

#[test]
fn a_sound_tree_passes() {
    assert_eq!(faults_with("", ""), [""; 0]);
}

#[test]
fn an_import_that_points_up_is_found_however_it_is_spelled() {
    for added in [
        "use crate::state::Store;",
        "pub use super::state::Store as Plan;",
        "fn plan(_: Vec<crate::state::Store>) {}",
        "fn plan() { view! { <p>{crate::state::Store::new()}</p> } }",
        "use crate::{self as root}; struct Plan(root::state::Store);",
        "use crate::*; struct Plan(state::Store);",
    ] {
        let expected = "crate::ui imports crate::state::store, which is above it";
        assert_eq!(faults_with("ui.rs", added), [expected], "{added}");
    }
}

#[test]
fn every_other_kind_of_fault_is_found() {
    for (file, added, expected) in [
        ("state/outbox.rs", "use super::Store;", "a circle in crate::state: outbox → store → outbox"),
        ("state/mod.rs", "fn new() -> Store {}", "a circle in crate::state: mod.rs → store → mod.rs"),
        ("lib.rs", "mod stray {}", "crate::stray is in no layer"),
        (
            "screens/calendar.rs",
            "use super::Editor;",
            "crate::screens::calendar imports crate::screens::editor, which is beside it",
        ),
        (
            "screens/editor.rs",
            "use crate::platform::Clock;",
            "crate::screens::editor imports crate::platform, which is barred to it",
        ),
    ] {
        assert_eq!(faults_with(file, added), [expected]);
    }
    let through_folders = faults_with("platform.rs", "mod deep { use crate::state::send; }");
    assert_eq!(through_folders[1], "a circle in crate: platform → state → platform");
}

#[test]
fn a_known_circle_neither_grows_nor_stays_listed_once_it_is_gone() {
    let rules = Rules { still_in_circles: &[("crate::state", "outbox store")], ..RULES };
    assert_eq!(rules.faults(&tree_with("state/outbox.rs", "use super::Store;")), [""; 0]);
    let grown = rules.faults(&tree_with("state/mod.rs", "fn new() -> Store {}"));
    let expected = [
        "a circle in crate::state: mod.rs → store → mod.rs",
        "outbox is no longer in a circle in crate::state; strike it off",
    ];
    assert_eq!(grown, expected);
}
