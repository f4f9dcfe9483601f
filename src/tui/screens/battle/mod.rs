//! The battle.

mod aim;
mod view;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use self::aim::Aim;
use crate::ai::Odds;
use crate::contest::Contest;
use crate::engine::{Answer, ByPlayer, Player, Rules};
use crate::job::Job;
use crate::play::{Contact, Session, Step, Tip, log};
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Place, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::grid::Geometry;
use crate::tui::widgets::pane::{Anchor, Pane};

const BURST: Duration = Duration::from_millis(450);
const SINKING: Duration = Duration::from_millis(800);

pub(in crate::tui) struct Battle {
    session: Session,
    /// Whose side the screen shows.
    viewer: Player,
    aims: ByPlayer<Aim>,
    is_behind_curtain: bool,
    is_leaving: bool,
    /// The odds map, while it is shown.
    odds: Option<Odds>,
    counting: Option<(Help, Job<Option<Odds>>)>,
    /// How many turns have been shown, and how many of those came before the running effect.
    turns_seen: usize,
    turns_settled: usize,
    log: Pane,
    geometry: Option<Geometry>,
}

/// What the odds now being worked out are for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Help {
    Tip,
    Map,
}

/// Whether two people share the screen, each with ships that the other must not see.
fn has_secrets(contest: &Contest) -> bool {
    contest.is_between_friends() && contest.rules().has_ships()
}

impl Battle {
    pub(in crate::tui) fn new(session: Session) -> Self {
        let contest = session.contest();
        let turns = contest.game().turns().len();
        Self {
            viewer: if contest.is_between_friends() { contest.game().mover() } else { contest.home_side() },
            aims: ByPlayer::from_fn(|player| Aim::new(contest.game(), player)),
            is_behind_curtain: has_secrets(contest),
            is_leaving: false,
            odds: None,
            counting: None,
            turns_seen: turns,
            turns_settled: turns,
            log: Pane::new(Anchor::Bottom),
            geometry: None,
            session,
        }
    }

    fn ask_for(&mut self, help: Help, env: &mut Env) {
        match self.session.ask_for_help() {
            Ok(known) => {
                self.counting = Some((help, Job::start(&env.dealer.waker, move || Odds::of(&known).ok())));
            }
            Err(error) => env.object(error),
        }
    }

    /// Uses the odds, if `take` gets them from their job.
    fn take_odds(
        &mut self,
        take: fn(&Job<Option<Odds>>) -> Option<Option<Odds>>,
        env: &mut Env,
    ) -> Option<()> {
        let odds = take(&self.counting.as_ref()?.1)?;
        let aim = &mut self.aims[self.viewer];
        match self.counting.take()?.0 {
            Help::Map => self.odds = odds,
            Help::Tip => {
                let tip = Tip::best(&odds?, aim.targets())?;
                aim.point_at(tip.square);
                env.tell(Tone::Accent, tip.words(self.session.contest().rules()));
            }
        }
        Some(())
    }

    fn contest(&self) -> &Contest {
        self.session.contest()
    }

    /// Takes note of what the session has done. Gives the end screen once the game is over.
    fn keep_up(&mut self, env: &mut Env) -> Option<Go> {
        if let Some(warning) = self.session.take_notice() {
            env.tell(Tone::Warm, warning);
        }
        if self.session.contact() == Some(Contact::HostLeft) {
            env.object(log::HOST_LEFT);
            return Some(Go::Back);
        }
        let contest = self.session.contest();
        if contest.is_over() {
            env.withdraw_objection();
            return Some(Go::Next);
        }
        let turns = contest.game().turns();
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
            if !contest.rules().has_ships() {
                self.viewer = contest.game().mover();
            }
            if is_own && self.odds.is_some() {
                self.ask_for(Help::Map, env);
            }
        }
        None
    }

    fn take_aim(&mut self, input: &Input, env: &mut Env) {
        let clicked =
            if let Input::Click(at) = input { self.geometry.and_then(|it| it.square_at(*at)) } else { None };
        match input {
            Input::Do(Action::Tip) => self.ask_for(Help::Tip, env),
            Input::Do(Action::OddsMap) if self.odds.take().is_none() => self.ask_for(Help::Map, env),
            _ => match self.aims[self.viewer].handle(input, clicked, &self.session) {
                Ok(Some(volley)) => self.session.fire(&volley).unwrap_or_else(|error| env.object(error)),
                Ok(None) => {}
                Err(objection) => env.object(objection),
            },
        }
    }

    fn answer_leaving(&mut self, action: Action) -> Go {
        match action {
            Action::Yes if self.session.can_call_off() => {
                self.session.call_off();
                return Go::Back;
            }
            Action::Yes => self.session.surrender(self.viewer),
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
        let contest = self.contest();
        if self.is_leaving {
            Mode::Leaving
        } else if self.is_behind_curtain {
            Mode::HandOver
        } else if has_secrets(contest) && contest.game().mover() != self.viewer {
            Mode::TurnOver
        } else if contest.game().shots_of_turn(self.viewer) > 1 {
            Mode::Volley
        } else {
            Mode::Battle
        }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Tip | Action::OddsMap => self.contest().is_against_computer(),
            Action::SaveAndQuit | Action::SaveAndMenu => self.session.is_saved(),
            _ => true,
        }
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.contest().rules())
    }

    fn next(self: Box<Self>, _: &mut Env) -> Option<Place> {
        Some(Place::Game(Step::from(self.session)))
    }

    fn is_waiting(&self) -> bool {
        self.session.needs_watching()
    }

    fn shown(&mut self, env: &mut Env) {
        self.keep_up(env);
    }

    fn work(&mut self, env: &mut Env) -> Option<Go> {
        let has_news = self.session.step() | self.take_odds(Job::poll, env).is_some();
        self.keep_up(env).or(has_news.then_some(Go::Nowhere))
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        // A key typed ahead must meet the game as it will be once the computer has replied.
        while self.session.step_patiently() {}
        self.take_odds(Job::wait, env);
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
        self.session
            .resume_command()
            .map(|command| format!("Your game is saved. To carry on, run: {command}"))
    }
}
