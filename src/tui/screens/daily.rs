//! The daily challenge: one fleet, no reply, and a calendar.

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::engine::{Player, Rules};
use crate::job::Job;
use crate::progress::calendar::{Calendar, today};
use crate::progress::daily::{DailyResult, DailyTry, Scores};
use crate::text::counted;
use crate::tui::env::Env;
use crate::tui::frame::Frame;
use crate::tui::input::Guarded;
use crate::tui::input::keys::{Intent, Mode};
use crate::tui::layout::{Station, Workbench};
use crate::tui::screen::{Activity, Captions, Go, Input, Screen};
use crate::tui::stage::{CEREMONY, Stage};
use crate::tui::theme::Tone;
use crate::tui::widgets::boards::{self, Front};
use crate::tui::widgets::calendar;
use crate::tui::widgets::pointer::Pointer;
use crate::tui::widgets::sidebar::Sidebar;

/// The screen of the daily challenge.
pub(in crate::tui) struct DailyScreen {
    challenge: DailyTry,
    scores: Scores,
    today: Date,
    stage: Stage,
    pointer: Pointer,
    scoring: Option<Job<DailyResult>>,
    outcome: Option<DailyResult>,
}

impl DailyScreen {
    pub(in crate::tui) fn new(date: Date, env: &Env) -> Self {
        Self::of(DailyTry::open(env.launcher.store(), date, today()), env)
    }

    fn of(challenge: DailyTry, env: &Env) -> Self {
        let stage = Stage::new(challenge.daily.contest(), env.now);
        let pointer = Pointer::at(challenge.daily.known().rules().board().middle());
        let scores = Scores::load(env.launcher.store());
        Self { challenge, scores, today: today(), stage, pointer, scoring: None, outcome: None }
    }

    fn keep_up(&mut self, env: &mut Env) {
        if let Some(trouble) = self.challenge.trouble.take() {
            env.tell(Tone::Warm, trouble);
        }
        self.stage.follow(self.challenge.daily.contest(), env.look().pace(), env.now);
        if self.challenge.daily.is_done() && !self.stage.is_playing() && self.scoring.is_none() {
            self.scoring = Some(Job::start(&env.launcher.waker, self.challenge.outcome()));
            self.scores = Scores::load(env.launcher.store());
            env.start_flourish(CEREMONY);
            env.raise_guard(Guarded::Ending);
        }
    }
}

impl Screen for DailyScreen {
    fn mode(&self) -> Mode {
        if self.scoring.is_some() { Mode::Answered } else { Mode::Pointing }
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.challenge.daily.known().rules())
    }

    fn explanation(&self) -> Option<String> {
        Some(
            "Nobody fires back. Sink the day's fleet in as few shots as you can. Par is what the expert needs for it. Your first try of the day is scored, and you can leave it and come back.".into(),
        )
    }

    fn activity(&self) -> Activity {
        if self.stage.is_playing() { Activity::Moving } else { Activity::Still }
    }

    fn has_text_to_copy(&self) -> bool {
        self.outcome.is_some()
    }

    fn work(&mut self, env: &mut Env) -> Option<Go> {
        self.keep_up(env);
        let outcome = self.outcome.insert(self.scoring.as_ref()?.poll()?);
        if self.challenge.is_scored() || env.to_share.is_none() {
            env.to_share = Some(outcome.to_share.clone());
        }
        Some(Go::Nowhere)
    }

    fn finish_show(&mut self, env: &mut Env) -> Option<Go> {
        self.keep_up(env);
        self.stage.finish();
        self.keep_up(env);
        None
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        match (self.mode(), &input) {
            (Mode::Pointing, _) => {
                let picked = self.pointer.handle(&input, self.challenge.daily.known().rules())?;
                if let Err(why) = self.challenge.fire(picked.map_err(|why| env.show_error(why)).ok()?) {
                    // Another window may have taken the try another way.
                    self.stage = Stage::new(self.challenge.daily.contest(), env.now);
                    env.show_error(why);
                }
            }
            (_, Input::Do(Intent::Accept)) => return Some(Go::Back),
            (_, Input::Do(Intent::Again)) => {
                *self = Self::of(DailyTry::practice(self.challenge.daily.date), env);
            }
            (_, Input::Do(Intent::Share)) => env.share(self.outcome.as_ref()?.to_share.clone()),
            _ => {}
        }
        None
    }

    fn captions(&self, env: &Env) -> Captions {
        let mut captions = Captions {
            state: counted(self.stage.known(Player::One).fired().len(), "shot").into(),
            ..Captions::titled(self.challenge.title())
        };
        if self.mode() == Mode::Pointing {
            captions.prompt =
                self.pointer.prompt("Fire at: ", self.challenge.daily.known().rules(), env.theme());
        }
        captions
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let known = self.stage.known(Player::One);
        let moment = self.stage.moment(env.now);
        let bench = Workbench::within(body, known.rules().board(), theme);
        self.pointer.sea = Some(bench.sea);
        let title = Span::styled("Enemy waters", theme.bold(Tone::Accent));
        let front = Front {
            contest: self.challenge.daily.contest(),
            stage: &self.stage,
            moment,
            attacker: Player::One,
            fleet: None,
            title,
            hit_tone: Tone::Good,
        };
        let mut grid = front.grid();
        if moment.is_none() && self.mode() == Mode::Pointing {
            grid = grid.sight(Some((self.pointer.square, Tone::Warm)));
            frame.set_cursor_position(bench.sea.cursor(self.pointer.square));
        }
        front.draw(
            frame,
            Station { title: bench.title, sea: bench.sea, roster: Rect { height: 0, ..bench.title } },
            &grid,
            theme,
        );
        boards::draw_shell(frame, moment, |attacker| (attacker == Player::One).then_some(bench.sea), theme);
        if let Some(progress) = env.flourish() {
            boards::draw_fireworks(frame, bench.sea.area, progress, theme);
        }

        let streak = format!("Streak: {}", counted(self.scores.streak(self.today), "day"));
        let mut sidebar = Sidebar::open(frame, bench.panel, &streak, Tone::Accent, theme);
        match &self.outcome {
            Some(outcome) => {
                frame.set_cursor_position(sidebar.rest.as_position());
                sidebar.say(frame, &outcome.lines.join("\n"), theme.bold(Tone::Good));
                sidebar.say(frame, &outcome.to_share, theme.style(Tone::Plain));
            }
            None => {
                sidebar.roster(frame, known, theme);
                sidebar.say(
                    frame,
                    "Sink this fleet in as few shots as you can. Everyone has the same one.",
                    theme.style(Tone::Plain),
                );
            }
        }
        sidebar.lines(frame, calendar::weeks(&self.scores, self.today, sidebar.rest.height.min(9), theme));
    }
}
