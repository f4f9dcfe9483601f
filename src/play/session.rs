//! The one game loop, which serves the screen, line mode, the arena and the network.

use super::{Action, Contact, Event, Request, Saver, Seat};
use crate::engine::{Answer, ByPlayer, Ending, Fleet, MoveError, Player, Square};
use crate::formats::{Record, Role, Verification, tokens};

/// A game, its two seats, and where it is saved. A front end passes on what people do, and calls
/// [`Session::step`] until the other seats have nothing more to say.
pub(crate) struct Session<S: Seat + ?Sized = dyn Seat> {
    record: Record,
    seats: ByPlayer<Box<S>>,
    saver: Saver,
}

impl<S: Seat + ?Sized> Session<S> {
    pub(crate) fn new(record: Record, seats: ByPlayer<Box<S>>, saver: Saver) -> Self {
        let mut session = Self { record, seats, saver };
        session.save();
        session
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// Whether leaving now would lose nothing.
    pub(crate) fn is_saved(&self) -> bool {
        self.saver.is_up_to_date()
    }

    /// The one warning that a game gives when it cannot be saved.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.saver.take_warning()
    }

    pub(crate) fn replace_seat(&mut self, player: Player, seat: Box<S>) -> Box<S> {
        std::mem::replace(&mut self.seats[player], seat)
    }

    pub(crate) fn into_seats(self) -> ByPlayer<Box<S>> {
        self.seats
    }

    pub(crate) fn contact(&self) -> Option<Contact> {
        Player::BOTH.into_iter().find_map(|player| self.seats[player].contact())
    }

    /// The person whose shot the game is waiting for, if it is waiting for one.
    pub(crate) fn human_to_move(&self) -> Option<Player> {
        let Record { game, roles, in_flight, .. } = &self.record;
        (game.outcome().is_none() && in_flight.is_none() && roles[game.mover()] == Role::Human)
            .then(|| game.mover())
    }

    /// Fires the volley of the person to move.
    pub(crate) fn fire(&mut self, volley: Vec<Square>) -> Result<(), MoveError> {
        self.launch(volley)?;
        self.save();
        Ok(())
    }

    pub(crate) fn surrender(&mut self, player: Player) {
        self.end_against(player, Ending::Surrender);
        self.save();
    }

    pub(super) fn mark_assisted(&mut self) {
        if !std::mem::replace(&mut self.record.assisted, true) {
            self.save();
        }
    }

    /// Lets one seat do one thing. Returns false if nothing changed, not even the [`Self::contact`].
    pub(crate) fn step(&mut self) -> bool {
        let contact = self.contact();
        let Record { game, in_flight, .. } = &self.record;
        let (mover, tracking) = (game.mover(), game.tracking(game.mover()));
        let [of_mover, of_defender] = match in_flight {
            _ if game.outcome().is_some() => [Request::Wait, Request::Wait],
            Some(volley) => [Request::Wait, Request::Answer { tracking, volley }],
            None => [Request::Shoot { tracking, shots: game.shots_due() }, Request::Wait],
        };
        let mut ask = |player: Player, request| Some((player, self.seats[player].respond(request)?));
        let Some((player, action)) = ask(mover, of_mover).or_else(|| ask(mover.other(), of_defender)) else {
            return self.contact() != contact;
        };
        if let Err(foul) = self.perform(player, action) {
            self.penalise(player, foul);
        }
        self.save();
        true
    }

    fn perform(&mut self, player: Player, action: Action) -> Result<(), String> {
        let is_over = self.record.game.outcome().is_some();
        let is_mover = player == self.record.game.mover();
        match action {
            // A move may cross a surrender on the wire.
            Action::Fire(_) | Action::Answer(_) if is_over => {}
            Action::Fire(_) if !is_mover || self.record.in_flight.is_some() => {
                return Err("fired out of turn".into());
            }
            Action::Fire(volley) => {
                self.launch(volley).map_err(|error| format!("made an illegal move: {error}"))?;
            }
            Action::Answer(answers) => self.land(&answers)?,
            Action::Surrender => self.end_against(player, Ending::Surrender),
            Action::Foul(foul) => return Err(foul),
            Action::Open(fleet) => self.verify(player, fleet)?,
            Action::StayClosed(verification) => self.record.verification = Some(verification),
            Action::Update => {}
        }
        Ok(())
    }

    fn launch(&mut self, volley: Vec<Square>) -> Result<(), MoveError> {
        let Record { game, fleets, in_flight, .. } = &mut self.record;
        if let Some(fleet) = &fleets[game.mover().other()] {
            game.fire(&volley, fleet)?;
            self.announce_turn();
        } else {
            game.check_volley(&volley)?;
            *in_flight = Some(volley);
        }
        Ok(())
    }

    fn land(&mut self, answers: &[Answer]) -> Result<(), String> {
        let volley = self.record.in_flight.take().ok_or("answered out of turn")?;
        self.record.game.apply(&volley, answers).map_err(|error| format!("gave a false answer: {error}"))?;
        self.announce_turn();
        Ok(())
    }

    fn verify(&mut self, player: Player, fleet: Fleet) -> Result<(), String> {
        let game = &self.record.game;
        game.outcome().ok_or("opened its fleet before the game was over")?;
        if let Some(shot) = game.first_false_answer(player.other(), &fleet) {
            let said = tokens::write_shot(shot, game.rules());
            return Err(format!("answered {said}, which does not match the fleet that it opened"));
        }
        self.record.fleets[player] = Some(fleet);
        self.record.verification = Some(Verification::Verified);
        Ok(())
    }

    fn penalise(&mut self, player: Player, foul: String) {
        if self.record.fleets[player].is_none() {
            self.record.verification = Some(Verification::Mismatch(foul.clone()));
        }
        if self.record.game.outcome().is_none() {
            self.record.foul = Some(foul);
            self.end_against(player, Ending::Forfeit);
        }
    }

    fn end_against(&mut self, loser: Player, ending: Ending) {
        if self.record.game.end_against(loser, ending).is_ok() {
            self.record.in_flight = None;
            self.announce_end();
        }
    }

    fn announce_turn(&mut self) {
        if let Some(turn) = self.record.game.turns().last() {
            self.seats[turn.player].observe(Event::Fired(&turn.shots));
            self.seats[turn.player.other()].observe(Event::FiredAt(&turn.shots));
        }
        self.announce_end();
    }

    fn announce_end(&mut self) {
        let Some(outcome) = self.record.game.outcome() else { return };
        for player in Player::BOTH {
            self.seats[player].observe(Event::Over {
                has_won: player == outcome.winner,
                ending: outcome.ending,
                foul: self.record.foul.as_deref(),
                opposing_fleet: self.record.revealed_fleet(player.other()),
            });
        }
    }

    fn save(&mut self) {
        self.record.connection =
            Player::BOTH.into_iter().find_map(|player| self.seats[player].state_to_save());
        if self.record.is_settled() {
            self.record.connection = None;
        }
        self.saver.save(&self.record);
        Player::BOTH.into_iter().for_each(|player| self.seats[player].saved());
    }
}
