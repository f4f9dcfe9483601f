//! What a player is told about the connection.

use super::Session;
use crate::engine::Player;
use crate::net::Contact;
use crate::text::sentence;

pub(crate) const HOST_LEFT: &str =
    "Your opponent left before the battle began, so there is no game. Ask for a new invitation.";

impl Session {
    /// News of the other machine that a player should be told during a game.
    pub(crate) fn network_news(&self) -> Option<String> {
        if let Some(why) = self.held_back() {
            return Some(sentence(why));
        }
        if let Some(invitation) = self.new_invitation() {
            return Some(format!(
                "This game is now hosted at another address. Send your friend this line:\n{invitation}"
            ));
        }
        Some(match self.contact()? {
        Contact::Playing => return None,
        Contact::Willing => "Your opponent is placing ships.".into(),
        Contact::Undecided => "Waiting for your opponent to accept the rematch.".into(),
        Contact::Lost => "No connection to your opponent. The game goes on when they are back.".into(),
        Contact::LostBeforeBattle if self.contest().home_side() == Player::One => {
            "No connection to your opponent, who has not placed a fleet. The same invitation lets them back in.".into()
        }
        Contact::LostBeforeBattle => "No connection to your opponent, who has not placed a fleet. If they have quit, \
                                      they have no game to come back to: call it off with q."
            .into(),
        Contact::HostLeft => HOST_LEFT.into(),
        Contact::Failed(reason) => sentence(reason),
    })
    }
}
