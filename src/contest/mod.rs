//! A game between two sides: its moves, who plays them, and the fleets that this machine knows.
//!
//! The fields are private, and a saved game is rebuilt through the same methods as a live one, so a contest
//! is never in a state that play could not have led to.

mod foul;
mod rivalry;
mod sides;

use std::time::SystemTime;

pub(crate) use foul::Foul;
pub(crate) use rivalry::{PlayerName, Rivalry};
pub(crate) use sides::{ComputerPlayer, FarFleet, Opposition, Sides};

use crate::ai::Level;
use crate::engine::{Answer, ByPlayer, Ending, Fleet, Game, MoveError, Player, Rules, Shot, Square};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Contest {
    started: SystemTime,
    sides: Sides,
    rivalry: Rivalry,
    game: Game,
    is_assisted: bool,
    /// What the loser did, in a game that ended by forfeit.
    foul: Option<Foul>,
}

impl Contest {
    pub(crate) fn new(sides: Sides, rivalry: Rivalry, started: SystemTime) -> Self {
        let rules = match &sides {
            Sides::Computer { fleets, .. } | Sides::Friends { fleets } => fleets[Player::One].rules(),
            Sides::Network { fleet, .. } => fleet.rules(),
        };
        Self {
            started,
            game: Game::opened_by(rivalry.opener, rules),
            sides,
            rivalry,
            is_assisted: false,
            foul: None,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    pub(crate) fn sides(&self) -> &Sides {
        &self.sides
    }

    pub(crate) fn rivalry(&self) -> &Rivalry {
        &self.rivalry
    }

    /// The games won, this one included once it is over.
    pub(crate) fn score(&self) -> ByPlayer<u16> {
        let has_won = |player| self.game.outcome().is_some_and(|outcome| outcome.winner == player);
        ByPlayer::from_fn(|player| self.rivalry.wins[player].saturating_add(has_won(player).into()))
    }

    /// What the next game between these two starts from.
    pub(crate) fn next_rivalry(&self) -> Rivalry {
        Rivalry { names: self.rivalry.names.clone(), wins: self.score(), opener: self.rivalry.opener.other() }
    }

    /// Returns whether that is news.
    pub(crate) fn name_far_side(&mut self, name: &PlayerName) -> bool {
        let far_side = self.home_side().other();
        std::mem::replace(&mut self.rivalry.names[far_side], name.clone()) != *name
    }

    /// For when the guest of a rematch turns out to be a new one. Before any turn, that is a first game.
    pub(crate) fn forget_earlier_games(&mut self) {
        self.rivalry.wins = ByPlayer::default();
        if self.game.turns().is_empty() && self.rivalry.opener != Player::One {
            self.rivalry.opener = Player::One;
            self.game.hand_first_turn_to(Player::One);
        }
    }

    pub(crate) fn started(&self) -> SystemTime {
        self.started
    }

    pub(crate) fn started_millis(&self) -> u64 {
        self.started.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
    }

    /// Whether the odds were looked at while the game was on.
    pub(crate) fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    pub(crate) fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    pub(crate) fn opposition(&self) -> Opposition {
        match &self.sides {
            Sides::Computer { computer, .. } => Opposition::Computer(computer.level),
            Sides::Friends { .. } => Opposition::Friend,
            Sides::Network { .. } => Opposition::Network,
        }
    }

    pub(crate) fn is_between_friends(&self) -> bool {
        self.opposition() == Opposition::Friend
    }

    pub(crate) fn is_against_computer(&self) -> bool {
        matches!(self.sides, Sides::Computer { .. })
    }

    pub(crate) fn has_learning_opponent(&self) -> bool {
        matches!(
            self.sides,
            Sides::Computer { computer: ComputerPlayer { level: Level::Expert, learns: true, .. }, .. }
        )
    }

    /// The side of the person at this keyboard, or of the first of two.
    pub(crate) fn home_side(&self) -> Player {
        match self.sides {
            Sides::Computer { own, .. } | Sides::Network { own, .. } => own,
            Sides::Friends { .. } => Player::One,
        }
    }

    /// Whether a person at this keyboard plays this side.
    pub(crate) fn is_here(&self, player: Player) -> bool {
        self.is_between_friends() || player == self.home_side()
    }

    /// A player's fleet, unless it is still on another machine.
    pub(crate) fn fleet(&self, player: Player) -> Option<&Fleet> {
        match &self.sides {
            Sides::Computer { fleets, .. } | Sides::Friends { fleets } => Some(&fleets[player]),
            Sides::Network { own, fleet, .. } if *own == player => Some(fleet),
            Sides::Network { far: FarFleet::Verified(fleet), .. } => Some(fleet),
            Sides::Network { .. } => None,
        }
    }

    /// A player's fleet, once the game is over and anyone may see it.
    pub(crate) fn revealed_fleet(&self, player: Player) -> Option<&Fleet> {
        self.fleet(player).filter(|_| self.is_over())
    }

    pub(crate) fn far_fleet(&self) -> Option<&FarFleet> {
        if let Sides::Network { far, .. } = &self.sides { Some(far) } else { None }
    }

    /// The volley that awaits its answers from another machine, which is mostly none.
    pub(crate) fn in_flight(&self) -> &[Square] {
        if let Some(FarFleet::UnderFire(volley)) = self.far_fleet() { volley } else { &[] }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Whether the game is over, and no fleet is still to be opened.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_over() && self.far_fleet().is_none_or(FarFleet::is_settled)
    }

    /// The person whose shot the game is waiting for, if it is waiting for one.
    pub(crate) fn person_to_move(&self) -> Option<Player> {
        Some(self.game.mover())
            .filter(|&mover| !self.is_over() && self.in_flight().is_empty() && self.is_here(mover))
    }

    /// Whether a review would show the odds of a game that is still on, for the first time.
    pub(crate) fn review_would_assist(&self) -> bool {
        !self.is_over() && !self.is_assisted && !self.game.turns().is_empty()
    }

    /// Whether this is `earlier`, perhaps played further.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let home = self.home_side();
        self.started_millis() == earlier.started_millis()
            && (home, self.fleet(home)) == (earlier.home_side(), earlier.fleet(home))
            && self.game.turns().starts_with(earlier.game.turns())
    }

    pub(crate) fn mark_assisted(&mut self) {
        self.is_assisted = true;
    }

    /// Fires the mover's volley. At a fleet on another machine it stays in flight until [`Self::land`].
    pub(crate) fn fire(&mut self, volley: &[Square]) -> Result<(), MoveError> {
        match self.fleet(self.game.mover().other()).cloned() {
            Some(fleet) => self.game.fire(volley, &fleet).map(drop),
            None => self
                .game
                .check_volley(volley)
                .map(|()| self.set_far_fleet(FarFleet::UnderFire(volley.into()))),
        }
    }

    /// Plays a volley of a network game, with the answers that cross the wire.
    pub(crate) fn land(&mut self, volley: &[Square], answers: &[Answer]) -> Result<(), MoveError> {
        self.game.apply(volley, answers)?;
        self.set_far_fleet(FarFleet::Hidden);
        Ok(())
    }

    /// Plays a stored turn. [`Self::first_false_answer`] checks them all at once.
    pub(crate) fn replay(&mut self, shots: &[Shot]) -> Result<(), MoveError> {
        self.game.replay(shots).map(drop)
    }

    /// The first answer that a known fleet would not have given, and whose fleet that is.
    pub(crate) fn first_false_answer(&self) -> Option<(Player, Shot)> {
        let of_defender = |defender: Player| {
            Some((defender, self.game.first_false_answer(defender.other(), self.fleet(defender)?)?))
        };
        Player::BOTH.into_iter().find_map(of_defender)
    }

    pub(crate) fn surrender(&mut self, player: Player) -> Result<(), MoveError> {
        self.game.surrender(player)?;
        self.set_far_fleet(FarFleet::Hidden);
        Ok(())
    }

    /// Takes a surrender back, because of what the other machine did before hearing of it.
    pub(crate) fn withdraw_surrender(&mut self) {
        self.game.withdraw_surrender();
    }

    /// The far side has broken the rules. If the game is still on, it loses.
    pub(crate) fn penalise_far_side(&mut self, foul: Foul) {
        if self.game.end_against(self.home_side().other(), Ending::Forfeit).is_ok() {
            self.foul = Some(foul.clone());
        }
        self.set_far_fleet(FarFleet::Mismatch(foul));
    }

    /// Says what came of waiting for the far fleet. Returns false, and changes nothing, while the game is on.
    pub(crate) fn conclude(&mut self, far: FarFleet) -> bool {
        self.is_over().then(|| self.set_far_fleet(far)).is_some()
    }

    fn set_far_fleet(&mut self, state: FarFleet) {
        if let Sides::Network { far, .. } = &mut self.sides {
            *far = state;
        }
    }
}
