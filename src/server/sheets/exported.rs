//! What our own export calls its columns, and the way back from such a name.

use crate::{
    plan::{AccountKey, Network, Settings},
    wire::sheets::{Addition, Holds},
};

/// Makes one of an account's columns.
pub type Part = fn(AccountKey) -> Holds;

/// An account's columns, in order, each with what follows the account in its name.
pub const PARTS: [(Part, &str); 6] = [
    (Holds::Copy, ""),
    (Holds::Continued, " continued"),
    (Holds::OwnTime, " time"),
    (|account| Holds::FirstComment(Some(account)), " first comment"),
    (|account| Holds::ContentWarning(Some(account)), " content warning"),
    (Holds::Posted, " posted (UTC, link)"),
];

/// An account as an export describes it. The only one on its network needs no name.
pub fn account(key: AccountKey, settings: &Settings) -> Addition {
    let account = settings.account(key);
    match settings.shares_network(key) {
        true => Addition { key, name: account.name, handle: account.handle },
        false => Addition::of(key),
    }
}

/// "LinkedIn", or "LinkedIn (Maya) [linkedin_maya @maya] time". It never starts with what a person typed.
pub fn header(holds: Holds, describe: impl Fn(AccountKey) -> Addition) -> String {
    let Some(Addition { key, name, handle }) = holds.account().map(describe) else {
        return holds.caption(AccountKey::name);
    };
    let (network, ending) = (key.network().name(), ending_of(holds, key));
    if key.is_first() && name.is_empty() && handle.is_empty() {
        return format!("{network}{ending}");
    }
    let name = if name.is_empty() { name } else { format!(" ({name})") };
    let handle = if handle.is_empty() { handle } else { format!(" @{handle}") };
    format!("{network}{name} [{key}{handle}]{ending}")
}

fn ending_of(holds: Holds, account: AccountKey) -> &'static str {
    PARTS.iter().find(|(part, _)| part(account) == holds).map_or("", |(_, ending)| ending)
}

/// The reverse of `header`, for an account's columns.
pub fn read(header: &str) -> Option<(Addition, Part)> {
    PARTS.iter().find_map(|(part, ending)| {
        let (start, end) = header.split_at_checked(header.len().checked_sub(ending.len())?)?;
        Some((end.eq_ignore_ascii_case(ending).then(|| account_in(start))??, *part))
    })
}

fn account_in(text: &str) -> Option<Addition> {
    let (network, rest) = text.split_once(' ').unwrap_or((text, ""));
    let network = Network::from_key(&network.to_lowercase())?;
    if rest.is_empty() {
        return Some(Addition::of(AccountKey::first(network)));
    }
    let rest = rest.strip_suffix(']')?;
    rest.rmatch_indices('[').find_map(|(start, _)| {
        let (name, inside) = (rest[..start].trim_end(), &rest[start + 1..]);
        let (key, handle) = inside.split_once(" @").unwrap_or((inside, ""));
        let key = AccountKey::parse(&key.to_lowercase()).filter(|key| key.network() == network)?;
        let name = if name.is_empty() { name } else { name.strip_prefix('(')?.strip_suffix(')')? };
        Some(Addition { key, name: name.to_owned(), handle: handle.to_owned() })
    })
}
