//! The board of a hunt, with its sights and its shells.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::boards::{self, Front};
use super::pointer::Pointer;
use crate::engine::{Player, Tracking};
use crate::progress::quest::Quest;
use crate::text::counted;
use crate::tui::env::Env;
use crate::tui::frame::Frame;
use crate::tui::input::Guarded;
use crate::tui::input::keys::Mode;
use crate::tui::layout::{Station, Workbench};
use crate::tui::screen::{Activity, Captions, Go, Input, Route};
use crate::tui::stage::{CEREMONY, Stage};
use crate::tui::theme::Tone;

/// A quest, as far as the screen has shown it.
pub(in crate::tui) struct HuntBoard<Q> {
    pub quest: Q,
    stage: Stage,
    pointer: Pointer,
    /// Whether the last shot has been seen to land.
    pub has_ended: bool,
}

impl<Q: Quest> HuntBoard<Q> {
    pub(in crate::tui) fn new(quest: Q, env: &Env) -> Self {
        let pointer = Pointer::at(quest.hunt().known().rules().board().middle());
        Self { stage: Stage::new(quest.hunt().contest(), env.now), pointer, quest, has_ended: false }
    }

    pub(in crate::tui) fn mode(&self) -> Mode {
        if self.has_ended { Mode::Answered } else { Mode::Pointing }
    }

    pub(in crate::tui) fn activity(&self) -> Activity {
        if self.stage.is_playing() { Activity::Moving } else { Activity::Still }
    }

    pub(in crate::tui) fn known(&self) -> &Tracking {
        self.stage.known(Player::One)
    }

    pub(in crate::tui) fn keep_up(&mut self, env: &mut Env) {
        self.quest.take_trouble().into_iter().for_each(|trouble| env.tell(Tone::Warm, trouble));
        self.stage.follow(self.quest.hunt().contest(), env.look().pace(), env.now);
        if self.quest.hunt().is_done()
            && !self.stage.is_playing()
            && !std::mem::replace(&mut self.has_ended, true)
        {
            env.start_flourish(CEREMONY);
            env.raise_guard(Guarded::Ending);
        }
    }

    pub(in crate::tui) fn finish_show(&mut self, env: &mut Env) {
        self.keep_up(env);
        self.stage.finish();
        self.keep_up(env);
    }

    pub(in crate::tui) fn take_aim(&mut self, input: &Input, env: &mut Env) -> Option<Go> {
        let picked = self.pointer.handle(input, self.quest.hunt().known().rules())?;
        if let Err(why) = self.quest.fire(picked.map_err(|why| env.show_error(why)).ok()?) {
            // Another window may have taken the try another way.
            self.stage = Stage::new(self.quest.hunt().contest(), env.now);
            env.show_error(why);
        }
        None
    }

    pub(in crate::tui) fn review(&self) -> Go {
        Go::Open(Route::Review(Box::new(self.quest.hunt().contest().clone()), None))
    }

    pub(in crate::tui) fn captions(&self, env: &Env) -> Captions {
        let prompt = self.pointer.prompt("Fire at: ", self.known().rules(), env.theme());
        Captions {
            state: counted(self.known().fired().len(), "shot").into(),
            prompt: Some(prompt).filter(|_| !self.has_ended).unwrap_or_default(),
            ..Captions::titled(self.quest.title())
        }
    }

    /// Returns the room that is left for a panel.
    pub(in crate::tui) fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) -> Rect {
        let theme = env.theme();
        let moment = self.stage.moment(env.now);
        let Workbench { title, sea, panel } = Workbench::within(body, self.known().rules().board(), theme);
        self.pointer.sea = Some(sea);
        let front = Front {
            contest: self.quest.hunt().contest(),
            stage: &self.stage,
            moment,
            attacker: Player::One,
            fleet: None,
            title: Span::styled("Enemy waters", theme.bold(Tone::Accent)),
            hit_tone: Tone::Good,
        };
        let mut grid = front.grid().shine(env.flourish());
        if moment.is_none() && !self.has_ended {
            grid = grid.sight(Some((self.pointer.square, Tone::Warm)));
            frame.set_cursor_position(sea.cursor(self.pointer.square));
        }
        front.draw(frame, Station { title, sea, roster: Rect { height: 0, ..title } }, &grid, theme);
        boards::draw_shell(frame, moment, |attacker| (attacker == Player::One).then_some(sea), theme);
        panel
    }
}
