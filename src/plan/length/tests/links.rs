//! What is a link, and where it stops.

use super::super::links;
use super::slices;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(slices(text, links(text)), expected);
}

#[test]
fn a_host_needs_a_top_level_domain() {
    check("README.md Node.js v1.2 e.g. EXAMPLE.COM", &["README.md", "EXAMPLE.COM"]);
    check("http://localhost:3000 https://a.invalid a.onion", &["a.onion"]);
    check(
        "https://пример.РФ shop.vermögensberater a.xn--p1ai",
        &["https://пример.РФ", "shop.vermögensberater", "a.xn--p1ai"],
    );
}

#[test]
fn other_names_with_dots_are_not_links() {
    check("me@example.com first.name@example.com @ana.dev #rust.rs $ABC.CA", &[]);
    check("src/main.rs .config.sh my_file.py ftp://example.com", &[]);
}

#[test]
fn the_sentence_keeps_its_punctuation() {
    check("a.com, b.com/x. c.com/?q=1! d.com? e.com:", &["a.com", "b.com/x", "c.com/?q=1", "d.com", "e.com"]);
    check("\"https://a.com\" and \"b.com\"", &["https://a.com", "b.com"]);
    check("https://a.com:8080/x?y=z#top…", &["https://a.com:8080/x?y=z#top"]);
}

#[test]
fn a_port_or_query_needs_a_scheme_or_a_path() {
    check(
        "a.com?Yes b.com:80 c.com:80/x http://d.com?x",
        &["a.com", "b.com", "c.com:80/x", "http://d.com?x"],
    );
}

#[test]
fn a_path_keeps_only_paired_brackets() {
    check("(a.com/x) (b.com/x_(y)) c.com/(x(y)z)", &["a.com/x", "b.com/x_(y)", "c.com/(x(y)z)"]);
    check("a.com/x(y b.com/x() c.com/(((x)))", &["a.com/x", "b.com/x", "c.com/"]);
}

#[test]
fn a_link_needs_no_space_around_it() {
    check("詳細はexample.comへ", &["example.com"]);
    check("see-https://a.com now.http://b.com 👉c.com👈", &["https://a.com", "http://b.com", "c.com"]);
    check(&format!("{}example.com", "詳細".repeat(50)), &["example.com"]);
}

#[test]
fn a_short_link_of_x_stops_after_its_code() {
    check("https://t.co/Ab1's https://t.co/Ab1?x=1", &["https://t.co/Ab1", "https://t.co/Ab1?x=1"]);
}

#[test]
fn labels_and_links_have_a_greatest_length() {
    for (start, filler, most, end) in
        [("", "a", 63, ".com"), ("https://", "ü", 57, ".com"), ("https://a.com/", "a", 4_082, "")]
    {
        let longest = format!("{start}{}{end}", filler.repeat(most));
        check(&longest, &[&longest]);
        check(&format!("{start}{}{end}", filler.repeat(most + 1)), &[]);
    }
}
