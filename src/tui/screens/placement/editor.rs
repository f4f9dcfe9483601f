//! A draft, the ship that the keys act on, and the way back.

use crate::engine::{Direction, Draft, Hull, Orientation, ShipId, Square};

pub(super) struct Editor {
    draft: Draft,
    /// An index among the fleet's ships.
    selected: usize,
    earlier: Vec<(Draft, usize)>,
}

impl Editor {
    pub(super) fn new(draft: Draft) -> Self {
        Self { draft, selected: 0, earlier: Vec::new() }
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn selected(&self) -> ShipId {
        self.draft.rules().ships().nth(self.selected).expect("the selection stays within the fleet")
    }

    pub(super) fn has_changes(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn select(&mut self, index: usize) {
        self.selected = index % self.draft.rules().ships().len();
    }

    pub(super) fn select_next(&mut self, step: usize) {
        self.select(self.selected + step);
    }

    /// Takes a whole new layout, and selects the first ship that it lacks.
    pub(super) fn replace(&mut self, draft: Draft) {
        if draft != self.draft {
            let lacking = draft.unplaced().next();
            self.earlier.push((std::mem::replace(&mut self.draft, draft), self.selected));
            self.selected = lacking.map_or(self.selected, ShipId::index);
        }
    }

    /// Returns false if there was nothing to undo.
    pub(super) fn undo(&mut self) -> bool {
        self.earlier.pop().map(|earlier| (self.draft, self.selected) = earlier).is_some()
    }

    /// Moves the ship a square. One that has no place yet comes onto the board.
    pub(super) fn nudge(&mut self, direction: Direction) {
        let board = self.draft.rules().board();
        match self.draft.hull(self.selected()) {
            Some(hull) => self.move_to(board.step(hull.origin(), direction, 1).unwrap_or(hull.origin())),
            None => self.bring_in(),
        }
    }

    pub(super) fn rotate(&mut self) {
        match self.draft.hull(self.selected()) {
            Some(hull) => self.put(hull.origin(), hull.orientation().turned()),
            None => self.bring_in(),
        }
    }

    pub(super) fn move_to(&mut self, origin: Square) {
        self.put(origin, self.draft.hull(self.selected()).map_or(Orientation::Across, Hull::orientation));
    }

    /// Selects the ship on a square, turns the one that is already selected, or moves it to open water.
    pub(super) fn click(&mut self, square: Square) {
        let clicked = self.draft.placed().find(|(_, hull)| hull.area().contains(square));
        match clicked {
            Some((ship, _)) if ship == self.selected() => self.rotate(),
            Some((ship, _)) => self.select(ship.index()),
            None => self.move_to(square),
        }
    }

    fn bring_in(&mut self) {
        let (rules, ship) = (self.draft.rules(), self.selected());
        let free = rules
            .board()
            .hulls(rules.ship_length(ship), rules.board().squares())
            .iter()
            .find(|&hull| self.draft.clashes(ship, hull).next().is_none());
        self.put(
            free.map_or(Square::TOP_LEFT, Hull::origin),
            free.map_or(Orientation::Across, Hull::orientation),
        );
    }

    /// Slides the ship back as far as it takes to keep it on the board.
    fn put(&mut self, origin: Square, orientation: Orientation) {
        let (ship, board, mut draft) = (self.selected(), self.draft.rules().board(), self.draft.clone());
        let mut origins =
            (0..).map_while(|distance| board.step(origin, orientation.direction().opposite(), distance));
        if origins.any(|origin| draft.place(ship, origin, orientation).is_ok()) && draft != self.draft {
            self.earlier.push((std::mem::replace(&mut self.draft, draft), self.selected));
        }
    }
}
