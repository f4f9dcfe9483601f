//! The one grid widget: what is on each square of a board, and where the squares lie on the screen.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::grid_look;
use super::page::centred;
use crate::engine::{BySquare, Hull, Mark, Rules, ShipId, Square, Squares, Tracking};
use crate::tui::theme::{Theme, Tone};

/// The columns and rows that a square can take, largest first. Widths are odd, so that each has a middle.
const SCALES: [(u16, u16); 3] = [(7, 3), (5, 2), (3, 1)];
const LABEL_WIDTH: u16 = 3;

/// Why a square stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Accent {
    LastShot,
    Selected,
    Clash,
    Target,
    Best,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub mark: Mark,
    pub ship: Option<(ShipId, Hull)>,
    pub accent: Option<Accent>,
    /// A chance to show, and its share of the greatest on the board.
    pub heat: Option<(f64, f64)>,
}

/// An explosion or a splash, part of the way through.
#[derive(Clone, Copy)]
pub(in crate::tui) struct Burst {
    pub centre: Square,
    /// What the shot found: a miss splashes, a hit burns, and a sinking burns wider.
    pub kind: Mark,
    pub progress: f32,
}

pub(in crate::tui) struct Grid<'a> {
    pub(super) rules: &'a Rules,
    pub(super) spots: BySquare<Spot>,
    pub(super) cursor: Option<Square>,
    pub(super) bursts: Vec<Burst>,
    pub(super) has_heat: bool,
}

/// Where a grid was drawn.
#[derive(Clone, Copy)]
pub(in crate::tui) struct Geometry {
    pub(super) sea: Rect,
    pub(super) width: u16,
    pub(super) height: u16,
    size: u8,
}

impl<'a> Grid<'a> {
    pub(in crate::tui) fn empty(rules: &'a Rules) -> Self {
        Self { rules, spots: BySquare::default(), cursor: None, bursts: Vec::new(), has_heat: false }
    }

    pub(in crate::tui) fn of(tracking: &'a Tracking) -> Self {
        let (mut grid, marks) = (Self::empty(tracking.rules()), tracking.marks());
        tracking.rules().board().iter().for_each(|square| grid.spots[square].mark = marks[square]);
        grid.ships(tracking.known_wrecks())
    }

    /// Shows these ships. Whoever sees a ship also knows whether it has sunk.
    pub(in crate::tui) fn ships(mut self, ships: impl IntoIterator<Item = (ShipId, Hull)>) -> Self {
        for (ship, hull) in ships {
            let has_sunk = self.rules.has_ships()
                && hull.squares().all(|it| matches!(self.spots[it].mark, Mark::Hit | Mark::Sunk));
            for square in hull.squares() {
                let spot = &mut self.spots[square];
                (spot.ship, spot.mark) = (Some((ship, hull)), if has_sunk { Mark::Sunk } else { spot.mark });
            }
        }
        self
    }

    pub(in crate::tui) fn accent(mut self, squares: Squares, accent: Accent) -> Self {
        squares.iter().for_each(|square| self.spots[square].accent = Some(accent));
        self
    }

    /// Shows a chance, from 0 to 1, on each unknown square.
    pub(in crate::tui) fn heat(mut self, chance: impl Fn(Square) -> f64) -> Self {
        let unknown: Vec<Square> =
            self.rules.board().iter().filter(|&it| self.spots[it].mark == Mark::Unknown).collect();
        let greatest = unknown.iter().map(|&square| chance(square)).fold(f64::MIN_POSITIVE, f64::max);
        unknown
            .into_iter()
            .for_each(|square| self.spots[square].heat = Some((chance(square), chance(square) / greatest)));
        Self { has_heat: true, ..self }
    }

    pub(in crate::tui) fn cursor(self, cursor: Option<Square>) -> Self {
        Self { cursor, ..self }
    }

    pub(in crate::tui) fn bursts(self, bursts: Vec<Burst>) -> Self {
        Self { bursts, ..self }
    }

    /// Draws the board as large as fits, in the middle of `area`.
    pub(in crate::tui) fn draw(&self, frame: &mut Frame, area: Rect, theme: Theme) -> Geometry {
        let geometry = Geometry::within(area, self.rules.size());
        grid_look::draw(self, geometry, theme, frame.buffer_mut());
        let notation = self.rules.notation();
        for index in 0..self.rules.size() {
            let Some(centre) = Square::new(index, index).map(|square| geometry.centre(square)) else {
                continue;
            };
            let style = |is_aimed: bool| if is_aimed { theme.selected() } else { theme.style(Tone::Plain) };
            let column = Span::styled(
                format!("{:^3}", notation.column_label(index)),
                style(self.cursor.is_some_and(|it| it.column() == index)),
            );
            let row = Span::styled(
                format!("{:>2} ", notation.row_label(index)),
                style(self.cursor.is_some_and(|it| it.row() == index)),
            );
            frame.render_widget(column, Rect::new(centre.x - 1, geometry.sea.y - 1, 3, 1).intersection(area));
            frame.render_widget(
                row,
                Rect::new(geometry.sea.x - LABEL_WIDTH, centre.y, LABEL_WIDTH, 1).intersection(area),
            );
        }
        geometry
    }
}

impl Geometry {
    fn within(area: Rect, size: u8) -> Self {
        // A square of even height has its mark in the middle by starting half a row down.
        let extent = |(width, height): (u16, u16)| {
            (width * u16::from(size), height * u16::from(size) + (1 - height % 2))
        };
        let fits = |&scale: &(u16, u16)| {
            extent(scale).0 + LABEL_WIDTH <= area.width && extent(scale).1 < area.height
        };
        let (width, height) = SCALES.into_iter().find(fits).unwrap_or(SCALES[2]);
        let (columns, rows) = extent((width, height));
        let whole = centred(area, columns + LABEL_WIDTH + 1, rows + 1);
        Self { sea: Rect::new(whole.x + LABEL_WIDTH, whole.y + 1, columns, rows), width, height, size }
    }

    pub(in crate::tui) fn centre(self, square: Square) -> Position {
        let x = self.sea.x + u16::from(square.column()) * self.width + self.width / 2;
        Position::new(x, self.sea.y + u16::from(square.row()) * self.height + self.height / 2)
    }

    pub(in crate::tui) fn square_at(self, at: Position) -> Option<Square> {
        let index = |offset: u16, pitch: u16| (offset / pitch).min(u16::from(self.size) - 1) as u8;
        self.sea.contains(at).then(|| {
            Square::new(index(at.y - self.sea.y, self.height), index(at.x - self.sea.x, self.width))
        })?
    }
}

/// What the marks mean under these rules.
pub(in crate::tui) fn legend(rules: &Rules, theme: Theme) -> Line<'static> {
    let entry = |symbol: char, style, meaning: &str| {
        [Span::styled(format!("  {symbol}"), style), format!(" {meaning}").into()]
    };
    let ship = rules.has_ships().then(|| entry('■', theme.style(Tone::Plain), "ship"));
    let marks = rules
        .marks_in_use()
        .map(|mark| entry(theme.mark(mark, rules), theme.mark_style(mark), mark.meaning()));
    ship.into_iter().chain(marks).flatten().collect()
}
