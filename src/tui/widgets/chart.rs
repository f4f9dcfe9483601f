//! A small chart: one series as bars, and perhaps another as dots, so that they differ without colour.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Sparkline;

use crate::tui::frame::Frame;
use crate::tui::theme::{Theme, Tone};

pub(in crate::tui) const AXIS_WIDTH: u16 = 3;
/// Bars take whole numbers, so values are scaled up by this.
const PRECISION: f64 = 100.0;

/// A small bar chart.
pub(in crate::tui) struct Chart<'a> {
    pub bars: &'a [f64],
    pub dots: &'a [f64],
    /// How many values the width stands for, which is more than there are while they are still coming.
    pub length: usize,
    /// Symbols for the baseline, by the index of a value. A later one covers an earlier one.
    pub flags: Vec<(usize, Span<'static>)>,
}

impl Chart<'_> {
    pub(in crate::tui) fn draw(self, frame: &mut Frame, area: Rect, theme: Theme) {
        let [axis, rest] =
            area.layout(&Layout::horizontal([Constraint::Length(AXIS_WIDTH), Constraint::Fill(1)]));
        let [plot, baseline] = rest.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
        let width = usize::from(plot.width);
        let length = self.length.max(1);
        if plot.is_empty() {
            return;
        }
        let top = self.bars.iter().chain(self.dots).fold(1.0, |top: f64, &value| top.max(value)).ceil();
        let sampled = |values: &[f64]| -> Vec<f64> {
            (1..=width).map_while(|column| values.get((column * length - 1) / width).copied()).collect()
        };
        let bars: Vec<u64> = sampled(self.bars).iter().map(|value| (value * PRECISION) as u64).collect();
        frame.render_widget(
            Sparkline::default().data(bars).max((top * PRECISION) as u64).style(theme.style(Tone::Accent)),
            plot,
        );
        for (x, value) in (plot.x..).zip(sampled(self.dots)) {
            let rise = ((value / top * f64::from(plot.height)) as u16).min(plot.height - 1);
            let Some(cell) = frame.buffer.cell_mut((x, plot.bottom() - 1 - rise)) else { continue };
            let is_in_bar = ["▅", "▆", "▇", "█"].contains(&cell.symbol()) && theme.has_symbols();
            cell.set_char('•').set_style(if is_in_bar {
                theme.style(Tone::Accent).reversed()
            } else {
                Style::reset()
            });
        }
        let faint = theme.style(Tone::Faint);
        frame.render_widget(Line::styled(format!("{top:>2}"), faint), axis);
        frame.render_widget(Line::styled(" 0", faint), Rect { y: plot.bottom() - 1, height: 1, ..axis });
        frame.render_widget(Line::styled("─".repeat(width), faint), baseline);
        for (index, flag) in self.flags {
            let x = baseline.x + ((2 * index + 1) * width / (2 * length)) as u16;
            frame.render_widget(flag, Rect { x, width: 1, ..baseline }.intersection(baseline));
        }
    }
}
