//! What the expert has learned about where its opponent hides ships.
//!
//! Each habit sorts hulls into classes, and stands for the theory that the opponent favours some of them.
//! A theory is believed as far as it has predicted the fleets seen better than pure chance has, so an
//! opponent who places at random soon has no effect on the expert's aim.

use std::collections::{BTreeMap, VecDeque};

use super::Odds;
use crate::engine::{Board, Fleet, Hull, Rules, Tracking};

/// Older fleets are forgotten, so that a change of habit is noticed.
pub(crate) const REMEMBERED_FLEETS: usize = 60;
/// The odds on each theory before any fleet is seen.
const PRIOR_ODDS: f64 = 0.02;

#[derive(Debug, Clone, Copy)]
enum Habit {
    DistanceFromEdge,
    Region,
    Orientation,
    VeryPlace,
}

type Class = (u8, u8, u8, u8);

impl Habit {
    const ALL: [Self; 4] = [Self::DistanceFromEdge, Self::Region, Self::Orientation, Self::VeryPlace];

    fn class(self, hull: Hull, board: Board) -> Class {
        let (first, last) = (hull.origin(), hull.end());
        match self {
            Self::DistanceFromEdge => {
                let depths = || hull.squares().map(|square| board.distance_from_edge(square));
                let nearest = depths().min().unwrap_or(0);
                (nearest, u8::from(nearest == 0 && depths().any(|depth| depth > 0)), 0, 0)
            }
            Self::Region => {
                let third = |from: u8, to: u8, side: u8| (from + to + 1) * 3 / (2 * side);
                (
                    third(first.row(), last.row(), board.height()),
                    third(first.column(), last.column(), board.width()),
                    0,
                    0,
                )
            }
            Self::Orientation => (hull.orientation() as u8, 0, 0, 0),
            Self::VeryPlace => (first.row(), first.column(), last.row(), last.column()),
        }
    }

    /// How many ships' worth of evidence it takes to outweigh chance.
    fn inertia(self) -> f64 {
        match self {
            Self::DistanceFromEdge | Self::Orientation => 4.0,
            Self::Region => 8.0,
            Self::VeryPlace => 20.0,
        }
    }
}

#[derive(Debug, Clone)]
struct Theory {
    habit: Habit,
    board: Board,
    /// The share of ships that each class gets in uniformly random fleets.
    by_chance: BTreeMap<Class, f64>,
    seen: BTreeMap<Class, f64>,
    ships_seen: f64,
    belief: f64,
}

impl Theory {
    fn new(habit: Habit, rules: &Rules, odds: &Odds) -> Self {
        let mut by_chance = BTreeMap::new();
        for (hull, chance) in rules.ships().flat_map(|ship| odds.places(ship)) {
            *by_chance.entry(habit.class(hull, rules.board())).or_default() +=
                chance / rules.ships().len() as f64;
        }
        Self { habit, board: rules.board(), by_chance, seen: BTreeMap::new(), ships_seen: 0.0, belief: 0.0 }
    }

    /// How many times likelier than by chance this class is, if the theory holds.
    fn lift(&self, class: Class) -> f64 {
        let Some(by_chance) = self.by_chance.get(&class) else { return 1.0 };
        let inertia = self.habit.inertia();
        (self.seen.get(&class).unwrap_or(&0.0) / by_chance + inertia) / (self.ships_seen + inertia)
    }

    fn test(&mut self, hulls: impl Iterator<Item = Hull>) {
        (self.seen, self.ships_seen) = (BTreeMap::new(), 0.0);
        let mut log_odds = PRIOR_ODDS.ln();
        for class in hulls.map(|hull| self.habit.class(hull, self.board)).collect::<Vec<_>>() {
            log_odds += self.lift(class).ln();
            *self.seen.entry(class).or_default() += 1.0;
            self.ships_seen += 1.0;
        }
        self.belief = 1.0 / (1.0 + (-log_odds).exp());
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Habits {
    fleets: VecDeque<Fleet>,
    theories: Vec<Theory>,
}

impl Habits {
    /// Adds the fleets that were laid out on the same board, with the same ships, as under `rules`.
    pub(super) fn study<'a>(&mut self, rules: &Rules, fleets: impl IntoIterator<Item = &'a Fleet>) {
        self.fleets.extend(fleets.into_iter().filter(|fleet| fleet.rules().has_same_layouts(rules)).cloned());
        self.fleets.drain(..self.fleets.len().saturating_sub(REMEMBERED_FLEETS));
        if self.theories.is_empty()
            && !self.fleets.is_empty()
            && let Ok(odds) = Odds::of(&Tracking::new(rules))
        {
            self.theories = Habit::ALL.map(|habit| Theory::new(habit, rules, &odds)).into();
        }
        for theory in &mut self.theories {
            theory.test(self.fleets.iter().flat_map(Fleet::ships).map(|(_, hull)| hull));
        }
    }

    /// How many times likelier than by chance the opponent is to use this hull.
    pub(super) fn lift(&self, hull: Hull) -> f64 {
        let believed = self.theories.iter().filter(|theory| theory.belief > 0.01);
        believed.map(|it| 1.0 + it.belief * (it.lift(it.habit.class(hull, it.board)) - 1.0)).product()
    }
}
