//! How copy divides into the parts of a thread.

use super::super::thread_parts;
use super::slices;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(slices(text, thread_parts(text)), expected);
}

#[test]
fn a_line_of_three_hyphens_starts_the_next_part() {
    check("one\n---\ntwo\n\nlines\n---\n三", &["one", "two\n\nlines", "三"]);
    check("one\n  ---\t\ntwo", &["one", "two"]);
    check("one\r\n---\r\ntwo", &["one", "two"]);
}

#[test]
fn other_hyphens_are_copy() {
    for text in ["a --- b", "a\n----\nb", "a\n--\nb", "a\n--- b", "a\n- - -\nb"] {
        check(text, &[text]);
    }
}

#[test]
fn parts_are_trimmed_and_empty_ones_dropped() {
    check("\n one \n\n---\n\u{3000}two\n", &["one", "two"]);
    check("---\none\n---\n \n---\n---\ntwo\n---", &["one", "two"]);
    check("", &[]);
    check(" \n---\n", &[]);
}
