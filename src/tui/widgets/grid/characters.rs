//! A board in characters, for small squares and for terminals that cannot show pictures. The characters alone
//! say what is on each square, and a sea is painted behind them where there are the colours for it.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::pencil::Pencil;
use super::{Accent, Effect, Grid, Vessel};
use crate::engine::{Direction, Mark, Orientation, Square, Squares};
use crate::tui::art::canvas::noise;
use crate::tui::art::palette::{Palette, Rgb};
use crate::tui::art::sprites::ShipLook;
use crate::tui::layout::Sea;
use crate::tui::theme::{Theme, Tone};

/// The share of the greatest chance from which a square is shaded.
const LIKELY: f64 = 0.7;

struct Writer<'a> {
    grid: &'a Grid<'a>,
    buffer: &'a mut Buffer,
    sea: Sea,
    theme: Theme,
}

fn on(ground: Rgb, ink: Rgb) -> Style {
    Style::reset().fg(ink.into()).bg(ground.into())
}

pub(super) fn draw(grid: &Grid, buffer: &mut Buffer, sea: Sea, theme: Theme) {
    let mut writer = Writer { grid, buffer, sea, theme };
    sea.board.iter().for_each(|square| writer.water(square));
    grid.vessels.iter().filter(|vessel| vessel.risen > 0.3).for_each(|vessel| writer.vessel(vessel));
    sea.board.iter().for_each(|square| writer.pencil(square));
    sea.board.iter().for_each(|square| writer.mark(square));
    sea.board.iter().for_each(|square| writer.overlay(square));
    sea.board.iter().for_each(|square| writer.brackets(square));
    if let Some(effect) = grid.effect {
        writer.effect(effect);
    }
}

impl Writer<'_> {
    fn put(&mut self, at: impl Into<Position>, symbol: char, style: Style) {
        let at = at.into();
        if let Some(cell) = self.buffer.cell_mut(at).filter(|_| self.sea.area.contains(at)) {
            cell.set_char(symbol).set_style(style);
        }
    }

    fn fill(&mut self, square: Square, symbol: char, style: Style) {
        self.sea.cell(square).positions().for_each(|at| self.put(at, symbol, style));
    }

    fn ground(&self, square: Square, palette: &Palette) -> Rgb {
        let spot = self.grid.spots[square];
        let water = match spot.heat {
            Some((_, share)) => palette.heat(share as f32),
            None if spot.mark != Mark::Unknown => palette.searched,
            None if square.colour() == 0 => palette.sea,
            None => palette.swell,
        };
        self.grid.tinted(square, water, palette)
    }

    fn water(&mut self, square: Square) {
        let mark = self.grid.spots[square].mark;
        let theme = self.theme;
        match theme.palette {
            Some(palette) => self.fill(square, ' ', on(self.ground(square, palette), palette.ripple)),
            None if matches!(mark, Mark::Miss | Mark::Clear)
                && (theme.has_symbols() || self.sea.cell(square).height > 1) =>
            {
                self.fill(square, '░', theme.style(Tone::Accent));
            }
            None => {}
        }
        let dot = if theme.palette.is_some() { Style::new() } else { theme.mark_style(Mark::Unknown) };
        // A chequered sea needs no dots to show its squares.
        if theme.pixels().is_none_or(|palette| palette.sea == palette.swell) {
            self.put(self.sea.centre(square), theme.mark(Mark::Unknown, self.grid.rules), dot);
        }
    }

    fn vessel(&mut self, vessel: &Vessel) {
        let look = ShipLook::of(vessel.ship, self.grid.rules);
        let theme = self.theme;
        let hull = vessel.hull;
        let area = self.sea.cell(hull.origin()).union(self.sea.cell(hull.end()));
        let first = self.sea.centre(hull.origin());
        let is_wreck = vessel.wrecked > 0.5;
        let is_selected = self.grid.spots[hull.origin()]
            .accent
            .is_some_and(|it| matches!(it, Accent::Selected | Accent::Clash));
        let symbols: Vec<(Position, char)> = match hull.orientation() {
            _ if !self.grid.rules.has_ships() => vec![(first, '■')],
            Orientation::Across => {
                let length =
                    usize::from(area.width - u16::from(area.width > 3 && self.sea.tile.columns() > 3));
                (0..length)
                    .map(|index| (Position::new(area.x + index as u16, first.y), look.across(index, length)))
                    .collect()
            }
            Orientation::Down => {
                let length = usize::from(self.sea.centre(hull.end()).y - first.y + 1);
                let row = |index: usize| {
                    let row = look
                        .down(index, length)
                        .chars()
                        .zip(first.x - 1..)
                        .filter(|&(symbol, x)| symbol != ' ' && x >= area.x);
                    row.map(move |(symbol, x)| (Position::new(x, first.y + index as u16), symbol))
                };
                (0..length).flat_map(row).collect()
            }
        };
        for (at, symbol) in symbols {
            // Blocks and points are the hull's own outline. Anything else is a fitting on its deck.
            let is_outline = "▐▌█►■".contains(symbol);
            let Some(palette) = theme.pixels() else {
                if let Some(symbol) = plain_hull(vessel, at, first, self.sea) {
                    let style = if is_wreck { theme.style(Tone::Bad) } else { theme.bold(Tone::Plain) };
                    self.put(at, symbol, if is_selected { theme.plate(Tone::Accent) } else { style });
                }
                continue;
            };
            let paint = match (is_selected, is_wreck) {
                (true, _) => palette.sight,
                (_, true) => palette.hulk(),
                _ => palette.named(look.hull),
            };
            let fitting = paint.mixed(paint.legible(), 0.65);
            match symbol {
                _ if is_outline => self.put(at, symbol, Style::new().fg(paint.into())),
                _ if is_wreck => self.put(at, ' ', on(paint, fitting)),
                _ => self.put(at, symbol, on(paint, fitting)),
            }
        }
    }

    fn pencil(&mut self, square: Square) {
        let (grid, theme) = (self.grid, self.theme);
        let spot = grid.spots[square];
        let (Some(pencil), None) = (spot.pencil, grid.vessel_at(square)) else { return };
        let style = match (pencil, theme.palette) {
            (Pencil::Blank, _) => theme.style(Tone::Faint),
            (Pencil::Water, Some(palette)) => Style::new().fg(palette.named('f').into()),
            (Pencil::Water, None) => Style::reset().patch(theme.style(Tone::Accent)),
            (Pencil::Ship(_), Some(palette)) => Style::new().fg(palette.text.into()).bold(),
            (Pencil::Ship(_), None) if spot.is_broken => theme.plate(Tone::Bad),
            (Pencil::Ship(_), None) => Style::reset().patch(theme.bold(Tone::Plain)),
        };
        let centre = self.sea.centre(square);
        let cell = self.sea.cell(square);
        for (way, columns) in
            [(Direction::Left, cell.x..centre.x), (Direction::Right, centre.x + 1..cell.right())]
        {
            if matches!(pencil, Pencil::Ship(_)) && grid.joins(square, way) {
                columns.for_each(|x| {
                    self.put((x, centre.y), if theme.has_symbols() { '█' } else { '=' }, style);
                });
            }
        }
        self.put(centre, pencil.symbol(), style);
    }

    fn mark(&mut self, square: Square) {
        let grid = self.grid;
        let theme = self.theme;
        let centre = self.sea.centre(square);
        let spot = grid.spots[square];
        let symbol = match (spot.accent, spot.mark) {
            (Some(Accent::Clash), _) => return self.fill(square, '!', theme.plate(Tone::Bad)),
            (Some(Accent::Target), _) => {
                self.fill(square, ' ', theme.plate(Tone::Warm));
                return self.put(centre, '+', Style::new());
            }
            (_, Mark::Unknown) => return self.figure(square),
            (_, Mark::Island) => return self.island(square),
            (_, Mark::Hit) => spot.initial.unwrap_or(theme.mark(Mark::Hit, grid.rules)),
            (_, mark) => theme.mark(mark, grid.rules),
        };
        let is_on_ship = grid.vessel_at(square).is_some();
        let style = match (spot.mark, theme.palette) {
            (Mark::Hit, Some(palette)) => on(palette.named('3'), palette.named('1')).bold(),
            (Mark::Hit, None) => theme.plate(Tone::Bad),
            (Mark::Sunk, Some(palette)) => on(palette.hulk(), palette.named('2')),
            (_, Some(palette)) => on(self.ground(square, palette), palette.named('f')),
            (mark, None) => Style::reset().patch(theme.mark_style(mark)),
        };
        if matches!(spot.mark, Mark::Hit | Mark::Sunk) && !is_on_ship {
            self.fill(square, ' ', style);
        }
        self.put(centre, symbol, style);
    }

    fn island(&mut self, square: Square) {
        let style = self.theme.palette.map_or(self.theme.mark_style(Mark::Island), |palette| {
            on(palette.named('T'), palette.named('t').mixed(palette.named('k'), 0.4)).bold()
        });
        self.fill(square, self.theme.mark(Mark::Island, self.grid.rules), style);
    }

    fn figure(&mut self, square: Square) {
        let spot = self.grid.spots[square];
        let centre = self.sea.centre(square);
        let Some((_, share)) = spot.heat else { return };
        let Some(figure) = self.grid.figure(square, self.sea.tile) else { return self.shade(square, share) };
        let style = match (self.theme.palette, share) {
            (Some(palette), _) => Style::new().fg(self.ground(square, palette).legible().into()),
            (None, 0.9..) => self.theme.bold(Tone::Warm).underlined(),
            (None, 0.6..) => self.theme.bold(Tone::Plain),
            (None, _) => self.theme.style(Tone::Plain),
        };
        let start = centre.x + 1 - figure.chars().count() as u16;
        let flag = (spot.accent == Some(Accent::Best)).then_some('*');
        figure
            .chars()
            .chain(flag)
            .zip(start..)
            .for_each(|(symbol, x)| self.put((x, centre.y), symbol, style));
    }

    /// Stands in for the colours of the odds where there are none, and flags the best square.
    fn shade(&mut self, square: Square, share: f64) {
        if self.grid.vessel_at(square).is_some() {
            return;
        }
        if self.theme.palette.is_none() && share >= LIKELY {
            self.fill(square, '+', self.theme.style(Tone::Warm));
        }
        if self.grid.spots[square].accent == Some(Accent::Best) {
            let ink = |palette| Style::new().fg(self.ground(square, palette).legible().into());
            self.put(
                self.sea.centre(square),
                '*',
                self.theme.palette.map_or(self.theme.plate(Tone::Good), ink).bold(),
            );
        }
    }

    /// A badge hides everything else. A power's symbol hides the textures of clues, which keep off ships.
    fn overlay(&mut self, square: Square) {
        let grid = self.grid;
        let theme = self.theme;
        let centre = self.sea.centre(square);
        let spot = grid.spots[square];
        let inked = |ink: fn(Rgb) -> Rgb, tone| {
            theme.palette.map_or(theme.bold(tone), |it| Style::new().fg(ink(self.ground(square, it)).into()))
        };
        if let Some((clue, label)) = grid.badge_at(square) {
            let plate = |palette| on(clue.colour(palette), clue.colour(palette).legible()).bold();
            self.put(centre, label, theme.palette.map_or(theme.plate(Tone::Good), plate));
        } else if let Some(symbol) =
            spot.glow.symbol.filter(|_| spot.heat.is_none() && spot.mark == Mark::Unknown)
        {
            let style = inked(Rgb::legible, Tone::Warm).bold();
            self.put(centre, symbol, style);
        } else if !grid.has_heat && grid.vessel_at(square).is_none() && spot.accent != Some(Accent::Target) {
            // Where clues cross, each has a place of its own on the square.
            let cell = self.sea.cell(square);
            for (clue, x) in grid.clues_at(square).zip([centre.x, cell.right() - 1, cell.x]) {
                let ink = |palette| Style::new().fg(clue.colour(palette).into());
                self.put((x, centre.y), clue.texture, theme.palette.map_or(theme.style(Tone::Good), ink));
            }
        }
    }

    /// They stand beside the middle, so that what is there stays in sight.
    fn brackets(&mut self, square: Square) {
        let spot = self.grid.spots[square];
        let Position { x, y } = self.sea.centre(square);
        let ([left, right], style) = match self.grid.sight.filter(|_| self.grid.is_aimed(square)) {
            Some((_, tone)) => (['[', ']'], self.theme.plate(tone)),
            None if spot.accent == Some(Accent::LastShot) && self.grid.vessel_at(square).is_none() => (
                ['(', ')'],
                self.theme
                    .palette
                    .map_or(Style::new().bold(), |palette| Style::new().fg(palette.named('f').into())),
            ),
            None => return,
        };
        let has_left_room = self.sea.tile.columns() > 2 && self.grid.figure(square, self.sea.tile).is_none();
        if has_left_room {
            self.put((x - 1, y), left, style);
            self.put((x + 1, y), right, style);
        } else if self.grid.is_aimed(square) {
            self.put((x + 1, y), '◄', style);
        }
    }

    fn effect(&mut self, effect: Effect) {
        match effect {
            Effect::Splash(square, progress) => {
                self.wave(square.into(), 1.5, progress, &[('*', 'W'), ('o', 'F'), ('~', 'f')]);
            }
            Effect::Burst(square, progress) => {
                self.wave(square.into(), 2.1, progress, &[('*', 'W'), ('*', '1'), ('+', '2'), (':', '3')]);
            }
            Effect::Sinking(squares, progress) if progress < 0.6 => {
                self.wave(
                    squares,
                    2.4,
                    progress / 0.6,
                    &[('*', 'W'), ('*', '1'), ('*', '2'), ('+', '3'), (':', 'o')],
                );
            }
            Effect::Sinking(squares, progress) => {
                self.wave(squares, 1.6, (progress - 0.6) / 0.4, &[('o', 'F'), ('~', 'f')]);
            }
        }
    }

    /// A front that spreads from some squares to `reach` squares away, and goes through `stages` of symbol and ink.
    fn wave(&mut self, source: Squares, reach: f32, progress: f32, stages: &[(char, char)]) {
        let sea = self.sea;
        let front = 0.4 + progress * (reach - 0.4);
        let width = f32::from(sea.tile.columns());
        let height = f32::from(sea.cell(Square::TOP_LEFT).height);
        let centres: Vec<Position> = source.iter().map(|square| sea.centre(square)).collect();
        for at in sea.area.positions() {
            let from = |centre: &Position| {
                (f32::from(at.x.abs_diff(centre.x)) / width)
                    .hypot(f32::from(at.y.abs_diff(centre.y)) / height)
            };
            let distance = centres.iter().map(from).fold(f32::MAX, f32::min);
            let grain = noise((at.x.into(), at.y.into()));
            if distance > front || distance < front - 0.95 || grain < 1.5 * progress - 0.6 {
                continue;
            }
            let (symbol, ink) =
                stages[(((progress + 0.3 * grain) * stages.len() as f32) as usize).min(stages.len() - 1)];
            let style = match self.theme.palette {
                Some(palette) if progress < 0.55 => on(palette.named(ink), palette.named('W')).bold(),
                Some(palette) => Style::new().fg(palette.named(ink).into()).bold(),
                None => self.theme.bold(if ink.is_ascii_digit() { Tone::Bad } else { Tone::Accent }),
            };
            self.put(at, symbol, style);
        }
    }
}

/// A hull in lines, where a deck cannot be painted. Pointed ends tell it from another that it touches.
fn plain_hull(vessel: &Vessel, at: Position, first: Position, sea: Sea) -> Option<char> {
    let last = sea.centre(vessel.hull.end());
    let is_middle = sea.square_at(at).is_some_and(|square| sea.centre(square) == at);
    let [start, line, end] = if vessel.hull.orientation() == Orientation::Across {
        ['◄', '═', '►']
    } else {
        ['▲', '║', '▼']
    };
    let is_on_keel = (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y);
    is_on_keel.then_some(match (at == first, at == last) {
        (true, false) => start,
        (false, true) => end,
        _ if is_middle => '■',
        _ => line,
    })
}
