//! The end of a game: who won and how, over both revealed fleets.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::contest::{Contest, FarFleet};
use crate::engine::{Player, Rules};
use crate::play::log::{self, Name};
use crate::play::{Contact, Session};
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Place, Purpose, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::boards::{self, Board};
use crate::tui::widgets::page::{panel, two_over_one};
use crate::tui::widgets::pane::{Anchor, Pane, wrapped};
use crate::tui::widgets::{art, grid};

const CELEBRATION: Duration = Duration::from_millis(1600);

pub(in crate::tui) struct End {
    session: Session,
    pane: Pane,
    has_celebrated: bool,
}

impl End {
    pub(in crate::tui) fn new(session: Session) -> Self {
        Self { session, pane: Pane::new(Anchor::Top), has_celebrated: false }
    }

    fn contest(&self) -> &Contest {
        self.session.contest()
    }

    /// The winner, if that is someone at this keyboard.
    fn winner_here(&self) -> Option<Player> {
        let winner = self.contest().game().outcome()?.winner;
        self.contest().is_here(winner).then_some(winner)
    }

    fn lines(&self, tone: Tone, theme: Theme, width: u16) -> Vec<Line<'static>> {
        let contest = self.contest();
        let headline = Span::styled(log::game_over(contest).unwrap_or_default(), theme.bold(tone));
        let mut lines = vec![Line::from(vec![
            headline,
            " ".into(),
            log::how_it_ended(contest).unwrap_or_default().into(),
        ])];
        let (tone, check) = match (contest.far_fleet(), log::verification(contest)) {
            (Some(FarFleet::Verified(_)), check) => (Tone::Good, check),
            (Some(_), None) => (Tone::Warm, Some("Checking your opponent's fleet...".into())),
            (_, check) => (Tone::Bad, check),
        };
        let news = log::contact(&self.session).filter(|_| !contest.is_settled());
        lines.extend(check.into_iter().chain(news).flat_map(|text| wrapped(&text, theme.style(tone), width)));
        let first = contest.home_side();
        lines.extend([first, first.other()].map(|player| log::accuracy(contest, player).into()));
        if !contest.game().turns().is_empty() {
            lines.push(Line::default());
            lines.extend(boards::log_lines(contest, theme));
        }
        lines
    }
}

impl Screen for End {
    fn mode(&self) -> Mode {
        Mode::End
    }

    fn offers(&self, action: Action) -> bool {
        action != Action::Rematch || self.session.can_rematch()
    }

    fn next(self: Box<Self>, env: &mut Env) -> Option<Place> {
        // A duel's squares are no longer a secret.
        let has_ships = self.contest().rules().has_ships();
        Some(if has_ships {
            Place::Game(self.session.rematch(&mut env.dealer))
        } else {
            Place::Picker(Purpose::Duel)
        })
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.contest().rules())
    }

    fn shown(&mut self, env: &mut Env) {
        if !std::mem::replace(&mut self.has_celebrated, true) {
            env.start_effect(CELEBRATION);
        }
    }

    fn is_waiting(&self) -> bool {
        self.session.needs_watching()
    }

    fn work(&mut self, _: &mut Env) -> Option<Go> {
        self.session.step().then_some(Go::Nowhere)
    }

    fn handle(&mut self, input: Input, _: &mut Env) -> Option<Go> {
        self.pane.scroll(&input);
        match input {
            Input::Do(Action::Rematch) if self.offers(Action::Rematch) => Some(Go::Next),
            Input::Do(Action::Review) => Some(Go::Open(Place::Review(Box::new(self.contest().clone())))),
            _ => None,
        }
    }

    fn captions(&self, env: &Env) -> Captions {
        let (contest, theme) = (self.contest(), env.theme());
        let prompt = match self.session.contact() {
            Some(Contact::Willing) if contest.is_settled() => {
                Span::styled("Your opponent wants a rematch", theme.bold(Tone::Warm))
            }
            Some(Contact::Lost | Contact::LostBeforeBattle | Contact::HostLeft | Contact::Failed(_)) => {
                "Your opponent has left".into()
            }
            _ => Span::default(),
        };
        let state = format!("Round {} · Game over", log::current_round(contest)).into();
        Captions {
            title: log::title(contest),
            state,
            prompt: prompt.into(),
            legend: grid::legend(contest.rules(), theme),
        }
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let (contest, theme, [left, right, bottom]) = (self.contest(), env.theme(), two_over_one(body));
        let on_left = if contest.is_between_friends() { Player::One } else { contest.home_side().other() };
        for (area, attacker) in [(left, on_left), (right, on_left.other())] {
            let title = match Name::of(contest, attacker) {
                Name::You => "Your shots at the enemy fleet".into(),
                Name::Numbered(player) => format!("{player}'s shots"),
                Name::Computer | Name::Opponent => "Your fleet".into(),
            };
            let board = Board {
                contest,
                attacker,
                fleet: contest.revealed_fleet(attacker.other()),
                title,
                tone: Tone::Faint,
            };
            let last = contest
                .game()
                .turns()
                .last()
                .filter(|turn| turn.player == attacker && contest.game().tracking(attacker).is_won());
            let burst = last.and_then(|turn| {
                Some(boards::burst(*turn.shots.last()?, 2.0 * env.effect().filter(|&it| it < 0.5)?))
            });
            board.draw(frame, area, &board.grid().bursts(burst.into_iter().collect()), theme);
        }
        let (title, tone) = match self.winner_here() {
            Some(_) if !contest.is_between_friends() => ("VICTORY".into(), Tone::Good),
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
