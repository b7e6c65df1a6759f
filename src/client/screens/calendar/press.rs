//! What a press on a card turns into, by mouse or by finger.

/// A mouse that moves this far is dragging; a finger that does so before it has held the card is scrolling.
const SLOP: f64 = 8.0;
/// Within this distance of a scrolling area's edge, a drag scrolls it.
const EDGE: f64 = 36.0;

pub type Point = (f64, f64);

pub struct Press {
    start: Point,
    pub at: Point,
    pub is_touch: bool,
    is_lifted: bool,
    /// No finger holds quite still.
    has_travelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// It may yet be a click.
    Undecided,
    /// A finger has rested on the card. Letting go now selects it.
    Held,
    Dragging,
    Scrolling,
}

impl Press {
    pub fn new(at: Point, is_touch: bool) -> Self {
        Self { start: at, at, is_touch, is_lifted: false, has_travelled: false }
    }

    pub fn hold(&mut self) {
        self.is_lifted |= !self.has_travelled;
    }

    pub fn move_to(&mut self, at: Point) {
        self.at = at;
        let (across, down) = self.offset();
        self.has_travelled |= across.abs().max(down.abs()) > SLOP;
        self.is_lifted |= self.has_travelled && !self.is_touch;
    }

    pub fn offset(&self) -> Point {
        (self.at.0 - self.start.0, self.at.1 - self.start.1)
    }

    pub fn phase(&self) -> Phase {
        match (self.is_lifted, self.has_travelled) {
            (false, false) => Phase::Undecided,
            (false, true) => Phase::Scrolling,
            (true, false) => Phase::Held,
            (true, true) => Phase::Dragging,
        }
    }

    /// How far one step scrolls an area with these edges.
    pub fn pull(&self, top: f64, bottom: f64) -> f64 {
        ((self.at.1 - (bottom - EDGE)).max(0.0) - (top + EDGE - self.at.1).max(0.0)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(press: &mut Press, at: Point) -> Phase {
        press.move_to(at);
        press.phase()
    }

    #[test]
    fn a_mouse_drags_once_it_has_moved_and_also_when_it_comes_back() {
        let mut press = Press::new((0.0, 0.0), false);
        assert_eq!(after(&mut press, (8.0, -8.0)), Phase::Undecided);
        assert_eq!(after(&mut press, (0.0, -9.0)), Phase::Dragging);
        assert_eq!(after(&mut press, (0.0, 0.0)), Phase::Dragging);
    }

    #[test]
    fn a_finger_scrolls_unless_it_has_rested_first() {
        assert_eq!(after(&mut Press::new((0.0, 0.0), true), (0.0, 20.0)), Phase::Scrolling);
        let mut press = Press::new((0.0, 0.0), true);
        press.hold();
        assert_eq!(after(&mut press, (3.0, 3.0)), Phase::Held);
        assert_eq!(after(&mut press, (0.0, 20.0)), Phase::Dragging);
    }

    #[test]
    fn an_area_scrolls_faster_the_nearer_its_edge() {
        let pull = |y| Press::new((0.0, y), false).pull(100.0, 500.0);
        assert_eq!([100.0, 126.0, 300.0, 500.0].map(pull), [-18.0, -5.0, 0.0, 18.0]);
    }
}
