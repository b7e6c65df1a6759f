//! What `postboard import` prints.

use serde_json::{Value, json};

use crate::{
    plan::{calendar::spell, limits::counted, text::shared_bytes},
    server::{
        imports::Proposal,
        sheets::{again::Changed, export::described},
    },
    wire::sheets::{ChangedPost, Difference, Layout, OnChange, Remark, extent},
};

/// Of a long text, so many characters around its first difference are shown.
const CONTEXT: usize = 20;
const SHOWN: usize = 80;

/// Post by post, since a tree of values for a whole file would take many times its size.
pub fn as_json(proposal: &Proposal) -> String {
    fn list(items: impl Iterator<Item = Value>) -> String {
        items.map(|item| format!("\n{item}")).collect::<Vec<_>>().join(",")
    }
    let Proposal { reading, posts, changed, team, .. } = proposal;
    let posts = list(posts.iter().map(|new| {
        let mut post = described(&new.post, team);
        post["owner"] = json!(new.post.content.owner.and_then(|owner| Some(&team.person(owner)?.email)));
        post
    }));
    let changed = list(changed.iter().map(|changed @ Changed { post, is_to_be_updated, .. }| {
        let ChangedPost { row, is_edited_here, differences, .. } = changed.shown(team);
        json!({"row": row, "id": post.id, "updated": is_to_be_updated, "edited_here": is_edited_here, "differences": differences})
    }));
    let skipped =
        list(reading.skipped.iter().map(|remark| json!({"row": remark.row, "reason": remark.message})));
    let warnings = list(warnings(proposal).map(|remark| json!(remark)));
    let accounts = match proposal.accounts.as_slice() {
        [] => String::new(),
        added => format!("\"accounts\":{},\n", json!(added)),
    };
    format!(
        "{{{accounts}\"posts\":[{posts}],\n\"changed\":[{changed}],\n\"skipped\":[{skipped}],\n\"warnings\":[{warnings}]}}"
    )
}

pub fn as_text(proposal: &Proposal, dry_run: bool) -> String {
    let Proposal { reading, posts, changed, team, .. } = proposal;
    let mut lines = Vec::new();
    if dry_run {
        let columns = reading.layout.columns.iter();
        lines
            .extend(columns.map(|column| {
                format!("column {}: {:16} {}", column.letter, column.holds.key(), column.name)
            }));
    }
    for (added, caption) in proposal.accounts.iter().zip(proposal.captions_of_added_accounts()) {
        let verb = if dry_run { "would be added" } else { "is added" };
        lines.push(format!("account {}: {} {verb}", added.key, caption.replace(char::is_control, " ")));
    }
    for new in posts.iter().filter(|_| dry_run) {
        let when = team.local_time(&new.post).map(spell).unwrap_or_default();
        let heading = new.post.heading().replace(char::is_control, " ");
        lines.push(format!("row {}: {when:20} {:9} {heading}", new.row, new.post.status().key()));
    }
    for ChangedPost { row, differences, .. } in changed.iter().map(|changed| changed.shown(team)) {
        lines.extend(
            differences.iter().map(|difference| format!("row {row} changed: {}", on_one_line(difference))),
        );
    }
    let line = |kind: &str, remark: &Remark| match remark.row {
        Some(row) => format!("row {row} {kind}: {}", remark.message),
        None => format!("note: {}", remark.message),
    };
    lines.extend(reading.skipped.iter().map(|remark| line("left out", remark)));
    lines.extend(warnings(proposal).map(|remark| line("warning", &remark)));
    if !reading.layout.off.is_empty() {
        let keys: Vec<String> = reading.layout.off.iter().map(ToString::to_string).collect();
        lines.push(format!(
            "note: To import what is for accounts that are turned off, add --turn-on {}.",
            keys.join(",")
        ));
    }
    let (verb, left_out) =
        (if dry_run { "Would import" } else { "Imported" }, counted(reading.skipped.len(), "row"));
    let extent = extent(posts.len(), proposal.updates());
    lines.push(format!("{verb} {extent}; {left_out} left out. Times are shown in {}.", team.zone.name));
    lines.join("\n")
}

/// The reader's, after those that name an option where the page has a control.
fn warnings(Proposal { reading, changed, .. }: &Proposal) -> impl Iterator<Item = Remark> {
    let Layout { choices, hidden_rows, is_remembered, .. } = &reading.layout;
    let remembered = is_remembered.then(|| {
        let columns = choices.columns.iter().map(|(letter, holds)| format!("--column {letter}={}", holds.key()));
        let networks = choices.networks.iter().map(|(name, account)| format!("--network-name {name:?}={account}"));
        let left_out = choices.left_out.iter().map(|label| format!("--leave-out {label:?}"));
        let zone = choices.zone.iter().map(|zone| format!("--timezone {zone}"));
        let dates = choices.dates.iter().map(|order| format!("--dates {}", json!(order).as_str().unwrap_or_default()));
        let all = columns.chain(networks).chain(left_out).chain(zone).chain(dates).collect::<Vec<_>>().join(" ");
        format!("With the choices remembered for these headers, it is read as with {all}. To do without them, add --fresh.")
    });
    let hidden = (*hidden_rows > 0 && !choices.hidden_rows)
        .then(|| "To import the hidden rows too, add --hidden-rows.".to_owned());
    let can_update =
        choices.on_change == OnChange::Leave && changed.iter().any(|changed| !changed.is_edited_here);
    let update = can_update.then(|| "To update the posts whose rows have changed, add --update.".to_owned());
    let advice =
        [remembered, hidden, update].into_iter().flatten().map(|message| Remark { row: None, message });
    advice.chain(reading.warnings.iter().cloned())
}

fn on_one_line(Difference { field, before, after }: &Difference) -> String {
    let alike = before[..shared_bytes(before, after).0].chars().count();
    let skipped = if before.len().max(after.len()) > SHOWN { alike.saturating_sub(CONTEXT) } else { 0 };
    let [before, after] = [before, after].map(|text| {
        let shown: String = text.chars().skip(skipped).take(SHOWN).collect();
        let (start, end) =
            (if skipped > 0 { "…" } else { "" }, text.chars().nth(skipped + SHOWN).map_or("", |_| "…"));
        format!("“{start}{}{end}”", shown.replace(char::is_control, " "))
    });
    format!("{field}, from {before} to {after}")
}
