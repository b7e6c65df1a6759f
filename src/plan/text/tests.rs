use std::ops::Range;

use proptest::prelude::*;

use super::{caret::follow, *};
use crate::plan::fixtures::seeded;

const BASE: &str = "Tickets cost 120 euros. See you there.";

/// `|` is a caret, and `[` to `]` a selection.
fn followed(marked: &str, after: &str) -> String {
    let units = |text: &str| text.encode_utf16().count();
    let before = marked.replace(['|', '[', ']'], "");
    let start = units(&marked[..marked.find(['|', '[']).unwrap()]);
    let end = marked.find(']').map_or(start, |end| units(&marked[..end]) - 1);
    let (moved, all) = (follow(&before, after, start..end, false), after.encode_utf16().collect::<Vec<_>>());
    let text = |range: Range<usize>| String::from_utf16(&all[range]).unwrap();
    let middle = if moved.is_empty() { "|".to_owned() } else { format!("[{}]", text(moved.clone())) };
    text(0..moved.start) + &middle + &text(moved.end..all.len())
}

#[test]
fn a_caret_and_a_selection_follow_their_words() {
    for (before, expected) in [
        ("Tickets cost 120 euros. See you their|", "Early bird! Tickets cost 120 euros. See you their|"),
        ("Tickets co|st 120 euros", "Tickets co|st 120 euros, or less"),
        ("🚀 One two| three", "🎉🎉 🚀 One two| three four"),
        ("One [two] three", "Zero One [two] three"),
        ("One two|", "One two| three"),
        ("|One", "Zero |One"),
        ("One |three", "One two |three"),
        ("One tw|o three", "One tw|elve three"),
        ("One two three|", "One|"),
        ("[One] three", "Zero [One] two three"),
        ("One [two] three", "One seven| three"),
        ("One [two three] four", "One [two ]four"),
        ("新製品を|発表", "本日、新製品を|発表します"),
        ("N|Tickets", "N|Tickets!"),
        ("One |", "One |two "),
        ("Students pay [40] euros\nMembers pay 40 euros", "Members pay 40 euros\nStudents pay [40] euros"),
        ("Students pay 40 euros\nMembers pay 40| euros", "Members pay 40| euros\nStudents pay 40 euros"),
        ("It costs 120 e|uros a day", "It costs 99 e|uros a day, or 10 each"),
        (
            "Our spring conference opens on Monday.\nSee you their|\nRegistration closes this Friday evening.",
            "A whole week of talks starts very soon!\nSee you their|\nBook now, only 120 seats left",
        ),
        (
            "Our spring conference opens on Monday.\nSee [you] there\nRegistration closes this Friday evening.",
            "A whole week of talks starts very soon!\nSee [you] there\nBook now, only 120 seats left",
        ),
        (
            "It is open to all of our members and guests.\n\nSee you their.|",
            "See you their.|\n\nIt is open to all of our members and guests.",
        ),
        (
            "See [you] there.\n\nIt is open to all of our members and guests.",
            "It is open to all of our members and guests.\n\nSee [you] there.",
        ),
    ] {
        assert_eq!(followed(before, &expected.replace(['|', '[', ']'], "")), expected, "{before}");
    }
}

#[test]
fn edits_to_different_words_merge_without_a_question() {
    for (mine, theirs, expected) in [
        (
            "Tickets cost 130 euros. See you there.",
            "Tickets cost 120 euros. See you soon.",
            "Tickets cost 130 euros. See you soon.",
        ),
        (
            "Tickets cost 120 dollars. See you there.",
            "Tickets cost 99 euros. See you there.",
            "Tickets cost 99 dollars. See you there.",
        ),
        (
            "Tickets cost 120 euros.",
            "New! Tickets cost 120 euros. See you there.",
            "New! Tickets cost 120 euros.",
        ),
        (&format!("{BASE} Mine."), &format!("{BASE} Theirs."), &format!("{BASE} Mine. Theirs.")),
        (&format!("Yes. {BASE} Bye."), &format!("{BASE} Bye."), &format!("Yes. {BASE} Bye.")),
    ] {
        let merge = Merge::new(Some(BASE), mine, theirs);
        assert_eq!((merge.has_overlap(), merge.text(Keep::Mine).as_str()), (false, expected));
    }
}

#[test]
fn an_edit_stays_with_its_sentence_whatever_happens_around_it() {
    let merged = |base: &str, mine: &str, theirs: &str| {
        let merge = Merge::new(Some(base), mine, theirs);
        (!merge.has_overlap()).then(|| merge.text(Keep::Mine))
    };
    for gap in [" ", "\n"] {
        let base = [
            "We are thrilled to announce our conference.",
            "It costs 120 euros.",
            "Bring your friends along!",
        ];
        let theirs =
            ["Big news: Postcon returns this April.", base[1], "Seats go fast, so book early."].join(gap);
        let cheaper = |text: &str| text.replace("120", "99");
        assert_eq!(merged(&base.join(gap), &cheaper(&base.join(gap)), &theirs), Some(cheaper(&theirs)));
    }
    let (base, swapped) = ("Students pay 40\nMembers pay 40", "Members pay 40\nStudents pay 40");
    for who in ["Students", "Members"] {
        let cheaper = |text: &str| text.replace(&format!("{who} pay 40"), &format!("{who} pay 20"));
        assert!(merged(base, &cheaper(base), swapped).is_none_or(|text| text == cheaper(swapped)));
    }
    let base = "Doors open at nine.\nLunch is free.\nThe workshop costs 50 euros.";
    let moved = "The workshop costs 50 euros.\nDoors open at nine.\nLunch is free.";
    assert_eq!(merged(base, &format!("{base} Book ahead!"), moved), None);
    assert_eq!(merged(base, moved, &format!("{base} Book ahead!")), None);
    let (base, fixed) = ("See you their at the the venue today", "See you their at the venue today");
    let mine = fixed.replace("their", "there");
    assert!(merged(base, &mine, fixed).is_none_or(|text| text == mine));
    let mine = fixed.replace(" at ", " in ");
    assert!(merged(base, &mine, fixed).is_none_or(|text| text == mine));
    assert_eq!(merged("See you", "See you. Come", "See you!").unwrap(), "See you. Come!");
    assert_eq!(merged("明日。", "明日。無料。", "明日。ぜひ。").unwrap(), "明日。無料。ぜひ。");
}

#[test]
fn a_choice_is_only_about_the_words_that_both_changed() {
    let merge = Merge::new(
        Some(BASE),
        "Hurry! Tickets cost 130 euros. See you there.",
        "Tickets cost 125 euros. See you soon.",
    );
    assert!(merge.has_overlap());
    for (keep, price) in [(Keep::Mine, "130"), (Keep::Theirs, "125"), (Keep::Both, "130 125")] {
        assert_eq!(merge.text(keep), format!("Hurry! Tickets cost {price} euros. See you soon."));
    }
}

#[test]
fn these_overlap_and_keeping_both_repeats_nothing() {
    for (base, mine, theirs, both) in [
        (Some(""), "Mine", "Theirs", "Mine\n\nTheirs"),
        (Some("Old"), "Mine", "Theirs", "Mine\n\nTheirs"),
        (
            Some("Our old words"),
            "Our old words and mine",
            "A new text",
            "Our old words and mine\n\nA new text",
        ),
        (Some("Hi"), "Hi there", "Hi there, all of you", "Hi there, all of you"),
        (Some("One two three four"), "One two and three four", "One four", "One two and three four"),
        (None, "A long shared start, mine", "A long shared start, yours", "A long shared start, mine yours"),
        (
            Some("The quick fox jumps over the lazy dog"),
            "Our launch is the biggest yet",
            "The quick fox jumps over the very lazy dog",
            "Our launch is the biggest yet\n\nThe quick fox jumps over the very lazy dog",
        ),
    ] {
        let merge = Merge::new(base, mine, theirs);
        assert_eq!((merge.has_overlap(), merge.text(Keep::Both).as_str()), (true, both), "{mine}");
        assert_eq!([merge.text(Keep::Mine), merge.text(Keep::Theirs)], [mine, theirs]);
    }
}

#[test]
fn words_that_both_added_side_by_side_are_not_doubled() {
    for (mine, theirs) in [
        ("Tickets cost only 120 euros", "Tickets cost only 99 euros"),
        ("Tickets cost 120 whole euros", "Tickets cost 99 whole euros"),
        ("Tickets cost now only 120 euros", "Tickets cost only 120 euros"),
    ] {
        for (one, other) in [(mine, theirs), (theirs, mine)] {
            let merge = Merge::new(Some("Tickets cost 120 euros"), one, other);
            assert!(merge.has_overlap(), "{one}");
            assert_eq!([merge.text(Keep::Mine), merge.text(Keep::Theirs)], [one, other]);
        }
    }
}

/// A field with its caret, which is typed in key by key. Only for ASCII.
struct Field(Writing, String, usize);

impl Field {
    fn at_end_of(text: &str) -> Self {
        let mut writing = Writing::default();
        writing.receive(text, None);
        Self(writing, text.to_owned(), text.len())
    }

    /// `<` is Backspace.
    fn press(&mut self, keys: &str) {
        let Self(writing, text, caret) = self;
        for key in keys.chars() {
            if key == '<' {
                *caret -= 1;
                text.remove(*caret);
            } else {
                text.insert(*caret, key);
                *caret += 1;
            }
            *text = writing.edit(text, *caret, if key == '<' { Input::Erasing } else { Input::Typing });
        }
    }

    fn receive(&mut self, text: &str) {
        self.2 = self.0.receive(text, Some(self.2..self.2)).unwrap().end;
        text.clone_into(&mut self.1);
    }

    fn take_back(&mut self, direction: Direction) -> &str {
        let taken = self.0.take_back(direction).unwrap();
        (self.1, self.2) = (taken.text, taken.caret);
        &self.1
    }
}

#[test]
fn a_sentence_stays_whole_when_words_arrive_at_its_end() {
    for (arrived, expected) in [
        ("It costs  BRING A ", "It costs ten euros BRING A "),
        ("It costs BRING A ", "It costs ten euros BRING A "),
        ("It costs BRING", "It costs ten euros BRING"),
    ] {
        let mut field = Field::at_end_of("It");
        field.press(" costs ");
        field.receive(arrived);
        field.press("ten euros");
        assert_eq!(field.1, expected);
    }
    let mut list = Field::at_end_of("Bring\n");
    list.receive("Bring\n- apples");
    list.press("- pears");
    assert_eq!(list.1, "Bring\n- pears\n- apples");
    let mut waiting = Field::at_end_of("");
    waiting.receive("B");
    waiting.receive("BRING A ");
    waiting.press("Hello");
    assert_eq!(waiting.1, "Hello BRING A ");
}

#[test]
fn words_typed_in_a_row_stay_together_whenever_others_arrive_at_the_same_place() {
    const KEYS: &str = " one only";
    let mut split = Vec::new();
    for (saved, typed) in (0..=KEYS.len()).flat_map(|typed| (0..=typed).map(move |saved| (saved, typed))) {
        for others in [" red blue", " red", " red "] {
            let mut field = Field::at_end_of("start end");
            field.2 = "start".len();
            field.press(&KEYS[..saved]);
            let base = field.1.clone();
            field.press(&KEYS[saved..typed]);
            let theirs = base.replace("start", &format!("start{others}"));
            field.receive(&Merge::new(Some(&base), &field.1, &theirs).text(Keep::Both));
            field.press(&KEYS[typed..]);
            if typed > 1 && !field.1.contains("one only ") {
                split.push((saved, typed, field.1));
            }
        }
    }
    assert_eq!(split, []);
}

#[test]
fn undo_takes_back_ones_own_steps_and_leaves_what_others_wrote() {
    let mut field = Field::at_end_of("Tickets cost 120 euros. Hurry");
    field.press("<<<<<Book now");
    field.receive("New! Tickets cost 99 euros. Book now");
    assert_eq!(field.take_back(Direction::Undo), "New! Tickets cost 99 euros. ");
    assert_eq!(field.take_back(Direction::Undo), "New! Tickets cost 99 euros. Hurry");
    assert_eq!(field.2, field.1.len());
    assert_eq!(field.0.take_back(Direction::Undo), None);
    field.take_back(Direction::Redo);
    assert_eq!(field.take_back(Direction::Redo), "New! Tickets cost 99 euros. Book now");

    // Typing over everything is a step of its own.
    field.press("!");
    for typed in ["N", "No"] {
        field.0.edit(typed, typed.len(), Input::Typing);
    }
    assert_eq!(field.take_back(Direction::Undo), "New! Tickets cost 99 euros. Book now!");

    field.0.edit("Tickets cost 99 euros. Book now!", 0, Input::Dragging);
    field.0.edit("Tickets cost 99 euros. New! Book now!", 28, Input::Dropping);
    assert_eq!(field.take_back(Direction::Undo), "New! Tickets cost 99 euros. Book now!");
}

#[test]
fn undo_leaves_words_that_somebody_has_changed_since() {
    let mut field = Field::at_end_of("It costs ");
    field.press("95 euros");
    field.receive("It costs 80 euros");
    let taken = field.0.take_back(Direction::Undo).unwrap();
    assert_eq!((taken.text.as_str(), taken.is_whole), ("It costs 80 euros", false));
}

#[test]
fn a_rewritten_phrase_is_one_removal_and_one_addition() {
    let expected =
        [Piece::Removed("The quick".into()), Piece::Added("A slow".into()), Piece::Kept(" fox".into())];
    assert_eq!(pieces("The quick fox", "A slow fox"), expected);
}

#[test]
fn finishing_a_word_removes_nothing() {
    assert_eq!(removed_bytes("One tw", "Zero One two three"), 0);
    assert_eq!(removed_bytes("One two three", "One three"), 4);
}

/// Eight words, and for each place around them, whether a writer adds a word there.
fn with_words(name: &str, places: &[bool]) -> Vec<String> {
    let place = |(index, adds): (usize, &bool)| {
        adds.then(|| format!("{name}{index}")).into_iter().chain((index < 8).then(|| format!("word{index}")))
    };
    places.iter().enumerate().flat_map(place).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn added_words_all_survive_once_and_in_place(mine in any::<[bool; 9]>(), theirs in any::<[bool; 9]>()) {
        let (base, mine, theirs) = (with_words("", &[false; 9]), with_words("a", &mine), with_words("b", &theirs));
        let merge = Merge::new(Some(&base.join(" ")), &mine.join(" "), &theirs.join(" "));
        prop_assert!(!merge.has_overlap());
        let merged = merge.text(Keep::Mine);
        let without = |name| merged.split_whitespace().filter(|word| !word.starts_with(name)).collect::<Vec<_>>();
        prop_assert_eq!(without('b'), mine);
        prop_assert_eq!(without('a'), theirs);
    }

    #[test]
    fn the_edits_turn_one_text_into_the_other([before, after] in ["(A|a|b| |\\. |\n|製。){0,16}"; 2]) {
        let mut edited = before.clone();
        for Edit { old, new } in edits(&before, &after).into_iter().rev() {
            edited.replace_range(old, &after[new]);
        }
        prop_assert_eq!(edited, after);
    }

    #[test]
    fn any_texts_merge_and_any_caret_stays_between_characters(
        [base, mine, theirs] in ["[ab 🚀🎉.\n製]{0,14}"; 3],
        at in 0..15_usize,
    ) {
        let merge = Merge::new(Some(&base), &mine, &theirs);
        let letters = |text: &str, letter| text.matches(letter).count();
        prop_assert!(letters(&merge.text(Keep::Both), 'a') <= letters(&mine, 'a') + letters(&theirs, 'a'));
        let caret = base.chars().take(at).map(char::len_utf16).sum();
        let units: Vec<u16> = mine.encode_utf16().collect();
        prop_assert!(String::from_utf16(&units[..follow(&base, &mine, caret..caret, false).start]).is_ok());
    }
}
