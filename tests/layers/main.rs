//! Imports point down only, and no modules are in a circle.
#![cfg(test)]

mod imports;
mod made_up;
mod rules;

use std::path::Path;

use rules::Rules;

const OURS: Rules = Rules {
    layers: &[
        ("crate", &["client server", "replica tools", "wire", "plan"]),
        ("crate::client", &["app", "screens", "state", "ui", "platform"]),
        (
            "crate::server",
            &[
                "cli",
                "http",
                "app",
                "connecting",
                "publishing",
                "networks",
                "backups erasing exports feeds health imports jobs live_updates media posts setup team",
                "auth planner",
                "history",
                "db outbound sheets",
                "clock fault privacy secret_key spool storage turns words zones",
            ],
        ),
    ],
    barred: &[
        ("crate::server::cli", "crate::server::db"),
        ("crate::server::http", "crate::server::db"),
        ("crate::server::sheets", "crate::server::db"),
    ],
    independent: &[("crate::client::screens", "shared")],
    still_in_circles: &[
        // One model: an error can hold a post, whose rules give errors.
        (
            "crate::plan",
            "account calendar change command connection delivery error field labels limits media own_times people post posting review \
             scheduling slots team zone",
        ),
        // One type, each of whose parts keeps its fields beside its methods.
        ("crate::client::state::store", "live_updates loading local_storage mod.rs sending uploads"),
    ],
};

#[test]
fn our_imports_point_down_and_form_no_circle() {
    let faults = OURS.faults(&imports::Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
