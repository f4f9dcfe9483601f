//! The battle.

mod aim;
mod view;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use self::aim::Aim;
use super::end::End;
use crate::ai::Odds;
use crate::engine::{Answer, ByPlayer, Player, Rules, Square};
use crate::formats::Record;
use crate::play::Session;
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::grid::Geometry;
use crate::tui::widgets::pane::{Anchor, Pane};

const BURST: Duration = Duration::from_millis(450);
const SINKING: Duration = Duration::from_millis(800);

struct Battle {
    /// Taken by the end screen.
    session: Option<Session>,
    /// Whose side the screen shows.
    viewer: Player,
    aims: ByPlayer<Aim>,
    is_behind_curtain: bool,
    is_leaving: bool,
    /// The odds map, while it is shown.
    odds: Option<Odds>,
    /// How many turns have been shown, and how many of those came before the running effect.
    turns_seen: usize,
    turns_settled: usize,
    log: Pane,
    geometry: Option<Geometry>,
}

/// The battle screen, or the end screen for a game that is already over.
pub(super) fn screen(session: Session) -> Box<dyn Screen> {
    let record = session.record();
    if record.game.outcome().is_some() {
        return Box::new(End::new(session));
    }
    let turns = record.game.turns().len();
    Box::new(Battle {
        viewer: record.sole_human().unwrap_or(record.game.mover()),
        aims: ByPlayer::from_fn(|player| Aim::new(&record.game, player)),
        is_behind_curtain: has_secrets(record),
        is_leaving: false,
        odds: None,
        turns_seen: turns,
        turns_settled: turns,
        log: Pane::new(Anchor::Bottom),
        geometry: None,
        session: Some(session),
    })
}

/// Whether two people share the screen, each with ships that the other must not see.
fn has_secrets(record: &Record) -> bool {
    record.sole_human().is_none() && record.rules().has_ships()
}

impl Battle {
    fn session(&self) -> &Session {
        self.session.as_ref().expect("the battle has its session until the end screen replaces it")
    }

    fn session_mut(&mut self) -> &mut Session {
        self.session.as_mut().expect("the battle has its session until the end screen replaces it")
    }

    fn record(&self) -> &Record {
        self.session().record()
    }

    /// Takes note of what the session has done. Gives the end screen once the game is over.
    fn keep_up(&mut self, env: &mut Env) -> Option<Go> {
        if let Some(warning) = self.session_mut().take_warning() {
            env.tell(Tone::Warm, warning);
        }
        let record = self.session.as_ref()?.record();
        if record.game.outcome().is_some() {
            env.withdraw_objection();
            return Some(Go::Replace(Box::new(End::new(self.session.take()?))));
        }
        let turns = record.game.turns();
        if turns.len() > self.turns_seen {
            let is_own = turns[self.turns_seen].player == self.viewer;
            if is_own || env.effect().is_none() {
                self.turns_settled = self.turns_seen;
            }
            let sinks = turns[self.turns_settled..]
                .iter()
                .flat_map(|turn| &turn.shots)
                .any(|it| matches!(it.answer, Answer::Sunk { .. }));
            env.start_effect(if sinks { SINKING } else { BURST });
            env.withdraw_objection();
            self.turns_seen = turns.len();
            self.log.rewind();
            if !record.rules().has_ships() {
                self.viewer = record.game.mover();
            }
            if is_own && self.odds.is_some() {
                self.odds = self.session_mut().odds().ok();
            }
        }
        None
    }

    fn fire(&mut self, volley: Vec<Square>, env: &mut Env) {
        if let Err(error) = self.session_mut().fire(volley) {
            env.object(error);
        }
    }

    fn take_aim(&mut self, input: &Input, env: &mut Env) {
        let Some(session) = &mut self.session else { return };
        let aim = &mut self.aims[self.viewer];
        let clicked = if let Input::Click(at) = input {
            self.geometry.and_then(|geometry| geometry.square_at(*at))
        } else {
            None
        };
        match input {
            Input::Do(Action::Tip) => match session.tip(aim.targets()) {
                Ok(tip) => {
                    aim.point_at(tip.square);
                    env.tell(Tone::Accent, tip.words(session.record().rules()));
                }
                Err(error) => env.object(error),
            },
            Input::Do(Action::OddsMap) if self.odds.take().is_none() => {
                self.odds = session.odds().map_err(|error| env.object(error)).ok();
            }
            _ => match aim.handle(input, clicked, session) {
                Ok(Some(volley)) => self.fire(volley, env),
                Ok(None) => {}
                Err(objection) => env.object(objection),
            },
        }
    }

    fn answer_leaving(&mut self, action: Action) -> Go {
        match action {
            Action::Yes => {
                let player = self.viewer;
                self.session_mut().surrender(player);
            }
            Action::SaveAndQuit if self.offers(action) => return Go::Quit,
            Action::SaveAndMenu if self.offers(action) => return Go::Back,
            Action::No | Action::Back => self.is_leaving = false,
            _ => {}
        }
        Go::Nowhere
    }
}

impl Screen for Battle {
    fn mode(&self) -> Mode {
        let record = self.record();
        if self.is_leaving {
            Mode::Leaving
        } else if self.is_behind_curtain {
            Mode::HandOver
        } else if has_secrets(record) && record.game.mover() != self.viewer {
            Mode::TurnOver
        } else if record.game.shots_of_turn(self.viewer) > 1 {
            Mode::Volley
        } else {
            Mode::Battle
        }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Tip | Action::OddsMap => self.record().level().is_some(),
            Action::SaveAndQuit | Action::SaveAndMenu => self.session().is_saved(),
            _ => true,
        }
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.record().rules())
    }

    fn shown(&mut self, env: &mut Env) {
        self.keep_up(env);
    }

    fn work(&mut self, env: &mut Env) -> Option<Go> {
        let has_news = self.session_mut().step();
        self.keep_up(env).or(has_news.then_some(Go::Nowhere))
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        // A key typed ahead must meet the game as it will be once the computer has replied.
        while self.session_mut().step() {}
        if let Some(end) = self.keep_up(env) {
            return Some(end);
        }
        self.log.scroll(&input);
        let mut go = Go::Nowhere;
        match (self.mode(), &input) {
            (Mode::Leaving, Input::Do(action)) => go = self.answer_leaving(*action),
            (_, Input::Do(Action::Back)) if self.aims[self.viewer].cancel_typing() => {}
            (_, Input::Do(Action::Surrender | Action::Back)) => self.is_leaving = true,
            (Mode::TurnOver, Input::Do(Action::Accept)) => {
                (self.viewer, self.is_behind_curtain) = (self.viewer.other(), true);
            }
            (Mode::HandOver, Input::Do(Action::Accept)) => self.is_behind_curtain = false,
            (Mode::Battle | Mode::Volley, _) => self.take_aim(&input, env),
            _ => {}
        }
        self.keep_up(env).or(Some(go))
    }

    fn captions(&self, env: &Env) -> Captions {
        view::captions(self, env.theme())
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        view::draw(self, frame, body, env);
    }

    fn parting_words(&self) -> Option<String> {
        self.session().is_saved().then(|| "Your game is saved. To carry on, run: battleship resume".into())
    }
}
