//! Cells that look like something they are not.

use super::{NOW, Read, read, rows, team};
use crate::plan::sheets::Choices;

#[track_caller]
fn check_warned(read: &Read, cause: &str) {
    let warnings = &read.reading.warnings;
    assert!(warnings.iter().any(|warning| warning.message.contains(cause)), "{warnings:?}");
}

#[test]
fn a_status_is_read_whole_and_with_its_date() {
    for status in ["Sent for approval", "Shared with client", "Done", "To be posted"] {
        let read = read(format!("Date,Status,X\n2029-03-15,{status},Hi"));
        assert_eq!(read.times(), ["2029-03-15 09:30"]);
        assert_eq!(read.texts(), [format!("Hi | x: Hi | Status: {status}")]);
    }
    for status in ["Already posted", "Done", "Went live"] {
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
fn a_row_whose_kin_was_imported_before_is_said_to_be_a_second_post() {
    let file = b"Title,Platform,Copy\nA,LinkedIn,one\nA,X,two";
    let mut reading = super::super::read(file, &Choices::default(), &team(), NOW).unwrap();
    reading.lines.remove(0);
    check_warned(&Read { posts: reading.posts(&team(), NOW), reading }, "Row 2 has the same title");
}
