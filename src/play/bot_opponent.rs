//! Somebody's bot as the other side of a session. It is asked for its shots in the background.

use std::thread;
use std::time::Duration;

use crate::bots::{BotCommand, Event, Evidence, GameLog, Referee, Seat, TimeLimits, Transcript};
use crate::contest::{BotPlayer, Contest, Foul, PlayerName};
use crate::engine::{Action, Fleet, Rules, Shot, Square, Tracking};
use crate::job::{Job, Waker};

/// A bot that the player has asked for, or agreed to.
#[derive(Debug, Clone)]
pub(crate) struct BotChoice {
    pub command: BotCommand,
    pub name: PlayerName,
    pub limits: TimeLimits,
}

impl BotChoice {
    /// What a saved game keeps of it.
    pub(super) fn player(&self, seed: u64) -> BotPlayer {
        let folder = self.command.folder.clone().or_else(|| std::env::current_dir().ok());
        let folder = folder.and_then(|folder| folder.to_str().map(String::from));
        BotPlayer { command: self.command.spelled(), folder, seed }
    }
}

/// A bot has failed before a game, which is nobody's loss.
#[derive(Debug, thiserror::Error)]
#[error("{command} {foul}")]
pub(crate) struct BotFailure {
    command: BotCommand,
    foul: Foul,
    pub evidence: Evidence,
}

type Aimed = (Handler, Result<Vec<Square>, Foul>);

pub(super) struct BotOpponent {
    pub choice: BotChoice,
    transcript: Transcript,
    log: Option<GameLog>,
    /// `None` while the job has it, and after a foul.
    handler: Option<Handler>,
    aiming: Option<Job<Aimed>>,
    waker: Waker,
}

/// Keeps the bot told.
///
/// A bot cannot be put into the middle of a game, so in a resumed one it starts again from its first shot. A square
/// that it had fired at before is answered at once and costs no turn. It thus hears a game like any other.
struct Handler {
    referee: Referee,
    /// What it has been told of its own shots.
    heard: Tracking,
    /// How many turns the game had when it was taken up, and how many it has been told of.
    turns_missed: usize,
    turns_told: usize,
    knows_it_is_over: bool,
}

impl BotOpponent {
    pub(super) fn new(choice: BotChoice, log: Option<GameLog>, waker: Waker) -> Self {
        Self { choice, transcript: Transcript::default(), log, handler: None, aiming: None, waker }
    }

    /// Begins a game, or takes one up that has had this many turns. Waits for the bot's fleet.
    pub(super) fn begin(
        &mut self,
        rules: &Rules,
        seed: u64,
        turns_missed: usize,
    ) -> Result<Fleet, Box<BotFailure>> {
        self.aiming = None;
        let BotChoice { command, name, limits } = &self.choice;
        self.transcript.log_to(self.log.as_ref(), name.given().unwrap_or("bot"));
        let fail = |foul, exchanges| {
            let evidence = Evidence { exchanges, complaints: self.transcript.complaints() };
            Box::new(BotFailure { command: command.clone(), foul, evidence })
        };
        let mut referee = match self.handler.take() {
            Some(handler) => handler.referee,
            None => Referee::start(command, rules, *limits, self.transcript.clone())
                .map_err(|foul| fail(foul, Vec::new()))?,
        };
        referee.new_game(seed);
        let fleet = referee.place().map_err(|foul| fail(foul, self.transcript.exchanges()))?;
        self.handler = Some(Handler {
            referee,
            heard: Tracking::new(rules),
            turns_missed,
            turns_told: 0,
            knows_it_is_over: false,
        });
        Ok(fleet)
    }

    /// Plays the bot's move, if that comes within `patience`. Returns whether the game has changed.
    pub(super) fn step(&mut self, contest: &mut Contest, patience: Duration) -> bool {
        let side = contest.home_side().other();
        self.handler.iter_mut().for_each(|handler| handler.tell_news(contest));
        if let Some(mut handler) =
            self.handler.take_if(|_| !contest.is_over() && contest.game().mover() == side)
        {
            let contest = contest.clone();
            self.aiming = Some(Job::start(&self.waker, move || {
                let volley = handler.volley(&contest);
                (handler, volley)
            }));
        }
        let patience = if contest.is_over() { Duration::ZERO } else { patience };
        let Some((mut handler, volley)) = self.aiming.as_ref().and_then(|job| job.wait_for(patience)) else {
            return false;
        };
        self.aiming = None;
        match volley.and_then(|volley| Ok(contest.play(&Action::Fire(volley))?)) {
            Ok(()) => {
                handler.tell_news(contest);
                self.handler = Some(handler);
                true
            }
            Err(foul) => {
                let has_forfeited = contest.forfeit(side, foul).is_ok();
                handler.tell_news(contest);
                dismiss(handler);
                has_forfeited
            }
        }
    }
}

/// A bot may take seconds to quit, and nobody should wait for that.
fn dismiss(handler: Handler) {
    thread::spawn(move || drop(handler));
}

impl Drop for BotOpponent {
    fn drop(&mut self) {
        self.handler.take().into_iter().for_each(dismiss);
    }
}

impl Handler {
    fn tell_news(&mut self, contest: &Contest) {
        for (index, turn) in contest.game().turns().iter().enumerate().skip(self.turns_told) {
            if contest.is_here(turn.player) {
                self.referee.observe(Event::FiredAt(&turn.shots));
            } else if index >= self.turns_missed {
                self.tell_results(&turn.shots.iter().map(|shot| shot.square).collect::<Vec<_>>(), contest);
            }
        }
        self.turns_told = contest.game().turns().len();
        if contest.is_over() && !std::mem::replace(&mut self.knows_it_is_over, true) {
            self.referee.observe(Event::Over(contest.revealed_fleet(contest.home_side())));
        }
        self.referee.flush();
    }

    /// The answers fit the order in which it has heard them, which in a resumed game may not be the real one.
    fn tell_results(&mut self, volley: &[Square], contest: &Contest) {
        let Some(target) = contest.fleet(contest.home_side()) else { return };
        let answers = target.answer(&self.heard, volley);
        let shots: Vec<Shot> =
            volley.iter().zip(answers).map(|(&square, answer)| Shot::new(square, answer)).collect();
        shots.iter().for_each(|&shot| self.heard.note(shot));
        self.referee.observe(Event::Fired(&shots));
    }

    fn volley(&mut self, contest: &Contest) -> Result<Vec<Square>, Foul> {
        let (game, mut volley) = (contest.game(), Vec::new());
        while volley.len() < game.shots_due() {
            let shot = self.referee.shoot(&self.heard, 1)?;
            let only_news_to_it = self.heard.unknown() - game.tracking(game.mover()).unknown();
            if only_news_to_it.contains(shot[0]) {
                self.tell_results(&shot, contest);
            } else {
                volley.extend(shot);
            }
        }
        Ok(volley)
    }
}
