//! Solid colour at twice the terminal's resolution, drawn with half blocks.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::tui::theme::paint;

/// Two by two pixels to a character. A character shows two colours, so it is split one way or the other.
pub(super) struct Canvas {
    area: Rect,
    pixels: Vec<Option<Color>>,
}

impl Canvas {
    pub(super) fn new(area: Rect) -> Self {
        Self { area, pixels: vec![None; area.area() as usize * 4] }
    }

    pub(super) fn fill(&mut self, columns: Range<u16>, rows: Range<u16>, colour: Color) {
        let (width, height) = (self.area.width * 2, self.area.height * 2);
        for y in rows.start..rows.end.min(height) {
            for x in columns.start..columns.end.min(width) {
                self.pixels[usize::from(y) * usize::from(width) + usize::from(x)] = Some(colour);
            }
        }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer) {
        let width = usize::from(self.area.width) * 2;
        for position in self.area.positions() {
            let index =
                usize::from(position.y - self.area.y) * 2 * width + usize::from(position.x - self.area.x) * 2;
            let (first, right, below) =
                (self.pixels[index], self.pixels[index + 1], self.pixels[index + width]);
            let Some(cell) = buffer.cell_mut(position) else { continue };
            match (first, right, below) {
                (None, _, None) => continue,
                (None, _, Some(below)) => cell.set_char('▄').set_fg(below),
                (Some(top), _, None) => cell.set_char('▀').set_fg(top),
                // The ink goes on the side that is not sea, so that a hull also looks right as bare text.
                (Some(left), Some(right @ (paint::SEA | paint::SIGHTLINE)), _) if left != right => {
                    cell.set_char('▌').set_fg(left).set_bg(right)
                }
                (Some(left), Some(right), _) if left != right => {
                    cell.set_char('▐').set_fg(right).set_bg(left)
                }
                (Some(top), _, Some(below)) if top != below => cell.set_char('▄').set_fg(below).set_bg(top),
                // The terminal's own text colour can only be had as a foreground.
                (Some(Color::Reset), ..) => cell.set_char('█'),
                (Some(all), ..) => cell.set_char(' ').set_bg(all),
            };
        }
    }
}
