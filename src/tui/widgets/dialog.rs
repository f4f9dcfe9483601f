//! A question in a box over the screen, and the curtain between two players' turns.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::page::{centred, enclose, panel};
use super::pane::wrapped;
use crate::engine::Player;
use crate::tui::keys;
use crate::tui::screen::Screen;
use crate::tui::theme::{Theme, Tone};

const WIDTH: u16 = 58;
const MARGIN: u16 = 2;

/// Draws the text with `spare_rows` below it, and returns those rows.
pub(in crate::tui) fn draw(
    frame: &mut Frame,
    body: Rect,
    theme: Theme,
    title: &str,
    text: &str,
    spare_rows: u16,
) -> Rect {
    let lines = wrapped(text, Style::new(), WIDTH - 2 - 2 * MARGIN);
    let area = centred(body, WIDTH, lines.len() as u16 + spare_rows + 5);
    frame.render_widget(Clear, area);
    let inside = enclose(frame, area, &panel(title, Tone::Warm, theme)).inner(Margin::new(MARGIN, 1));
    frame.render_widget(Paragraph::new(lines), inside);
    Rect { y: inside.bottom().saturating_sub(spare_rows), height: spare_rows, ..inside }.intersection(body)
}

/// Asks a question, with the screen's live keys as the answers.
pub(in crate::tui) fn ask(
    frame: &mut Frame,
    body: Rect,
    theme: Theme,
    screen: &dyn Screen,
    title: &str,
    text: &str,
) {
    let answers = keys::bindings(screen.mode())
        .filter(|key| key.action().is_some_and(|it| it != keys::Action::Help && screen.offers(it)));
    let line = |key: &keys::Binding| {
        Line::from(vec![Span::styled(key.label, theme.bold(Tone::Accent)), "  ".into(), key.help.into()])
    };
    let lines: Vec<Line> = answers.filter(|key| !key.hint.is_empty()).map(line).collect();
    let rows = draw(frame, body, theme, title, text, lines.len() as u16);
    frame.render_widget(Paragraph::new(lines), rows);
}

/// Covers everything until `next` is alone at the keyboard.
pub(in crate::tui) fn curtain(
    frame: &mut Frame,
    body: Rect,
    theme: Theme,
    next: Player,
    news: Vec<Line<'static>>,
) {
    let inside = enclose(frame, body, &panel("Hand over", Tone::Accent, theme));
    let mut lines = vec![
        Line::styled(format!("{next}, take the keyboard"), theme.bold(Tone::Accent)),
        Line::default(),
        format!("{}, look away. {next}'s ships show on Enter.", next.other()).into(),
        Line::default(),
    ];
    lines.extend(news);
    let area = centred(inside, inside.width, lines.len() as u16);
    frame.render_widget(Paragraph::new(lines).centered(), area);
}
