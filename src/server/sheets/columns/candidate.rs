//! A column whose use is still being decided.

use super::{
    name::Name,
    score::{self, ENOUGH, Sample},
};
use crate::{
    server::sheets::{names, reading::quoted, vocabulary::LIKELY},
    wire::sheets::Holds,
};

pub struct Candidate<'a> {
    pub index: usize,
    pub written: &'a str,
    pub name: Name,
    pub sample: Sample<'a>,
    /// With its score.
    pub guess: Option<(Holds, i32)>,
    pub chosen: Option<Holds>,
}

impl Candidate<'_> {
    pub fn holds(&self) -> Option<Holds> {
        self.chosen.or(self.guess.map(|(holds, _)| holds))
    }

    pub fn score(&self, holds: Holds) -> Option<(Holds, i32)> {
        Some((holds, score::of(&self.name, &self.sample, holds)?))
    }

    /// Among columns of one kind. One that the person has given another use loses a tie.
    pub fn standing(&self) -> (bool, Option<i32>, bool) {
        // Between "Due date" and a name that says nothing, it is not for us to say.
        let floor = |holds| if holds == Holds::Date { ENOUGH + LIKELY } else { i32::MIN };
        (
            !self.sample.cells.is_empty(),
            self.guess.map(|(holds, score)| score.max(floor(holds))),
            self.chosen.is_none(),
        )
    }

    pub fn cited(&self) -> String {
        if self.written.is_empty() { names::letter(self.index) } else { quoted(self.written) }
    }
}
