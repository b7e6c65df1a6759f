//! Text files and workbooks, and their limits.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
    path::Path,
};

use rust_xlsxwriter::{Format, Workbook};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    super::{files, headers::likeness},
    attempt, check_refused, read, rows,
};
use crate::wire::sheets::Choices;

fn archive(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

/// In `rows`, `<c>…</c>` is a cell with one paragraph, and `<r>` a row.
fn ods(rows: &str) -> Vec<u8> {
    let rows = rows.replace("<c>", "<c ><text:p>").replace("</c>", "</text:p></table:table-cell>");
    let rows = rows
        .replace("<c ", "<table:table-cell ")
        .replace("<r", "<table:table-row")
        .replace("</r>", "</table:table-row>");
    archive("content.xml", format!("<table:table table:name='Plan'>{rows}</table:table>").as_bytes())
}

#[test]
fn any_separator_line_end_and_encoding_gives_the_same_posts() {
    let expected = ["Café | x: Grüße, für 5 €; bientôt"];
    for (separator, end) in [(',', "\n"), (';', "\r\n"), ('\t', "\r"), ('|', "\n")] {
        let text = format!("Title{separator}X{end}Café{separator}\"Grüße, für 5 €; bientôt\"{end}");
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), &utf16, &encoding_rs::WINDOWS_1252.encode(&text).0] {
            assert_eq!(read(file).texts(), expected, "{text:?}");
        }
    }
}

#[test]
fn an_address_behind_an_opendocument_cell_goes_to_the_notes() {
    let file = ods(r#"<r><c>Title</c><c>X</c></r>
        <r><c>A</c><c>See <text:a xlink:href="https://a.com/b?c=1&amp;d=2">the blog</text:a></c></r>
        <r><c>B</c><c table:formula='of:=HYPERLINK("https://a.com/e";"Docs")'><text:p>Docs</c></r>
        <r><c>C</c><c><text:a xlink:href="https://a.com/">a.com</text:a></c></r>"#);
    let expected = [
        "A | x: See the blog | Link in column B: https://a.com/b?c=1&d=2",
        "B | x: Docs | Link in column B: https://a.com/e",
        "C | x: a.com",
    ];
    assert_eq!(read(file).texts(), expected);
}

#[test]
fn quotation_marks_are_never_lost_silently() {
    assert_eq!(read("Title\tX\nA\t\"Wow\", she said\n").texts(), ["A | x: \"Wow\", she said"]);
    assert_eq!(read("Title, X\nA, \"b, \"\"c\"\"\"").texts(), ["A | x: b, \"c\""]);
    check_refused("Title,X\nA,a\nB,\"b\nC,c\n", "row 3 is never closed");
    assert_eq!(rows(&read("Title,X\nA,one, two\n").reading.warnings), [2]);
}

#[test]
fn merged_cells_count_for_what_they_cover_and_a_sheet_can_be_chosen() {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    for name in ["March", "April"] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 2, ["LinkedIn", "X", "Date", "Title"]).unwrap();
        sheet.merge_range(1, 2, 1, 5, "Launch week", &plain).unwrap();
        sheet.merge_range(2, 4, 3, 4, &format!("13 {name} 2029"), &plain).unwrap();
        sheet.merge_range(2, 2, 2, 3, "Both", &plain).unwrap();
        sheet.write(3, 3, "Short").unwrap();
    }
    let file = workbook.save_to_buffer().unwrap();
    let march = read(&file);
    assert_eq!(march.texts(), ["Both | linkedin: Both | x: Both", "Short | x: Short"]);
    assert_eq!(march.times(), ["2029-03-13 09:30"; 2]);
    assert!(march.reading.warnings[0].message.ends_with("may hold posts too: “April”."));
    let april = attempt(&file, &Choices { sheet: Some("april".into()), ..Choices::default() }).unwrap();
    assert_eq!(april.times(), ["2029-04-13 09:30"; 2]);
}

#[test]
fn an_open_document_gives_its_values_paragraphs_and_merges() {
    let read = read(ods("<r table:number-rows-repeated='2'><c table:number-columns-repeated='16384'/></r>\
        <r><c>Date</c><c>Time</c><c>X</c></r>\
        <r><c office:date-value='2029-03-04' table:number-rows-spanned='2'><text:p>03/04/29</c>\
        <c office:time-value='PT18H05M00S'><text:p>6:05</c>\
        <c ><office:annotation><text:p>Hm</text:p></office:annotation><text:p>Q&amp;A<text:s text:c='2'/>a</text:p><text:p>b</c></r>\
        <r><table:covered-table-cell/><c>noon</c><c>c</c></r>"));
    assert_eq!(read.times(), ["2029-03-04 18:05", "2029-03-04 12:00"]);
    assert_eq!(read.texts(), ["Q&A a b | x: Q&A  a\nb", "c | x: c"]);
    assert_eq!(read.posts[1].row, 5);
}

#[test]
fn hidden_rows_are_left_out_and_listed_until_they_are_asked_for() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_row_hidden(2).unwrap().write(2, 0, "Read me").unwrap();
    let sheet = workbook.add_worksheet().write_column(0, 0, ["Copy", "a", "b", "c"]).unwrap();
    sheet.write_column(0, 1, ["Network", "X"]).unwrap().set_row_hidden(1).unwrap().set_row_hidden(3).unwrap();
    let open_document =
        ods("<r><c>Copy</c><c>Network</c></r><r table:visibility='collapse'><c>a</c><c>X</c></r>\
        <r><c>b</c></r><r table:visibility='filter'><c>c</c></r>");
    for file in [workbook.save_to_buffer().unwrap(), open_document] {
        let shown = read(&file);
        assert_eq!((shown.texts(), rows(&shown.reading.skipped)), (vec!["b | x: b".into()], vec![2, 4]));
        assert_eq!(shown.reading.layout.hidden_rows, 2);
        assert_eq!(
            attempt(&file, &Choices { hidden_rows: true, ..Choices::default() }).unwrap().posts.len(),
            3
        );
    }
}

#[test]
fn a_workbooks_time_cells_can_be_in_the_afternoon_too() {
    let (mut workbook, time) = (Workbook::new(), Format::new().set_num_format("h:mm"));
    let sheet = workbook.add_worksheet().write_row(0, 0, ["Date", "X", "Time"]).unwrap();
    for (row, hours) in [(1, 9.0), (2, 1.5)] {
        sheet
            .write_row(row, 0, ["2029-03-13", "Hi"])
            .unwrap()
            .write_with_format(row, 2, hours / 24.0, &time)
            .unwrap();
    }
    assert_eq!(read(workbook.save_to_buffer().unwrap()).times(), ["2029-03-13 09:00", "2029-03-13 13:30"]);
}

#[test]
fn styled_empty_rows_do_not_count_and_nor_does_the_size_of_a_large_plans_export() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_column(0, 0, ["X", "Hello"]).unwrap();
    let mut plain = zip::ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..plain.len() {
        let mut part = plain.by_index(index).unwrap();
        let xml = std::io::read_to_string(&mut part).unwrap();
        // As many bytes as a million rows of twelve cells, in fewer tags, which is quicker to read.
        let empty = |row| format!(r#"<row r="{row}"><c r="A{row}" s="0"/></row>{}"#, " ".repeat(200_000));
        let rows: String = (3..1_500).filter(|_| xml.contains("</sheetData>")).map(empty).collect();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(xml.replace("</sheetData>", &(rows + "</sheetData>")).as_bytes()).unwrap();
    }
    assert_eq!(read(zip.finish().unwrap().into_inner()).texts(), ["Hello | x: Hello"]);

    let export = format!("Title,X\n{}", format!("A,{}\n", "word ".repeat(112)).repeat(100_000));
    assert_eq!(files::open(export.as_bytes(), likeness).unwrap()[0].rows.len(), 100_001);
}

#[test]
fn a_wall_calendar_is_refused_as_one() {
    for file in [
        "Montag,Dienstag,Mittwoch,Donnerstag,Freitag\n2,3,4,5,6\nTip,,Story,,",
        "MONDAY,WEDNESDAY,FRIDAY\nTip,,Story",
        "Platform,Mon 2,Tue 3,Wed 4,Thu 5,Fri 6,Notes\nLinkedIn,Tip,,Story,,,",
        "Network,2029-04-02,2029-04-03,2029-04-04,2029-04-05,2029-04-06\nX,Tip,,Story,,",
    ] {
        check_refused(file, "wall calendar");
    }
    assert_eq!(read("Title,Copy,Network,Mon,Tue,Wed,Thu,Fri\nA,a,X,yes").texts(), ["A | x: a | Mon: yes"]);
}

#[test]
fn what_is_too_large_or_no_spreadsheet_is_refused_with_the_cause() {
    check_refused(vec![b'a'; 100 * 1024 * 1024 + 1], "at most 100 MB");
    check_refused(format!("Title,X\n{}", "a,b\n".repeat(100_001)), "at most 100,000 rows");
    check_refused(format!("Title,X\n{}", "a,".repeat(300)), "more than 256 columns");
    check_refused(
        ods("<r><c>X</c></r><r table:number-rows-repeated='4000000000'><c>a</c></r>"),
        "100,000 rows",
    );
    let wide = format!(
        "<r table:number-rows-repeated='99999'><c table:number-columns-repeated='200'><text:p>{}</c></r>",
        "a".repeat(9_999)
    );
    check_refused(ods(&wide), "unpacks to more");
    check_refused(archive("xl/styles.xml", &b"<xf/>".repeat(2 << 20)), "unpacks to more");
    check_refused(ods(&format!("<r><c>{}</c></r>", "a".repeat(2 << 20))), "unpacks to more");
    check_refused(archive("word/document.xml", b"<a/>"), "not an XLSX or ODS workbook");
    check_refused("\u{feff}BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", "a calendar file");
    check_refused(r#"[{"text": "Hi"}]"#, "JSON, but not as Postboard exports it");
    check_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a spreadsheet");
}

#[test]
#[ignore = "needs POSTBOARD_TEST_DATA"]
fn csv_spectrum_is_read_cell_for_cell() {
    let folder = Path::new(&std::env::var_os("POSTBOARD_TEST_DATA").unwrap()).join("csv-spectrum");
    let paths: Vec<_> =
        std::fs::read_dir(folder.join("csvs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 11);
    for path in paths {
        let json = std::fs::read(folder.join("json").join(path.with_extension("json").file_name().unwrap()));
        let expected: Vec<BTreeMap<String, String>> = serde_json::from_slice(&json.unwrap()).unwrap();
        let sheet = files::open(&std::fs::read(&path).unwrap(), likeness).unwrap().remove(0);
        let record = |row: &files::Row| {
            sheet.rows[0].cells().map(|(column, name)| (name.into(), row.exact(column).into())).collect()
        };
        assert_eq!(sheet.rows[1..].iter().map(record).collect::<Vec<BTreeMap<_, _>>>(), expected, "{path:?}");
    }
}
