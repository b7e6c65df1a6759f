//! Joins two writers' edits of one text. Only where both changed the same words must somebody choose.

use std::ops::Range;

use super::{Edit, Piece, abridged, edits, is_word};

#[derive(Clone, Debug, PartialEq)]
pub struct Merge(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Agreed(String),
    Overlap { mine: String, theirs: String },
}

/// What to take where the edits overlap. Elsewhere, both writers' edits are always kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Mine,
    Theirs,
    Both,
}

/// One writer's text, and the edits that led to it which are still to be merged.
struct Side<'a> {
    text: &'a str,
    base: &'a str,
    /// The next one last.
    edits: Vec<Edit>,
}

impl<'a> Side<'a> {
    fn new(base: &'a str, text: &'a str) -> Self {
        let (mut edits, mut free_up_to) = (edits(base, text), base.len());
        edits.reverse();
        for Edit { old, new } in &mut edits {
            // "in", saved halfway and typed on to "into in", grew at its end: nobody else's words belong between the two.
            let next_word = base[old.end..free_up_to].split(|sign| !is_word(sign)).next().unwrap_or_default();
            if Range::is_empty(old) && text[new.clone()].starts_with(next_word) {
                (old.end, new.end) = (old.end + next_word.len(), new.end + next_word.len());
            }
            free_up_to = old.start;
        }
        Self { text, base, edits }
    }

    fn next_place(&self) -> Option<(usize, usize)> {
        self.edits.last().map(|edit| (edit.old.start, edit.old.end))
    }

    /// Moves the next edit to `taken` if it overlaps `passage`, which grows to cover it and the edits `by_other`.
    fn take(
        &mut self,
        passage: &mut Range<usize>,
        taken: &mut Vec<Edit>,
        other: &Self,
        by_other: &[Edit],
    ) -> bool {
        let base = self.base;
        // Words added next to a rewrite of most of the text, or to words that moved, have lost what they belonged to.
        let is_rewrite = |range: &Range<usize>| 2 * range.len() > base.len();
        let overlaps = |edit: &mut Edit| match (base.get(passage.end..edit.old.start), by_other.last()) {
            _ if edit.old == *passage => true,
            (None, _) => passage.start < edit.old.end || is_rewrite(passage),
            (Some(""), _) if is_rewrite(&edit.old) || is_rewrite(passage) => true,
            (Some(between), Some(last)) if !between.contains(is_word) => {
                (between.is_empty() && (edit.moves(base, self.text) || last.moves(base, other.text)))
                    // Side by side, both may have added the same words, or each have removed one of a doubled word.
                    || runs_into(&other.text[last.new.clone()], &self.text[edit.new.clone()])
                    || runs_into(&base[passage.clone()], &base[edit.old.clone()])
            }
            _ => false,
        };
        let Some(edit) = self.edits.pop_if(overlaps) else { return false };
        passage.end = passage.end.max(edit.old.end);
        taken.push(edit);
        true
    }

    /// What the `taken` edits made of the base's `passage`.
    fn version(&self, passage: &Range<usize>, taken: &[Edit]) -> Option<&'a str> {
        let (first, last) = (taken.first()?, taken.last()?);
        let start = first.new.start - (first.old.start - passage.start);
        Some(&self.text[start..last.new.end + (passage.end - last.old.end)])
    }
}

impl Merge {
    /// `base` is the text that both started from. If that is unknown or blank, they wrote two versions of the whole.
    pub fn new(base: Option<&str>, mine: &str, theirs: &str) -> Self {
        let base = match base {
            Some(base) if base == mine => return Self(vec![Part::Agreed(theirs.to_owned())]),
            _ if base == Some(theirs) || mine == theirs => return Self(vec![Part::Agreed(mine.to_owned())]),
            Some(base) if !base.trim().is_empty() => base,
            _ => return Self(vec![Part::Overlap { mine: mine.to_owned(), theirs: theirs.to_owned() }]),
        };
        let (mut mine, mut theirs) = (Side::new(base, mine), Side::new(base, theirs));
        let (mut parts, mut done) = (Vec::new(), 0);
        while let Some((start, end)) = mine.next_place().into_iter().chain(theirs.next_place()).min() {
            let (mut passage, mut by_me, mut by_them) = (start..end, Vec::new(), Vec::new());
            while mine.take(&mut passage, &mut by_me, &theirs, &by_them)
                || theirs.take(&mut passage, &mut by_them, &mine, &by_me)
            {}
            parts.push(Part::Agreed(base[done..passage.start].to_owned()));
            done = passage.end;
            parts.push(match (mine.version(&passage, &by_me), theirs.version(&passage, &by_them)) {
                (Some(mine), Some(theirs)) if mine == theirs => Part::Agreed(mine.to_owned()),
                (Some(mine), Some(theirs)) if passage.is_empty() && !repeats(mine, theirs) => {
                    Part::Agreed(joined(mine, theirs, " "))
                }
                (Some(mine), Some(theirs)) => Part::Overlap { mine: mine.into(), theirs: theirs.into() },
                (mine, theirs) => Part::Agreed(mine.or(theirs).unwrap_or_default().to_owned()),
            });
        }
        parts.push(Part::Agreed(base[done..].to_owned()));
        parts.retain(|part| !matches!(part, Part::Agreed(text) if text.is_empty()));
        Self(parts)
    }

    pub fn has_overlap(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Overlap { .. }))
    }

    pub fn text(&self, keep: Keep) -> String {
        let gap = if self.0.len() == 1 { "\n\n" } else { " " };
        let text = |part: &Part| match (part, keep) {
            (Part::Agreed(text), _) => text.clone(),
            (Part::Overlap { mine, .. }, Keep::Mine) => mine.clone(),
            (Part::Overlap { theirs, .. }, Keep::Theirs) => theirs.clone(),
            (Part::Overlap { mine, theirs }, Keep::Both) => both(mine, theirs, gap),
        };
        self.0.iter().map(text).collect()
    }

    /// Their words at each overlap, in their setting. Where they removed words, it shows mine as removed.
    pub fn their_version(&self) -> Vec<Piece> {
        let piece = |part: &Part| match part {
            Part::Agreed(text) => Piece::Kept(abridged(text)),
            Part::Overlap { mine, theirs } if theirs.trim().is_empty() => Piece::Removed(mine.clone()),
            Part::Overlap { theirs, .. } => Piece::Added(theirs.clone()),
        };
        self.0.iter().map(piece).collect()
    }
}

/// Two additions at one place that start alike may be the same words twice, so they are not both taken unasked.
fn repeats(one: &str, other: &str) -> bool {
    let (one, other) = (one.trim(), other.trim());
    let start_alike =
        !one.is_empty() && !other.is_empty() && (one.starts_with(other) || other.starts_with(one));
    start_alike || runs_into(one, other) || runs_into(other, one)
}

/// Whether `second` starts with the words that `first` ends in.
fn runs_into(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|text| text.split_whitespace().collect::<Vec<_>>());
    (1..=first.len().min(second.len())).any(|count| first.ends_with(&second[..count]))
}

/// Versions that are mostly alike are woven together, so that what they share comes once.
fn both(mine: &str, theirs: &str, gap: &str) -> String {
    let differences = edits(mine, theirs);
    let shared = mine.len() - differences.iter().map(|edit| edit.old.len()).sum::<usize>();
    let only_adds = differences.iter().all(|edit| edit.old.is_empty() || edit.new.is_empty());
    if 2 * shared <= mine.len().max(theirs.len()) && !(only_adds && shared == mine.len().min(theirs.len())) {
        return joined(mine, theirs, gap);
    }
    let (mut woven, mut done) = (String::new(), 0);
    for Edit { old, new } in differences {
        woven += &mine[done..old.start];
        done = old.end;
        woven += &joined(&mine[old], &theirs[new], " ");
    }
    woven + &mine[done..]
}

fn joined(first: &str, second: &str, gap: &str) -> String {
    let would_touch = first.ends_with(is_word) && second.starts_with(is_word);
    let needs_no_space = gap == " "
        && (second.starts_with(['.', ',', '!', '?', ';', ':']) || first.ends_with(['。', '、', '！', '？']));
    [first, if would_touch && !needs_no_space { gap } else { "" }, second].concat()
}
