//! Starts and resumes sessions: deals the seeds, seats the opponent, and decides where a game is saved.

use std::path::PathBuf;
use std::time::SystemTime;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::session::Opponent;
use super::storage::Saver;
use super::thinker::Thinker;
use super::{Keeping, OpenGame, Session, Store};
use crate::ai::{Computer, Level};
use crate::contest::{ComputerPlayer, Contest, FarFleet, PlayerName, Rivalry, Sides};
use crate::engine::{ByPlayer, Draft, Fleet, Player, Rules, RulesError};
use crate::formats::{Duel, Invitation, Record};
use crate::job::Waker;
use crate::net::{Hosting, NetError, Peer};

pub(crate) struct Dealer {
    store: Store,
    keeping: Keeping,
    /// Also gets the next game, and only that one.
    record_file: Option<PathBuf>,
    /// Apart from `layouts`, so that shuffling a fleet does not change the computer's game.
    seeds: ChaCha8Rng,
    layouts: ChaCha8Rng,
    is_seeded: bool,
    /// The front end's, once there is one.
    pub waker: Waker,
    /// The first and the second person at this keyboard. Line mode uses no names.
    pub names: Option<ByPlayer<PlayerName>>,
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
        Self {
            store,
            keeping,
            record_file,
            seeds,
            layouts,
            is_seeded: seed.is_some(),
            waker: Waker::default(),
            names: None,
        }
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(super) fn own_name(&self) -> PlayerName {
        self.names.as_ref().map(|names| names[Player::One].clone()).unwrap_or_default()
    }

    pub(super) fn new_rivalry(&self) -> Rivalry {
        Rivalry::between(self.names.clone().unwrap_or_default())
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.seeds.random()
    }

    pub(crate) fn random_duel(&mut self, size: u8) -> Result<Duel, RulesError> {
        Duel::random(size, &mut self.layouts)
    }

    pub(crate) fn random_fleet(&mut self, rules: &Rules) -> Fleet {
        Fleet::random(rules, &mut self.layouts)
    }

    /// Places the missing ships at random, if there is room for them.
    pub(crate) fn complete(&mut self, draft: &Draft) -> Option<Fleet> {
        draft.completed(&mut self.layouts)
    }

    pub(super) fn against_computer(&mut self, level: Level, fleet: Fleet) -> Session {
        let computer = ComputerPlayer {
            level,
            seed: self.seeds.random(),
            learns: !self.is_seeded,
            has_given_fleet: false,
        };
        let mut hider = Computer::new(fleet.rules(), level, computer.seed);
        if computer.learns && level == Level::Expert {
            self.store.lessons(fleet.rules()).iter().for_each(|lesson| hider.study_search(lesson));
        }
        let hidden = hider.hide();
        self.start(
            Sides::Computer { own: Player::One, computer, fleets: ByPlayer::new(fleet, hidden) },
            Rivalry::between(ByPlayer::default()),
            None,
        )
    }

    pub(super) fn between_friends(&mut self, fleets: ByPlayer<Fleet>, rivalry: Rivalry) -> Session {
        self.start(Sides::Friends { fleets }, rivalry, None)
    }

    pub(super) fn against_peer(&mut self, mut peer: Box<Peer>, fleet: Fleet, wins: ByPlayer<u16>) -> Session {
        let names = ByPlayer::seen_by(peer.own_side(), self.own_name(), PlayerName::default());
        let rivalry = Rivalry { names, wins, opener: peer.opener() };
        peer.begin(&fleet);
        self.start(Sides::Network { own: peer.own_side(), fleet, far: FarFleet::Hidden }, rivalry, Some(peer))
    }

    fn start(&mut self, sides: Sides, rivalry: Rivalry, peer: Option<Box<Peer>>) -> Session {
        let contest = Contest::new(sides, rivalry, SystemTime::now());
        let mut saver = Saver::for_new_game(&contest, &self.store, self.keeping);
        let notice = self.record_file.take().and_then(|path| saver.record_in(&path, &self.store));
        self.seat(contest, peer, saver, notice)
    }

    /// Takes up a saved game, reconnecting if it was played over the network.
    pub(super) fn resume(&self, game: OpenGame, hosting: Hosting) -> Result<Session, NetError> {
        let OpenGame { record: Record { mut contest, connection, .. }, saver } = game;
        let mut peer = None;
        if contest.far_fleet().is_some() && !contest.is_settled() {
            let connection = connection.ok_or(NetError::Damaged)?;
            peer = Some(Box::new(
                Peer::reconnect(connection, &contest, hosting, self.waker.clone())?.named(self.own_name()),
            ));
            contest.conclude(FarFleet::Hidden);
        }
        Ok(self.seat(contest, peer, saver, None))
    }

    /// The unfinished game that this invitation began, so that joining again carries it on.
    pub(super) fn game_begun_by(&mut self, invitation: &Invitation) -> Option<OpenGame> {
        let is_this_game = |record: &Record| {
            let channel = record.connection.as_ref().map(|connection| &connection.channel);
            channel.is_some_and(|it| it.listening.is_none() && it.invitation.code() == invitation.code())
        };
        let mut saves =
            self.record_file.clone().into_iter().chain(self.store.games(&[super::Shelf::Unfinished]));
        let path = saves.find(|path| Record::load(path).is_ok_and(|record| is_this_game(&record)))?;
        let mut game = OpenGame::open(&self.store, &path).ok()?;
        self.record_file = None;
        // The host may have come back at another address.
        game.record.connection.as_mut()?.channel.invitation = invitation.clone();
        Some(game)
    }

    fn seat(
        &self,
        contest: Contest,
        peer: Option<Box<Peer>>,
        saver: Saver,
        notice: Option<String>,
    ) -> Session {
        let opponent = match *contest.sides() {
            Sides::Computer { computer, .. } => {
                Opponent::Computer(Thinker::new(computer, &contest, &self.store, self.waker.clone()))
            }
            _ => peer.map_or(Opponent::None, Opponent::Peer),
        };
        Session::new(contest, opponent, saver, notice, self)
    }
}
