//! One person against a fleet that does not fire back, as in the daily and in a friend's challenge.

use std::time::SystemTime;

use super::Review;
use crate::ai::{Computer, Level};
use crate::contest::{Contest, Rivalry, Seat};
use crate::engine::{Action, Answer, ByPlayer, Fleet, Game, Mark, MoveError, Player, Shot, Square, Tracking};
use crate::text::ShareSymbols;

/// Par is the mean of this many games, since one would be mostly luck.
const GAMES_FOR_PAR: u64 = 6;

/// A try at a fleet, one shot at a time.
#[derive(Debug, Clone)]
pub(crate) struct Hunt {
    fleet: Fleet,
    contest: Contest,
}

impl Hunt {
    pub(crate) fn of(fleet: Fleet) -> Self {
        let seats = ByPlayer::new(Seat::Person, Seat::Target);
        let fleets = ByPlayer::new(None, Some(fleet.clone()));
        let rivalry = Rivalry::between(ByPlayer::default());
        Self { contest: Contest::new(fleet.rules(), seats, fleets, rivalry, SystemTime::UNIX_EPOCH), fleet }
    }

    /// Starts again, and fires at the squares that have these names.
    pub(crate) fn replay(&mut self, names: &[String]) {
        *self = Self::of(self.fleet.clone());
        let rules = self.fleet.rules().clone();
        names.iter().flat_map(|name| rules.parse_square(name)).for_each(|square| drop(self.fire(square)));
    }

    pub(crate) fn square_names(&self) -> Vec<String> {
        self.shots().iter().map(|shot| self.fleet.rules().square_name(shot.square)).collect()
    }

    pub(crate) fn contest(&self) -> &Contest {
        &self.contest
    }

    pub(crate) fn fire(&mut self, square: Square) -> Result<Shot, MoveError> {
        self.contest.play(&Action::Fire(vec![square]))?;
        self.shots().pop().ok_or(MoveError::WrongAnswerCount)
    }

    pub(crate) fn known(&self) -> &Tracking {
        self.contest.game().tracking(Player::One)
    }

    pub(crate) fn shots(&self) -> Vec<Shot> {
        self.contest.game().shots(Player::One).collect()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.contest.is_over()
    }

    /// The shots that the expert needs for this fleet.
    pub(crate) fn par(&self) -> usize {
        let fleet = &self.fleet;
        let mut expert = Computer::new(fleet.rules(), Level::Expert, 0);
        let mut shots = 0;
        for seed in 0..GAMES_FOR_PAR {
            expert.reseed(seed);
            shots += Game::shots_to_sink(fleet, |known, due| expert.volley(known, due)).len() as u64;
        }
        ((shots + GAMES_FOR_PAR / 2) / GAMES_FOR_PAR) as usize
    }

    /// A fleet that lies against the odds is bad luck for everyone, and par already allows for that. Luck by the
    /// odds would count it again, and could call a score below par unlucky.
    pub(crate) fn review(&self) -> Review {
        Review::whole(self.contest.game(), Player::One).without_luck()
    }

    /// The results in the order fired, which gives no square away.
    pub(crate) fn pattern(&self, symbols: ShareSymbols) -> Vec<String> {
        let symbol = |shot: &Shot| {
            let (square, mark) = match shot.answer {
                Answer::Sunk { .. } => ('🟥', Mark::Sunk),
                answer if answer.is_hit() => ('🟧', Mark::Hit),
                _ => ('🟦', Mark::Miss),
            };
            symbols.choose([square, self.fleet.rules().ascii_mark(mark)])
        };
        self.shots().chunks(15).map(|row| row.iter().map(symbol).collect()).collect()
    }
}
