//! Pairs a file's posts with those that earlier imports made, one to one.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet, VecDeque},
};

use super::{
    scope::Scope,
    signs::{Known, RULES, Rule, Sign, with_texts},
    traits::{Traits, key, mark_copy_on_both_sides, mark_recurring_titles},
};
use crate::{
    plan::{Field, PostId, Team},
    server::sheets::posts::Incoming,
};

/// How many posts with one key are tried for each row, which keeps the work in step with the file.
const MOST_TRIED: usize = 200;

/// For each of the file's posts, its place among the known ones.
type Found = Vec<Option<(usize, Sign)>>;

struct Pairing<'a> {
    posts: &'a [Incoming],
    traits: Vec<Traits>,
    /// The latest import's first.
    known: Vec<Known>,
    /// Of each of the file's posts: whether it can be paired by what it says.
    is_open: Vec<bool>,
}

/// Fills in `pairs`, which has an entry for each of `posts` and starts with those whose rows are known for certain.
pub fn pair(
    posts: &mut [Incoming],
    pairs: &mut [Option<PostId>],
    mut known: Vec<Known>,
    scope: &Scope,
    team: &Team,
) {
    let mut traits: Vec<Traits> = posts.iter().map(|new| Traits::of(&new.post.content, team)).collect();
    mark_recurring_titles(traits.iter_mut());
    mark_recurring_titles(known.iter_mut().map(|known| &mut known.traits));
    mark_copy_on_both_sides(&mut traits, known.iter_mut().map(|known| &mut known.traits));
    known.sort_by_key(|known| Reverse(known.import));
    let places: HashMap<PostId, usize> = known.iter().map(|known| known.id).zip(0..).collect();
    let certain: Found = pairs.iter().map(|id| Some((*places.get(id.as_ref()?)?, Sign::Sure))).collect();
    let is_open = posts.iter().zip(&*pairs).map(|(new, pair)| pair.is_none() && !new.has_id).collect();
    let pairing = Pairing { posts, traits, known, is_open };

    let sure = pairing.go_on(certain, |sign, _| sign == Sign::Sure);
    let alike = pairing.alike_imports(&pairing.go_on(sure.clone(), |sign, _| sign == Sign::Likely));
    let is_alike = |known: &Known| alike.contains(&known.import) || scope.imports.contains(&known.import);
    let found = pairing.go_on(sure, |sign, known| {
        is_alike(known) && (sign == Sign::Likely || (sign == Sign::Weak && known.is_ahead))
    });
    for (pair, found) in pairs.iter_mut().zip(&found) {
        *pair = pair.or(found.map(|(place, _)| pairing.known[place].id));
    }
    for (index, field) in pairing.copy_held_apart(&found, is_alike) {
        posts[index].post.content.set_text(field, String::new());
        posts[index].is_held_apart = true;
    }
}

impl Pairing<'_> {
    /// Tries each rule in turn, on the known posts that `is_wanted` lets through for its sign.
    fn go_on(&self, mut found: Found, is_wanted: impl Fn(Sign, &Known) -> bool) -> Found {
        let mut is_taken = vec![false; self.known.len()];
        for (place, _) in found.iter().flatten() {
            is_taken[*place] = true;
        }
        for Rule { sign, keys, accepts } in RULES {
            let left: Vec<usize> = (0..self.known.len())
                .filter(|place| !is_taken[*place] && is_wanted(sign, &self.known[*place]))
                .collect();
            let is_open = |index: &usize| {
                self.is_open[*index]
                    && found[*index].is_none()
                    && !(sign == Sign::Weak && self.posts[*index].is_cancelled)
            };
            let open: Vec<usize> =
                (0..found.len()).filter(|index| !left.is_empty() && is_open(index)).collect();
            let mut by_key: HashMap<u64, VecDeque<usize>> = open
                .iter()
                .flat_map(|index| keys(&self.traits[*index]))
                .map(|key| (key, VecDeque::new()))
                .collect();
            for place in left.into_iter().filter(|_| !open.is_empty()) {
                for key in keys(&self.known[place].traits) {
                    by_key.entry(key).and_modify(|places| places.push_back(place));
                }
            }
            for index in open {
                let place = keys(&self.traits[index]).into_iter().find_map(|key| {
                    let places = by_key.get_mut(&key)?;
                    while places.pop_front_if(|place| is_taken[*place]).is_some() {}
                    let fits = |place: &usize| {
                        !is_taken[*place] && accepts(&self.traits[index], &self.known[*place])
                    };
                    places.iter().copied().take(MOST_TRIED).find(fits)
                });
                if let Some(place) = place {
                    (found[index], is_taken[place]) = (Some((place, sign)), true);
                }
            }
        }
        found
    }

    /// Those that share at least half of their posts with the file, or half of the file's. One repeated post is not
    /// enough, unless it is all that there was.
    fn alike_imports(&self, found: &Found) -> HashSet<i64> {
        #[derive(Default)]
        struct Count {
            all: usize,
            shared: usize,
            is_sure: bool,
        }
        let mut counts: HashMap<i64, Count> = HashMap::new();
        for known in &self.known {
            counts.entry(known.import).or_default().all += 1;
        }
        for (place, sign) in found.iter().flatten() {
            let count = counts.entry(self.known[*place].import).or_default();
            count.shared += 1;
            count.is_sure |= *sign == Sign::Sure;
        }
        counts.retain(|_, Count { all, shared, is_sure }| {
            *shared * 2 >= found.len().min(*all) && (*is_sure || *shared > 1 || shared == all)
        });
        counts.into_keys().collect()
    }

    /// Rows that make one post today may have made two. The copy that the other one holds must not be added to this one.
    fn copy_held_apart(&self, found: &Found, is_alike: impl Fn(&Known) -> bool) -> Vec<(usize, Field)> {
        let taken: HashSet<usize> = found.iter().flatten().map(|(place, _)| *place).collect();
        let mut apart = HashSet::new();
        for (_, known) in self.known.iter().enumerate().filter(|(place, _)| !taken.contains(place)) {
            apart.extend(with_texts(&known.traits, known.traits.day));
            if known.is_ahead && is_alike(known) {
                apart.extend(with_texts(&known.traits, known.traits.title));
            }
        }
        let mut fields = Vec::new();
        for (index, (traits, found)) in self.traits.iter().zip(found).enumerate() {
            let Some((place, _)) = found else { continue };
            for copy @ (account, _) in &traits.copy {
                let is_added = self.known[*place].traits.copy.iter().all(|(held, _)| held != account);
                if is_added
                    && [key((key(copy), traits.day)), key((key(copy), traits.title))]
                        .iter()
                        .any(|key| apart.contains(key))
                {
                    fields.push((index, Field::Copy(*account)));
                }
            }
        }
        fields
    }
}
