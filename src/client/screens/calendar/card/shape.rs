//! A card's shapes, and what each has room for. Widths are in pixels, and follow style/card-shapes.css.

/// Below this, a card keeps its width for the title.
const NARROW: usize = 120;
/// Its padding, and the gaps between time, marks and states.
const SPACING: usize = 20;
const TIME_LETTER: usize = 6;
const STATE: usize = 15;
/// What the title keeps on a line that it shares.
const TITLE: usize = 90;
const TRAY_MARKS: usize = 100;
const ROW_MARKS: usize = 180;

/// Those on a day or an hour have their width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Time and title on one line.
    Line(usize),
    /// Time and accounts over one line of the title.
    Tight(usize),
    /// Two lines of the title, beside a small thumbnail.
    Roomy(usize),
    /// In the week: also the start of the copy, own times and a wide thumbnail.
    Tall(usize),
    Tray,
    /// In the list.
    Row,
}

impl Shape {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Tight(_) => "tight",
            Self::Roomy(_) => "roomy",
            Self::Tall(_) => "tall",
            Self::Tray | Self::Row => "full",
        }
    }

    pub(super) fn is_listed(self) -> bool {
        matches!(self, Self::Tray | Self::Row)
    }

    pub(super) fn is_narrow(self) -> bool {
        matches!(self, Self::Line(width) | Self::Tight(width) | Self::Roomy(width) if width < NARROW)
    }

    pub(super) fn has_thumbnail(self) -> bool {
        !matches!(self, Self::Line(_) | Self::Tight(_)) && !self.is_narrow()
    }

    /// What is left beside that time and so many states. An estimate: measuring each card would be slow.
    pub(super) fn room_for_marks(self, time: &str, states: usize) -> usize {
        let taken = SPACING + time.chars().count() * TIME_LETTER + states * STATE;
        match self {
            Self::Line(width) => width.saturating_sub(taken + TITLE),
            Self::Tight(width) | Self::Roomy(width) | Self::Tall(width) => width.saturating_sub(taken),
            Self::Tray => TRAY_MARKS,
            Self::Row => ROW_MARKS,
        }
    }
}
