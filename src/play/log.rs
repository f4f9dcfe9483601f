//! The sentences of a game, which are the same in line mode and in the log pane.

use super::{Contact, Session};
use crate::contest::{Contest, FarFleet, Opposition};
use crate::engine::{Answer, Ending, Player, Shot, Turn};
use crate::text::{counted, excerpt, percent, sentence};

/// What a player is called, from where the reader sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    You,
    Computer,
    Opponent,
    Numbered(Player),
}

impl Name {
    pub(crate) fn of(contest: &Contest, player: Player) -> Self {
        match contest.opposition() {
            Opposition::Friend => Self::Numbered(player),
            _ if contest.is_here(player) => Self::You,
            Opposition::Computer(_) => Self::Computer,
            Opposition::Network => Self::Opponent,
        }
    }

    /// As a heading: "You", "Computer".
    pub(crate) fn label(self) -> String {
        match self {
            Self::You => "You".into(),
            Self::Computer => "Computer".into(),
            Self::Opponent => "Opponent".into(),
            Self::Numbered(player) => player.to_string(),
        }
    }

    /// At the start of a sentence: "You", "The computer".
    pub(crate) fn subject(self) -> String {
        match self {
            Self::Computer => "The computer".into(),
            Self::Opponent => "Your opponent".into(),
            Self::You | Self::Numbered(_) => self.label(),
        }
    }

    /// "Your", "Computer's".
    pub(crate) fn possessive(self) -> String {
        if self == Self::You { "Your".into() } else { format!("{}'s", self.label()) }
    }
}

/// "classic · expert": the rules, who the game is against, and whether it had tips.
pub(crate) fn title(contest: &Contest) -> String {
    let assisted = if contest.is_assisted() { " · assisted" } else { "" };
    format!("{} · {}{assisted}", contest.rules().name(), contest.opposition())
}

/// Each turn with its round. A round starts when Player 1 takes over.
pub(crate) fn rounds(contest: &Contest) -> impl Iterator<Item = (usize, &Turn)> {
    contest.game().turns().iter().scan((0, Player::Two), |(round, last), turn| {
        *round += usize::from(turn.player == Player::One && *last == Player::Two);
        *last = turn.player;
        Some((*round, turn))
    })
}

pub(crate) fn current_round(contest: &Contest) -> usize {
    match rounds(contest).last() {
        Some((round, turn)) if turn.player == Player::One || contest.game().mover() == Player::Two => round,
        Some((round, _)) => round + usize::from(contest.game().outcome().is_none()),
        None => 1,
    }
}

pub(crate) fn shot(contest: &Contest, player: Player, shot: Shot) -> String {
    let (rules, name) = (contest.rules(), Name::of(contest, player));
    let result = match shot.answer {
        Answer::Miss => "miss.".into(),
        Answer::Hit => "hit.".into(),
        Answer::Struck { ship } => format!("hit on the {}.", rules.ship_name(ship)),
        Answer::Repeat => "already chosen.".into(),
        Answer::Sunk { ship, .. } => {
            let ship = rules.ship_name(ship);
            match name {
                Name::You => format!("hit. You sunk my {ship}!"),
                Name::Computer => format!("hit. It sunk your {ship}!"),
                Name::Opponent => format!("hit. They sunk your {ship}!"),
                Name::Numbered(player) => format!("hit. {player} sunk {}'s {ship}!", player.other()),
            }
        }
    };
    let fires = if name == Name::You { "fire" } else { "fires" };
    format!("{} {fires} at {}: {result}", name.label(), rules.square_name(shot.square))
}

/// How the loser lost, once the game is over.
pub(crate) fn how_it_ended(contest: &Contest) -> Option<String> {
    let outcome = contest.game().outcome()?;
    let loser = Name::of(contest, outcome.winner.other());
    Some(match outcome.ending {
        Ending::Surrender => format!("{} surrendered.", loser.subject()),
        Ending::Forfeit => format!("{} forfeits the game.", loser.subject()),
        Ending::FleetSunk if !contest.rules().has_ships() => {
            format!("All of {} squares were found.", loser.possessive())
        }
        Ending::FleetSunk if loser == Name::You => "Your whole fleet was sunk.".into(),
        Ending::FleetSunk => format!("{}'s whole fleet was sunk.", loser.subject()),
    })
}

/// Who won, once the game is over.
pub(crate) fn game_over(contest: &Contest) -> Option<String> {
    let outcome = contest.game().outcome()?;
    let winner = Name::of(contest, outcome.winner);
    let wins = if winner == Name::You { "win" } else { "wins" };
    let shots = match (winner, outcome.ending) {
        (Name::You | Name::Numbered(_), Ending::FleetSunk) => {
            format!(" in {}", counted(contest.game().shots(outcome.winner).count(), "shot"))
        }
        _ => String::new(),
    };
    Some(format!("Game over. {} {wins}{shots}.", winner.subject()))
}

/// "You: 43 shots, 17 hits, 40% accuracy".
pub(crate) fn accuracy(contest: &Contest, player: Player) -> String {
    let shots = contest.game().shots(player).count();
    let hits = contest.game().shots(player).filter(|shot| shot.answer.is_hit()).count();
    let label = Name::of(contest, player).label();
    if shots == 0 {
        return format!("{label}: no shots");
    }
    format!(
        "{label}: {}, {}, {}% accuracy",
        counted(shots, "shot"),
        counted(hits, "hit"),
        percent(hits as f64 / shots as f64)
    )
}

/// What the check of the fleet on another machine found, once it has found anything.
pub(crate) fn verification(contest: &Contest) -> Option<String> {
    let has_surrendered = contest
        .game()
        .outcome()
        .is_some_and(|it| it.ending == Ending::Surrender && !contest.is_here(it.winner));
    Some(match contest.far_fleet()? {
        FarFleet::Hidden | FarFleet::UnderFire(_) => return None,
        FarFleet::Verified(_) => {
            "Game verified: your opponent's fleet is legal and matches every answer.".into()
        }
        FarFleet::Mismatch(foul) => {
            sentence(format!("Not verified: your opponent's program {}", excerpt(&foul.to_string(), 200)))
        }
        FarFleet::Unopened => "Unverified: your opponent did not open their fleet.".into(),
        FarFleet::Interrupted if has_surrendered => {
            "Unverified: your opponent has not heard of your surrender yet. They will when you both resume."
                .into()
        }
        FarFleet::Interrupted => {
            "Unverified: your opponent left without opening their fleet. Resume to ask again.".into()
        }
    })
}

pub(crate) const HOST_LEFT: &str =
    "Your opponent left before the battle began, so there is no game. Ask for a new invitation.";

/// News of the other machine that a player should be told during a game.
pub(crate) fn contact(session: &Session) -> Option<String> {
    if let Some(why) = session.held_back() {
        return Some(sentence(why));
    }
    if let Some(invitation) = session.new_invitation() {
        return Some(format!(
            "This game is now hosted at another address. Send your friend this line:\n{invitation}"
        ));
    }
    Some(match session.contact()? {
        Contact::Playing => return None,
        Contact::Willing => "Your opponent is placing ships.".into(),
        Contact::Undecided => "Waiting for your opponent to accept the rematch.".into(),
        Contact::Lost => "No connection to your opponent. The game goes on when they are back.".into(),
        Contact::LostBeforeBattle if session.contest().home_side() == Player::One => {
            "No connection to your opponent, who has not placed a fleet. The same invitation lets them back in.".into()
        }
        Contact::LostBeforeBattle => "No connection to your opponent, who has not placed a fleet. If they have quit, \
                                      they have no game to come back to: call it off with q."
            .into(),
        Contact::HostLeft => HOST_LEFT.into(),
        Contact::Failed(reason) => sentence(reason),
    })
}
