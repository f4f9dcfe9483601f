//! A run of puzzles: those that have come due again, the player's own costly shots, and generated ones.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::storage::Notebook;
use super::{Shelf, Store};
use crate::coach::{Idea, Puzzle, Review};
use crate::engine::{Rules, RulesSpec, Tracking};
use crate::formats::{Record, Spelling, tokens};

const RUN: usize = 10;
const GAMES_SEARCHED: usize = 6;
/// So that one bad game does not fill a run with one position.
const MOST_FROM_A_GAME: usize = 3;
const POSITIONS_REMEMBERED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Again,
    OwnGame,
    Generated,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub tried: usize,
    pub solved: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Failed {
    rules: RulesSpec,
    shots: String,
    on: Date,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Training {
    pub scores: BTreeMap<Idea, Score>,
    failed: Vec<Failed>,
    /// The shots of the latest positions that were answered.
    seen: Vec<String>,
}

impl Notebook for Training {
    const FILE: &str = "training.json";
    const VERSION: u32 = 1;
}

fn shots_of(puzzle: &Puzzle) -> String {
    tokens::write_volley(&puzzle.shots, puzzle.known.rules())
}

impl Failed {
    fn puzzle(&self) -> Option<Puzzle> {
        let rules = Rules::new(self.rules.clone()).ok()?;
        let mut known = Tracking::new(&rules);
        let read = |word| {
            let shot = Spelling::Forgiving.read_shot(word, &known).ok()?;
            known.record(shot).ok().map(|()| shot)
        };
        Puzzle::after(&rules, self.shots.split_whitespace().map(read).collect::<Option<_>>()?)
    }
}

impl Training {
    pub(crate) fn load(store: &Store) -> Self {
        store.read().unwrap_or_default()
    }

    pub(crate) fn run(&self, store: &Store, today: Date, seed: u64) -> Vec<(Puzzle, Source)> {
        let due = self.failed.iter().filter(|failed| failed.on < today).filter_map(Failed::puzzle);
        let games = store
            .games(&[Shelf::Finished])
            .into_iter()
            .take(GAMES_SEARCHED)
            .flat_map(|path| Record::load(&path));
        let own =
            games.filter(|record| record.contest.is_on_record()).flat_map(|Record { contest, .. }| {
                let review = Review::whole(contest.game(), contest.home_side());
                let mut chosen: Vec<Puzzle> = Vec::new();
                for shots in review.worst().into_iter().map(|index| review.shots_before(index)) {
                    let is_apart = chosen.iter().all(|other| other.shots.len().abs_diff(shots.len()) > 3);
                    if is_apart && chosen.len() < MOST_FROM_A_GAME {
                        chosen.extend(Puzzle::after(contest.rules(), shots).filter(Puzzle::is_clear));
                    }
                }
                chosen.into_iter().filter(|puzzle| !self.seen.contains(&shots_of(puzzle)))
            });
        let mut run: Vec<_> =
            due.map(|it| (it, Source::Again)).chain(own.map(|it| (it, Source::OwnGame))).take(RUN).collect();
        // The ideas that have been solved least come round first.
        let mut ideas = Idea::ALL;
        ideas.sort_by_key(|idea| self.scores.get(idea).map_or(0, |score| score.solved));
        let wanted = ideas.into_iter().cycle().take(RUN - run.len()).collect();
        run.extend(Puzzle::generated(seed, wanted).into_iter().map(|it| (it, Source::Generated)));
        run
    }

    /// A position that was failed returns on a later day, until it is solved.
    pub(crate) fn note(
        store: &Store,
        puzzle: &Puzzle,
        attempt: &crate::coach::Attempt,
        today: Date,
    ) -> Result<(), String> {
        store.change(|training: &mut Self| {
            let (score, shots) = (training.scores.entry(puzzle.idea).or_default(), shots_of(puzzle));
            *score = Score {
                tried: score.tried.saturating_add(1),
                solved: score.solved.saturating_add(attempt.is_right.into()),
            };
            training.failed.retain(|failed| failed.shots != shots);
            if !attempt.is_right {
                training.failed.push(Failed {
                    rules: puzzle.known.rules().spec().clone(),
                    shots: shots.clone(),
                    on: today,
                });
            }
            training.seen.insert(0, shots);
            training.seen.truncate(POSITIONS_REMEMBERED);
        })
    }
}

impl Source {
    pub(crate) fn words(self, puzzle: &Puzzle) -> &'static str {
        match self {
            Self::Again => "One that you missed before",
            Self::OwnGame => "From one of your games",
            Self::Generated => puzzle.idea.title(),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_failed_puzzle_returns_on_a_later_day_until_it_is_solved() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::at(folder.path());
        let first_of = |day| Training::load(&store).run(&store, date(2027, 1, day), day as u64).remove(0);
        let answer = |puzzle: &Puzzle, square, day| {
            Training::note(&store, puzzle, &puzzle.answer(square).unwrap(), date(2027, 1, day)).unwrap();
        };
        let (puzzle, _) = first_of(1);
        answer(&puzzle, *puzzle.odds.best_squares().last().unwrap(), 1);
        assert_eq!(first_of(1).1, Source::Generated);
        let (again, source) = first_of(2);
        assert_eq!((&again.shots, source), (&puzzle.shots, Source::Again));
        answer(&again, again.best, 2);
        assert_eq!(first_of(3).1, Source::Generated);
    }
}
