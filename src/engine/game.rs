//! Turns, and the end of a game.

use super::{Answer, ByPlayer, Fleet, Player, Repeat, Rules, Shot, Shots, Square, Squares, Tracking};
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

/// One volley: a single shot, under most rules.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who fired.
    pub player: Player,
    /// The shots, in order.
    pub shots: Vec<Shot>,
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
}

impl Game {
    /// A game in which [`Player::One`] is about to fire.
    pub fn new(rules: &Rules) -> Self {
        let tracking = ByPlayer::from_fn(|_| Tracking::new(rules));
        Self { tracking, turns: Vec::new(), mover: Player::One, is_solitaire: false, outcome: None }
    }

    pub(crate) fn opened_by(mover: Player, rules: &Rules) -> Self {
        Self { mover, ..Self::new(rules) }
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
        self.tracking[Player::One].rules()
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
        if defender.rules() != self.rules() {
            return Err(MoveError::ForeignFleet);
        }
        self.apply(volley, &defender.answer(&self.tracking[self.mover], volley))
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
        } else if chosen.contains(&square) {
            Err(MoveError::Doubled(name()))
        } else if refuses_repeats && !self.tracking[self.mover].unknown().contains(square) {
            Err(MoveError::AlreadyKnown(name()))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_volley(&self, volley: &[Square]) -> Result<(), MoveError> {
        self.check_running()?;
        if volley.len() != self.shots_due() {
            return Err(MoveError::WrongShotCount(self.shots_due()));
        }
        (0..volley.len()).try_for_each(|index| self.check_target(volley[index], &volley[..index]))
    }

    /// Plays a volley with the answers that the defender gave. They stop at the shot that wins the game.
    pub(crate) fn apply(&mut self, volley: &[Square], answers: &[Answer]) -> Result<&Turn, MoveError> {
        self.check_volley(volley)?;
        self.apply_answered(volley, answers)
    }

    /// Plays a stored turn. The one that won the game lacks the shots that came after the last sinking.
    pub(crate) fn replay(&mut self, shots: &[Shot]) -> Result<&Turn, MoveError> {
        let (mut volley, answers): (Vec<_>, Vec<_>) =
            shots.iter().map(|shot| (shot.square, shot.answer)).unzip();
        let unused = self.tracking[self.mover].unknown() - volley.iter().copied().collect::<Squares>();
        volley.extend(unused.iter().take(self.shots_due().saturating_sub(volley.len())));
        self.apply(&volley, &answers)
    }

    fn apply_answered(&mut self, volley: &[Square], answers: &[Answer]) -> Result<&Turn, MoveError> {
        let player = self.mover;
        let mut tracking = self.tracking[player].clone();
        let mut shots = Vec::with_capacity(volley.len());
        for (&square, &answer) in volley.iter().zip(answers) {
            if tracking.is_won() {
                break;
            }
            tracking.record(Shot { square, answer })?;
            shots.push(Shot { square, answer });
        }
        if answers.len() != shots.len() || (shots.len() < volley.len() && !tracking.is_won()) {
            return Err(MoveError::WrongAnswerCount);
        }
        let fires_again = self.rules().spec().again_after_hit && answers.iter().any(|answer| answer.is_hit());
        if tracking.is_won() {
            self.outcome = Some(Outcome { winner: player, ending: Ending::FleetSunk });
        } else if !fires_again && !self.is_solitaire {
            self.mover = player.other();
        }
        self.tracking[player] = tracking;
        Ok(self.turns.push_mut(Turn { player, shots }))
    }

    /// The first of `attacker`'s shots that `fleet` would have answered otherwise.
    pub(crate) fn first_false_answer(&self, attacker: Player, fleet: &Fleet) -> Option<Shot> {
        let mut known = Tracking::new(self.rules());
        for turn in self.turns.iter().filter(|turn| turn.player == attacker) {
            let volley: Vec<Square> = turn.shots.iter().map(|shot| shot.square).collect();
            let mut truth = fleet.answer(&known, &volley).into_iter();
            let is_false = |shot: &&Shot| match truth.next() {
                Some(truth) => ![truth, known.as_first_released(shot.square, truth)].contains(&shot.answer),
                None => true,
            };
            if let Some(&shot) = turn.shots.iter().find(is_false) {
                return Some(shot);
            }
            turn.shots.iter().for_each(|&shot| known.note(shot));
        }
        None
    }

    pub(crate) fn check_running(&self) -> Result<(), MoveError> {
        if self.outcome.is_some() { Err(MoveError::GameOver) } else { Ok(()) }
    }
}
