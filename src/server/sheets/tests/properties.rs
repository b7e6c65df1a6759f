//! Any posts come back from an export as they were, and no input makes the reader panic.

use std::sync::Arc;

use proptest::{collection::vec, option, prelude::*, sample::Index};

use super::{attempt, exports, read, team};
use crate::{
    plan::{
        AccountKey, Field, Instant, Network, Post, PostId, Schedule, Settings, Team, fixtures::seeded,
        post::Posted,
    },
    wire::sheets::Choices,
};

const SAMPLES: [&[u8]; 4] = [
    include_bytes!("../../../../tests/spreadsheets/column-per-network.csv"),
    include_bytes!("../../../../tests/spreadsheets/row-per-network.csv"),
    include_bytes!("../../../../tests/spreadsheets/hootsuite-no-header.csv"),
    include_bytes!("../../../../tests/spreadsheets/week-blocks.xlsx"),
];

fn text() -> impl Strategy<Value = String> {
    let awkward = "[=+@' \t\n\",;|…é🚀<&a0\u{1}\u{4}-]{0,8}";
    prop_oneof![3 => awkward, 2 => any::<String>(), 1 => "(Week 1|Title|X|N/A|TRUE|007|1/2|_x000D_|Legend)"]
}

/// To the minute, with extra weight on the night that Berlin's clocks go back.
fn instant() -> impl Strategy<Value = Instant> {
    prop_oneof![15_780_000..68_800_000_i64, 30_415_650..30_415_850_i64]
        .prop_map(|minutes| Instant(minutes * 60))
}

prop_compose! {
    fn post()(id: u64, texts in vec(text(), 5), labels in vec(text(), 0..3), at in option::of(instant()),
              posted in vec(option::of((instant(), "(https://example\\.com/a)?")), 2)) -> Post {
        let (team, mut post) = (team(), Post::blank(PostId::from_random(id)));
        let copy = [AccountKey::LINKEDIN, AccountKey::X, AccountKey::first(Network::Bluesky)].map(Field::Copy);
        for (field, text) in copy.into_iter().chain([Field::Title, Field::Notes]).zip(texts) {
            post.content.set_text(field, field.clean(&text));
        }
        post.content.labels = team.settings.spell_labels(&labels).unwrap_or_default();
        post.content.labels.retain(|label| *label == label.to_lowercase());
        post.content.schedule = at.map(|at| Schedule::new(at, &team.zone));
        let networks: Vec<AccountKey> = post.content.accounts().filter(|_| at.is_some()).collect();
        for (account, posted) in networks.into_iter().zip(posted) {
            post.content.posted.extend(posted.map(|(at, link)| (account, Posted { at, link })));
        }
        post
    }
}

prop_compose! {
    /// A team with further accounts under awkward names, and a post with something for each.
    fn accounts_and_post()(names in vec((text(), text()), 4), mut post in post(), texts in vec("[a=+ é\n]{0,3}[a-z]", 9),
                           own in vec(option::of(-900..900_i64), 4)) -> (Settings, Post) {
        let (mut team, mut texts) = (team(), texts.into_iter());
        let keys = ["linkedin", "linkedin_maya", "mastodon", "mastodon_2"].map(|key| key.parse().unwrap());
        for ((key, (name, handle)), minutes) in keys.into_iter().zip(names).zip(own) {
            let [name, handle] = [name, handle].map(|text| text.replace(char::is_control, ""));
            if team.settings.adopt_account(key, &name, &handle).is_err() {
                team.settings.adopt_account(key, "", "").unwrap();
            }
            for (field, text) in Field::of(key).zip(&mut texts) {
                post.content.set_text(field, text);
            }
            if let Some((schedule, minutes)) = post.content.schedule.as_mut().zip(minutes) {
                schedule.own.insert(key, schedule.at.plus(minutes * 60));
            }
        }
        (team.settings, post)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_export_imports_back_identically(posts in vec(post().prop_map(Arc::new), 1..5)) {
        // JSON has only the copy that says something.
        let is_blank = |post: &Arc<Post>| post.content.texts().keys().filter(|field| field.goes_out()).count() > post.content.accounts().count();
        for (format, file) in exports::each(&posts, &team()).into_iter().filter(|(format, _)| *format != "json" || !posts.iter().any(is_blank)) {
            let back = read(file).posts;
            let back: Vec<_> = back.iter().map(|new| (new.post.id, &new.post.content)).collect();
            prop_assert_eq!(back, posts.iter().map(|post| (post.id, &post.content)).collect::<Vec<_>>(), "{}", format);
        }
    }

    #[test]
    fn an_export_brings_back_accounts_own_times_first_comments_and_warnings((settings, post) in accounts_and_post()) {
        let team = Team { settings, ..team() };
        let named = |team: &Team, key| (team.settings.is_on(key), team.settings.account(key).name, team.settings.account(key).handle);
        let written = |post: &Post| post.content.texts().clone().into_iter().filter(|(_, text)| !text.trim().is_empty()).collect::<Vec<_>>();
        for (format, file) in exports::each(&[Arc::new(post.clone())], &team) {
            let back = read(file);
            let ours = &back.posts[0].post;
            prop_assert_eq!((written(ours), &ours.content.schedule), (written(&post), &post.content.schedule), "{}", format);
            for key in team.settings.accounts() {
                prop_assert_eq!(named(&back.team, key), named(&team, key), "{}", format);
            }
        }
    }

    #[test]
    fn no_header_or_network_cell_makes_the_reader_panic(name in "(LinkedIn|X|IG|Maya|’s |time|[ ()\\[\\]_:–@&,é東-]){1,9}") {
        let read = read(format!("Title\tNetwork\tCopy\t{name}\nA\t{name}\tHello\t"));
        prop_assert_eq!(read.posts.len() + read.reading.skipped.len(), 1);
    }

    #[test]
    fn a_mangled_file_is_read_within_the_limits_or_refused(sample in 0..SAMPLES.len(), edits in vec(any::<(Index, u8, u8)>(), 1..12)) {
        let mut file = SAMPLES[sample].to_vec();
        for (place, byte, kind) in edits {
            let place = place.index(file.len());
            match kind % 4 {
                0 => file[place] = byte,
                1 => file.insert(place, b"\",\n\r\t:/-0"[usize::from(byte) % 9]),
                2 => drop(file.remove(place)),
                _ => file.extend_from_within(place..),
            }
        }
        for new in attempt(file, &Choices::default()).map(|read| read.posts).unwrap_or_default() {
            prop_assert!(new.post.content.texts().iter().all(|(field, text)| text.chars().count() <= field.limit()));
        }
    }

    #[test]
    fn whatever_its_date_cells_hold_a_row_becomes_a_post(cells in vec("([0-9]{1,10}|[:./ ,+−(é-]|am|T|Z|Mar|UTC){0,10}", 3)) {
        let file = format!("Date\tTime\tTime zone\tX\n{}\tHello", cells.join("\t"));
        let choices = Choices { dates: Some(crate::wire::sheets::DateOrder::DayFirst), ..Choices::default() };
        prop_assert_eq!(attempt(file, &choices).unwrap().posts.len(), 1);
    }
}
