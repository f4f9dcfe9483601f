//! Before and after a network game: waiting for the other side, and the rematch.

use super::console::is_quit;
use super::{Console, Stop, ask_for_fleet, play};
use crate::engine::{Fleet, Player, Rules};
use crate::formats::Verification;
use crate::net::{self, Channel, Progress};
use crate::play::log::{self, Name};
use crate::play::{Contact, Dealer, Session};
use crate::text::sentence;

/// Waits for the other side, gets a fleet from `first_fleet` once the rules are known, and plays.
pub(crate) fn play_over_network(
    console: &mut Console,
    dealer: &mut Dealer,
    mut channel: Channel,
    first_fleet: impl FnOnce(&mut Console, &mut Dealer, &Rules) -> Result<Fleet, Stop>,
) -> Result<(), Stop> {
    let rules = meet(console, &mut channel)?;
    let fleet = first_fleet(console, dealer, &rules)?;
    let session = net::start(dealer, channel, fleet);
    play_with_rematches(console, dealer, session)
}

/// Plays any game, and after one over the network offers the next.
pub(crate) fn play_with_rematches(
    console: &mut Console,
    dealer: &mut Dealer,
    mut session: Session,
) -> Result<(), Stop> {
    loop {
        play(&mut session, console)?;
        let is_possible =
            Console::is_interactive() && session.record().verification == Some(Verification::Verified);
        if !is_possible || !wants_rematch(console, &mut session)? {
            return Ok(());
        }
        let Some(channel) = net::take_channel(&mut session) else { return Ok(()) };
        let fleet = ask_for_fleet(console, dealer, session.record().rules(), Name::You)?;
        session = net::start(dealer, channel, fleet);
    }
}

fn meet(console: &mut Console, channel: &mut Channel) -> Result<Rules, Stop> {
    match channel.own_side() {
        Player::One => console.say(format_args!(
            "Send your friend this line:\n{}\nWaiting. Type q to cancel.",
            channel.invitation()
        ))?,
        Player::Two => console
            .say(format_args!("Connecting to {}. Type q to cancel.", channel.invitation().address()))?,
    }
    loop {
        match channel.progress() {
            Progress::Connected(rules) => return Ok(console.say("Connected.").map(|()| rules)?),
            Progress::Failed(reason) => return Err(Stop::Failed(reason)),
            Progress::Waiting => {
                channel.take_refusal().map_or(Ok(()), |reason| console.say(sentence(reason)))?;
            }
        }
        // A script's `q` is meant for the game. What a person types while waiting is meant for now.
        if console.wait().is_some()
            && Console::is_interactive()
            && console.answer()?.is_some_and(|line| is_quit(&line))
        {
            return Err(Stop::Quit);
        }
    }
}

fn wants_rematch(console: &mut Console, session: &mut Session) -> Result<bool, Stop> {
    let mut told = Some(Contact::Playing);
    loop {
        session.step();
        let contact = session.contact();
        match &contact {
            Some(Contact::WantsRematch) if told != contact => {
                console.say(log::contact(&Contact::WantsRematch).unwrap_or_default())?;
            }
            Some(Contact::Playing | Contact::WantsRematch) => {}
            _ => return Ok(console.say("Your opponent has left.").map(|()| false)?),
        }
        told = contact;
        console.prompt("Rematch? (y/n): ")?;
        match console.answer() {
            Ok(None) => {}
            Ok(Some(answer)) => return Ok(answer.starts_with(['y', 'Y'])),
            Err(Stop::InputEnded) => return Ok(false),
            Err(stop) => return Err(stop),
        }
    }
}
