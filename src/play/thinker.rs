//! The computer's side of a session, which learns and aims in the background.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::ai::{Computer, Level, Remark};
use crate::contest::{ComputerPlayer, Contest};
use crate::engine::Square;
use crate::job::{Job, Waker};
use crate::storage::Store;

pub(super) struct Thinker {
    computer: Arc<OnceLock<Computer>>,
    aiming: Option<Job<Vec<Square>>>,
    waker: Waker,
}

/// What the expert has noticed, once this game against it is over and stored.
pub(crate) fn remark_after(contest: &Contest, store: &Store) -> Option<Remark> {
    let mut expert =
        contest.has_learning_opponent().then(|| Computer::new(contest.rules(), Level::Expert, 0))?;
    store.lessons(contest.rules()).iter().for_each(|lesson| expert.study(lesson));
    expert.remark()
}

impl Thinker {
    pub(super) fn new(player: ComputerPlayer, contest: &Contest, store: &Store, waker: Waker) -> Self {
        let mut computer = Computer::new(contest.rules(), player.level, player.seed);
        let ready = Arc::new(OnceLock::new());
        if contest.has_learning_opponent() {
            let (ready, store, rules) = (ready.clone(), store.clone(), contest.rules().clone());
            Job::start(&waker, move || {
                store.lessons(&rules).iter().for_each(|lesson| computer.study(lesson));
                ready.get_or_init(|| computer);
            });
        } else {
            ready.get_or_init(|| computer);
        }
        Self { computer: ready, aiming: None, waker }
    }

    pub(super) fn volley(&mut self, contest: &Contest, patience: Duration) -> Option<Vec<Square>> {
        self.aiming(contest)?.wait_for(patience).inspect(|_| self.aiming = None)
    }

    /// The job that chooses the next volley, if it is the computer's turn. It is given only a tracking grid.
    fn aiming(&mut self, contest: &Contest) -> Option<&Job<Vec<Square>>> {
        let game = contest.game();
        if contest.is_over() || contest.is_here(game.mover()) {
            return None;
        }
        Some(self.aiming.get_or_insert_with(|| {
            let (computer, tracking, shots) =
                (self.computer.clone(), game.tracking(game.mover()).clone(), game.shots_due());
            Job::start(&self.waker, move || computer.wait().volley(&tracking, shots))
        }))
    }
}
