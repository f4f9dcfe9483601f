//! The player's record, worked out from the stored games.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;

use super::{Shelf, Store};
use crate::contest::{Contest, Opposition};
use crate::engine::{BySquare, Ending, Rules, Squares};
use crate::formats::Record;

/// The trend compares this many of the latest wins with as many before them.
const TREND_WINS: usize = 5;

/// What a row of the record is about. Rows sort by these fields, in order.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Category {
    pub assisted: bool,
    pub rules: String,
    pub opposition: Opposition,
}

impl Category {
    pub(super) fn of(contest: &Contest) -> Self {
        Self {
            assisted: contest.is_assisted(),
            rules: contest.rules().name().into(),
            opposition: contest.opposition(),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub wins: usize,
    pub losses: usize,
    /// The latest wins in a row, or if negative, losses.
    pub streak: isize,
    /// The shots of each game won by sinking the fleet, oldest first.
    pub winning_shots: Vec<usize>,
    /// In how many games the player had a ship on each square.
    pub hidden: BySquare<usize>,
    pub games_on_board: usize,
    pub rules: Rules,
}

#[derive(Debug, Default)]
pub(crate) struct Stats {
    pub rows: Vec<(Category, Row)>,
    pub damaged: Vec<PathBuf>,
}

struct Played {
    started_millis: u64,
    category: Category,
    has_won: bool,
    winning_shots: Option<usize>,
    fleet: Squares,
    rules: Rules,
}

impl Played {
    /// `None` for a game that is still on, or between two people at this keyboard, which is neither one's alone.
    fn of(contest: &Contest) -> Option<Self> {
        let (player, game) = (contest.home_side(), contest.game());
        let outcome = game.outcome().filter(|_| !contest.is_between_friends())?;
        let has_won = outcome.winner == player;
        Some(Self {
            started_millis: contest.started_millis(),
            category: Category::of(contest),
            has_won,
            winning_shots: (has_won && outcome.ending == Ending::FleetSunk)
                .then(|| game.shots(player).count()),
            fleet: contest.fleet(player)?.area(),
            rules: contest.rules().clone(),
        })
    }
}

impl Stats {
    pub(crate) fn gather(store: &Store) -> Self {
        let read = |path: PathBuf| (Record::load(&path).map(|record| Played::of(&record.contest)).ok(), path);
        let (mut games, mut damaged) = (Vec::new(), Vec::new());
        for (game, path) in store
            .games(&[Shelf::Unfinished, Shelf::Finished])
            .into_par_iter()
            .rev()
            .map(read)
            .collect::<Vec<_>>()
        {
            match game {
                Some(game) => games.extend(game),
                None => damaged.push(path),
            }
        }
        games.sort_by_key(|game| game.started_millis);
        let mut rows = BTreeMap::<Category, Row>::new();
        for game in games {
            rows.entry(game.category.clone()).or_insert_with(|| Row::new(&game.rules)).add(&game);
        }
        Self { rows: rows.into_iter().collect(), damaged }
    }
}

fn mean(shots: &[usize]) -> Option<f64> {
    (!shots.is_empty()).then(|| shots.iter().sum::<usize>() as f64 / shots.len() as f64)
}

impl Row {
    fn new(rules: &Rules) -> Self {
        Self {
            wins: 0,
            losses: 0,
            streak: 0,
            winning_shots: Vec::new(),
            hidden: BySquare::default(),
            games_on_board: 0,
            rules: rules.clone(),
        }
    }

    fn add(&mut self, game: &Played) {
        if game.has_won {
            self.wins += 1;
            self.streak = self.streak.max(0) + 1;
        } else {
            self.losses += 1;
            self.streak = self.streak.min(0) - 1;
        }
        self.winning_shots.extend(game.winning_shots);
        // House rules can change under one name, and the picture is of their latest board.
        if self.rules.board() != game.rules.board() {
            (self.rules, self.hidden, self.games_on_board) = (game.rules.clone(), BySquare::default(), 0);
        }
        self.games_on_board += 1;
        game.fleet.iter().for_each(|square| self.hidden[square] += 1);
    }

    pub(crate) fn games(&self) -> usize {
        self.wins + self.losses
    }

    pub(crate) fn best(&self) -> Option<usize> {
        self.winning_shots.iter().copied().min()
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        mean(&self.winning_shots)
    }

    /// How many more shots the latest wins took than those before them.
    pub(crate) fn trend(&self) -> Option<f64> {
        let span = TREND_WINS.min(self.winning_shots.len() / 2);
        let (earlier, latest) = self.winning_shots[self.winning_shots.len() - 2 * span..].split_at(span);
        Some(mean(latest)? - mean(earlier)?)
    }
}
