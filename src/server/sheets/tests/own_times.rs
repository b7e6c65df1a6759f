//! An account's own time, slots, first comment and content warning in a sheet.

use chrono::Weekday;
use serde_json::{Value, json};

use super::{
    super::export::described, NOW, Read, accounts::team_with, attempt, attempt_for, check_warned, read,
};
use crate::{
    plan::{AccountKey, slots::Slot, team::SettingsChange},
    wire::sheets::{Choices, Holds},
};

/// Those parts of each post, as `import --json` shows them.
fn shown(read: &Read, parts: &[&str]) -> Value {
    let each = read.posts.iter().map(|new| described(&new.post, &read.team));
    each.map(|post| parts.iter().map(|part| post[part].clone()).collect::<Value>()).collect()
}

#[test]
fn rows_at_different_times_are_one_post_only_with_a_further_account() {
    let file = "Title,Date,Time,Network,Copy\nA,2029-03-13,9:00,LinkedIn,a\nA,2029-03-13,17:00,X,b\n\
        B,2029-03-13,9:00,LinkedIn,c\nB,2029-03-13,12:30,LinkedIn (Maya),d\nB,2029-03-13,9:00,X,e\nB,2029-03-14,8:00,X,f";
    let expected =
        json!([["09:00", null], ["17:00", null], ["09:00", {"linkedin_maya": "12:30"}], ["08:00", null]]);
    assert_eq!(shown(&read(file), &["time", "times"]), expected);
}

#[test]
fn a_column_of_an_accounts_times_counts_with_a_further_account_or_instead_of_a_tie() {
    for (header, row, expected) in [
        ("Time,X time,LinkedIn (Maya)", "9:00,5pm,c", json!(["09:00", {"x": "17:00"}, ""])),
        (
            "Time,LinkedIn (Maya) time,LinkedIn (Maya)",
            "9:00,3:00,c",
            json!(["09:00", {"linkedin_maya": "15:00"}, ""]),
        ),
        ("Time,X time,LinkedIn (Maya)", "9:00,late,c", json!(["09:00", null, "X time: late"])),
        ("X time,LinkedIn time", "17:00,8:00", json!(["08:00", {"x": "17:00"}, ""])),
        ("Time,X time", "9:00,17:00", json!(["09:00", null, "X time: 17:00"])),
        ("X time", "17:00", json!(["17:00", null, ""])),
    ] {
        let read = read(format!("Date,LinkedIn,X,{header}\n2029-03-13,a,b,{row}"));
        assert_eq!(shown(&read, &["time", "times", "notes"])[0], expected, "{header}");
    }
}

#[test]
fn an_account_whose_own_time_is_still_ahead_is_not_taken_as_posted() {
    let now = NOW.plus(60);
    let day = super::team().today(now);
    let file = format!("Date,Time,X,LinkedIn (Maya),LinkedIn (Maya) time\n{day},00:01,a,b,23:59");
    let read = attempt_for(&super::team(), now, file, &Choices::default()).unwrap();
    assert!(read.posts[0].post.content.posted.keys().eq([&AccountKey::X]));
}

#[test]
fn a_first_comment_goes_to_the_notes_unless_it_is_chosen_or_the_sheet_has_a_further_account() {
    let file = "Title,Network,Copy,First comment\nA,LinkedIn,a,Link below";
    check_warned(&read(file), "go to the notes: “First comment”");
    let choices = Choices { columns: [("D".into(), Holds::FirstComment(None))].into(), ..Choices::default() };
    assert_eq!(
        shown(&attempt(file, &choices).unwrap(), &["first_comment"]),
        json!([[{"linkedin": "Link below"}]])
    );

    let file = "Title,X,LinkedIn (Maya),LinkedIn (Maya) first comment\nA,a,b,More\nB,c,,Lost";
    let expected = json!([[{"linkedin_maya": "More"}, ""], [null, "LinkedIn (Maya) first comment: Lost"]]);
    assert_eq!(shown(&read(file), &["first_comment", "notes"]), expected);
}

#[test]
fn a_row_without_a_time_takes_its_accounts_slots() {
    let mut team = team_with(&[("linkedin_maya", "Maya", "")]);
    let slot =
        Slot { day: Weekday::Tue, time: "07:45".parse().unwrap(), account: "linkedin_maya".parse().ok() };
    team.settings
        .change(&SettingsChange::AddSlots(vec![
            Slot { time: "11:00".parse().unwrap(), account: None, ..slot },
            slot,
        ]))
        .unwrap();
    let file = "Title,Date,Network,Copy\nA,2029-03-13,LinkedIn (Maya),a\nB,2029-03-13,X,b\nC,2029-03-13,X,c";
    let read = attempt_for(&team, NOW, file, &Choices::default()).unwrap();
    assert_eq!(shown(&read, &["time"]), json!([["07:45"], ["09:30"], ["11:00"]]));
}
