//! What X charges the team's app for a post. No other network charges.

use crate::plan::{AccountKey, Network, Post, Team, connection::Route, delivery::Part, length};

// In thousandths of a dollar, for each part.
const PLAIN: usize = 15;
const WITH_A_LINK: usize = 200;

pub fn price(post: &Post, account: AccountKey, team: &Team) -> Option<String> {
    let route = team.publishing.connections.get(&account)?.route;
    let parts_out = post.deliveries.get(&account).map_or(0, |delivery| delivery.parts_out);
    let is_charged = (account.network(), route) == (Network::X, Route::Direct);
    is_charged.then(|| sentence(post.content.payload(account).parts.get(parts_out..).unwrap_or_default()))
}

fn sentence(parts: &[Part]) -> String {
    let with_links = parts.iter().filter(|part| !length::links(&part.text).is_empty()).count();
    let total = with_links * WITH_A_LINK + (parts.len() - with_links) * PLAIN;
    let dollars = format!("{}.{:03}", total / 1000, total % 1000);
    let cause = if with_links > 0 { ", since it has a link" } else { "" };
    format!("X charges about ${} for it{cause}.", dollars.strip_suffix('0').unwrap_or(&dollars))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(texts: &[&str]) -> String {
        sentence(&Vec::from_iter(
            texts.iter().map(|text| Part { text: (*text).to_owned(), ..Part::default() }),
        ))
    }

    #[test]
    fn each_part_costs_by_itself_and_a_link_costs_more() {
        assert_eq!(of(&["Hello"]), "X charges about $0.015 for it.");
        assert_eq!(of(&["See example.com"]), "X charges about $0.20 for it, since it has a link.");
        assert_eq!(of(&["One", "Two", "example.com"]), "X charges about $0.23 for it, since it has a link.");
    }
}
