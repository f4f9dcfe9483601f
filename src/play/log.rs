//! The sentences of a game, which are the same in line mode and in the log pane.

use super::Contact;
use crate::engine::{Answer, Ending, Player, Shot, Turn};
use crate::formats::{Record, Role, Verification};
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
    pub(crate) fn of(record: &Record, player: Player) -> Self {
        match record.roles[player] {
            Role::Human if record.sole_human().is_some() => Self::You,
            Role::Human => Self::Numbered(player),
            Role::Computer { .. } => Self::Computer,
            Role::Remote => Self::Opponent,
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
pub(crate) fn billing(record: &Record) -> String {
    let assisted = if record.assisted { " · assisted" } else { "" };
    format!("{} · {}{assisted}", record.rules().name(), opposition(record))
}

pub(crate) fn opposition(record: &Record) -> &'static str {
    match record.level() {
        Some(level) => level.name(),
        None if record.sole_human().is_some() => "network",
        None => "two players",
    }
}

/// Each turn with its round. A round starts when Player 1 takes over.
pub(crate) fn rounds(record: &Record) -> impl Iterator<Item = (usize, &Turn)> {
    record.game.turns().iter().scan((0, Player::Two), |(round, last), turn| {
        *round += usize::from(turn.player == Player::One && *last == Player::Two);
        *last = turn.player;
        Some((*round, turn))
    })
}

pub(crate) fn current_round(record: &Record) -> usize {
    match rounds(record).last() {
        Some((round, turn)) if turn.player == Player::One || record.game.mover() == Player::Two => round,
        Some((round, _)) => round + usize::from(record.game.outcome().is_none()),
        None => 1,
    }
}

pub(crate) fn shot(record: &Record, player: Player, shot: Shot) -> String {
    let (rules, name) = (record.rules(), Name::of(record, player));
    let result = match shot.answer {
        Answer::Miss => "miss.".into(),
        Answer::Hit => "hit.".into(),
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
pub(crate) fn how_it_ended(record: &Record) -> Option<String> {
    let outcome = record.game.outcome()?;
    let loser = Name::of(record, outcome.winner.other());
    Some(match outcome.ending {
        Ending::Surrender => format!("{} surrendered.", loser.subject()),
        Ending::Forfeit => format!("{} forfeits the game.", loser.subject()),
        Ending::FleetSunk if !record.rules().has_ships() => {
            format!("All of {} squares were found.", loser.possessive())
        }
        Ending::FleetSunk if loser == Name::You => "Your whole fleet was sunk.".into(),
        Ending::FleetSunk => format!("{}'s whole fleet was sunk.", loser.subject()),
    })
}

/// Who won, once the game is over.
pub(crate) fn game_over(record: &Record) -> Option<String> {
    let outcome = record.game.outcome()?;
    let winner = Name::of(record, outcome.winner);
    let wins = if winner == Name::You { "win" } else { "wins" };
    let shots = match (winner, outcome.ending) {
        (Name::You | Name::Numbered(_), Ending::FleetSunk) => {
            format!(" in {}", counted(record.game.shots(outcome.winner).count(), "shot"))
        }
        _ => String::new(),
    };
    Some(format!("Game over. {} {wins}{shots}.", winner.subject()))
}

/// "You: 43 shots, 17 hits, 40% accuracy".
pub(crate) fn accuracy(record: &Record, player: Player) -> String {
    let shots = record.game.shots(player).count();
    let hits = record.game.shots(player).filter(|shot| shot.answer.is_hit()).count();
    let label = Name::of(record, player).label();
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

/// What the check of a remote fleet found.
pub(crate) fn verification(verification: &Verification) -> String {
    match verification {
        Verification::Verified => {
            "Game verified: your opponent's fleet is legal and matches every answer.".into()
        }
        Verification::Mismatch(foul) => {
            sentence(format!("Not verified: your opponent's program {}", excerpt(foul, 200)))
        }
        Verification::Unopened => "Unverified: your opponent did not open their fleet.".into(),
        Verification::Interrupted => {
            "Unverified: your opponent left without opening their fleet. Resume to ask again.".into()
        }
    }
}

/// News of the other machine that a player should be told.
pub(crate) fn contact(contact: &Contact) -> Option<String> {
    match contact {
        Contact::Playing => None,
        Contact::Placing => Some("Your opponent is placing ships.".into()),
        Contact::WantsRematch => Some("Your opponent wants a rematch.".into()),
        Contact::Lost => Some("No connection to your opponent. The game goes on when they are back.".into()),
        Contact::Failed(reason) => Some(sentence(reason)),
    }
}
