//! Tells a part among an account's latest posts, on a network that gives back other text than it was given.

use unicode_normalization::UnicodeNormalization;

use super::{Job, Lookup};
use crate::plan::{
    delivery::Sent,
    length::{links, strip_scheme},
};

/// How far before a request's departure to look, in case our clock is ahead of the network's.
pub const CLOCK_SLACK_SECONDS: i64 = 300;
/// A listing that cuts a post short leaves at least this many letters of it.
const SHORTEST_CUT: usize = 60;

/// `listed` holds all that the account has posted since the request left, the earliest first, each with its text.
pub fn recognise(job: &Job<'_>, listed: Vec<(Sent, String)>) -> Lookup {
    let others = listed.into_iter().filter(|(post, _)| job.sent.iter().all(|earlier| earlier.id != post.id));
    let ours = Wording::of(&job.part.text);
    let (same, different): (Vec<_>, Vec<_>) = others
        .map(|(post, text)| (post, Wording::of(&text)))
        .partition(|(_, theirs)| ours.is_same_as(theirs));
    if same.is_empty() && different.iter().any(|(_, theirs)| ours.may_have_become(theirs)) {
        return Lookup::CannotTell;
    }
    Lookup::Found(same.into_iter().map(|(post, _)| post).collect())
}

struct Wording {
    /// What stands outside the links, without white space, and without `#`, which Threads drops.
    prose: String,
    links: Vec<String>,
}

impl Wording {
    fn of(text: &str) -> Self {
        let (mut prose, mut found) = (text.nfc().collect::<String>(), Vec::new());
        for range in links(&prose).into_iter().rev() {
            let link: String = prose.drain(range).collect();
            found.push(strip_scheme(&link).unwrap_or(&link).trim_end_matches('/').to_lowercase());
        }
        prose.retain(|character| !character.is_whitespace() && character != '#');
        Self { prose, links: found }
    }

    fn is_same_as(&self, theirs: &Self) -> bool {
        // LinkedIn shortens a long link, and does not say what it was.
        let is_same_link =
            |(ours, theirs): (&String, &String)| ours == theirs || theirs.starts_with("lnkd.in/");
        self.prose == theirs.prose
            && self.links.len() == theirs.links.len()
            && self.links.iter().zip(&theirs.links).all(is_same_link)
    }

    /// Too close to say that the part is not there.
    fn may_have_become(&self, theirs: &Self) -> bool {
        let (ours, theirs) = (self.letters(), theirs.letters());
        ours == theirs || (theirs.chars().count() >= SHORTEST_CUT && ours.starts_with(&theirs))
    }

    fn letters(&self) -> String {
        self.prose.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(ours: &str, theirs: &str) -> &'static str {
        let (ours, theirs) = (Wording::of(ours), Wording::of(theirs));
        match (ours.is_same_as(&theirs), ours.may_have_become(&theirs)) {
            (true, _) => "same",
            (false, true) => "unsure",
            (false, false) => "different",
        }
    }

    #[test]
    fn what_networks_do_to_text_leaves_it_the_same() {
        assert_eq!(verdict("Cafe\u{301}  #news\n\nexample.com", "Café news http://example.com/"), "same");
        assert_eq!(verdict("Read https://example.com/a/long/path", "Read https://lnkd.in/abc"), "same");
    }

    #[test]
    fn a_near_miss_is_neither_the_post_nor_proof_of_its_absence() {
        assert_eq!(verdict("Read https://example.com/a", "Read https://example.com/b"), "unsure");
        assert_eq!(verdict(&"Long words. ".repeat(40), &format!("{}…", "Long words. ".repeat(20))), "unsure");
        assert_eq!(verdict("Day 12", "Day 1"), "different");
    }
}
