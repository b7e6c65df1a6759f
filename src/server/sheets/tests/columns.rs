//! Columns are judged by the words of their names and by their cells.

use super::{attempt, check_refused, check_warned, read};
use crate::wire::sheets::{Choices, Holds};

const COPY: &str = "Our rye loaf is back on Mondays";
const LONG: &str =
    "Our rye loaf is back on Mondays, and this time it stays until the last of the winter flour is gone";

/// What each column of a file with one row is taken for.
fn kinds(header: &str, row: &str) -> String {
    let columns = read(format!("{header}\n{row}").replace('|', "\t")).reading.layout.columns;
    columns.into_iter().map(|column| String::from(column.holds)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_name_is_read_word_by_word() {
    for (names, cell, kind) in [
        (
            "Full Caption|Body Text|COPY / HASHTAGS|Generated_Post|postContent|Beitragstext|Testo del post|Caption (EN)",
            COPY,
            "text",
        ),
        ("Upload_Date|Go-live|publishDate|Data de publicação|Giorno|Tarih|Date & Time", "2029-03-13", "date"),
        ("Best time to post|Horário|Orario|Time (CET)|Saat", "9:30", "time"),
        ("Title/Hook|Concept|Post Title|Content idea|Assunto|Titolo|Headline/Angle", "Rye is back", "title"),
        ("Social Profile|Where|Piattaforma|Mecra|Platform(s)", "LinkedIn, Instagram", "networks"),
        (
            "Caption for LinkedIn|LinkedIn Post Copy|linkedin_text|Copy - LinkedIn|LinkedIn/Facebook",
            COPY,
            "linkedin",
        ),
        ("Post URL|Live link|Permalink|LinkedIn URL", "https://linkedin.com/posts/a", "live-link"),
        ("CTA link|Blog URL|Landing page", "https://example.com", "link"),
        ("Assigned to|Responsável", "Ada", "owner"),
        ("Tags|Suggested hashtags|Keywords", "#rye #bread", "hashtags"),
    ] {
        for name in names.split('|') {
            assert_eq!(
                kinds(&format!("Tweet|Notes|{name}"), &format!("Hi|Check|{cell}")),
                format!("x notes {kind}"),
                "{name}"
            );
        }
    }
}

#[test]
fn a_column_about_something_else_goes_to_the_notes() {
    for (names, cell) in [
        (
            "Image text|Visual description|Image/GIF|Copy notes|Key message|First comment|Instagram caption|Context",
            LONG,
        ),
        (
            "LinkedIn poll question|Twitter/X Can reply|Post type|Content format|Visual concept",
            "Some words here",
        ),
        ("Created at|Date modified|Week", "2029-03-13"),
        ("Image URL|Canva link|Trello link|Source", "https://example.com/a"),
        ("Copy length|Post #|X characters|Part", "12"),
        ("Instagram hashtags|Hashtags (LinkedIn)", "#rye"),
        ("Duration|Aspect ratio", "9:16"),
        ("Approval status|Approved", "Approved"),
    ] {
        for name in names.split('|') {
            assert_eq!(
                kinds(&format!("Title|Platform|{name}"), &format!("A|X|{cell}")),
                "title networks notes",
                "{name}"
            );
        }
    }
}

#[test]
fn a_header_in_an_unknown_language_is_read_by_its_cells_and_the_guess_is_said() {
    let read = read(format!("Päivä;Kello;Kanava;Julkaisu\n2029-03-13;9:30;Twitter;{COPY}"));
    assert_eq!((read.times(), read.accounts()), (vec!["2029-03-13 09:30".into()], vec!["x".into()]));
    check_warned(&read, "Going by its cells, “Julkaisu” is taken as “Copy, any network”");
}

#[test]
fn the_likelier_of_two_columns_wins() {
    for (header, row, expected) in [
        ("Due date|Publish date|Copy", "2029-03-01|2029-03-13|a", "notes date text"),
        ("Date added|Goes out|Copy", "2029-03-01|2029-03-13|a", "notes date text"),
        ("Due date|Go live|Copy", "2029-03-01|2029-03-13|a", "notes date text"),
        ("媒体|Copy", "X|a", "networks text"),
        ("due_date|day_of_week|Copy", "2029-03-13|6.0|a", "date notes text"),
        ("Day|Date|Copy", "Tuesday|2029-03-13|a", "notes date text"),
        ("Description|Caption|Platform", &*format!("{LONG}|a|X"), "notes text networks"),
        ("Copy|Final copy", &*format!("{LONG}|a"), "notes text"),
        ("Post|Caption", &*format!("Rye is back|{COPY}"), "title text"),
        ("Topic|Hook|Title|X", "a|b|c|d", "notes notes title x"),
    ] {
        assert_eq!(kinds(header, row), expected, "{header}");
    }
}

#[test]
fn only_a_tie_is_asked_about() {
    let file = "Date,Caption EN,Caption FR\n2029-03-13,Hello,Bonjour";
    check_refused(file, "equally likely to hold the copy: “Caption EN” (column B), “Caption FR” (column C)");
    check_refused("Date 1,Date 2,X\n2029-03-13,2029-03-14,a", "equally likely to hold the date");
    check_refused("Due date,Sortie,X\n2029-03-13,2029-03-14,a", "equally likely to hold the date");
    for (column, holds) in [("C", Holds::Text), ("Caption EN", Holds::Notes)] {
        let choices = Choices { columns: [(column.into(), holds)].into(), ..Choices::default() };
        assert_eq!(
            attempt(file, &choices).unwrap().texts(),
            ["Bonjour | linkedin: Bonjour | x: Bonjour | Caption EN: Hello"]
        );
    }
    assert_eq!(read("Copy,Caption\na,a").posts.len(), 1);
}
