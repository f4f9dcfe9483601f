//! Turns, and the end of a game.

use super::{
    Action, ByPlayer, Event, Fleet, Player, Repeat, Rules, Shot, Shots, Square, Squares, Tracking, Turn,
};
use crate::text::counted;

/// A game as both players see it. The fleets stay outside, so it also runs when one is on another machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    tracking: ByPlayer<Tracking>,
    turns: Vec<Turn>,
    mover: Player,
    is_solitaire: bool,
    outcome: Option<Outcome>,
}

/// Who won, and how.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner.
    pub winner: Player,
    /// How the other side lost.
    pub ending: Ending,
}

/// How a game was lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The loser's whole fleet was sunk.
    FleetSunk,
    /// The loser gave up.
    Surrender,
    /// The loser broke the rules.
    Forfeit,
}

/// Why a move was refused. The state is as it was before.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// No move follows the end of a game.
    #[error("the game is over")]
    GameOver,
    /// The named square is beyond this board.
    #[error("{0} is off the board")]
    OffBoard(String),
    /// The named square was fired at, or a sinking has shown what is on it.
    #[error("{0} is already known; choose another square")]
    AlreadyKnown(String),
    /// The named square stands twice in the volley.
    #[error("{0} is in this volley twice")]
    Doubled(String),
    /// The volley does not have the number of shots that is due, which this gives.
    #[error("this turn has {}", counted(*.0, "shot"))]
    WrongShotCount(usize),
    /// The answers do not match the shots one for one.
    #[error("each shot needs one answer")]
    WrongAnswerCount,
    /// No fleet could have given the answer for the named square.
    #[error("the answer for {0} cannot be true")]
    ImpossibleAnswer(String),
    /// The defending fleet was laid out under other rules.
    #[error("the fleet belongs to another rule set")]
    ForeignFleet,
    /// The named square is land.
    #[error("{0} is an island; choose another square")]
    Island(String),
}

impl Game {
    /// A game in which [`Player::One`] is about to fire.
    pub fn new(rules: &Rules) -> Self {
        Self::between(ByPlayer::new(rules, rules), Player::One)
    }

    /// A game in which each side's fleet has rules of its own. They may differ only in their ships.
    pub(crate) fn between(rules: ByPlayer<&Rules>, opener: Player) -> Self {
        let tracking = ByPlayer::from_fn(|player| Tracking::new(rules[player.other()]));
        Self { tracking, turns: Vec::new(), mover: opener, is_solitaire: false, outcome: None }
    }

    pub(crate) fn hand_first_turn_to(&mut self, player: Player) {
        if self.turns.is_empty() {
            self.mover = player;
        }
    }

    /// A game in which only [`Player::One`] ever fires.
    pub(crate) fn solitaire(rules: &Rules) -> Self {
        Self { is_solitaire: true, ..Self::new(rules) }
    }

    /// The shots that it takes to sink `fleet` with nobody firing back, if `aim` chooses each volley.
    pub(crate) fn shots_to_sink(fleet: &Fleet, aim: impl Fn(&Tracking, usize) -> Vec<Square>) -> Vec<Shot> {
        let mut game = Self::solitaire(fleet.rules());
        while game.outcome.is_none()
            && game.fire(&aim(game.tracking(Player::One), game.shots_due()), fleet).is_ok()
        {}
        game.shots(Player::One).collect()
    }

    pub(crate) fn is_solitaire(&self) -> bool {
        self.is_solitaire
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.rules_of(Player::One)
    }

    /// The rules of this player's own fleet.
    pub(crate) fn rules_of(&self, player: Player) -> &Rules {
        self.tracking[player.other()].rules()
    }

    /// Who fires next.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// What this player knows of the other's board.
    pub fn tracking(&self, player: Player) -> &Tracking {
        &self.tracking[player]
    }

    /// Every turn so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many shots the next volley must have.
    pub fn shots_due(&self) -> usize {
        self.shots_of_turn(self.mover)
    }

    /// How many shots this player would have, if it were their turn.
    pub(crate) fn shots_of_turn(&self, player: Player) -> usize {
        let allowed = match self.rules().spec().shots {
            Shots::Fixed(count) => count.get().into(),
            Shots::ShipsAfloat => self.tracking[player.other()].afloat().count(),
        };
        allowed.min(self.tracking[player].unknown().len())
    }

    /// Fires the mover's volley at the defender's fleet.
    pub fn fire(&mut self, volley: &[Square], defender: &Fleet) -> Result<&Turn, MoveError> {
        self.play(&Action::Fire(volley.into()), defender)
    }

    /// Plays the mover's action against the defender's fleet.
    pub(crate) fn play(&mut self, action: &Action, defender: &Fleet) -> Result<&Turn, MoveError> {
        if defender.rules() != self.rules_of(self.mover.other()) {
            return Err(MoveError::ForeignFleet);
        }
        self.check(action)?;
        self.apply(action, &defender.respond(&self.tracking[self.mover], action))
    }

    /// Ends the game with `player` giving up, which is allowed on either side's turn.
    pub fn surrender(&mut self, player: Player) -> Result<(), MoveError> {
        self.end_against(player, Ending::Surrender)
    }

    pub(crate) fn withdraw_surrender(&mut self) {
        self.outcome.take_if(|outcome| outcome.ending == Ending::Surrender);
    }

    pub(crate) fn end_against(&mut self, loser: Player, ending: Ending) -> Result<(), MoveError> {
        self.check_running()?;
        self.outcome = Some(Outcome { winner: loser.other(), ending });
        Ok(())
    }

    /// Every shot that this player has fired.
    pub(crate) fn shots(&self, player: Player) -> impl DoubleEndedIterator<Item = Shot> {
        self.turns
            .iter()
            .filter(move |turn| turn.player == player)
            .flat_map(|turn| turn.shots.iter().copied())
    }

    /// Checks one more target for a volley that already has `chosen`.
    pub(crate) fn check_target(&self, square: Square, chosen: &[Square]) -> Result<(), MoveError> {
        self.check_running()?;
        let name = || self.rules().square_name(square);
        let refuses_repeats = self.rules().spec().repeat == Repeat::Refused;
        if !self.rules().board().contains(square) {
            Err(MoveError::OffBoard(name()))
        } else if self.rules().islands().contains(square) {
            Err(MoveError::Island(name()))
        } else if chosen.contains(&square) {
            Err(MoveError::Doubled(name()))
        } else if refuses_repeats && !self.tracking[self.mover].unknown().contains(square) {
            Err(MoveError::AlreadyKnown(name()))
        } else {
            Ok(())
        }
    }

    /// Whether the mover may do this.
    pub(crate) fn check(&self, action: &Action) -> Result<(), MoveError> {
        self.check_running()?;
        let Action::Fire(volley) = action;
        if volley.len() != self.shots_due() {
            return Err(MoveError::WrongShotCount(self.shots_due()));
        }
        (0..volley.len()).try_for_each(|index| self.check_target(volley[index], &volley[..index]))
    }

    /// Plays a stored turn. The volley that won the game lacks the shots that came after the last sinking.
    pub(crate) fn replay(&mut self, action: Action, events: &[Event]) -> Result<&Turn, MoveError> {
        let Action::Fire(mut volley) = action;
        let unused = self.tracking[self.mover].unknown() - volley.iter().copied().collect::<Squares>();
        volley.extend(unused.iter().take(self.shots_due().saturating_sub(volley.len())));
        self.apply(&Action::Fire(volley), events)
    }

    /// Plays an action with the events that are said to have come of it, unless they are plainly impossible.
    pub(crate) fn apply(&mut self, action: &Action, events: &[Event]) -> Result<&Turn, MoveError> {
        self.check(action)?;
        let player = self.mover;
        let mut tracking = self.tracking[player].clone();
        let mut due = action.targets().iter();
        for &Event::Shot(shot) in events {
            if tracking.is_won() || due.next() != Some(&shot.square) {
                return Err(MoveError::WrongAnswerCount);
            }
            tracking.record(shot)?;
        }
        if due.next().is_some() && !tracking.is_won() {
            return Err(MoveError::WrongAnswerCount);
        }
        let turn = Turn::new(player, action, events);
        let fires_again =
            self.rules().spec().again_after_hit && turn.shots.iter().any(|it| it.answer.is_hit());
        if tracking.is_won() {
            self.outcome = Some(Outcome { winner: player, ending: Ending::FleetSunk });
        } else if !fires_again && !self.is_solitaire {
            self.mover = player.other();
        }
        self.tracking[player] = tracking;
        Ok(self.turns.push_mut(turn))
    }

    /// The first event that is not true of `owner`'s fleet.
    pub(crate) fn first_false_event(&self, owner: Player, fleet: &Fleet) -> Option<Event> {
        let mut known = Tracking::new(self.rules_of(owner));
        for turn in self.turns.iter().filter(|turn| turn.player != owner) {
            let mut truth = fleet.respond(&known, &turn.action).into_iter();
            let is_false = |event: &&Event| {
                truth.next().is_none_or(|truth| ![truth, known.as_first_released(truth)].contains(event))
            };
            if let Some(&event) = turn.events.iter().find(is_false) {
                return Some(event);
            }
            turn.events.iter().for_each(|&event| known.learn(event));
        }
        None
    }

    pub(crate) fn check_running(&self) -> Result<(), MoveError> {
        if self.outcome.is_some() { Err(MoveError::GameOver) } else { Ok(()) }
    }
}
