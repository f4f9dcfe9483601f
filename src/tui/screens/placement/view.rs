//! What the placement screen shows.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Placement, Question, file_name};
use crate::engine::{Draft, Hull, Orientation, ShipId};
use crate::text::{counted, sentence};
use crate::tui::screen::Captions;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::dialog;
use crate::tui::widgets::grid::{Accent, Grid};
use crate::tui::widgets::page::{enclose, panel, two_over_one};
use crate::tui::widgets::pane::{Pane, problem_lines, wrapped};

const HOW_TO: &str = "Press Enter to start with this fleet, or arrange it first: Tab picks a ship, and the arrow keys or a \
                      typed square move it. Press u to undo, l to load a placement file, or w to write one.";

pub(super) fn captions(screen: &Placement, theme: Theme) -> Captions {
    let draft = screen.editor.draft();
    let title = format!("{} · {}", draft.rules().name(), screen.placing.opposition());
    let state = screen
        .placing
        .placer()
        .map_or("Place your fleet".into(), |player| format!("{player}, place your fleet"));
    let ship = screen.editor.selected();
    let clash = draft.hull(ship).and_then(|hull| draft.clashes(ship, hull).next());
    let prompt = match (screen.typed.text(), clash) {
        _ if screen.is_behind_curtain => Line::default(),
        (Some(typed), _) => {
            Line::from(vec!["Move to: ".into(), Span::styled(typed.to_uppercase(), theme.bold(Tone::Accent))])
        }
        (None, Some((_, clash))) => Span::styled(sentence(clash), theme.bold(Tone::Bad)).into(),
        (None, None) if draft.unplaced().next().is_some() => {
            "Arrow keys bring the ship in, p places the rest, l picks another file.".into()
        }
        (None, None) => Line::default(),
    };
    Captions {
        title,
        state: Span::styled(state, theme.bold(Tone::Plain)).into(),
        prompt,
        ..Captions::default()
    }
}

pub(super) fn draw(screen: &mut Placement, frame: &mut Frame, body: Rect, theme: Theme) {
    match screen.placing.placer().filter(|_| screen.is_behind_curtain) {
        Some(player) => {
            dialog::curtain(frame, body, theme, player, vec!["It is time to place your fleet.".into()]);
        }
        None => draw_fleet(screen, frame, body, theme),
    }
    match &screen.question {
        Some(Question::FileName(field)) => {
            let row = dialog::draw(frame, body, theme, "Write the fleet", "Name of the placement file:", 1);
            field.draw(frame, row);
        }
        Some(Question::Overwrite(path)) => {
            dialog::ask(
                frame,
                body,
                theme,
                screen,
                "Overwrite?",
                &format!("{} already exists. Replace it?", file_name(path)),
            );
        }
        Some(Question::Leave(_)) => dialog::ask(
            frame,
            body,
            theme,
            screen,
            "Leave?",
            "The battle has not begun, so this fleet is not saved.",
        ),
        None => {}
    }
}

fn draw_fleet(screen: &mut Placement, frame: &mut Frame, body: Rect, theme: Theme) {
    let [left, right, bottom] = two_over_one(body);
    let (draft, selected) = (screen.editor.draft(), screen.editor.selected());
    let hull = draft.hull(selected);
    let grid = Grid::empty(draft.rules())
        .ships(draft.placed().chain(hull.map(|hull| (selected, hull))))
        .accent(hull.map(Hull::area).unwrap_or_default(), Accent::Selected)
        .accent(draft.clashing_squares(), Accent::Clash);
    let inside = enclose(frame, left, &panel("Your fleet", Tone::Accent, theme));
    let geometry = *screen.geometry.insert(grid.draw(frame, inside, theme));
    if let Some(hull) = hull.filter(|_| screen.question.is_none()) {
        frame.set_cursor_position(geometry.centre(hull.origin()));
    }

    let inside = enclose(frame, right, &panel("Ships", Tone::Faint, theme)).inner(Margin::new(1, 1));
    let ships: Vec<ShipId> = draft.rules().ships().collect();
    screen.ships.chosen = selected.index();
    screen.ships.draw(frame, inside, theme, ships.len(), |index| ship_line(draft, ships[index], theme));

    let width = Pane::text_width(bottom);
    let (block, lines) = match &screen.problems {
        Some((name, problems)) => (
            panel(&format!("{} in {name}", counted(problems.count(), "problem")), Tone::Bad, theme),
            problem_lines(problems, theme, width),
        ),
        None => {
            (panel("Before the battle", Tone::Faint, theme), wrapped(HOW_TO, theme.style(Tone::Plain), width))
        }
    };
    screen.pane.draw(frame, bottom, block, lines);
}

fn ship_line(draft: &Draft, ship: ShipId, theme: Theme) -> Line<'static> {
    let rules = draft.rules();
    let place = match draft.hull(ship) {
        None => Span::styled("not placed", theme.bold(Tone::Bad)),
        Some(hull) if draft.clashes(ship, hull).next().is_some() => {
            Span::styled("clashes", theme.bold(Tone::Bad))
        }
        Some(hull) if hull.length() == 1 => rules.square_name(hull.origin()).into(),
        Some(hull) => {
            let way = if hull.orientation() == Orientation::Across { "across" } else { "down" };
            format!("{:<3} {way}", rules.square_name(hull.origin())).into()
        }
    };
    let longest = |measure: &dyn Fn(ShipId) -> usize| rules.ships().map(measure).max().unwrap_or(0);
    let (names, hulls) =
        (longest(&|it| rules.ship_name(it).chars().count()), longest(&|it| rules.ship_length(it).into()));
    let hull = "■".repeat(rules.ship_length(ship).into());
    Line::from(vec![format!("{:<names$}  {hull:<hulls$}  ", rules.ship_name(ship)).into(), place])
}
