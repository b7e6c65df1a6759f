//! The shapes that content calendars have.

use super::{attempt, check_refused, read, rows};
use crate::{
    plan::AccountKey,
    wire::sheets::{Choices, Holds},
};

#[test]
fn rows_join_only_for_different_networks_with_something_in_common() {
    let read = read(
        "Title,Date,Channel,Text\nA,2029-03-13,X,1\nA,2029-03-13,X,2\na,13 Mar 2029,LinkedIn,3\n\
         A,2029-03-14,LinkedIn,4\n,,X,5\n,,LinkedIn,6\nB,,LinkedIn & Twitter/X,7",
    );
    let expected = [
        "A | linkedin: 3 | x: 1",
        "A | x: 2",
        "A | linkedin: 4",
        "5 | x: 5",
        "6 | linkedin: 6",
        "B | linkedin: 7 | x: 7",
    ];
    assert_eq!(read.texts(), expected);
}

#[test]
fn an_unknown_network_is_reported_until_it_is_mapped() {
    let file = "Platform,Text\nBirdsite,One\n\"X, Instagram\",Two\nBluesky,Three";
    let reading = read(file).reading;
    assert_eq!(reading.layout.unknown_networks, ["Birdsite", "Instagram"]);
    assert_eq!((rows(&reading.skipped), rows(&reading.warnings)), (vec![2, 4], vec![3]));
    let choices = Choices { networks: [("birdsite".into(), AccountKey::X)].into(), ..Choices::default() };
    assert_eq!(attempt(file, &choices).unwrap().texts(), ["One | x: One", "Two | x: Two"]);
}

#[test]
fn publers_file_is_understood() {
    let read = read(
        "Date - Intl. format or prompt,Text,Link(s) - Separated by comma for FB carousels,\
         Media URL(s) - Separated by comma,\"Title - For the video, pin, PDF ..\",Label(s) - Separated by comma\n\
         2029/03/13 20:35,Read it,https://example.com/a,https://example.com/a.png,,\"news, blog\"",
    );
    let copy = "Read it https://example.com/a";
    assert_eq!(
        read.texts(),
        [format!("{copy} | linkedin: {copy} | x: {copy} | Media URL(s): https://example.com/a.png")]
    );
    assert_eq!(read.times(), ["2029-03-13 20:35"]);
    assert_eq!(read.posts[0].post.content.labels, ["news", "blog"]);
}

#[test]
fn metricools_switches_choose_the_networks() {
    let read = read(
        "Text,Date,Time,Draft,Facebook,Twitter/X,LinkedIn,Threads,Twitter/X Can reply,Shortener\n\
         One,2029-03-13,10:00:00,false,false,true,,false,,false\nTwo,2029-03-14,10:00:00,false,true,false,,false,,false",
    );
    assert_eq!((read.texts(), rows(&read.reading.skipped)), (vec!["One | x: One".into()], vec![3]));
}

#[test]
fn decoration_is_left_out_and_listed_by_the_row_that_a_spreadsheet_shows() {
    let read = read(
        "Our plan\r\n\r\nTitle,Date,LinkedIn copy,Tweet (280)\r\nWeek 1\r\nA,,\"a\r\nb\",N/A\r\n\r\n,,,\r\n\
         TITLE,DATE,Tweet (280),LinkedIn copy\r\nB,,short,long\r\nLegend,,Green,Posted\r\n,2029-03-13,,\r\n",
    );
    assert_eq!(read.texts(), ["A | linkedin: a\nb", "B | linkedin: long | x: short"]);
    assert_eq!(rows(&read.reading.skipped), [1, 4, 8, 10, 11]);
}

#[test]
fn small_differences_in_spelling_neither_split_a_post_nor_hide_a_repeated_header() {
    let read = read("Text,Title,Network\n1,Café.,X\nText,Title,Platform\n2,Cafe\u{301},LinkedIn\n-----");
    assert_eq!(
        (read.texts(), rows(&read.reading.skipped)),
        (vec!["Café. | linkedin: 2 | x: 1".into()], vec![3, 5])
    );
}

#[test]
fn hootsuites_file_may_have_a_column_of_its_own() {
    let read = read("23/03/2029 08:30,Hi,example.com,checked");
    assert_eq!(read.texts(), ["Hi example.com | linkedin: Hi example.com | x: Hi example.com | checked"]);
}

#[test]
fn links_and_hashtags_join_the_copy_once_and_the_rest_goes_to_the_notes() {
    let read = read(
        "Title,X,Link,Hashtags,Designer,Notes\nA,Hi #one,example.com/a,\"one, two\",Bo,Check\nB,Yo,ask Bo,,,",
    );
    assert_eq!(
        read.texts(),
        ["A | x: Hi #one example.com/a\n\n#two | Check\nDesigner: Bo", "B | x: Yo | Link: ask Bo"]
    );
}

#[test]
fn what_is_past_a_limit_is_said() {
    let (title, copy, label) = ("t".repeat(201), "c".repeat(25_001), "l".repeat(41));
    let read = read(format!("Title,X,Labels\n{title},a,\nB,{copy},\nC,c,{label}"));
    assert_eq!((rows(&read.reading.skipped), rows(&read.reading.warnings)), (vec![3], vec![2, 4]));
    assert!(read.texts()[0].ends_with(&format!("… | x: a | Title: {title}")));
    assert_eq!(read.texts()[1], format!("C | x: c | Labels: {label}"));
}

#[test]
fn another_kind_of_table_is_refused_until_a_column_is_named() {
    check_refused("Date,Description,Amount\n2029-03-13,Rent,900", "It has “Date”, “Description”, “Amount”");
    check_refused("2029-03-13,Rent,900", "does not look like a table of posts");
    check_refused("Title,Date\nEmma,2029-03-13", "does not look like a table of posts");
    assert_eq!(read("Topic,Date,Status\nRye,2029-03-13,Planned").times(), ["2029-03-13 09:30"]);
    check_refused("Title,X\n", "no row under it");
    check_refused(" \n\n", "nothing in this file");
    let choices =
        Choices { columns: [("wording".into(), Holds::Copy(AccountKey::X))].into(), ..Choices::default() };
    assert_eq!(attempt("Ref,Wording\n7,Hello", &choices).unwrap().texts(), ["Hello | x: Hello | Ref: 7"]);
}
