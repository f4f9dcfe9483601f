//! The end of a game: who won and how, over both revealed fleets.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::picker::{Picker, Purpose};
use super::plan::Plan;
use super::review::ReviewScreen;
use crate::engine::{Player, Rules};
use crate::formats::{Record, Verification};
use crate::net;
use crate::play::log::{self, Name};
use crate::play::{Contact, FleetChoice, Session};
use crate::tui::Opponent;
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::boards::{self, Board};
use crate::tui::widgets::page::{panel, two_over_one};
use crate::tui::widgets::pane::{Anchor, Pane, wrapped};
use crate::tui::widgets::{art, grid};

const CELEBRATION: Duration = Duration::from_millis(1600);

pub(super) struct End {
    session: Session,
    pane: Pane,
    has_celebrated: bool,
}

impl End {
    pub(super) fn new(session: Session) -> Self {
        Self { session, pane: Pane::new(Anchor::Top), has_celebrated: false }
    }

    fn record(&self) -> &Record {
        self.session.record()
    }

    /// The winner, if that is someone at this keyboard.
    fn winner_here(&self) -> Option<Player> {
        let winner = self.record().game.outcome()?.winner;
        self.record().sole_human().is_none_or(|human| human == winner).then_some(winner)
    }

    fn rematch(&mut self, env: &mut Env) -> Option<Box<dyn Screen>> {
        let rules = self.record().rules().clone();
        let plan = match (self.record().level(), self.record().sole_human()) {
            // This board's squares are no longer a secret.
            _ if !rules.has_ships() => return Some(Box::new(Picker::new(Purpose::Duel, env))),
            (Some(level), _) => Plan::Computer(level),
            (None, None) => Plan::against(Opponent::Friend, &FleetChoice::Ask),
            (None, Some(_)) => Plan::Remote(Box::new(net::take_channel(&mut self.session)?)),
        };
        Some(plan.begin(&rules, &FleetChoice::Ask, env))
    }

    fn lines(&self, tone: Tone, theme: Theme, width: u16) -> Vec<Line<'static>> {
        let record = self.record();
        let headline = Span::styled(log::game_over(record).unwrap_or_default(), theme.bold(tone));
        let mut lines = vec![Line::from(vec![
            headline,
            " ".into(),
            log::how_it_ended(record).unwrap_or_default().into(),
        ])];
        let (tone, check) = match (&record.verification, self.session.contact()) {
            (Some(verified @ Verification::Verified), _) => (Tone::Good, Some(log::verification(verified))),
            (Some(unverified), _) => (Tone::Bad, Some(log::verification(unverified))),
            (None, contact) => (Tone::Warm, contact.map(|_| "Checking your opponent's fleet...".into())),
        };
        lines.extend(check.into_iter().flat_map(|check| wrapped(&check, theme.style(tone), width)));
        let first = record.sole_human().unwrap_or(Player::One);
        lines.extend([first, first.other()].map(|player| log::accuracy(record, player).into()));
        if !record.game.turns().is_empty() {
            lines.push(Line::default());
            lines.extend(boards::log_lines(record, theme));
        }
        lines
    }
}

impl Screen for End {
    fn mode(&self) -> Mode {
        Mode::End
    }

    fn offers(&self, action: Action) -> bool {
        let record = self.record();
        let is_local = record.level().is_some() || record.sole_human().is_none();
        let is_present = matches!(self.session.contact(), Some(Contact::Playing | Contact::WantsRematch));
        action != Action::Rematch
            || is_local
            || (is_present && record.verification == Some(Verification::Verified))
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.record().rules())
    }

    fn shown(&mut self, env: &mut Env) {
        if !std::mem::replace(&mut self.has_celebrated, true) {
            env.start_effect(CELEBRATION);
        }
    }

    fn is_waiting(&self) -> bool {
        self.session.contact().is_some() && self.record().verification.is_none()
    }

    fn work(&mut self, _: &mut Env) -> Option<Go> {
        self.session.step().then_some(Go::Nowhere)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        self.pane.scroll(&input);
        match input {
            Input::Do(Action::Rematch) if self.offers(Action::Rematch) => self.rematch(env).map(Go::Replace),
            Input::Do(Action::Review) => Some(Go::Open(Box::new(ReviewScreen::new(self.record().clone())))),
            _ => None,
        }
    }

    fn captions(&self, env: &Env) -> Captions {
        let (record, theme) = (self.record(), env.theme());
        let prompt = match self.session.contact() {
            Some(Contact::WantsRematch) => {
                Span::styled("Your opponent wants a rematch", theme.bold(Tone::Warm))
            }
            Some(Contact::Lost | Contact::Failed(_)) => "Your opponent has left".into(),
            _ => Span::default(),
        };
        let state = format!("Round {} · Game over", log::current_round(record)).into();
        Captions {
            title: log::billing(record),
            state,
            prompt: prompt.into(),
            legend: grid::legend(record.rules(), theme),
        }
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let (record, theme, [left, right, bottom]) = (self.record(), env.theme(), two_over_one(body));
        let on_left = record.sole_human().map_or(Player::One, Player::other);
        for (area, attacker) in [(left, on_left), (right, on_left.other())] {
            let title = match Name::of(record, attacker) {
                Name::You => "Your shots at the enemy fleet".into(),
                Name::Numbered(player) => format!("{player}'s shots"),
                Name::Computer | Name::Opponent => "Your fleet".into(),
            };
            let board = Board {
                record,
                attacker,
                fleet: record.revealed_fleet(attacker.other()),
                title,
                tone: Tone::Faint,
            };
            let last = record
                .game
                .turns()
                .last()
                .filter(|turn| turn.player == attacker && record.game.tracking(attacker).is_won());
            let burst = last.and_then(|turn| {
                Some(boards::burst(*turn.shots.last()?, 2.0 * env.effect().filter(|&it| it < 0.5)?))
            });
            board.draw(frame, area, &board.grid().bursts(burst.into_iter().collect()), theme);
        }
        let (title, tone) = match self.winner_here() {
            Some(_) if record.sole_human().is_some() => ("VICTORY".into(), Tone::Good),
            Some(winner) => (format!("{winner} wins").to_uppercase(), Tone::Good),
            None => ("DEFEAT".into(), Tone::Bad),
        };
        let lines = self.lines(tone, theme, Pane::text_width(bottom));
        self.pane.draw(frame, bottom, panel(&title, tone, theme), lines);
        if let Some(progress) = env.effect().filter(|_| self.winner_here().is_some()) {
            art::confetti(frame.buffer_mut(), left.union(right), theme, progress);
        }
    }
}
