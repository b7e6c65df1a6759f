//! What changed between two texts, as a writer would see it: sentences that stayed, and words that did not.

use std::ops::Range;

use similar::{
    DiffTag,
    algorithms::{Capture, Compact, Replace, myers},
};
use unicode_segmentation::UnicodeSegmentation;

/// The bytes `old` of one text became the bytes `new` of another. Within this file, they count tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Edit {
    /// Whether it takes out several words that `after` still has, elsewhere.
    pub fn moves(&self, before: &str, after: &str) -> bool {
        let removed = before[self.old.clone()].trim();
        removed.unicode_words().nth(1).is_some() && after.contains(removed)
    }
}

/// Words, signs and single spaces.
struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
    /// Where each starts, and then the end of the text.
    offsets: Vec<usize>,
    /// The tokens of each sentence or line, without the space after it.
    sentences: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str) -> Self {
        let split = |text: &'a str| text.split_word_bounds().flat_map(|word| word.split_inclusive(' '));
        let (mut tokens, mut sentences) = (Vec::new(), Vec::new());
        for sentence in text.split_sentence_bounds() {
            let (start, (words, space)) = (tokens.len(), sentence.split_at(sentence.trim_end().len()));
            tokens.extend(split(words));
            if !words.is_empty() {
                sentences.push(start..tokens.len());
            }
            tokens.extend(split(space));
        }
        let mut offsets = vec![0];
        for token in &tokens {
            offsets.push(offsets[offsets.len() - 1] + token.len());
        }
        Self { text, tokens, offsets, sentences }
    }

    fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.offsets[tokens.start]..self.offsets[tokens.end]
    }

    fn sentence_texts(&self) -> Vec<&'a str> {
        self.sentences.iter().map(|sentence| &self.text[self.bytes(sentence)]).collect()
    }

    /// Whether what lies between two changes only happens to match, like a space or "the" in a rewritten sentence.
    fn is_accident(&self, one: &Range<usize>, next: &Range<usize>) -> bool {
        let gap = &self.text[self.bytes(&(one.end..next.start))];
        let following = self.sentences.partition_point(|sentence| sentence.start < one.end);
        let holds_a_sentence =
            self.sentences.get(following).is_some_and(|sentence| sentence.end <= next.start);
        gap.chars().all(|sign| sign.is_whitespace() || sign.is_ascii_punctuation())
            || (!holds_a_sentence && gap.len() <= self.bytes(one).len().min(self.bytes(next).len()))
    }
}

/// In order, and never inside a word.
pub fn edits(before: &str, after: &str) -> Vec<Edit> {
    let (before, after) = (Tokens::of(before), Tokens::of(after));
    let mut found = changed_words(&before, &after);
    slide_to_the_end(&mut found, &before.tokens, &after.tokens);

    let mut joined: Vec<Edit> = Vec::new();
    for mut edit in found {
        while let Some(last) = joined.pop_if(|last| before.is_accident(&last.old, &edit.old)) {
            (edit.old.start, edit.new.start) = (last.old.start, last.new.start);
        }
        joined.push(edit);
    }
    let in_bytes = |Edit { mut old, mut new }: Edit| {
        while !old.is_empty() && !new.is_empty() && before.tokens[old.start] == after.tokens[new.start] {
            (old.start, new.start) = (old.start + 1, new.start + 1);
        }
        while !old.is_empty() && !new.is_empty() && before.tokens[old.end - 1] == after.tokens[new.end - 1] {
            (old.end, new.end) = (old.end - 1, new.end - 1);
        }
        Edit { old: before.bytes(&old), new: after.bytes(&new) }
    };
    joined.into_iter().map(in_bytes).collect()
}

/// Words are compared only between the sentences that stayed, so that two similar lines which changed places are not
/// taken for two rewordings.
fn changed_words(before: &Tokens, after: &Tokens) -> Vec<Edit> {
    let stayed = stretches(&before.sentence_texts(), &after.sentence_texts(), (0, 0));
    let stayed = stayed.filter(|(is_equal, _)| *is_equal).flat_map(|(_, Edit { old, new })| old.zip(new));
    let stayed = stayed.map(|(old, new)| (before.sentences[old].clone(), after.sentences[new].clone()));
    let end = |text: &Tokens| text.tokens.len()..text.tokens.len();

    let (mut found, mut from) = (Vec::new(), (0, 0));
    for (old, new) in stayed.chain([(end(before), end(after))]) {
        let between = stretches(&before.tokens[from.0..old.start], &after.tokens[from.1..new.start], from);
        found.extend(between.filter(|(is_equal, _)| !is_equal).map(|(_, edit)| edit));
        from = (old.end, new.end);
    }
    found
}

/// Each stretch of a difference, counted on from `start`, and whether it is the same in both.
fn stretches(
    old: &[&str],
    new: &[&str],
    start: (usize, usize),
) -> impl Iterator<Item = (bool, Edit)> + use<> {
    // `capture_diff_slices` does the same, but brings every other algorithm into the page.
    let mut capture = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut capture, old, 0..old.len(), new, 0..new.len());
    let mut end = start;
    capture.into_inner().into_inner().into_ops().into_iter().map(move |op| {
        let start = end;
        end = (start.0 + op.old_range().len(), start.1 + op.new_range().len());
        (op.tag() == DiffTag::Equal, Edit { old: start.0..end.0, new: start.1..end.1 })
    })
}

/// Deleting either word of "the the" gives one text. Two writers who both do so must be seen to delete the same one.
fn slide_to_the_end(edits: &mut [Edit], before: &[&str], after: &[&str]) {
    let mut limit = before.len();
    for Edit { old, new } in edits.iter_mut().rev() {
        while old.end < limit
            && ((Range::is_empty(new) && before[old.start] == before[old.end])
                || (Range::is_empty(old) && after[new.start] == after[new.end]))
        {
            (*old, *new) = (old.start + 1..old.end + 1, new.start + 1..new.end + 1);
        }
        limit = old.start;
    }
}
