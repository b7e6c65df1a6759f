//! Which actions a query means.

use crate::client::state::actions::Action;

const ACTIONS_BESIDE_POSTS: usize = 5;

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

/// Those whose name it is, and those in whose name each of its words starts a word.
pub fn matching<'a>(all: &'a [Action], query: &str) -> (Vec<&'a Action>, Vec<&'a Action>) {
    let wanted = words(query);
    let matches = |action: &&Action| {
        let name = words(&action.name);
        wanted.iter().all(|start| name.iter().any(|word| word.starts_with(start)))
    };
    let (named, mut others): (Vec<_>, Vec<_>) =
        all.iter().filter(matches).partition(|action| words(&action.name) == wanted);
    if !wanted.is_empty() {
        others.truncate(ACTIONS_BESIDE_POSTS);
    }
    (named, others)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_match_by_their_start_in_any_order_and_a_whole_name_comes_apart() {
        let all = ["Trash", "Filter: trash talk", "Week view", "Next month or week"].map(|name| Action {
            name: name.to_owned(),
            key: "",
            run: std::sync::Arc::new(|| ()),
        });
        let names = |query| {
            <[_; 2]>::from(matching(&all, query))
                .map(|found| Vec::from_iter(found.iter().map(|action| action.name.as_str())))
        };
        assert_eq!(names("TRASH"), [vec!["Trash"], vec!["Filter: trash talk"]]);
        assert_eq!(names("we ne"), [vec![], vec!["Next month or week"]]);
        assert!(names("eek").concat().is_empty());
        assert_eq!(names(" ")[1].len(), all.len());
    }
}
