//! The computer's side of a session, which learns and aims in the background.

use std::sync::{Arc, OnceLock};

use super::{Settings, Store};
use crate::ai::Computer;
use crate::contest::{ComputerPlayer, Contest};
use crate::engine::Square;
use crate::job::{Job, Waker};

pub(super) struct Thinker {
    computer: Arc<OnceLock<Computer>>,
    aiming: Option<Job<Vec<Square>>>,
    waker: Waker,
}

impl Thinker {
    pub(super) fn new(player: ComputerPlayer, contest: &Contest, store: &Store, waker: Waker) -> Self {
        let mut computer = Computer::new(contest.rules(), player.level, player.seed);
        let ready = Arc::new(OnceLock::new());
        if contest.has_learning_opponent() {
            let (ready, store, rules) = (ready.clone(), store.clone(), contest.rules().clone());
            Job::start(&waker, move || {
                computer.learn_all(&store.revealed_fleets(&rules, Settings::load(&store).learn_since_millis));
                ready.get_or_init(|| computer);
            });
        } else {
            ready.get_or_init(|| computer);
        }
        Self { computer: ready, aiming: None, waker }
    }

    pub(super) fn volley_if_ready(&mut self, contest: &Contest) -> Option<Vec<Square>> {
        self.aiming(contest)?.poll().inspect(|_| self.aiming = None)
    }

    pub(super) fn volley(&mut self, contest: &Contest) -> Option<Vec<Square>> {
        self.aiming(contest)?.wait().inspect(|_| self.aiming = None)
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
