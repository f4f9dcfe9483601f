//! The figures of a match, in a fixed amount of memory however many games it has.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::contest::Foul;
use crate::engine::{ByPlayer, Player};

const FOULS_KEPT: usize = 5;
/// Standard deviations either side, for 95%.
const Z: f64 = 1.96;

#[derive(Debug, Default)]
pub(crate) struct Results {
    pub games: u64,
    pub scores: ByPlayer<Score>,
    /// Whether forfeits ended the match early.
    pub was_stopped: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Score {
    pub wins: u64,
    pub forfeits: u64,
    /// The first few forfeits: the number of the game, and what the bot did.
    pub fouls: Vec<(u64, Foul)>,
    /// For each number of shots, how many games it won by sinking the fleet with that many.
    pub histogram: BTreeMap<usize, u64>,
    pub times: MoveTimes,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct MoveTimes {
    shots: u64,
    total: Duration,
    /// The longest that one turn took.
    pub worst: Duration,
}

impl MoveTimes {
    pub(super) fn add(&mut self, shots: usize, took: Duration) {
        self.merge(Self { shots: shots as u64, total: took, worst: took });
    }

    pub(super) fn merge(&mut self, other: Self) {
        *self = Self {
            shots: self.shots + other.shots,
            total: self.total + other.total,
            worst: self.worst.max(other.worst),
        };
    }

    pub(crate) fn mean(&self) -> Duration {
        self.total.div_f64(self.shots.max(1) as f64)
    }
}

impl Results {
    pub(super) fn add_win(&mut self, winner: Player, shots: usize) {
        self.games += 1;
        self.scores[winner].wins += 1;
        *self.scores[winner].histogram.entry(shots).or_default() += 1;
    }

    pub(super) fn add_forfeit(&mut self, loser: Player, game: u64, foul: Foul) {
        self.games += 1;
        self.scores[loser.other()].wins += 1;
        self.scores[loser].forfeits += 1;
        self.scores[loser].fouls.push((game, foul));
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.games += later.games;
        self.was_stopped |= later.was_stopped;
        for (entry, later) in Player::BOTH.into_iter().zip(later.scores.into_array()) {
            let score = &mut self.scores[entry];
            score.wins += later.wins;
            score.forfeits += later.forfeits;
            score.fouls.extend(later.fouls);
            score.fouls.truncate(FOULS_KEPT);
            score.times.merge(later.times);
            later
                .histogram
                .into_iter()
                .for_each(|(shots, games)| *score.histogram.entry(shots).or_default() += games);
        }
    }

    pub(crate) fn forfeits(&self) -> u64 {
        self.scores[Player::One].forfeits + self.scores[Player::Two].forfeits
    }

    pub(crate) fn win_rate(&self, entry: Player) -> f64 {
        self.scores[entry].wins as f64 / self.games as f64
    }

    /// Wilson's 95% interval, which stays sensible near 0 and 1.
    pub(crate) fn win_interval(&self, entry: Player) -> [f64; 2] {
        let (games, rate) = (self.games as f64, self.win_rate(entry));
        let half_width = Z * (rate * (1.0 - rate) / games + (Z / (2.0 * games)).powi(2)).sqrt();
        [-half_width, half_width]
            .map(|offset| ((rate + Z * Z / (2.0 * games) + offset) / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
    }
}

impl Score {
    fn sinkings(&self) -> u64 {
        self.histogram.values().sum()
    }

    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.histogram.iter().map(|(&shots, &games)| of(shots as f64) * games as f64).sum()
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.sinkings() > 0).then(|| self.sum(|shots| shots) / self.sinkings() as f64)
    }

    pub(crate) fn standard_error(&self) -> Option<f64> {
        let (mean, games) = (self.mean()?, self.sinkings() as f64);
        (games > 1.0).then(|| (self.sum(|shots| (shots - mean).powi(2)) / (games - 1.0) / games).sqrt())
    }

    pub(crate) fn median(&self) -> Option<f64> {
        let at_rank = |rank: u64| {
            let mut passed = 0;
            self.histogram.iter().find_map(|(&shots, &games)| {
                passed += games;
                (passed > rank).then_some(shots as f64)
            })
        };
        Some(f64::midpoint(at_rank(self.sinkings().checked_sub(1)? / 2)?, at_rank(self.sinkings() / 2)?))
    }

    pub(crate) fn worst(&self) -> Option<usize> {
        self.histogram.keys().copied().next_back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_match_ones_worked_on_paper() {
        let mut results = Results::default();
        [40, 40, 44, 52].into_iter().for_each(|shots| results.add_win(Player::One, shots));
        results.add_forfeit(Player::One, 5, Foul::OutOfOrder);
        let score = &results.scores[Player::One];
        assert_eq!((score.mean(), score.median(), score.worst()), (Some(44.0), Some(42.0), Some(52)));
        assert_eq!(score.standard_error(), Some(8f64.sqrt()));
        assert_eq!(results.win_interval(Player::One).map(|end| (end * 1000.0).round()), [376.0, 964.0]);
    }
}
