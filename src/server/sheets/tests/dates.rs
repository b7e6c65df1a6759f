//! Dates, times and zones.

use super::{attempt, check_refused, read, rows};
use crate::wire::sheets::{Choices, DateOrder};

fn file(cells: &[(&str, &str)]) -> String {
    cells
        .iter()
        .fold("Date\tTime\tX\n".to_owned(), |file, (date, time)| format!("{file}{date}\t{time}\tHello\n"))
}

#[test]
fn the_usual_spellings_give_one_moment() {
    let dates = "2029-03-13|2029/3/13|20290313|13.03.2029|13. 3. 29|3/13/29|13-Mar-29|Mar 13, 2029|MARCH 13TH 2029\
        |Tuesday, 13 March 2029|Di., 13. März 2029|13 de marzo de 2029|terça-feira, 13 de março de 2029|martedì 13 marzo 2029|2029年3月13日|47190|2029-03-13 00:00:00";
    let times = "18:00|18:00:00|6:00 PM|6pm|6.00 p.m.|6:00\u{202f}pm|18.00|1800|18h00|18 Uhr|0.75|17:00 UTC|1 PM ET\
        |12:00 GMT-5|18:00 (Europe/Berlin)|1899-12-30 18:00";
    let together = "2029-03-13 18:00|2029-03-13T18:00:00|2029-03-13T17:00:00.000Z|2029-03-13T22:30+05:30\
        |2029-03-13 12:00:00 -0500|Mar 13, 2029 at 6:00 PM|6pm, 13 March 2029|13/03/2029 18:00|47190.7499999999\
        |Tue, 13 Mar 2029 17:00:00 GMT|2029-03-13T18:00:00+01:00[Europe/Berlin]";
    let cases = (dates.split('|').map(|date| (date, "18:00")))
        .chain(times.split('|').map(|time| ("2029-03-13", time)))
        .chain(together.split('|').flat_map(|both| [(both, ""), ("", both)]));
    for case in cases {
        let read = read(file(&[case]));
        assert_eq!(
            (read.times(), read.reading.warnings),
            (vec!["2029-03-13 18:00".into()], vec![]),
            "{case:?}"
        );
    }
}

#[test]
fn one_date_or_a_weekday_or_the_header_settles_the_order() {
    let first = |file: &str| read(file).times().remove(0);
    assert_eq!(first(&file(&[("03/04/2029", "9:00"), ("13/04/2029", "")])), "2029-04-03 09:00");
    assert_eq!(first(&file(&[("03/04/2029", "9:00"), ("04/13/2029", "")])), "2029-03-04 09:00");
    assert_eq!(first(&file(&[("Sun 03/04/2029", "9:00")])), "2029-03-04 09:00");
    assert_eq!(first(&file(&[("Mo, 01.02.", "9:00")])), "2027-02-01 09:00");
    assert_eq!(first(&file(&[("04/04/2029", "9:00")])), "2029-04-04 09:00");
    assert_eq!(first("Date (DD/MM/YYYY),Time (UTC),X\n03/04/2029,9:00,Hi"), "2029-04-03 11:00");
}

#[test]
fn an_order_that_cannot_be_told_is_asked_for() {
    let open = file(&[("03/04/2029", "9:00")]);
    check_refused(&open, "cannot be told apart: “03/04/2029” in row 2");
    check_refused(file(&[("13/04/2029", ""), ("04/14/2029", "")]), "mixed: “13/04/2029” in row 2");
    let choices =
        Choices { dates: Some(DateOrder::MonthFirst), zone: Some("Asia/Tokyo".into()), ..Choices::default() };
    assert_eq!(attempt(&open, &choices).unwrap().times(), ["2029-03-04 01:00"]);
}

#[test]
fn every_doubt_is_a_warning_on_its_row() {
    for (cells, expected) in [
        (("after the fair", "9:00"), "draft"),
        (("2029-02-30", ""), "draft"),
        (("1999-12-31", ""), "draft"),
        (("2029-03-13", "morning"), "2029-03-13 09:30"),
        (("2029-03-13", "9:00-10:00"), "2029-03-13 09:00"),
        (("2029-03-13 9:00-10:00", ""), "2029-03-13 09:00"),
        (("2029-03-13", "10:00 am-11"), "2029-03-13 10:00"),
        (("2029-03-13", "1:00-2:00 pm"), "2029-03-13 13:00"),
        (("2029-03-13", "10.3"), "2029-03-13 10:30"),
        (("2029-03-13", "0.25"), "2029-03-13 06:00"),
        (("March 15-17", ""), "draft"),
        (("15th–17th March", ""), "draft"),
        (("15 March 10-11am", ""), "draft"),
        (("2029-03-13", "25:00"), "2029-03-13 09:30"),
        (("Jan 5", "12 am"), "2027-01-05 00:00"),
        (("Mon 13 March 2029", "noon"), "2029-03-13 12:00"),
        (("2029-03-25", "2:30"), "2029-03-25 03:00"),
        (("2029-10-28", "2:30"), "2029-10-28 02:30"),
    ] {
        let read = read(file(&[cells]));
        assert_eq!(
            (read.times(), rows(&read.reading.warnings)),
            (vec![expected.into()], vec![2]),
            "{cells:?}"
        );
    }
    assert_eq!(read(file(&[("soon", "")])).texts(), ["Hello | x: Hello | Date: soon"]);
}

#[test]
fn the_past_is_posted_unless_the_status_says_otherwise() {
    let read = read(
        "Date,Status,X\n2026-05-04,,A\n2026-05-05,Not posted,B\n2026-05-06,✅ Published,C\n2029-05-07,,D",
    );
    let expected =
        ["2026-05-04 09:30 posted", "2026-05-05 09:30", "2026-05-06 09:30 posted", "2029-05-07 09:30"];
    assert_eq!(read.times(), expected);
    assert!(read.reading.warnings[0].message.ends_with("comes in as posted: 1 post."));
    assert_eq!(read.texts()[1], "B | x: B | Status: Not posted");
}

#[test]
fn dates_that_a_spreadsheet_read_in_the_other_order_are_put_right() {
    let days = |dates: [&str; 4]| {
        let read = read(file(&dates.map(|date| (date, "10:00"))));
        (
            Vec::from_iter(read.times().iter().map(|time| time[5..10].to_owned())).join(" "),
            rows(&read.reading.warnings),
        )
    };
    let mended = ("05-31 06-01 06-02 06-14".to_owned(), vec![3, 4]);
    assert_eq!(days(["31/5/2029", "2029-01-06", "2029-02-06", "14/6/2029"]), mended);
    assert_eq!(days(["5/31/2029", "6-Jan-29", "47155", "6/14/2029"]), mended);
    assert_eq!(days(["31.05.2029", "06.01.2029", "06.02.2029", "14.06.2029"]), mended);
    // Two spellings side by side are no sign of it by themselves.
    assert_eq!(days(["31/5/2029", "2029-06-01", "2029-06-02", "14/6/2029"]), (mended.0, vec![]));
    assert_eq!(days(["31/5/2029", "2029-01-06", "2029-02-06", "3/6/2029"]).0, "05-31 01-06 02-06 06-03");
}

#[test]
fn a_small_hour_among_daytime_posts_is_in_the_afternoon() {
    for (times, expected, warned) in [
        ("9:00|1:30|3:00", "09:00 13:30 15:00", vec![3, 4]),
        ("11 am|2|6:15", "11:00 14:00 18:15", vec![3, 4]),
        ("14:00|1:30|6:15", "14:00 13:30 06:15", vec![3]),
        ("9:00|6:30|12:00", "09:00 06:30 12:00", vec![]),
        ("09:00|01:30|03:00", "09:00 01:30 03:00", vec![]),
        ("9:00|1:30|3:00 am", "09:00 01:30 03:00", vec![]),
    ] {
        let read = read(file(&Vec::from_iter(times.split('|').map(|time| ("2029-03-13", time)))));
        assert_eq!(Vec::from_iter(read.times().iter().map(|time| &time[11..])).join(" "), expected);
        assert_eq!(rows(&read.reading.warnings), warned, "{times}");
    }
}

#[test]
fn the_layout_names_the_zone_that_times_are_read_in() {
    let zone = |header: &str| read(format!("Date,{header},X\n2029-03-13,9:00,Hi")).reading.layout.zone;
    assert_eq!(
        ["Time", "Time (Pacific)", "Time (UTC+2)"].map(zone),
        ["Europe/Berlin", "America/Los_Angeles", "UTC+02:00"]
    );
}
