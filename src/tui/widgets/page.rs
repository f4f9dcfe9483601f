//! The frame around every screen: a header, the body, a status line and the footer, centred.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};

use super::pane::wrapped;
use crate::tui::env::Env;
use crate::tui::keys;
use crate::tui::screen::Screen;
use crate::tui::theme::{Theme, Tone};

/// The sizes that a page comes in: its width, its least height, and the height of a board's panel.
const SIZES: [(u16, u16, u16); 3] = [(160, 45, 36), (120, 36, 27), (80, 24, 15)];
const SMALLEST: (u16, u16) = (SIZES[2].0, SIZES[2].1);
/// Spare rows go to the log, up to this many.
const MOST_EXTRA_ROWS: u16 = 10;

pub(in crate::tui) struct Page(Rect);

impl Page {
    pub(in crate::tui) fn fits(width: u16, height: u16) -> bool {
        width >= SMALLEST.0 && height >= SMALLEST.1
    }

    pub(in crate::tui) fn within(area: Rect) -> Option<Self> {
        let (width, height, _) =
            SIZES.into_iter().find(|size| area.width >= size.0 && area.height >= size.1)?;
        Some(Self(centred(area, width, height + MOST_EXTRA_ROWS)))
    }

    pub(in crate::tui) fn draw(&self, frame: &mut Frame, screen: &mut dyn Screen, env: &Env) {
        let line = Constraint::Length(1);
        let [header, body, status, footer] =
            self.0.layout(&Layout::vertical([line, Constraint::Fill(1), line, line]));
        let [header, status, footer] = [header, status, footer].map(|row| row.inner(Margin::new(1, 0)));
        let theme = env.theme();
        screen.draw(frame, body, env);

        let captions = screen.captions(env);
        if !captions.title.is_empty() {
            let name = Span::styled("BATTLESHIP  ", theme.bold(Tone::Accent));
            frame.render_widget(Line::from(vec![name, captions.title.into()]), header);
        }
        frame.render_widget(captions.state.right_aligned(), header);
        frame.render_widget(&captions.prompt, status);
        let mut notice = env
            .notice
            .as_ref()
            .map(|(tone, text)| wrapped(text, theme.bold(*tone), status.width))
            .unwrap_or_default();
        let beside = match (captions.prompt.width(), notice.as_slice()) {
            (0, [.., _]) => notice.pop(),
            (taken, [only]) if taken + 2 + only.width() <= status.width.into() => {
                notice.pop().map(Line::right_aligned)
            }
            _ => None,
        };
        frame.render_widget(beside.unwrap_or_else(|| captions.legend.right_aligned()), status);
        // What did not fit on the status line goes over the foot of the body.
        let height = (notice.len() as u16).min(body.height);
        let overflow = Rect { y: body.bottom() - height, height, ..body };
        frame.render_widget(Clear, overflow);
        frame.render_widget(Paragraph::new(notice), padded(overflow));
        frame.render_widget(key_hints(screen, theme, footer.width), footer);
    }
}

fn key_hints(screen: &dyn Screen, theme: Theme, width: u16) -> Line<'static> {
    let shown = keys::bindings(screen.mode())
        .filter(|key| !key.hint.is_empty() && key.action().is_none_or(|it| screen.offers(it)));
    let spaced = |gap: &'static str| {
        let hint = |key: &keys::Binding| {
            [gap.into(), Span::styled(key.label, theme.bold(Tone::Accent)), format!(" {}", key.hint).into()]
        };
        shown.clone().flat_map(hint).skip(1).collect::<Line>()
    };
    Some(spaced("   ")).filter(|line| line.width() <= width.into()).unwrap_or_else(|| spaced("  "))
}

pub(in crate::tui) fn draw_too_small(frame: &mut Frame) {
    let (area, (width, height)) = (frame.area(), SMALLEST);
    let text = format!(
        "Need {width}x{height}, have {}x{}. Enlarge the window to go on, or press Ctrl-C.",
        area.width, area.height
    );
    let rows = area.height.min(1 + text.len() as u16 * 3 / 2 / area.width.max(1));
    frame.render_widget(
        Paragraph::new(text).centered().wrap(Wrap { trim: true }),
        centred(area, area.width, rows),
    );
}

/// A rectangle in the middle of `area`, cut down to fit it.
pub(in crate::tui) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

pub(in crate::tui) fn halves(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Constraint::Fill(1); 2]))
}

/// The usual body: two panels side by side, each with room for a board, and a pane below them.
pub(in crate::tui) fn two_over_one(body: Rect) -> [Rect; 3] {
    let [top, bottom] =
        body.layout(&Layout::vertical([Constraint::Length(panel_height(body)), Constraint::Fill(1)]));
    let [left, right] = halves(top);
    [left, right, bottom]
}

pub(in crate::tui) fn panel_height(body: Rect) -> u16 {
    SIZES.into_iter().find(|size| body.width >= size.0).map_or(body.height, |size| size.2)
}

/// A titled box. The one that the keys act on has `Tone::Accent`.
pub(in crate::tui) fn panel(title: &str, tone: Tone, theme: Theme) -> Block<'static> {
    let title_style = Style::reset().patch(theme.bold(if tone == Tone::Faint { Tone::Plain } else { tone }));
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.style(tone))
        .title(Span::styled(format!(" {title} "), title_style))
}

/// Draws a box, and returns the space inside it.
pub(in crate::tui) fn enclose(frame: &mut Frame, area: Rect, block: &Block) -> Rect {
    frame.render_widget(block, area);
    block.inner(area)
}

/// The space inside a box, less a column at either side, for text.
pub(in crate::tui) fn padded(inside: Rect) -> Rect {
    inside.inner(Margin::new(1, 0))
}
