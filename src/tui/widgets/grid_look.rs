//! How a grid's squares look: painted in full colour, and otherwise drawn with lines.
//!
//! Either way the characters alone say what is on a square, so no meaning rests on colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::grid::{Accent, Geometry, Grid, Spot};
use crate::engine::{Board, Direction, Hull, Mark, Orientation, Square};
use crate::text::percent;
use crate::tui::theme::{Theme, Tone, paint};

pub(super) fn draw(grid: &Grid, geometry: Geometry, theme: Theme, buffer: &mut Buffer) {
    let squares = grid.rules.board().iter();
    if theme.paints() {
        let mut canvas = Canvas::new(geometry.sea);
        canvas.fill(0..u16::MAX, 0..u16::MAX, paint::SEA);
        squares.clone().for_each(|square| paint_square(&mut canvas, grid, square, geometry));
        canvas.draw(buffer);
    } else {
        squares.clone().for_each(|square| draw_hull_lines(buffer, grid, square, geometry, theme));
    }
    for square in squares {
        let style =
            if theme.paints() { painted_style(grid, square) } else { drawn_style(grid, square, theme) };
        let Position { x, y } = geometry.centre(square);
        for (x, symbol) in (x - 1..).zip(symbols(grid, square, theme)) {
            if let (Some(symbol), Some(cell)) = (symbol, buffer.cell_mut((x, y))) {
                // A symbol takes the place of a half block, and with it the colour of the square's middle.
                let fill = theme.paints().then(|| body(grid, square).unwrap_or_else(|| water(grid, square)));
                cell.set_char(symbol).set_style(Style { bg: fill, ..style });
            }
        }
    }
}

fn hull_continues(hull: Hull, square: Square, direction: Direction) -> bool {
    Board::LARGEST.step(square, direction, 1).is_some_and(|next| hull.area().contains(next))
}

/// The kind of burst whose front is passing over this square.
fn burst_on(grid: &Grid, square: Square) -> Option<Mark> {
    let passing = grid.bursts.iter().find(|burst| {
        let reach = match burst.kind {
            Mark::Sunk => 4.5,
            Mark::Hit => 2.0,
            _ => 1.0,
        };
        let distance = f32::from(square.row().abs_diff(burst.centre.row()))
            .hypot(square.column().abs_diff(burst.centre.column()).into());
        (distance - burst.progress * reach).abs() < 0.55
    });
    passing.map(|burst| burst.kind)
}

/// The three characters across a square's middle. `None` leaves what is there.
fn symbols(grid: &Grid, square: Square, theme: Theme) -> [Option<char>; 3] {
    let Spot { mark, ship, accent, heat } = grid.spots[square];
    let is_aimed = grid.cursor == Some(square);
    if let Some((chance, _)) = heat.filter(|&(chance, _)| chance > 0.0 && accent != Some(Accent::Target)) {
        let digit = |value: u8| char::from(b'0' + value % 10);
        let flag = match accent {
            _ if is_aimed => '◄',
            Some(Accent::Best) => '*',
            _ => ' ',
        };
        return match percent(chance) {
            // Three digits would run into the next square's, and leave no room for the flag.
            100 => [' ', '■', flag],
            units @ ..10 => [' ', digit(units), flag],
            both => [digit(both / 10), digit(both), flag],
        }
        .map(Some);
    }
    let middle = match (mark, ship) {
        _ if accent == Some(Accent::Clash) => '!',
        _ if accent == Some(Accent::Target) => '+',
        (Mark::Unknown, Some((_, hull))) => hull_symbol(hull, square),
        (Mark::Unknown, None) if burst_on(grid, square).is_some() => '*',
        _ => theme.mark(mark, grid.rules),
    };
    let sides = match accent {
        _ if is_aimed => Some(['[', ']']),
        Some(Accent::LastShot) => Some(['(', ')']),
        _ => None,
    };
    [sides.map(|[left, _]| left), Some(middle), sides.map(|[_, right]| right)]
}

/// Pointed ends tell one hull from another that it touches.
fn hull_symbol(hull: Hull, square: Square) -> char {
    let forward = hull.orientation().direction();
    match (
        hull_continues(hull, square, forward.opposite()),
        hull_continues(hull, square, forward),
        hull.orientation(),
    ) {
        (false, true, Orientation::Across) => '◄',
        (true, false, Orientation::Across) => '►',
        (false, true, Orientation::Down) => '▲',
        (true, false, Orientation::Down) => '▼',
        _ => '■',
    }
}

fn heat_paints(share: f64) -> (Color, Color) {
    let hottest = paint::HEAT.len() - 1;
    paint::HEAT[hottest.min((share.powf(1.5) * hottest as f64).ceil() as usize)]
}

fn water(grid: &Grid, square: Square) -> Color {
    let spot = grid.spots[square];
    match (burst_on(grid, square), grid.cursor, spot.heat) {
        (Some(Mark::Miss), ..) => paint::RIPPLE,
        (Some(_), ..) => paint::FLAME,
        (_, Some(cursor), _) if cursor == square => paint::GOLD,
        (.., Some((_, share))) => heat_paints(share).0,
        _ if grid.has_heat => paint::HEAT[0].0,
        (_, Some(cursor), _) if cursor.row() == square.row() || cursor.column() == square.column() => {
            paint::SIGHTLINE
        }
        _ => paint::SEA,
    }
}

/// The colour of the hull or the peg on a square.
fn body(grid: &Grid, square: Square) -> Option<Color> {
    let spot = grid.spots[square];
    match (spot.accent, spot.mark) {
        _ if grid.cursor == Some(square) => None,
        (Some(Accent::Clash), _) | (_, Mark::Hit) => Some(paint::HIT),
        (Some(Accent::Selected), _) => Some(paint::GOLD),
        (Some(Accent::Target), _) => Some(paint::FLAME),
        (_, Mark::Sunk) => Some(paint::WRECK),
        _ => spot.ship.map(|(ship, _)| {
            paint::HULLS[if grid.rules.has_ships() { ship.index() % paint::HULLS.len() } else { 0 }]
        }),
    }
}

fn paint_square(canvas: &mut Canvas, grid: &Grid, square: Square, geometry: Geometry) {
    let (width, height) = (2 * geometry.width, 2 * geometry.height);
    let (left, top) =
        (u16::from(square.column()) * width, u16::from(square.row()) * height + (1 - geometry.height % 2));
    canvas.fill(left..left + width, top..top + height, water(grid, square));
    let Some(colour) = body(grid, square) else { return };
    let joins =
        |direction| grid.spots[square].ship.is_some_and(|(_, hull)| hull_continues(hull, square, direction));
    let gap = |direction, pixels: u16| if joins(direction) { 0 } else { pixels };
    let (side, end) = (geometry.height.min(2), geometry.height / 3);
    let (x0, x1) = (left + gap(Direction::Left, side), left + width - gap(Direction::Right, side));
    let (y0, y1) = (top + gap(Direction::Up, end), top + height - gap(Direction::Down, end));
    canvas.fill(x0..x1, y0..y1, colour);
    if geometry.height == 1 {
        return;
    }
    for (sideways, x) in [(Direction::Left, x0), (Direction::Right, x1 - 2)] {
        for (upright, y) in [(Direction::Up, y0), (Direction::Down, y1 - 1)] {
            if grid.spots[square].ship.is_some_and(|(_, hull)| hull.length() > 1)
                && !joins(sideways)
                && !joins(upright)
            {
                canvas.fill(x..x + 2, y..y + 1, water(grid, square));
            }
        }
    }
}

fn painted_style(grid: &Grid, square: Square) -> Style {
    let Spot { mark, ship, accent, heat } = grid.spots[square];
    let ink = |colour| Style::new().fg(colour);
    match (accent, mark, heat) {
        _ if grid.cursor == Some(square) => ink(paint::INK).bold(),
        (Some(Accent::Target), ..) => ink(paint::INK).bold(),
        (Some(Accent::Best), _, Some((_, share))) => ink(heat_paints(share).1).bold(),
        (.., Some((_, share))) => ink(heat_paints(share).1),
        (Some(Accent::LastShot), Mark::Miss, _) => ink(paint::GOLD).bold(),
        (Some(Accent::Clash | Accent::LastShot), ..) | (_, Mark::Hit | Mark::Miss, _) => {
            ink(paint::FOAM).bold()
        }
        (_, Mark::Sunk, _) => ink(paint::EMBER),
        _ if ship.is_some() => ink(paint::DECK),
        _ => ink(paint::RIPPLE),
    }
}

fn drawn_style(grid: &Grid, square: Square, theme: Theme) -> Style {
    let Spot { mark, ship, accent, heat } = grid.spots[square];
    match (accent, heat) {
        _ if grid.cursor == Some(square) => Style::new().reversed().bold(),
        (Some(Accent::Clash), _) => theme.bold(Tone::Bad).reversed(),
        (Some(Accent::Selected), _) => theme.bold(Tone::Accent).reversed(),
        (Some(Accent::Target), _) => theme.bold(Tone::Warm).reversed(),
        (_, Some((_, 0.9..))) => theme.bold(Tone::Warm).underlined(),
        (_, Some((_, 0.6..))) => theme.bold(Tone::Plain),
        (_, Some((_, 0.3..))) => theme.style(Tone::Plain),
        (Some(Accent::LastShot), _) => theme.mark_style(mark).bold(),
        _ if ship.is_some() && mark == Mark::Unknown => theme.style(Tone::Plain),
        _ => theme.mark_style(mark),
    }
}

/// Joins a square to the next one of its hull.
fn draw_hull_lines(buffer: &mut Buffer, grid: &Grid, square: Square, geometry: Geometry, theme: Theme) {
    let Spot { ship: Some((_, hull)), accent, .. } = grid.spots[square] else { return };
    if !hull_continues(hull, square, hull.orientation().direction()) {
        return;
    }
    let style =
        if accent == Some(Accent::Selected) { drawn_style(grid, square, theme) } else { Style::new() };
    let Position { x, y } = geometry.centre(square);
    let (symbol, between): (char, Vec<(u16, u16)>) = match hull.orientation() {
        Orientation::Across => ('═', (1..geometry.width).map(|step| (x + step, y)).collect()),
        Orientation::Down => ('║', (1..geometry.height).map(|step| (x, y + step)).collect()),
    };
    for position in between {
        buffer.cell_mut(position).map(|cell| cell.set_char(symbol).set_style(style));
    }
}
