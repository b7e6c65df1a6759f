//! How well a column fits each kind: the points for its name, plus those for its cells.

use std::collections::HashSet;

use super::name::Name;
use crate::{
    server::sheets::{
        accounts::{Mention, lists},
        addresses::{self, Destination},
        cells, dates, status,
        vocabulary::{LIKELY, PLAIN},
    },
    wire::sheets::Holds,
};

/// The points that a column needs to be taken for a kind. Cells that plainly fit earn as many by themselves.
pub const ENOUGH: i32 = 5;
/// For cells that do not fit: a plain name still counts, and a likely one no longer.
const MISFIT: i32 = ENOUGH - PLAIN;

/// The first cells of a column that say something.
pub struct Sample<'a> {
    pub cells: Vec<&'a str>,
    /// Whether nearly every row has one.
    pub is_full: bool,
}

impl Sample<'_> {
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let needed = self.cells.len() / 2 + 1;
        self.cells.iter().filter(|cell| test(cell)).take(needed).count() == needed
    }

    pub fn is_ticks(&self) -> bool {
        self.mostly(|cell| cells::remarked_tick(cell).is_some())
    }

    pub fn is_words(&self) -> bool {
        self.mostly(|cell| cell.contains(char::is_alphabetic)) && !self.is_data()
    }

    /// The mean, in characters.
    fn length(&self) -> usize {
        self.cells.iter().map(|cell| cell.chars().count()).sum::<usize>() / self.cells.len().max(1)
    }

    fn is_networks(&self) -> bool {
        self.mostly(lists::is_networks)
    }

    fn is_posts(&self) -> bool {
        self.mostly(|cell| {
            addresses::is_link(cell) && matches!(addresses::destination(cell), Destination::Post(_))
        })
    }

    /// Whether it holds something other than what people write as a title or copy.
    fn is_data(&self) -> bool {
        self.mostly(|cell| {
            cell.len() > 1 && (cells::tick(cell).is_some() || dates::is_date(cell) || status::is_status(cell))
        })
    }

    /// A few short values that come again and again, such as "Carousel" and "Reel".
    fn is_categories(&self) -> bool {
        self.length() < 15 && self.cells.iter().collect::<HashSet<_>>().len() * 2 <= self.cells.len()
    }
}

/// `None` if the column cannot be of that kind.
pub fn of(name: &Name, sample: &Sample, holds: Holds) -> Option<i32> {
    let said = name.says(holds)?;
    if sample.cells.is_empty() {
        return (said.is_named && !matches!(holds, Holds::Tick(_))).then_some(said.points);
    }
    let fit = |is_fitting: bool| if is_fitting { ENOUGH } else { MISFIT };
    let for_cells = match holds {
        Holds::Date if said.is_named => fit(sample.mostly(has_day)),
        // Under an unknown name, "1/3" could as well be part of a thread.
        Holds::Date => fit(sample.mostly(|cell| dates::is_date(cell) && (name.is_blank || cell.len() > 5))),
        Holds::Time => fit(sample.mostly(|cell| has_time(cell) && (said.is_named || is_clock(cell)))),
        Holds::Networks => {
            // An X in some rows is a tick. In every row, it is the network.
            let is_all_x = sample.is_full
                && sample.mostly(|cell| cell == "X")
                && name.is_unknown()
                && !name.is_network();
            let is_accounts =
                || sample.mostly(|cell| lists::is_networks(cell) || Mention::read(cell).is_some());
            fit((sample.is_networks() || (said.is_named && is_accounts()))
                && (said.is_named || is_all_x || !sample.is_ticks()))
        }
        Holds::Tick(_) => sample.is_ticks().then_some(ENOUGH)?,
        Holds::Hashtags => fit(sample.mostly(|cell| {
            cells::is_hashtags(cell) && cell.split_whitespace().all(|word| word.starts_with('#'))
        })),
        Holds::LiveLink if sample.is_posts() => ENOUGH - i32::from(said.points < LIKELY),
        Holds::Link if name.is_blank => fit(sample.mostly(addresses::is_link)),
        Holds::Status if sample.mostly(status::is_status) => ENOUGH,
        Holds::Status => {
            if said.is_named && sample.is_ticks() {
                1
            } else {
                MISFIT
            }
        }
        Holds::Text | Holds::Copy(_) => return for_copy(name, sample, holds),
        _ if !said.is_named => return None,
        Holds::Link | Holds::LiveLink => {
            if sample.mostly(addresses::is_link) {
                1
            } else {
                MISFIT
            }
        }
        Holds::Title if !sample.is_words() || sample.length() > 200 => MISFIT,
        Holds::Title => i32::from(!sample.is_categories()),
        Holds::Labels if sample.mostly(|cell| dates::weekday(&cell.to_lowercase()).is_some()) => return None,
        Holds::Labels if sample.length() > 40 => MISFIT,
        _ => 1,
    };
    Some(said.points + for_cells)
}

fn for_copy(name: &Name, sample: &Sample, holds: Holds) -> Option<i32> {
    let said = name.says(holds)?;
    if sample.mostly(cells::is_number) {
        // "Copy length" and "X (characters)" are about the copy.
        return (holds == Holds::Text && name.is_one_word()).then_some(said.points - 1);
    }
    let is_links = said.points < PLAIN && sample.mostly(addresses::is_link);
    if is_links || sample.is_data() || sample.is_posts() || (!said.is_named && !name.is_unknown()) {
        return None;
    }
    let for_length = match sample.length() {
        ..25 => 1,
        // Of two columns that are plainly named as copy, the longer is not the likelier.
        _ if said.points >= PLAIN - 1 => 2,
        25..80 => 3,
        _ => 4,
    };
    Some(said.points + for_length - if said.is_named || name.is_blank { 0 } else { 2 })
}

fn has_day(cell: &str) -> bool {
    dates::in_date_column(cell).is_some_and(|moment| moment.day.is_some())
}

fn has_time(cell: &str) -> bool {
    dates::in_time_column(cell).is_some_and(|moment| moment.time.is_some())
}

/// "9:30" or "6pm", but not a number, and not a ratio such as "9:16".
fn is_clock(cell: &str) -> bool {
    cell.parse::<f64>().is_err() && !has_day(cell) && cell != "9:16"
}
