//! The list of stored games. Only those in view are read, so a long history opens at once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::resume;
use super::review::ReviewScreen;
use crate::engine::Ending;
use crate::formats::Record;
use crate::play::log::{self, Name};
use crate::play::{OpenGame, Shelf};
use crate::text::counted;
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::List;
use crate::tui::widgets::page::{enclose, padded, panel};

#[derive(Default)]
pub(super) struct Games {
    paths: Vec<PathBuf>,
    rows: HashMap<usize, Line<'static>>,
    list: List,
}

fn columns(started: &str, rules: &str, against: &str) -> String {
    format!("{started:<16}{rules:<17}{against:<13}")
}

fn age(time: SystemTime) -> String {
    let minutes = time.elapsed().map_or(0, |age| age.as_secs() / 60) as usize;
    match minutes {
        0 => "just now".into(),
        1..60 => counted(minutes, "minute") + " ago",
        60..1440 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}

fn row(path: &Path, theme: Theme) -> Line<'static> {
    let Ok(record) = Record::load(path) else {
        return Line::styled("This game cannot be read. Enter says why.", theme.style(Tone::Bad));
    };
    let (result, tone) =
        match record.game.outcome().map(|outcome| (Name::of(&record, outcome.winner), outcome)) {
            None => (format!("in round {}", log::current_round(&record)), Tone::Warm),
            Some((Name::You, outcome)) if outcome.ending == Ending::FleetSunk => {
                (format!("won in {}", record.game.shots(outcome.winner).count()), Tone::Good)
            }
            Some((Name::You, _)) => ("won".into(), Tone::Good),
            Some((Name::Numbered(winner), _)) => (format!("{winner} won"), Tone::Plain),
            Some((_, outcome)) => {
                (if outcome.ending == Ending::Surrender { "surrendered" } else { "lost" }.into(), Tone::Bad)
            }
        };
    let start = columns(&age(record.started), record.rules().name(), log::opposition(&record));
    Line::from(vec![
        start.into(),
        Span::styled(result, theme.style(tone)),
        if record.assisted { ", assisted" } else { "" }.into(),
    ])
}

/// Carries on an unfinished game, unless `action` asks for its review.
fn open(path: &Path, action: Action, env: &Env) -> Result<Box<dyn Screen>, String> {
    let record = Record::load(path).map_err(|problems| problems.in_file(path))?;
    if action == Action::Review || record.is_settled() {
        return Ok(Box::new(ReviewScreen::new(record)));
    }
    let game = OpenGame::open(env.dealer.store(), path).map_err(|problems| problems.to_string())?;
    resume(game, env).map_err(|error| error.to_string())
}

impl Screen for Games {
    fn mode(&self) -> Mode {
        Mode::Games
    }

    fn captions(&self, _: &Env) -> Captions {
        Captions {
            state: counted(self.paths.len(), "game").into(),
            legend: "Enter reviews a finished game, and carries on an unfinished one.".into(),
            ..Captions::titled("Past games")
        }
    }

    fn shown(&mut self, env: &mut Env) {
        self.paths = env.dealer.store().games(&[Shelf::Unfinished, Shelf::Finished]);
        self.rows.clear();
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        let opens = self.list.navigate(&input, self.paths.len());
        let action = if input == Input::Do(Action::Review) {
            Action::Review
        } else {
            opens.then_some(Action::Accept)?
        };
        let opened = open(self.paths.get(self.list.chosen)?, action, env);
        // A game that is carried on takes this screen's place, so that leaving it leads to the menu.
        opened
            .map(|screen| if screen.mode() == Mode::Review { Go::Open(screen) } else { Go::Replace(screen) })
            .map_err(|why| env.object(why))
            .ok()
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let inside = padded(enclose(frame, body, &panel("Latest first", Tone::Faint, theme)));
        if self.paths.is_empty() {
            return frame
                .render_widget(Line::from("No games yet. Each one that you play is kept here."), inside);
        }
        let [head, rows] = inside.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        frame.render_widget(
            Line::styled(
                format!("  {}Result", columns("Started", "Rules", "Against")),
                theme.bold(Tone::Plain),
            ),
            head,
        );
        self.list.draw(frame, rows, theme, self.paths.len(), |index| {
            self.rows.entry(index).or_insert_with(|| row(&self.paths[index], theme)).clone()
        });
    }
}
