//! The title, the ship on the menu, and the confetti of a win.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::canvas::Canvas;
use crate::tui::theme::{Theme, Tone};

/// Pictures have two rows to a line of the terminal.
const TITLE: [&str; 6] = [
    "#####   ####  ###### ###### ##     ######  ##### ##  ## ## ##### ",
    "##  ## ##  ##   ##     ##   ##     ##     ##     ##  ## ## ##  ##",
    "#####  ##  ##   ##     ##   ##     #####   ####  ###### ## ##  ##",
    "##  ## ######   ##     ##   ##     ##         ## ##  ## ## ##### ",
    "##  ## ##  ##   ##     ##   ##     ##         ## ##  ## ## ##    ",
    "#####  ##  ##   ##     ##   ###### ###### #####  ##  ## ## ##    ",
];

const SHIP: [&str; 10] = [
    "                   rr=                  ",
    "                     =                  ",
    "              ==    ===                 ",
    "              ==   #####                ",
    "           ######  ## ## #  ###=====    ",
    "  =====### ##############  #####        ",
    "      ##### ############## ###### ###===",
    " =======================================",
    "  ====================================  ",
    "   rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr    ",
];

const ASCII_TITLE: &str = "\
=============================================
B   A   T   T   L   E   S   H   I   P
=============================================";

const ASCII_SCENE: &str = r"                  |>                    
              _  _|_                    
          ___| ||o o|__   __            
    ==[_]|_____________|_[__]===        
 \------------------------------------/ 
~~\__________________________________/~~";

pub(in crate::tui) const TITLE_ROWS: u16 = TITLE.len() as u16 / 2;
pub(in crate::tui) const SCENE_ROWS: u16 = SHIP.len() as u16 / 2 + 1;

/// Without painting, all is one colour, so that only half blocks and full ones are needed.
fn colour(theme: Theme, full: u8) -> Color {
    if theme.paints() { Color::Indexed(full) } else { Color::Reset }
}

fn stamp(canvas: &mut Canvas, picture: &[&str], left: i32, colour_of: impl Fn(char, u16, u16) -> Color) {
    for (row, y) in picture.iter().zip(0..) {
        for (ink, x) in row.chars().zip(left..).filter(|&(ink, _)| ink != ' ') {
            if let Ok(x) = u16::try_from(x) {
                canvas.fill(2 * x..2 * x + 2, y..y + 1, colour_of(ink, x, y));
            }
        }
    }
}

/// While `progress` runs, a glint crosses the letters.
pub(in crate::tui) fn title(buffer: &mut Buffer, area: Rect, theme: Theme, progress: Option<f32>) {
    const SHADES: [u8; 6] = [39, 39, 32, 32, 25, 25];
    if theme.look.ascii {
        return Text::styled(ASCII_TITLE, theme.bold(Tone::Accent)).centered().render(area, buffer);
    }
    let mut canvas = Canvas::new(area);
    let glint = progress.map(|progress| progress * f32::from(area.width + 10));
    stamp(&mut canvas, &TITLE, (i32::from(area.width) - TITLE[0].len() as i32) / 2, |_, x, y| {
        let is_lit = glint.is_some_and(|glint| (f32::from(x + y) - glint).abs() < 2.5);
        colour(theme, if is_lit { 220 } else { SHADES[usize::from(y)] })
    });
    canvas.draw(buffer);
}

/// While `progress` runs, the ship sails in.
pub(in crate::tui) fn scene(buffer: &mut Buffer, area: Rect, theme: Theme, progress: Option<f32>) {
    if theme.look.ascii {
        return Text::raw(ASCII_SCENE).centered().render(area, buffer);
    }
    let mut canvas = Canvas::new(area);
    let to_go = (progress.map_or(0.0, |progress| (1.0 - progress).powi(2)) * f32::from(area.width)) as u16;
    let left = (i32::from(area.width) - SHIP[0].len() as i32) / 2 - i32::from(to_go);
    let waterline = SHIP.len() as u16;
    if theme.paints() {
        for x in 0..area.width {
            let crest = u16::from((x + to_go / 2) % 7 < 2);
            canvas.fill(2 * x..2 * x + 2, waterline - crest..waterline + 1, colour(theme, 32));
            canvas.fill(2 * x..2 * x + 2, waterline + 1..waterline + 2, colour(theme, 25));
        }
    } else if area.height >= SCENE_ROWS {
        buffer.set_string(
            area.x,
            area.y + SCENE_ROWS - 1,
            "~".repeat(area.width.into()),
            theme.style(Tone::Accent),
        );
    }
    stamp(&mut canvas, &SHIP, left, |ink, _, _| match ink {
        'r' => colour(theme, 160),
        '#' => colour(theme, 248),
        _ => colour(theme, 243),
    });
    canvas.draw(buffer);
}

/// Falls through `area` once, over whatever is there.
pub(in crate::tui) fn confetti(buffer: &mut Buffer, area: Rect, theme: Theme, progress: f32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for piece in 0..usize::from(area.width) * 3 / 2 {
        let (x, delay, speed) = (
            rng.random_range(area.left()..area.right()),
            rng.random_range(0.0..0.4),
            rng.random_range(1.7..3.0),
        );
        let fallen: f32 = (progress - delay) * speed;
        let place =
            (0.0..1.0).contains(&fallen).then(|| (x, area.y + (fallen * f32::from(area.height)) as u16));
        if let Some(cell) = place.and_then(|place| buffer.cell_mut(place)) {
            let plain =
                theme.colour([Tone::Warm, Tone::Good, Tone::Accent][piece % 3]).unwrap_or(Color::Reset);
            cell.set_char(['*', '+', '•'][piece % 3]);
            cell.set_fg(if theme.paints() {
                Color::Indexed([220, 208, 205, 48, 45][piece % 5])
            } else {
                plain
            });
        }
    }
}
