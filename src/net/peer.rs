//! The seat at the far end of a channel. It believes nothing that the peer has not proved.

use std::any::Any;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::channel::SavedChannel;
use super::commitment::{Commitment, Salt, Salts};
use super::message::Message;
use super::{Channel, Invitation, NetError, Waker};
use crate::engine::{Answer, Ending, Fleet, Square, Tracking};
use crate::formats::{Record, Spelling, Verification, tokens};
use crate::play::{Action, Contact, Dealer, Event, Human, OpenGame, Request, Seat, Session, Store};
use crate::text::excerpt;

/// How long after the end of the game the peer has to open its fleet.
const OPEN_WITHIN: Duration = Duration::from_secs(10);
/// A commitment, an answer, a shot and a surrender can all cross the end of the game, before the opening.
const MOST_LATE_MESSAGES: usize = 5;

#[derive(Serialize, Deserialize)]
struct Saved {
    channel: SavedChannel,
    #[serde(flatten)]
    game: GameState,
}

#[derive(Clone, Serialize, Deserialize)]
struct GameState {
    salts: Salts,
    their_commitment: Option<Commitment>,
    awaits_answer: bool,
}

enum Stage {
    Playing,
    /// `if_away` is the verdict if the deadline finds the peer disconnected.
    Opening {
        deadline: Instant,
        if_away: Verification,
    },
    /// The fleet is overdue, but will still be checked if it comes.
    Overdue,
    /// Whatever else comes belongs to the next game.
    Done,
}

struct RemoteSeat {
    channel: Channel,
    own_fleet: Fleet,
    state: GameState,
    stage: Stage,
    late_messages: usize,
}

/// Starts a game over a connected channel.
pub(crate) fn start(dealer: &mut Dealer, mut channel: Channel, fleet: Fleet) -> Session {
    let salts = Salts::random(fleet.rules());
    channel.send(Message::Commit(salts.commit_to(&fleet)));
    let (own_side, state) =
        (channel.own_side(), GameState { salts, their_commitment: None, awaits_answer: false });
    let seat =
        RemoteSeat { channel, own_fleet: fleet.clone(), state, stage: Stage::Playing, late_messages: 0 };
    dealer.against_remote(own_side, fleet, Box::new(seat))
}

/// Takes up any saved game, reconnecting if it was played over the network.
pub(crate) fn resume(dealer: &Dealer, mut game: OpenGame, wake: Waker) -> Result<Session, NetError> {
    let record = &mut game.record;
    let Some(own_side) = record.sole_human().filter(|_| record.level().is_none() && !record.is_settled())
    else {
        return Ok(dealer.resume(game, None));
    };
    let (saved, own_fleet) =
        saved_in(record).zip(record.fleets[own_side].clone()).ok_or(NetError::Damaged)?;
    record.verification = None;
    let stage = match record.game.outcome() {
        Some(_) => Stage::Opening { deadline: Instant::now() + OPEN_WITHIN, if_away: Verification::Unopened },
        None => Stage::Playing,
    };
    let channel = Channel::reopen(saved.channel, own_fleet.rules(), wake)?;
    Ok(dealer.resume(
        game,
        Some(Box::new(RemoteSeat { channel, own_fleet, state: saved.game, stage, late_messages: 0 })),
    ))
}

/// The unfinished game that this invitation began, so that joining again carries it on.
pub(crate) fn saved_game_for(store: &Store, invitation: &Invitation) -> Option<OpenGame> {
    let is_this_game = |record: &Record| {
        saved_in(record).is_some_and(|saved| {
            saved.channel.listening.is_none() && saved.channel.invitation.code == invitation.code
        })
    };
    let mut game = store.latest_unfinished(is_this_game, &mut Vec::new())?;
    // The host may have come back at another address.
    let mut saved = saved_in(&game.record)?;
    saved.channel.invitation = invitation.clone();
    game.record.connection = serde_json::to_value(saved).ok();
    Some(game)
}

/// The channel of a finished game, for a rematch.
pub(crate) fn take_channel(session: &mut Session) -> Option<Channel> {
    session.contact()?;
    let far_side = session.record().sole_human()?.other();
    let seat: Box<dyn Any> = session.replace_seat(far_side, Box::new(Human));
    Some(seat.downcast::<RemoteSeat>().ok()?.channel)
}

fn saved_in(record: &Record) -> Option<Saved> {
    Saved::deserialize(record.connection.as_ref()?).ok()
}

impl RemoteSeat {
    /// What a message means for the game, or the foul that it is.
    fn interpret(&mut self, message: Message, request: Request) -> Result<Action, String> {
        let rules = self.own_fleet.rules();
        self.late_messages += usize::from(!matches!(self.stage, Stage::Playing));
        if self.late_messages > MOST_LATE_MESSAGES {
            return Err("kept playing after the game was over".into());
        }
        let Some(commitment) = &self.state.their_commitment else {
            let Message::Commit(commitment) = message else {
                return Err("played before committing to a fleet".into());
            };
            let is_whole = commitment.covers(rules);
            self.state.their_commitment = Some(commitment);
            return is_whole.then_some(Action::Update).ok_or_else(|| "did not commit to every square".into());
        };
        match (message, request) {
            (Message::Commit(_), _) => Err("committed to a second fleet".into()),
            (Message::Fire { squares }, _) => {
                let volley: Result<Vec<Square>, _> =
                    squares.iter().map(|name| Spelling::Strict.read_square(name, rules)).collect();
                volley.map(Action::Fire).map_err(|error| format!("made an illegal move: {error}"))
            }
            (Message::Answer { shots, salts }, Request::Answer { tracking, volley })
                if self.state.awaits_answer =>
            {
                self.state.awaits_answer = false;
                proven_answers(commitment, tracking, volley, &shots, &salts).map(Action::Answer)
            }
            // The answer to a shot that was on its way when this side surrendered.
            (Message::Answer { .. }, _) if !matches!(self.stage, Stage::Playing) => Ok(Action::Update),
            (Message::Answer { .. }, _) => Err("answered out of turn".into()),
            (Message::Surrender, _) => Ok(Action::Surrender),
            (Message::Abort { reason }, _) => {
                Err(format!("broke off the game, saying that yours {}", excerpt(&reason, 100)))
            }
            (Message::Open { fleet, fleet_salt, salts }, _) => {
                self.stage = Stage::Done;
                let fleet = Spelling::Strict
                    .read_fleet(&fleet, rules)
                    .map_err(|error| format!("opened an illegal fleet: {error}"))?;
                if !commitment.is_opened_by(&fleet, &Salts { squares: salts, fleet: fleet_salt }) {
                    return Err("opened another fleet than the one that it committed to".into());
                }
                Ok(Action::Open(fleet))
            }
        }
    }

    fn send_shot(&mut self, request: Request) -> Option<Action> {
        let Request::Answer { volley, .. } = request else { return None };
        // A peer that saw a shot before committing could hide its ships from it.
        if self.state.awaits_answer || self.state.their_commitment.is_none() {
            return None;
        }
        self.state.awaits_answer = true;
        let squares = volley.iter().map(|&square| self.own_fleet.rules().square_name(square)).collect();
        self.channel.send(Message::Fire { squares });
        Some(Action::Update)
    }

    fn give_up_waiting(&mut self) -> Option<Action> {
        let Stage::Opening { deadline, if_away } = &self.stage else { return None };
        let verdict = if self.channel.is_connected() { Verification::Unopened } else { if_away.clone() };
        (Instant::now() >= *deadline).then(|| {
            self.stage = Stage::Overdue;
            Action::StayClosed(verdict)
        })
    }
}

fn proven_answers(
    commitment: &Commitment,
    tracking: &Tracking,
    volley: &[Square],
    shots: &str,
    salts: &[Salt],
) -> Result<Vec<Answer>, String> {
    let rules = tracking.rules();
    let shots = Spelling::Strict
        .read_volley(shots, tracking)
        .map_err(|error| format!("gave a false answer: {error}"))?;
    if shots.len() != salts.len() || shots.iter().zip(volley).any(|(shot, &square)| shot.square != square) {
        return Err("answered other shots than those fired".into());
    }
    for (&shot, &salt) in shots.iter().zip(salts) {
        if shot.answer != Answer::Repeat && !commitment.proves(shot, salt, rules) {
            let said = if shot.answer.is_hit() { "hit" } else { "miss" };
            return Err(format!(
                "lied about {}: \"{said}\" does not match its commitment",
                rules.square_name(shot.square)
            ));
        }
    }
    Ok(shots.iter().map(|shot| shot.answer).collect())
}

impl Seat for RemoteSeat {
    fn respond(&mut self, request: Request) -> Option<Action> {
        if matches!(self.stage, Stage::Done) {
            self.channel.take_events();
            return None;
        }
        let Some(received) = self.channel.receive() else {
            return self.send_shot(request).or_else(|| self.give_up_waiting());
        };
        Some(received.and_then(|message| self.interpret(message, request)).unwrap_or_else(|foul| {
            self.stage = Stage::Done;
            Action::Foul(foul)
        }))
    }

    fn observe(&mut self, event: Event) {
        let (rules, salts) = (self.own_fleet.rules(), &self.state.salts);
        match event {
            Event::FiredAt(_) => {}
            Event::Fired(shots) => self.channel.send(Message::Answer {
                shots: tokens::write_volley(shots, rules),
                salts: shots.iter().filter_map(|shot| salts.of(shot.square, rules)).collect(),
            }),
            Event::Over { foul: Some(foul), .. } => {
                self.stage = Stage::Done;
                self.channel.send(Message::Abort { reason: foul.into() });
            }
            Event::Over { has_won, ending, .. } => {
                if has_won && ending == Ending::Surrender {
                    self.channel.send(Message::Surrender);
                }
                let fleet = tokens::write_fleet(&self.own_fleet);
                self.channel.send(Message::Open {
                    fleet,
                    fleet_salt: salts.fleet,
                    salts: salts.squares.clone(),
                });
                self.stage = Stage::Opening {
                    deadline: Instant::now() + OPEN_WITHIN,
                    if_away: Verification::Interrupted,
                };
            }
        }
    }

    fn state_to_save(&self) -> Option<serde_json::Value> {
        serde_json::to_value(Saved { channel: self.channel.to_save(), game: self.state.clone() }).ok()
    }

    fn saved(&mut self) {
        self.channel.release();
    }

    fn contact(&self) -> Option<Contact> {
        Some(match self.channel.failure() {
            Some(reason) => Contact::Failed(reason.into()),
            None if !self.channel.is_connected() => Contact::Lost,
            None if self.state.their_commitment.is_none() => Contact::Placing,
            None if matches!(self.channel.peek(), Some(Message::Commit(_))) => Contact::WantsRematch,
            None => Contact::Playing,
        })
    }
}
