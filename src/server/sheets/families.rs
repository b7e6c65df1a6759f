//! Which lines make one post.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::lines::Line;
use crate::{
    plan::{AccountKey, Team},
    server::words,
};

/// The lines of each post.
pub fn of(lines: Vec<Line>, team: &Team) -> Vec<Vec<Line>> {
    let mut families = at_one_time(lines);
    if families.iter().flatten().any(Line::has_further_account) {
        join_across_the_day(&mut families, team);
    }
    families
}

/// A second row for the same account starts another post.
fn at_one_time(lines: Vec<Line>) -> Vec<Vec<Line>> {
    /// The families of one kinship, and for each account the first of them that lacks it.
    type Kin = (Vec<usize>, HashMap<AccountKey, usize>);
    let (mut families, mut kin): (Vec<Vec<Line>>, HashMap<String, Kin>) = Default::default();
    for line in lines {
        let Some(kinship) = line.kinship.clone().filter(|_| !line.copy.is_empty()) else {
            families.push(vec![line]);
            continue;
        };
        let (related, lacking) = kin.entry(kinship).or_default();
        let place = line.accounts().filter_map(|account| lacking.get(&account).copied()).max().unwrap_or(0);
        for account in line.accounts() {
            lacking.insert(account, place + 1);
        }
        if let Some(family) = related.get(place) {
            families[*family].push(line);
        } else {
            related.push(families.len());
            families.push(vec![line]);
        }
    }
    families
}

/// Rows with one title on one day are one post with own times, if one is for a further account and no account comes
/// twice. Without such an account, rows at different times are different posts.
fn join_across_the_day(families: &mut Vec<Vec<Line>>, team: &Team) {
    let mut days: HashMap<(String, NaiveDate), Vec<usize>> = HashMap::new();
    for (place, family) in families.iter().enumerate() {
        let (line, title) = (&family[0], words::tokens(&family[0].title));
        if let Some(at) =
            line.at().filter(|_| line.kinship.is_some() && !title.is_empty() && !line.copy.is_empty())
        {
            days.entry((title, team.zone.local(at).date())).or_default().push(place);
        }
    }
    for places in days.into_values() {
        let lines = || places.iter().flat_map(|place| &families[*place]);
        let mut accounts: Vec<AccountKey> = lines().flat_map(Line::accounts).collect();
        accounts.sort();
        if lines().any(Line::has_further_account) && accounts.windows(2).all(|pair| pair[0] != pair[1]) {
            let joined = places.iter().flat_map(|place| std::mem::take(&mut families[*place])).collect();
            families[places[0]] = joined;
        }
    }
    families.retain(|family| !family.is_empty());
}
