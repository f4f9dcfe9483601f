//! Starts and resumes games: fills the seats, deals the seeds, and decides where a game is saved.

use std::path::PathBuf;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{ComputerSeat, Human, OpenGame, Saver, Seat, Session, Settings, Store};
use crate::ai::{Computer, Level};
use crate::engine::{ByPlayer, Draft, Fleet, Game, Player, Rules};
use crate::formats::{Duel, Record, Role};

/// Whether new games go into the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    Stored,
    Unstored,
}

/// Where a player's fleet is to come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum FleetChoice {
    Ask,
    Random,
    File(PathBuf),
}

impl FleetChoice {
    /// What this choice by Player 1 leaves for Player 2: a file is one player's alone.
    pub(crate) fn for_second_player(&self) -> Self {
        if *self == Self::Random { Self::Random } else { Self::Ask }
    }
}

pub(crate) struct Dealer {
    store: Store,
    keeping: Keeping,
    /// Also gets the next game, and only that one.
    record_file: Option<PathBuf>,
    /// Apart from `layouts`, so that shuffling a fleet does not change the computer's game.
    seeds: ChaCha8Rng,
    layouts: ChaCha8Rng,
    is_seeded: bool,
}

impl Dealer {
    pub(crate) fn new(
        store: Store,
        keeping: Keeping,
        seed: Option<u64>,
        record_file: Option<PathBuf>,
    ) -> Self {
        let mut seeds = seed.map_or_else(rand::make_rng, ChaCha8Rng::seed_from_u64);
        let layouts = ChaCha8Rng::from_rng(&mut seeds);
        Self { store, keeping, record_file, seeds, layouts, is_seeded: seed.is_some() }
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn random_fleet(&mut self, rules: &Rules) -> Fleet {
        Fleet::random(rules, &mut self.layouts)
    }

    /// Places the missing ships at random, if there is room for them.
    pub(crate) fn complete(&mut self, draft: &Draft) -> Option<Fleet> {
        draft.completed(&mut self.layouts)
    }

    pub(crate) fn against_computer(&mut self, level: Level, fleet: Fleet) -> Session {
        let (seed, rules) = (self.seeds.random(), fleet.rules().clone());
        let roles = ByPlayer::new(Role::Human, Role::Computer { level, seed, learns: !self.is_seeded });
        let fleets = ByPlayer::new(Some(fleet), Some(Computer::new(&rules, level, seed).hide()));
        self.start(Record::new(Game::new(&rules), roles, fleets), None)
    }

    pub(crate) fn two_players(&mut self, one: Fleet, two: Fleet) -> Session {
        let (game, roles) = (Game::new(one.rules()), ByPlayer::new(Role::Human, Role::Human));
        self.start(Record::new(game, roles, ByPlayer::new(Some(one), Some(two))), None)
    }

    pub(crate) fn duel(&mut self, duel: &Duel) -> Session {
        self.two_players(duel.fleet(Player::One).clone(), duel.fleet(Player::Two).clone())
    }

    pub(crate) fn against_remote(
        &mut self,
        own_side: Player,
        fleet: Fleet,
        remote: Box<dyn Seat>,
    ) -> Session {
        let (game, roles) =
            (Game::new(fleet.rules()), ByPlayer::seen_by(own_side, Role::Human, Role::Remote));
        self.start(Record::new(game, roles, ByPlayer::seen_by(own_side, Some(fleet), None)), Some(remote))
    }

    fn start(&mut self, record: Record, remote: Option<Box<dyn Seat>>) -> Session {
        let store = (self.keeping == Keeping::Stored).then_some(&self.store);
        let saver = Saver::for_new_game(&record, store, self.record_file.take());
        self.resume(OpenGame { record, saver }, remote)
    }

    /// Seats everyone at a game, with `remote` for a side on another machine.
    pub(crate) fn resume(
        &self,
        OpenGame { record, saver }: OpenGame,
        mut remote: Option<Box<dyn Seat>>,
    ) -> Session {
        let seats = ByPlayer::from_fn(|player| -> Box<dyn Seat> {
            match record.roles[player] {
                Role::Human => Box::new(Human),
                // A settled game has no connection any more, and nothing left for that seat to do.
                Role::Remote => remote.take().unwrap_or_else(|| Box::new(Human)),
                Role::Computer { level, seed, .. } => {
                    let mut computer = Computer::new(record.rules(), level, seed);
                    if record.has_learning_opponent() {
                        let since = Settings::load(&self.store).learn_since_millis;
                        computer.learn_all(&self.store.revealed_fleets(record.rules(), since));
                    }
                    Box::new(ComputerSeat(computer))
                }
            }
        });
        Session::new(record, seats, saver)
    }
}
