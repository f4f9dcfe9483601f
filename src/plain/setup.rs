//! Takes a game through its steps: meeting the other machine, the fleets, the battle and the rematch.

use super::console::command;
use super::{Console, Interruption, battle, fleet, is_interactive};
use crate::engine::Player;
use crate::net::Contact;
use crate::play::{Dealer, Meeting, Plan, Session, SetupError, Step, remark_after};
use crate::text::sentence;

impl From<SetupError> for Interruption {
    fn from(error: SetupError) -> Self {
        Self::Failed(error.in_full())
    }
}

pub(crate) fn run(mut dealer: Dealer, plan: Plan) -> Result<(), Interruption> {
    let (console, dealer) = (&mut Console::new(), &mut dealer);
    dealer.waker = console.waker();
    let mut step = plan.begin(dealer)?;
    loop {
        step = match step {
            Step::Consent(consent) => {
                console.say(format_args!(
                    "This game is against a bot. To carry on, this must be run:\n  {}\nin {}",
                    consent.command(),
                    consent.folder()
                ))?;
                match console.ask("Run it? (y/n): ") {
                    Ok(answer) if ["y", "yes"].contains(&command(&answer).as_str()) => {
                        consent.give(dealer)?
                    }
                    _ => {
                        console.end_prompt()?;
                        return Err(SetupError::NoConsent.into());
                    }
                }
            }
            Step::Meet(mut meeting) => {
                meet(console, &mut meeting)?;
                meeting.go_on(dealer)
            }
            Step::Place(placing) => {
                let fleet = fleet::choose(console, dealer, &placing)?;
                placing.go_on(fleet, dealer)
            }
            Step::Play(mut session) => {
                battle::play(&mut session, console)?;
                if let Some(remark) =
                    remark_after(session.contest(), dealer.store()).filter(|_| super::is_interactive())
                {
                    console.say(remark)?;
                }
                if !wants_rematch(console, &mut session)? {
                    return Ok(());
                }
                session.rematch(dealer)?
            }
        }
    }
}

fn meet(console: &mut Console, meeting: &mut Meeting) -> Result<(), Interruption> {
    let invitation = meeting.peer().invitation();
    console.say(match meeting.peer().own_side() {
        Player::One => format!("Send your friend this line:\n{invitation}\nWaiting. Type q to cancel."),
        Player::Two => format!("Connecting to {}. Type q to cancel.", invitation.address()),
    })?;
    loop {
        if let Some(refusal) = meeting.listen() {
            console.say(sentence(refusal))?;
        }
        if meeting.has_met().map_err(Interruption::Failed)? {
            return Ok(console.say("Connected.")?);
        }
        console.wait();
        // A script's lines are meant for the game. What a person types while waiting is meant for now.
        if is_interactive() {
            console.lines_before_quit().map_or(Ok(()), |_| Err(Interruption::Quit))?;
            console.drop_typed_ahead();
            console.check_input_is_open()?;
        }
    }
}

/// It is offered only over the network, where the connection would otherwise be lost.
fn wants_rematch(console: &mut Console, session: &mut Session) -> Result<bool, Interruption> {
    let is_verified = session.contest().fleet(session.contest().home_side().other()).is_some();
    if !is_interactive() || session.contact().is_none() || !is_verified {
        return Ok(false);
    }
    let mut has_told = false;
    loop {
        session.step();
        if !session.can_rematch() {
            return Ok(console.say("Your opponent has left.").map(|()| false)?);
        }
        if session.contact() == Some(Contact::Willing) && !std::mem::replace(&mut has_told, true) {
            console.say("Your opponent wants a rematch.")?;
        }
        console.prompt("Rematch? (y/n): ")?;
        match console.answer() {
            Ok(None) => {}
            Ok(Some(answer)) => return Ok(answer.starts_with(['y', 'Y'])),
            Err(Interruption::InputEnded) => return Ok(false),
            Err(interruption) => return Err(interruption),
        }
    }
}
