//! A saved game: rules, fleets and moves as JSON, replayed through the engine on load.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::decode::decode;
use super::{Level, Problems, Spelling, file, tokens};
use crate::engine::{ByPlayer, Ending, Fleet, Game, Player, Rules, RulesSpec, Square};
use crate::text::excerpt;

const FORMAT: &str = "battleship-game";
const VERSION: u32 = 1;
const MOST_MEBIBYTES: u64 = 16;

/// Everything about one game, finished or not.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Record {
    pub started: SystemTime,
    pub roles: ByPlayer<Role>,
    /// `None` for a fleet on another machine, until it has been opened and verified.
    pub fleets: ByPlayer<Option<Fleet>>,
    pub game: Game,
    /// A volley that has been fired and awaits its answers.
    pub in_flight: Option<Vec<Square>>,
    /// Whether a tip or the odds map was used.
    pub assisted: bool,
    /// What the loser did, in a game that ended by forfeit.
    pub foul: Option<String>,
    pub verification: Option<Verification>,
    /// What a seat on another machine needs in order to reconnect. Only that seat reads it.
    pub connection: Option<serde_json::Value>,
}

/// Who plays a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Role {
    Human,
    Computer {
        level: Level,
        seed: u64,
        learns: bool,
    },
    /// Another program, here or on another machine.
    Remote,
}

/// What came of opening a remote fleet at the end of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verification {
    Verified,
    Mismatch(String),
    /// The other side would not open its fleet.
    Unopened,
    /// The connection was down, and resuming the game will ask once more.
    Interrupted,
}

#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    started_millis: u64,
    rules: RulesSpec,
    players: [Role; 2],
    fleets: [Option<String>; 2],
    turns: Vec<String>,
    assisted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    in_flight: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conceded: Option<Concession>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verification: Option<Verification>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    connection: Option<serde_json::Value>,
}

/// An end that the turns do not show: a surrender, or with a foul, a forfeit.
#[derive(Serialize, Deserialize)]
struct Concession {
    player: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foul: Option<String>,
}

impl Record {
    pub(crate) fn new(game: Game, roles: ByPlayer<Role>, fleets: ByPlayer<Option<Fleet>>) -> Self {
        let started = SystemTime::now();
        Self {
            started,
            roles,
            fleets,
            game,
            in_flight: None,
            assisted: false,
            foul: None,
            verification: None,
            connection: None,
        }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The person at this keyboard, in a game that has exactly one.
    pub(crate) fn sole_human(&self) -> Option<Player> {
        let is_human = |player| self.roles[player] == Role::Human;
        Player::BOTH.into_iter().find(|&player| is_human(player) && !is_human(player.other()))
    }

    /// The level of the computer, in a game against it.
    pub(crate) fn level(&self) -> Option<Level> {
        match self.roles[self.sole_human()?.other()] {
            Role::Computer { level, .. } => Some(level),
            Role::Human | Role::Remote => None,
        }
    }

    pub(crate) fn has_learning_opponent(&self) -> bool {
        self.roles
            .into_array()
            .iter()
            .any(|role| matches!(role, Role::Computer { level: Level::Expert, learns: true, .. }))
    }

    /// A player's fleet, once the game is over and anyone may see it.
    pub(crate) fn revealed_fleet(&self, player: Player) -> Option<&Fleet> {
        self.game.outcome().and(self.fleets[player].as_ref())
    }

    /// Whether the game is over, and no remote fleet is still to be opened.
    pub(crate) fn is_settled(&self) -> bool {
        let awaits_opening =
            self.connection.is_some() && matches!(self.verification, None | Some(Verification::Interrupted));
        self.game.outcome().is_some() && !awaits_opening
    }

    pub(crate) fn started_millis(&self) -> u64 {
        self.started.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
    }

    pub(crate) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let rules = self.rules();
        let conceded = self.game.outcome().filter(|outcome| outcome.ending != Ending::FleetSunk);
        serde_json::to_vec_pretty(&Stored {
            format: FORMAT.into(),
            version: VERSION,
            started_millis: self.started_millis(),
            rules: rules.spec().clone(),
            players: self.roles.into_array(),
            fleets: Player::BOTH.map(|player| self.fleets[player].as_ref().map(tokens::write_fleet)),
            turns: self.game.turns().iter().map(|turn| tokens::write_volley(&turn.shots, rules)).collect(),
            assisted: self.assisted,
            in_flight: self
                .in_flight
                .as_ref()
                .map(|volley| volley.iter().map(|&square| rules.square_name(square)).collect()),
            conceded: conceded.map(|outcome| Concession {
                player: outcome.winner.other().number(),
                foul: self.foul.clone(),
            }),
            verification: self.verification.clone(),
            connection: self.connection.clone(),
        })
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Problems> {
        Self::read(&file::read_at_most(path, MOST_MEBIBYTES)?)
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Problems> {
        let damaged = |why: &dyn Error| {
            let message =
                format!("this is not a saved game, or it is damaged: {}", excerpt(&why.to_string(), 160));
            Problems::single(None, message)
        };
        // Thousands of these are read at a time, so only one that an editor may have saved is decoded.
        let stored = serde_json::from_slice::<Stored>(bytes)
            .ok()
            .filter(|it| it.format == FORMAT && it.version == VERSION);
        let stored = match stored {
            Some(stored) => stored,
            None => {
                let text = decode(bytes)?;
                serde_json::from_str::<Envelope>(&text).map_err(|why| damaged(&why))?.check()?;
                serde_json::from_str(&text).map_err(|why| damaged(&why))?
            }
        };
        stored.replay().map_err(|why| damaged(&*why))
    }
}

impl Envelope {
    fn check(&self) -> Result<(), Problems> {
        let refusal = match self.version {
            VERSION if self.format == FORMAT => return Ok(()),
            version if self.format == FORMAT && version > VERSION => {
                format!("this game was saved by a newer battleship (format {version}); upgrade to open it")
            }
            _ => "this is not a saved game".into(),
        };
        Err(Problems::single(None, refusal))
    }
}

impl Stored {
    fn replay(self) -> Result<Record, Box<dyn Error>> {
        let rules = Rules::new(self.rules)?;
        let mut game = Game::new(&rules);
        for (turn, number) in self.turns.iter().zip(1..) {
            let in_turn = |why: &dyn Error| format!("turn {number}: {why}");
            let shots = Spelling::Strict
                .read_volley(turn, game.tracking(game.mover()))
                .map_err(|why| in_turn(&why))?;
            game.replay(&shots).map_err(|why| in_turn(&why))?;
        }
        let [one, two] =
            self.fleets.map(|fleet| fleet.map(|text| Spelling::Strict.read_fleet(&text, &rules)).transpose());
        let (roles, fleets) = (ByPlayer::new(self.players[0], self.players[1]), ByPlayer::new(one?, two?));
        for player in Player::BOTH {
            let Some(fleet) = &fleets[player] else {
                if roles[player] == Role::Remote {
                    continue;
                }
                return Err(format!("{player} has no fleet").into());
            };
            if let Some(shot) = game.first_false_answer(player.other(), fleet) {
                return Err(
                    format!("{} does not fit {player}'s fleet", tokens::write_shot(shot, &rules)).into()
                );
            }
        }
        if !self.players.contains(&Role::Human) || (!rules.has_ships() && self.players != [Role::Human; 2]) {
            return Err("its players cannot play these rules".into());
        }
        let squares = |names: Vec<String>| {
            names.iter().map(|name| Spelling::Strict.read_square(name, &rules)).collect()
        };
        let in_flight: Option<Vec<Square>> = self.in_flight.map(squares).transpose()?;
        in_flight.as_deref().map(|volley| game.check_volley(volley)).transpose()?;
        if let Some(Concession { player, foul }) = &self.conceded {
            let loser =
                Player::BOTH.into_iter().find(|loser| loser.number() == *player).ok_or("no such player")?;
            game.end_against(loser, if foul.is_some() { Ending::Forfeit } else { Ending::Surrender })?;
        }
        let started = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.started_millis));
        Ok(Record {
            started: started.ok_or("its date is out of range")?,
            in_flight: in_flight.filter(|_| game.outcome().is_none()),
            assisted: self.assisted,
            foul: self.conceded.and_then(|concession| concession.foul),
            verification: self.verification,
            connection: self.connection,
            ..Record::new(game, roles, fleets)
        })
    }
}
