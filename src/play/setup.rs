//! The one way from asking for a game to playing it. A front end only shows each [`Step`].

use std::path::PathBuf;

use super::dealer::ReadyBot;
use super::session::Opponent;
use super::{BotChoice, Consent, Dealer, Session};
use super::{bot_opponent::BotFailure, bot_opponent::BotOpponent};
use crate::ai::Level;
use crate::bots::TimeLimits;
use crate::contest::{Opposition, PlayerName, Rivalry};
use crate::engine::{ByPlayer, Fleet, Player, Rules};
use crate::formats::{Duel, Layout};
use crate::narration::Name;
use crate::net::{Contact, Hosting, Invitation, NetError, Peer};
use crate::storage::{OpenGame, load_layout};

/// The game that was asked for.
pub(crate) enum Plan {
    Computer {
        rules: Rules,
        level: Level,
        fleet: FleetChoice,
    },
    Bot {
        rules: Rules,
        bot: BotChoice,
        fleet: FleetChoice,
    },
    Friends {
        rules: Rules,
        fleet: FleetChoice,
    },
    Duel(Duel),
    Host {
        rules: Rules,
        hosting: Hosting,
        fleet: FleetChoice,
    },
    Join {
        invitation: Invitation,
        fleet: FleetChoice,
    },
    /// A game against a bot needs `bot`, or else the player's consent to the one that it names.
    Resume {
        game: Box<OpenGame>,
        hosting: Hosting,
        bot: Option<BotChoice>,
        limits: TimeLimits,
    },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetupError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    Bot(#[from] Box<BotFailure>),
    #[error(
        "this game is against a bot; carry it on with `battleship resume --opponent \"cmd:PROGRAM ARGS\"`"
    )]
    NoConsent,
}

impl SetupError {
    /// For where there is room for many lines.
    pub(crate) fn in_full(&self) -> String {
        let evidence = if let Self::Bot(failure) = self { failure.evidence.lines() } else { Vec::new() };
        [self.to_string()].into_iter().chain(evidence).collect::<Vec<_>>().join("\n")
    }
}

/// Where a player's fleet is to come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum FleetChoice {
    Ask,
    Random,
    File(PathBuf),
    Placed(Fleet),
}

/// What a game needs next.
pub(crate) enum Step {
    Consent(Box<Consent>),
    Meet(Meeting),
    Place(Box<Placing>),
    Play(Box<Session>),
}

/// The wait for the other machine.
pub(crate) struct Meeting {
    peer: Box<Peer>,
    fleet: FleetChoice,
}

/// A fleet that a person must choose.
pub(crate) struct Placing {
    rules: Rules,
    purpose: Purpose,
    /// The file that was given for it, which has problems.
    pub faulty: Option<(PathBuf, Layout)>,
}

enum Purpose {
    Computer(Level),
    Bot(Box<ReadyBot>),
    FirstOfTwo {
        second: FleetChoice,
        rivalry: Rivalry,
    },
    SecondOfTwo {
        first: Fleet,
        rivalry: Rivalry,
    },
    /// With the games that each side has won so far.
    Peer(Box<Peer>, ByPlayer<u16>),
}

impl Plan {
    pub(crate) fn resume(game: OpenGame) -> Self {
        Self::Resume {
            game: Box::new(game),
            hosting: Hosting::default(),
            bot: None,
            limits: TimeLimits::default(),
        }
    }

    pub(crate) fn may_run_a_bot(&self) -> bool {
        matches!(self, Self::Bot { .. })
            || matches!(self, Self::Resume { game, .. } if game.record.contest.bot().is_some())
    }

    pub(crate) fn begin(self, dealer: &mut Dealer) -> Result<Step, SetupError> {
        Ok(match self {
            Self::Bot { rules, bot, fleet } => {
                let rivalry = Rivalry::between(ByPlayer::new(PlayerName::default(), bot.name.clone()));
                let opponent = BotOpponent::new(bot, dealer.bot_log.clone(), dealer.waker.clone());
                Purpose::Bot(dealer.ready(opponent, &rules, rivalry)?).with(&rules, fleet, dealer)
            }
            Self::Computer { rules, level, fleet } => Purpose::Computer(level).with(&rules, fleet, dealer),
            Self::Friends { rules, fleet } => {
                // A file is one player's alone.
                let second =
                    if fleet == FleetChoice::Random { FleetChoice::Random } else { FleetChoice::Ask };
                Purpose::FirstOfTwo { second, rivalry: dealer.new_rivalry() }.with(&rules, fleet, dealer)
            }
            Self::Duel(duel) => dealer.between_friends(duel.into_fleets(), dealer.new_rivalry()).into(),
            Self::Host { rules, hosting, fleet } => {
                let peer =
                    Box::new(Peer::host(hosting, &rules, dealer.waker.clone())?.named(dealer.own_name()));
                match fleet {
                    // A bad file should not be found out only after the friend has come.
                    FleetChoice::File(_) => {
                        Purpose::Peer(peer, ByPlayer::default()).with(&rules, fleet, dealer)
                    }
                    _ => Step::Meet(Meeting { peer, fleet }),
                }
            }
            Self::Join { invitation, fleet } => match dealer.game_begun_by(&invitation) {
                Some(game) => return Self::resume(game).begin(dealer),
                None => Step::Meet(Meeting {
                    peer: Box::new(Peer::join(invitation, dealer.waker.clone()).named(dealer.own_name())),
                    fleet,
                }),
            },
            Self::Resume { game, hosting, bot, limits } => {
                let contest = &game.record.contest;
                match (contest.bot().filter(|_| !contest.is_over()).cloned(), bot) {
                    (None, _) => dealer.resume(*game, hosting)?.into(),
                    (Some(_), Some(bot)) => dealer.resume_against(*game, bot)?.into(),
                    (Some(saved), None) => Step::Consent(Box::new(Consent::new(*game, &saved, limits)?)),
                }
            }
        })
    }
}

impl From<Session> for Step {
    fn from(session: Session) -> Self {
        Self::Play(Box::new(session))
    }
}

impl Meeting {
    pub(crate) fn peer(&self) -> &Peer {
        &self.peer
    }

    /// Takes in the news. Says why a caller was turned away, if one was.
    pub(crate) fn listen(&mut self) -> Option<String> {
        self.peer.listen();
        self.peer.take_refusal()
    }

    /// Whether the two sides have met, or why they never will.
    pub(crate) fn has_met(&self) -> Result<bool, String> {
        match self.peer.contact() {
            Contact::Failed(reason) => Err(reason),
            _ => Ok(self.peer.agreed_rules().is_some()),
        }
    }

    pub(crate) fn go_on(self, dealer: &mut Dealer) -> Step {
        match self.peer.agreed_rules().cloned() {
            Some(rules) => Purpose::Peer(self.peer, ByPlayer::default()).with(&rules, self.fleet, dealer),
            None => Step::Meet(self),
        }
    }
}

impl Placing {
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whose fleet it is, where two share the keyboard.
    pub(crate) fn placer(&self) -> Option<Player> {
        match self.purpose {
            Purpose::FirstOfTwo { .. } => Some(Player::One),
            Purpose::SecondOfTwo { .. } => Some(Player::Two),
            Purpose::Computer(_) | Purpose::Bot(_) | Purpose::Peer(..) => None,
        }
    }

    /// What a player is called, where two share the keyboard.
    pub(crate) fn name_of(&self, player: Player) -> Name<'_> {
        match &self.purpose {
            Purpose::FirstOfTwo { rivalry, .. } | Purpose::SecondOfTwo { rivalry, .. } => {
                Name::among_friends(rivalry, player)
            }
            Purpose::Computer(_) | Purpose::Bot(_) | Purpose::Peer(..) => Name::You,
        }
    }

    pub(crate) fn opposition(&self) -> Opposition {
        match self.purpose {
            Purpose::Computer(level) => Opposition::Computer(level),
            Purpose::FirstOfTwo { .. } | Purpose::SecondOfTwo { .. } => Opposition::Friend,
            Purpose::Bot(_) => Opposition::Bot,
            Purpose::Peer(..) => Opposition::Network,
        }
    }

    /// Whether somebody else is waiting for this fleet.
    pub(crate) fn is_awaited(&self) -> bool {
        matches!(self.purpose, Purpose::SecondOfTwo { .. } | Purpose::Peer(..))
    }

    /// Takes in the news from another machine, and says how things stand once the two have met.
    pub(crate) fn listen(&mut self) -> Option<Contact> {
        let Purpose::Peer(peer, _) = &mut self.purpose else { return None };
        peer.listen();
        peer.agreed_rules().map(|_| peer.contact())
    }

    pub(crate) fn go_on(self, fleet: Fleet, dealer: &mut Dealer) -> Step {
        self.purpose.with(&self.rules, FleetChoice::Placed(fleet), dealer)
    }
}

impl Purpose {
    /// Goes as far as it can without a person.
    fn with(self, rules: &Rules, choice: FleetChoice, dealer: &mut Dealer) -> Step {
        let ask = |purpose, faulty| Step::Place(Box::new(Placing { rules: rules.clone(), purpose, faulty }));
        let fleet = match choice {
            FleetChoice::Ask => return ask(self, None),
            FleetChoice::Random => dealer.random_fleet(rules),
            FleetChoice::Placed(fleet) => fleet,
            FleetChoice::File(path) => {
                let layout = load_layout(&path, rules);
                let Ok(fleet) = layout.fleet() else { return ask(self, Some((path, layout))) };
                fleet
            }
        };
        match self {
            Self::Computer(level) => dealer.against_computer(level, fleet).into(),
            Self::Bot(ready) => dealer.against_bot(*ready, fleet).into(),
            Self::FirstOfTwo { second, rivalry } => {
                Self::SecondOfTwo { first: fleet, rivalry }.with(rules, second, dealer)
            }
            Self::SecondOfTwo { first, rivalry } => {
                dealer.between_friends(ByPlayer::new(first, fleet), rivalry).into()
            }
            Self::Peer(peer, wins) if peer.agreed_rules().is_some() => {
                dealer.against_peer(peer, fleet, wins).into()
            }
            Self::Peer(peer, _) => Step::Meet(Meeting { peer, fleet: FleetChoice::Placed(fleet) }),
        }
    }
}

impl Session {
    /// Another game between the same sides. A duel's squares are no longer a secret, so it gets new ones.
    pub(crate) fn rematch(self, dealer: &mut Dealer) -> Result<Step, SetupError> {
        let contest = self.contest();
        let (rules, opposition, rivalry) =
            (contest.rules().clone(), contest.opposition(), contest.next_rivalry());
        let purpose = match (self.into_opponent(), opposition) {
            (Opponent::Peer(mut peer), _) => {
                peer.accept_rematch();
                Purpose::Peer(peer, rivalry.wins)
            }
            (Opponent::Bot(bot), _) => Purpose::Bot(dealer.ready(*bot, &rules, rivalry)?),
            (_, Opposition::Computer(level)) => Purpose::Computer(level),
            _ if rules.has_ships() => Purpose::FirstOfTwo { second: FleetChoice::Ask, rivalry },
            _ => Purpose::FirstOfTwo { second: FleetChoice::Random, rivalry },
        };
        let fleet = if rules.has_ships() { FleetChoice::Ask } else { FleetChoice::Random };
        Ok(purpose.with(&rules, fleet, dealer))
    }
}
