//! Names of accounts in headers and cells, remarks that are no names, and networks that are off.

use super::{NOW, attempt, attempt_for, check_warned, read, rows, team};
use crate::{
    plan::{AccountKey, Team},
    wire::sheets::Choices,
};

fn key(key: &str) -> AccountKey {
    key.parse().unwrap()
}

/// Each is a key, a name and a handle.
pub fn team_with(accounts: &[(&str, &str, &str)]) -> Team {
    let mut team = team();
    for (account, name, handle) in accounts {
        team.settings.adopt_account(key(account), name, handle).unwrap();
    }
    team
}

fn texts_for(team: &Team, file: &str) -> Vec<String> {
    attempt_for(team, NOW, file, &Choices::default()).unwrap().texts()
}

const SPELLINGS: &str = "LinkedIn (Maya)|LinkedIn – Maya|LinkedIn - Maya|Maya's LinkedIn|Maya’s LinkedIn|LinkedIn: @maya|\
    LinkedIn: Maya|linkedin_maya|LI [Maya]|LinkedIn（Maya）|linkedin (maya)|LINKEDIN (MAYA)|LinkedIn (Maya’s profile)";

#[test]
fn a_name_in_a_header_or_a_cell_is_an_account_whether_or_not_the_team_has_it() {
    for team in [team(), team_with(&[("linkedin", "Acme", ""), ("linkedin_maya", "Maya Chen", "maya")])] {
        for name in SPELLINGS.split('|') {
            for file in [
                format!("Title,LinkedIn,{name}\nA,ours,hers"),
                format!("Title,{name} copy,LinkedIn copy\nA,hers,ours"),
                format!("Title,Account,Copy\nA,{name},hers\nA,LinkedIn,ours"),
            ] {
                assert_eq!(texts_for(&team, &file), ["A | linkedin: ours | linkedin_maya: hers"], "{file}");
            }
        }
    }
}

#[test]
fn a_remark_is_no_name() {
    let remarks = "max 3000 chars|final|Final|Long|Long Version|EN|English|Optional|Company Page|personal|Carousel|\
        Tuesday|Shortened|Approved|v2|B2B|with emojis|Professional";
    for header in remarks.split('|').map(|remark| format!("LinkedIn ({remark})")) {
        let read = read(format!("Title,{header}\nA,Our rye loaf is back"));
        assert_eq!(read.texts(), ["A | linkedin: Our rye loaf is back"], "{header}");
        assert_eq!(read.team.settings, team().settings);
    }
    for header in ["linkedin_impressions", "LinkedIn - Notes", "LinkedIn: Summary", "LinkedIn (Maya) likes"] {
        assert_eq!(
            read(format!("Title,X (Twitter),{header}\nA,Hi,Many of them")).accounts(),
            ["x"],
            "{header}"
        );
    }
    let read = read(
        "Platform,Copy\nX (Twitter),a\nLinkedIn (Poll),b\nInstagram (Reel),c\n\"LinkedIn (video, poll)\",d",
    );
    assert_eq!(
        (read.accounts(), read.reading.layout.named_accounts.len()),
        (vec!["x".into(), "linkedin".into(), "linkedin".into()], 0)
    );
}

#[test]
fn the_company_page_is_the_first_account_which_stays_without_a_name() {
    let read = read("Title,LinkedIn (Maya),LinkedIn (company page),X\nA,hers,ours,Same as LinkedIn (Maya)");
    assert_eq!(read.texts(), ["A | linkedin: ours | linkedin_maya: hers | x: hers"]);
    let captions = ["linkedin", "linkedin_maya"].map(|account| read.team.settings.caption(key(account)));
    assert_eq!(captions, ["LinkedIn", "LinkedIn (Maya)"]);
}

#[test]
fn an_account_that_the_team_has_is_found_whatever_it_is_called() {
    let team = team_with(&[
        ("linkedin", "Acme", ""),
        ("linkedin_2", "R&D, Tokyo 東京", ""),
        ("x_jobs", "Hiring", ""),
    ]);
    let file = "Title,Network,Copy\nA,\"LinkedIn (R&D, Tokyo 東京), X (hiring)\",a\nA,Acme LinkedIn,b";
    assert_eq!(texts_for(&team, file), ["A | linkedin: b | linkedin_2: a | x_jobs: a"]);
}

#[test]
fn a_row_that_names_nobody_is_for_the_usual_accounts_and_one_under_maya_is_hers() {
    let team = team_with(&[("linkedin_maya", "Maya", "")]);
    assert_eq!(texts_for(&team, "Title,Copy\nA,a"), ["A | linkedin: a | x: a"]);
    let read = read("Platform,Copy\nX,a\nX,b\nLinkedIn (Maya),c\n,d");
    assert_eq!(read.accounts(), ["x", "x", "linkedin_maya", "linkedin_maya"]);
}

#[test]
fn a_later_header_for_another_account_does_not_fill_the_first_ones_column() {
    let read = read("Date,Title,X,LinkedIn (Maya)\n,A,a,hers\nDate,Title,X,LinkedIn (Tom)\n,B,b,his");
    assert_eq!(read.texts()[1], "B | x: b | LinkedIn (Tom): his");
}

#[test]
fn a_new_account_can_be_mapped_to_another_or_left_out() {
    let (columns, cells) =
        ("Title,X,LinkedIn – Maya\nA,a,hers", "Title,Network,Copy\nA,X,a\nA,Maya's LinkedIn,hers");
    let mapped =
        Choices { networks: [("linkedin (maya)".into(), AccountKey::LINKEDIN)].into(), ..Choices::default() };
    for file in [columns, cells] {
        let read = attempt(file, &mapped).unwrap();
        assert_eq!(read.texts(), ["A | linkedin: hers | x: a"]);
        assert_eq!(
            (&*read.reading.layout.named_accounts[0].label, read.team.settings),
            ("LinkedIn (Maya)", team().settings)
        );
    }
    let left_out = Choices { left_out: ["LinkedIn (Maya)".into()].into(), ..Choices::default() };
    assert_eq!(attempt(columns, &left_out).unwrap().texts(), ["A | x: a | LinkedIn – Maya: hers"]);
    assert_eq!(rows(&attempt(cells, &left_out).unwrap().reading.skipped), [3]);
    let unknown = Choices { networks: [("a".into(), key("x_nobody"))].into(), ..Choices::default() };
    assert_eq!(attempt(cells, &unknown).err().unwrap().message, "The team has no account x_nobody.");
}

#[test]
fn a_network_that_is_off_is_offered_and_imports_once_it_is_on() {
    let cells = "Title,Platform,Copy\nA,IG,a\nB,Reels,b\nC,\"FB, X\",c\nD,TikTok (Maya),d";
    let off = read(cells);
    assert_eq!((off.accounts(), rows(&off.reading.skipped)), (vec!["x".into()], vec![2, 3, 5]));
    check_warned(&off, "Facebook is turned off");
    let choices = Choices { turn_on: off.reading.layout.off, ..Choices::default() };
    let on = attempt(cells, &choices).unwrap();
    assert_eq!(on.accounts(), ["instagram", "instagram", "x facebook", "tiktok"]);
    assert_eq!(on.team.settings.account(key("tiktok")).name, "Maya");
    let both = attempt("Platform,Copy\nInsta (Maya),a\nInstagram,b", &choices).unwrap();
    assert_eq!(both.accounts(), ["instagram_maya", "instagram"]);

    let columns = "Title,LinkedIn/Facebook,IG Reels\nA,a,b";
    assert_eq!(read(columns).texts(), ["A | linkedin: a | IG Reels: b"]);
    assert_eq!(attempt(columns, &choices).unwrap().texts(), ["A | linkedin: a | instagram: b | facebook: a"]);
}

#[test]
fn a_live_link_goes_to_the_account_that_it_is_on() {
    let team = team_with(&[("instagram", "", ""), ("facebook", "", ""), ("linkedin_maya", "Maya", "")]);
    let file = "Date,Status,Platform,Copy,Post URL,LinkedIn (Maya) post URL\n\
        2026-03-05,Posted,\"IG, FB, LinkedIn, LinkedIn (Maya)\",a,https://instagram.com/reel/a https://fb.watch/b,https://lnkd.in/c";
    let read = attempt_for(&team, NOW, file, &Choices::default()).unwrap();
    let links: Vec<&str> = read.posts[0].post.content.posted.values().map(|posted| &*posted.link).collect();
    assert_eq!(links, ["", "https://lnkd.in/c", "https://instagram.com/reel/a", "https://fb.watch/b"]);
}
