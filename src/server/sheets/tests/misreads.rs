//! Cells that look like something they are not.

use super::{NOW, attempt_for, check_warned, read, rows, team};
use crate::{
    plan::{AccountKey, Person, Role, Team, UserId},
    wire::sheets::Choices,
};

#[test]
fn a_status_is_read_whole_and_with_its_date() {
    for status in [
        "Sent for approval",
        "Shared with client",
        "Done",
        "To be posted",
        "Will be posted",
        "Ready (event cancelled notice)",
    ] {
        let read = read(format!("Date,Status,X\n2029-03-15,{status},Hi"));
        assert_eq!(read.times(), ["2029-03-15 09:30"]);
        assert_eq!(read.texts(), [format!("Hi | x: Hi | Status: {status}")]);
    }
    for status in ["Already posted", "Done", "Went live", "Posted (no link)"] {
        assert_eq!(
            read(format!("Date,Status,X\n2026-03-15,{status},Hi")).times(),
            ["2026-03-15 09:30 posted"]
        );
    }
}

#[test]
fn each_cell_lands_in_its_place_and_a_doubt_is_named() {
    for (file, expected, cause) in [
        ("Copy,X characters\nHi,11", "Hi | linkedin: Hi | x: Hi | X characters: 11", "go to the notes"),
        ("Topic,LinkedIn,X\nA,TRUE,FALSE", "A | LinkedIn: TRUE", "No column holds copy"),
        ("Post #,Topic,Platform\n1,A,X", "A | Post #: 1\nPlatform: X", "No column holds copy"),
        ("Title,X (characters),X copy\nA,11,Hi", "A | x: Hi | X (characters): 11", "go to the notes"),
        ("Title,X draft,X final\nA,a,b", "A | x: b | X draft: a", "“X final” is taken"),
        ("Date,Title,LinkedIn,X\nDate,Title,X,Facebook\n,A,a,b", "A | x: a | Facebook: b", "first header"),
        ("Date,Title,LinkedIn,X\nDate,Title,Instagram,X\n,A,a,b", "A | x: b | Instagram: a", "first header"),
        ("Copy,LinkedIn,X\nHi,No,Yes (thread)", "Hi | x: Hi | X: Yes (thread)", "taken as yes"),
        ("Title,X\nA,#REF!", "A | X: #REF!", "formula error"),
    ] {
        let read = read(file);
        assert_eq!(read.texts(), [expected]);
        check_warned(&read, cause);
    }
}

#[test]
fn a_stray_quotation_mark_does_not_join_pasted_rows() {
    let pasted = read("Title\tX\nA\t\"Open quote\nB\tA 27\" screen\nC\t\"a\nb\"");
    assert_eq!(pasted.texts(), ["A | x: \"Open quote", "B | x: A 27\" screen", "C | x: a\nb"]);
    assert_eq!((rows(&pasted.reading.warnings), pasted.posts[2].row), (vec![2], 4));
    check_warned(&read("Title,X\nA,\"Open quote\nB,A 27\" screen"), "joins several lines");
}

#[test]
fn what_stands_around_a_time_counts() {
    let at = |header: &str, cells: &str| read(format!("Date,{header},X\n2029-01-15,{cells},Hi"));
    assert_eq!(at("Time (Pacific)", "9:00").times(), ["2029-01-15 18:00"]);
    assert_eq!(at("Time (UK)", "9:00").times(), ["2029-01-15 10:00"]);
    assert_eq!(at("Time,AM/PM", "3:00,PM").times(), ["2029-01-15 15:00"]);
    check_warned(&at("Time (Eastern Europe)", "9:00"), "no known time zone");
    assert_eq!(read("Date,X\nMarch 15-17,a\nMar-27,b").times(), ["draft", "2027-03-27 09:30"]);
}

#[test]
fn only_real_and_new_links_and_hashtags_join_the_copy() {
    let read = read(
        "Title,X,Link,Hashtags\nA,a,hero.mov,TBD\nB,Hi #Launch!,,#launch\nC,https://a.com/b/c,https://a.com/b,none",
    );
    let expected = [
        "A | x: a | Link: hero.mov\nHashtags: TBD",
        "B | x: Hi #Launch!",
        "C | x: https://a.com/b/c https://a.com/b | Hashtags: none",
    ];
    assert_eq!(read.texts(), expected);
}

#[test]
fn a_hyperlink_goes_to_the_notes() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().write_row(0, 0, ["Title", "X"]).unwrap();
    sheet.write(1, 0, "A").unwrap().write_url_with_text(1, 1, "https://a.com/b", "Blog").unwrap();
    for (row, title, formula, shown) in [
        (2, "B", r#"=HYPERLINK("https://a.com/c?d=1,2", "Docs")"#, "Docs"),
        (3, "C", r#"=hyperlink("https://a.com/e")"#, "https://a.com/e"),
        (4, "D", r#"=HYPERLINK("https://a.com/"&A5,"Page")"#, "Page"),
        (5, "E", r##"=HYPERLINK("#Sheet1!A1","Top")"##, "Top"),
    ] {
        let formula = rust_xlsxwriter::Formula::new(formula).set_result(shown);
        sheet.write(row, 0, title).unwrap().write(row, 1, formula).unwrap();
    }
    let read = read(workbook.save_to_buffer().unwrap());
    let expected = [
        "A | x: Blog | Link in column B: https://a.com/b",
        "B | x: Docs | Link in column B: https://a.com/c?d=1,2",
        "C | x: https://a.com/e",
        r#"D | x: Page | Link in column B: HYPERLINK("https://a.com/"&A5,"Page")"#,
        "E | x: Top",
    ];
    assert_eq!(read.texts(), expected);
    check_warned(&read, "hyperlink");
}

#[test]
fn a_cancelled_row_is_left_out_and_one_on_hold_is_a_draft() {
    for status in [
        "Cancelled",
        "❌ canceled",
        "Dropped (legal)",
        "Do not post",
        "Won't post",
        "Cancelled - no budget",
        "Rejected (not on brand)",
        "Abgesagt",
        "Cancelado",
    ] {
        let read = read(format!("Date,Status,X\n2029-03-15,{status},Hi\n2026-03-15,{status},Ho"));
        assert_eq!((read.posts.len(), rows(&read.reading.skipped)), (0, vec![2, 3]), "{status}");
    }
    let read = read(
        "Title,Date,Status,Network,Copy\nA,2029-03-15,On hold,X,a\nB,2029-03-16,Not cancelled,X,b\nB,2029-03-16,Cancelled,LinkedIn,c",
    );
    assert_eq!(
        read.texts(),
        ["A | x: a | Date: 2029-03-15\nStatus: On hold", "B | x: b | Status: Not cancelled"]
    );
    assert_eq!(read.times(), ["draft", "2029-03-16 09:30"]);
}

#[test]
fn a_post_for_today_without_a_time_is_still_to_go_out() {
    let file = "Date,Status,X\n2027-01-02,,a\n2027-01-02,Done,b\n2027-01-02,Posted,c\n2027-01-01,,d";
    let read = attempt_for(&team(), NOW.plus(5 * 3600), file, &Choices::default()).unwrap();
    let expected =
        ["2027-01-02 15:00", "2027-01-02 15:00", "2027-01-02 09:30 posted", "2027-01-01 09:30 posted"];
    assert_eq!(read.times(), expected);
}

#[test]
fn a_live_address_is_the_link_as_posted_and_never_joins_the_copy() {
    let (x, linkedin) = ("https://x.com/us/status/1", "https://www.linkedin.com/feed/update/urn:li:share:2");
    let read = read(format!(
        "Date,Status,Network,Copy,URL,Live link\n2026-03-01,Posted,X,a,{x},\n2026-03-02,,Both,b,{linkedin},{x}\n\
         2026-03-03,Posted,X,c,example.com/blog,https://t.co/c\n2029-03-04,,X,d,{x},\n\
         2026-03-05,Posted,X,e,https://instagram.com/p/e,\n2029-03-06,,X,f,https://drive.google.com/file/d/f,"
    ));
    let links = |index: usize| {
        Vec::from_iter(read.posts[index].post.content.posted.iter().map(|(on, mark)| (*on, &*mark.link)))
    };
    assert_eq!(links(0), [(AccountKey::X, x)]);
    assert_eq!(links(1), [(AccountKey::LINKEDIN, linkedin), (AccountKey::X, x)]);
    assert_eq!(links(2), [(AccountKey::X, "https://t.co/c")]);
    let expected = [
        "a | x: a".to_owned(),
        "b | linkedin: b | x: b".to_owned(),
        "c example.com/blog | x: c example.com/blog".to_owned(),
        format!("d {x} | x: d {x}"),
        "e | x: e | URL: https://instagram.com/p/e".to_owned(),
        "f | x: f | URL: https://drive.google.com/file/d/f".to_owned(),
    ];
    assert_eq!(read.texts(), expected);
}

#[test]
fn the_words_between_commas_are_one_hashtag() {
    for (cell, tags) in [
        ("Product Launch, AI", "#ProductLaunch #AI"),
        ("#Product launch; #AI #ML", "#ProductLaunch #AI #ML"),
        ("launch product", "#launch #product"),
        ("e-commerce, R&D,", "#ecommerce #RD"),
    ] {
        assert_eq!(
            read(format!("Title,X,Hashtags\nA,Hi,\"{cell}\"")).texts(),
            [format!("A | x: Hi\n\n{tags}")]
        );
    }
}

#[test]
fn a_teammate_of_that_name_owns_the_post_and_the_rest_stays_in_the_notes() {
    let person = |(name, id): (&str, u64)| Person {
        id: UserId::from_random(id),
        name: name.to_owned(),
        email: format!("{id}@example.com"),
        role: Role::Editor,
    };
    let people: Vec<Person> = ["Inès Roy", "Sam Li", "Sam Orr"].into_iter().zip(1..).map(person).collect();
    let team = Team { people: people.clone(), ..team() };
    let file = "X,Owner,Approved\na,ines,Yes\nb,SAM ORR,\nc,2@example.com,\nd,Sam,No\ne,Odile,";
    let read = attempt_for(&team, NOW, file, &Choices::default()).unwrap();
    let owners: Vec<_> = read.posts.iter().map(|new| new.post.content.owner).collect();
    assert_eq!(owners, [Some(people[0].id), Some(people[2].id), Some(people[1].id), None, None]);
    let expected = [
        "a | x: a | Approved: Yes",
        "b | x: b",
        "c | x: c",
        "d | x: d | Owner: Sam\nApproved: No",
        "e | x: e | Owner: Odile",
    ];
    assert_eq!(read.texts(), expected);
    assert!(read.posts.iter().all(|new| new.post.content.review.is_none()));
}

#[test]
fn other_ways_to_drop_a_row_are_followed_or_named() {
    assert_eq!(read("X,Status,Cancelled?\na,Planned,TRUE\nb,Planned,FALSE").posts.len(), 1);
    check_warned(&read("X,Status\na,Binned\nb,❌\nc,In review"), "still to go out: “Binned”, “❌”.");
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().write_column(0, 0, ["X", "a"]).unwrap();
    sheet.write_with_format(2, 0, "b", &rust_xlsxwriter::Format::new().set_font_strikethrough()).unwrap();
    assert_eq!(rows(&read(workbook.save_to_buffer().unwrap()).reading.warnings), [3]);
}

#[test]
fn a_row_that_is_live_and_has_its_address_does_not_go_out_again() {
    let read = read("Date,Status,X,URL\n2027-01-02,Live,a,https://x.com/us/status/1");
    assert_eq!(
        (read.times(), read.texts()),
        (vec!["2027-01-02 09:30 posted".into()], vec!["a | x: a".into()])
    );
}

#[test]
fn a_remark_in_the_place_of_copy_is_not_copy() {
    let read = read("Title,LinkedIn,X,Hashtags\nA,Hello,Same as LinkedIn,\nB,Hello,TBD,#hi");
    assert_eq!(read.texts(), ["A | linkedin: Hello | x: Hello", "B | linkedin: Hello\n\n#hi | X: TBD"]);
}
