//! Starts and resumes sessions: deals the seeds, seats the opponent, and decides where a game is saved.

use std::path::PathBuf;
use std::time::SystemTime;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::session::Opponent;
use super::thinker::Thinker;
use super::{BotChoice, Session};
use super::{bot_opponent::BotFailure, bot_opponent::BotOpponent};
use crate::ai::{Computer, Level};
use crate::bots::{GameLog, SEED_MASK};
use crate::contest::{ComputerPlayer, Contest, FarFleet, PlayerName, Rivalry, Sides};
use crate::engine::{ByPlayer, Draft, Fleet, Player, Rules, RulesError};
use crate::formats::Duel;
use crate::job::Waker;
use crate::net::{Hosting, Invitation, NetError, Peer};
use crate::storage::{Keeping, OpenGame, SavedGame, Saver, Shelf, Store};

pub(crate) struct Dealer {
    store: Store,
    keeping: Keeping,
    /// Also gets the next game, and only that one.
    record_file: Option<PathBuf>,
    /// Takes the place of the fleet that the next computer or bot would hide.
    pub enemy_fleet: Option<Fleet>,
    /// Gets what is said to a bot and by it.
    pub bot_log: Option<GameLog>,
    /// Apart from `layouts`, so that shuffling a fleet does not change the computer's game.
    seeds: ChaCha8Rng,
    layouts: ChaCha8Rng,
    is_seeded: bool,
    /// The front end's, once there is one.
    pub waker: Waker,
    /// The first and the second person at this keyboard. Line mode uses no names.
    pub names: Option<ByPlayer<PlayerName>>,
}

/// A bot that has hidden its fleet for a new game.
pub(super) struct ReadyBot {
    opponent: BotOpponent,
    seed: u64,
    fleet: Fleet,
    rivalry: Rivalry,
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
            enemy_fleet: None,
            bot_log: None,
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
        // It goes into the record. A seeded game must keep all its bits, to stay the game that it has always been.
        let seed = if self.is_seeded { self.seed() } else { self.seed() & SEED_MASK };
        let given = self.enemy_fleet.take().filter(|given| given.rules() == fleet.rules());
        let computer =
            ComputerPlayer { level, seed, learns: !self.is_seeded, has_given_fleet: given.is_some() };
        let hidden = given.unwrap_or_else(|| {
            let mut hider = Computer::new(fleet.rules(), level, seed);
            if computer.learns && level == Level::Expert {
                self.store.lessons(fleet.rules()).iter().for_each(|lesson| hider.study_search(lesson));
            }
            hider.hide()
        });
        let sides = Sides::Computer { own: Player::One, computer, fleets: ByPlayer::new(fleet, hidden) };
        self.start(sides, Rivalry::between(ByPlayer::default()), Opponent::None)
    }

    pub(super) fn ready(
        &mut self,
        mut opponent: BotOpponent,
        rules: &Rules,
        rivalry: Rivalry,
    ) -> Result<Box<ReadyBot>, Box<BotFailure>> {
        let seed = self.seed() & SEED_MASK;
        let own = opponent.begin(rules, seed, 0)?;
        Ok(Box::new(ReadyBot { opponent, seed, fleet: self.enemy_fleet.take().unwrap_or(own), rivalry }))
    }

    pub(super) fn against_bot(&mut self, ready: ReadyBot, fleet: Fleet) -> Session {
        let bot = ready.opponent.choice.player(ready.seed);
        let sides = Sides::Bot { own: Player::One, bot, fleets: ByPlayer::new(fleet, ready.fleet) };
        self.start(sides, ready.rivalry, Opponent::Bot(Box::new(ready.opponent)))
    }

    /// The bot keeps the fleet that it has in the saved game, whatever it would hide now.
    pub(super) fn resume_against(
        &self,
        game: OpenGame,
        choice: BotChoice,
    ) -> Result<Session, Box<BotFailure>> {
        let OpenGame { record: SavedGame { mut contest, .. }, saver } = game;
        let seed = contest.bot().map_or(0, |bot| bot.seed);
        contest.replace_bot(choice.player(seed), choice.name.clone());
        let mut opponent = BotOpponent::new(choice, self.bot_log.clone(), self.waker.clone());
        opponent.begin(contest.rules(), seed, contest.game().turns().len())?;
        Ok(self.seat(contest, Opponent::Bot(Box::new(opponent)), saver, None))
    }

    pub(super) fn between_friends(&mut self, fleets: ByPlayer<Fleet>, rivalry: Rivalry) -> Session {
        self.start(Sides::Friends { fleets }, rivalry, Opponent::None)
    }

    pub(super) fn against_peer(&mut self, mut peer: Box<Peer>, fleet: Fleet, wins: ByPlayer<u16>) -> Session {
        let names = ByPlayer::seen_by(peer.own_side(), self.own_name(), PlayerName::default());
        let rivalry = Rivalry { names, wins, opener: peer.opener() };
        peer.begin(&fleet);
        self.start(
            Sides::Network { own: peer.own_side(), fleet, far: FarFleet::Hidden },
            rivalry,
            Opponent::Peer(peer),
        )
    }

    fn start(&mut self, sides: Sides, rivalry: Rivalry, opponent: Opponent) -> Session {
        let contest = Contest::new(sides, rivalry, SystemTime::now());
        let record_file = self.record_file.take();
        let (saver, notice) =
            Saver::for_new_game(&contest, &self.store, self.keeping, record_file.as_deref());
        self.seat(contest, opponent, saver, notice)
    }

    /// Takes up a saved game, reconnecting if it was played over the network.
    pub(super) fn resume(&self, game: OpenGame, hosting: Hosting) -> Result<Session, NetError> {
        let OpenGame { record: SavedGame { mut contest, connection, .. }, saver } = game;
        let mut peer = None;
        if contest.far_fleet().is_some() && !contest.is_settled() {
            let connection = connection.ok_or(NetError::Damaged)?;
            peer = Some(Box::new(
                Peer::reconnect(connection, &contest, hosting, self.waker.clone())?.named(self.own_name()),
            ));
            contest.conclude(FarFleet::Hidden);
        }
        Ok(self.seat(contest, peer.map_or(Opponent::None, Opponent::Peer), saver, None))
    }

    /// The unfinished game that this invitation began, so that joining again carries it on.
    pub(super) fn game_begun_by(&mut self, invitation: &Invitation) -> Option<OpenGame> {
        let is_this_game = |record: &SavedGame| {
            let channel = record.connection.as_ref().map(|connection| &connection.channel);
            channel.is_some_and(|it| it.listening.is_none() && it.invitation.code() == invitation.code())
        };
        let mut saves = self.record_file.clone().into_iter().chain(self.store.games(&[Shelf::Unfinished]));
        let path = saves.find(|path| SavedGame::load(path).is_ok_and(|record| is_this_game(&record)))?;
        let mut game = OpenGame::open(&self.store, &path).ok()?;
        self.record_file = None;
        // The host may have come back at another address.
        game.record.connection.as_mut()?.channel.invitation = invitation.clone();
        Some(game)
    }

    /// The computer is seated from the contest alone, whatever `opponent` is.
    fn seat(&self, contest: Contest, opponent: Opponent, saver: Saver, notice: Option<String>) -> Session {
        let opponent = match *contest.sides() {
            Sides::Computer { computer, .. } => {
                Opponent::Computer(Thinker::new(computer, &contest, &self.store, self.waker.clone()))
            }
            _ => opponent,
        };
        Session::new(contest, opponent, saver, notice, self)
    }
}
