//! Square pixels, two to a character, drawn with half blocks.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::palette::{Palette, Rgb};
use super::sprites::Sprite;

/// A place in pixels, which may be outside the canvas.
pub(in crate::tui) type Point = (i32, i32);

/// Pixels that will be drawn over one part of the window.
pub(in crate::tui) struct Canvas {
    area: Rect,
    pixels: Vec<Option<Rgb>>,
}

/// A fixed number from 0 to 1 for a place, which looks random.
pub(in crate::tui) fn noise((x, y): Point) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_add(7).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16) as f32 / 65536.0
}

impl Canvas {
    pub(in crate::tui) fn new(area: Rect) -> Self {
        Self { area, pixels: vec![None; area.area() as usize * 2] }
    }

    pub(in crate::tui) fn size(&self) -> Point {
        (self.area.width.into(), 2 * i32::from(self.area.height))
    }

    fn index(&self, (x, y): Point) -> Option<usize> {
        let (width, height) = self.size();
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    pub(in crate::tui) fn set(&mut self, point: Point, colour: Rgb) {
        if let Some(index) = self.index(point) {
            self.pixels[index] = Some(colour);
        }
    }

    /// Lays a colour over what is there, which shows through by the rest of `share`.
    pub(in crate::tui) fn tint(&mut self, point: Point, colour: Rgb, share: f32) {
        if let Some(pixel) = self.index(point).map(|index| &mut self.pixels[index]) {
            *pixel = pixel.map(|below| below.mixed(colour, share));
        }
    }

    pub(in crate::tui) fn fill(&mut self, (left, top): Point, (width, height): Point, colour: Rgb) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.set((x, y), colour));
        }
    }

    pub(in crate::tui) fn stamp(
        &mut self,
        sprite: &Sprite,
        (left, top): Point,
        size: Point,
        palette: &Palette,
    ) {
        sprite.inks(size).for_each(|(x, y, ink)| self.set((left + x, top + y), palette.named(ink)));
    }

    /// Where nothing was painted, what is in the buffer stays.
    pub(in crate::tui) fn draw(&self, buffer: &mut Buffer) {
        let width = usize::from(self.area.width);
        for position in self.area.positions() {
            let index =
                usize::from(position.y - self.area.y) * 2 * width + usize::from(position.x - self.area.x);
            let Some(cell) = buffer.cell_mut(position) else { continue };
            // A half block that is there already has its other half in the foreground.
            let top_below = if cell.symbol() == "▀" { cell.fg } else { cell.bg };
            let (top, bottom) = match (self.pixels[index], self.pixels[index + width]) {
                (None, None) => continue,
                (top, bottom) => (top.map_or(top_below, Color::from), bottom.map_or(cell.bg, Color::from)),
            };
            // A constant cell is much cheaper than `set_char`, and this runs for most of the window.
            (*cell, cell.fg, cell.bg) = match top {
                _ if top == bottom => (Cell::EMPTY, Color::Reset, bottom),
                // The page's own colour is only known as a background.
                Color::Reset => (const { Cell::new("▄") }, bottom, top),
                _ => (const { Cell::new("▀") }, top, bottom),
            };
        }
    }
}
