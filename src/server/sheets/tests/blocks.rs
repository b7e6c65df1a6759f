//! Networks and days that are named once for several rows.

use rust_xlsxwriter::Workbook;

use super::{check_warned, read, rows};

#[test]
fn rows_keep_their_blocks_network_even_one_that_is_left_out() {
    let read = read("Platform,Copy\nInstagram,a\n,b\nX,c\n,d\nTikTok,e\n,f\nLinkedIn,\n,g");
    assert_eq!(
        (read.accounts(), rows(&read.reading.skipped)),
        (vec!["x".into(), "x".into(), "linkedin".into()], vec![2, 3, 6, 7, 8])
    );
    check_warned(&read, "keeps the one named above it");
}

#[test]
fn a_heading_or_the_sheets_name_can_name_the_network() {
    let file =
        "LINKEDIN\nCopy,Date\na,2029-03-13\nInstagram\nCopy,Date\nb,2029-03-14\nTwitter posts\nc,2029-03-13";
    assert_eq!(read(file).texts(), ["a | linkedin: a | x: c"]);
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("LinkedIn").unwrap().write_column(0, 0, ["Caption", "Hello"]).unwrap();
    assert_eq!(read(workbook.save_to_buffer().unwrap()).accounts(), ["linkedin"]);
}

#[test]
fn where_rows_repeat_their_network_an_empty_cell_is_for_all_unless_it_is_under_another_network() {
    assert_eq!(read("Platform,Copy\nInstagram,a\nInstagram,b\nInstagram,c\n,d\nX,e").accounts(), ["x"]);
    let read = read("Platform,Copy\nX,a\nX,b\nX,c\n,d");
    assert_eq!((read.accounts()[3].as_str(), rows(&read.reading.warnings)), ("linkedin x", vec![5]));
}

#[test]
fn a_row_with_only_a_time_is_on_the_day_above_and_one_with_neither_is_a_draft() {
    let read = read(
        "Date,Time,Network,Copy\n2029-05-21,8:00,Instagram,a\n,17:00,X,b\n,,X,c\n2029-05-22,,,\n,9:00,X,d\n\
         Ideas,,,\n,10:00,X,e\nTBD,9:00,X,f\n,11:00,X,g",
    );
    assert_eq!(read.times(), ["2029-05-21 17:00", "draft", "2029-05-22 09:00", "draft", "draft", "draft"]);
}

#[test]
fn a_day_can_be_a_heading() {
    let read = read("Time,X\n\"Monday, 21 May 2029\"\n8:00,a\n12:00,b\n22 May 2029\n8:00,c");
    assert_eq!(read.times(), ["2029-05-21 08:00", "2029-05-21 12:00", "2029-05-22 08:00"]);
}

#[test]
fn ideas_with_the_usual_time_take_no_day() {
    let same_time = read("Date,Time,X\n2029-05-21,9:00,a\n,9:00,b\n,9:00,c");
    assert_eq!(same_time.times(), ["2029-05-21 09:00", "draft", "draft"]);
    assert_eq!(rows(&same_time.reading.warnings), [3, 4]);
    let within = read("Date,Time,X\n2029-05-21,9:00,a\n,9:00,b\n2029-05-22,9:00,c");
    assert_eq!(within.times()[1], "2029-05-21 09:00");
    let repeated_days = read("Date,Time,X\n2029-05-21,9:00,a\n2029-05-21,12:00,b\n,15:00,c");
    assert_eq!(repeated_days.times()[2], "draft");
}

#[test]
fn a_row_that_leaves_out_its_day_keeps_the_network_too_and_may_name_its_weekday() {
    let read = read(
        "Day,Date,Time,Network,Copy\nMon,2029-05-21,9:00,LinkedIn,a\nTuesday,,10:00,,b\nWed,2029-05-23,9:00,X,c\nThu,2029-05-24,9:00,X,d",
    );
    assert_eq!((read.times()[1].as_str(), read.accounts()[1].as_str()), ("2029-05-22 10:00", "linkedin"));
}
