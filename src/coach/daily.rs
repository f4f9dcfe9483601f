//! One hidden fleet a day, the same for everyone.

use std::time::SystemTime;

use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::Review;
use crate::ai::{Computer, Level};
use crate::contest::{Contest, Rivalry, Seat};
use crate::engine::{
    Action, Answer, ByPlayer, Draft, Fleet, Game, MoveError, Orientation, Player, Shot, Square, Tracking,
};
use crate::formats::classic_rules;

/// Par is the mean of this many games, since one would be mostly luck.
const GAMES_FOR_PAR: u64 = 6;

/// A try at a day's fleet.
#[derive(Debug, Clone)]
pub(crate) struct Daily {
    pub date: Date,
    contest: Contest,
}

/// This must never change, nor rest on `rand`. Each hash proposes a whole fleet, two bytes a ship, and the first
/// legal one is taken, so that every fleet is about as likely.
fn fleet_of(date: Date) -> Fleet {
    let rules = classic_rules();
    let proposal = |number: u32| {
        let hash = Sha256::digest(format!("battleship daily {date} {number}"));
        let mut draft = Draft::new(&rules);
        for (ship, bytes) in rules.ships().zip(hash.chunks(2)) {
            let place = (u16::from_be_bytes([bytes[0], bytes[1]]) % 200) as u8;
            let orientation = if place < 100 { Orientation::Across } else { Orientation::Down };
            draft.place(ship, Square::new(place % 100 / 10, place % 10)?, orientation).ok()?;
        }
        draft.finish().ok()
    };
    (0..).find_map(proposal).expect("about one proposal in ten is legal")
}

impl Daily {
    pub(crate) fn of(date: Date) -> Self {
        let fleet = fleet_of(date);
        let seats = ByPlayer::new(Seat::Person, Seat::Target);
        let fleets = ByPlayer::new(None, Some(fleet));
        let rivalry = Rivalry::between(ByPlayer::default());
        Self { date, contest: Contest::new(&classic_rules(), seats, fleets, rivalry, SystemTime::UNIX_EPOCH) }
    }

    pub(crate) fn contest(&self) -> &Contest {
        &self.contest
    }

    pub(crate) fn fire(&mut self, square: Square) -> Result<Shot, MoveError> {
        self.contest.play(&Action::Fire(vec![square]))?;
        self.shots().pop().ok_or(MoveError::WrongAnswerCount)
    }

    pub(crate) fn known(&self) -> &Tracking {
        self.contest.game().tracking(Player::One)
    }

    pub(crate) fn shots(&self) -> Vec<Shot> {
        self.contest.game().shots(Player::One).collect()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.contest.is_over()
    }

    /// The shots that the expert needs for this fleet.
    pub(crate) fn par(&self) -> usize {
        let fleet = fleet_of(self.date);
        let mut expert = Computer::new(fleet.rules(), Level::Expert, 0);
        let mut shots = 0;
        for seed in 0..GAMES_FOR_PAR {
            expert.reseed(seed);
            shots += Game::shots_to_sink(&fleet, |known, due| expert.volley(known, due)).len() as u64;
        }
        ((shots + GAMES_FOR_PAR / 2) / GAMES_FOR_PAR) as usize
    }

    /// A fleet that lies against the odds is bad luck for everyone, and par already allows for that. Luck by the
    /// odds would count it again, and could call a score below par unlucky.
    pub(crate) fn review(&self) -> Review {
        Review::whole(self.contest.game(), Player::One).without_luck()
    }

    /// The results in the order fired, which gives no square away.
    pub(crate) fn pattern(&self) -> Vec<String> {
        let symbol = |shot: &Shot| match shot.answer {
            Answer::Sunk { .. } => '#',
            answer if answer.is_hit() => 'x',
            _ => '.',
        };
        self.shots().chunks(25).map(|row| row.iter().map(symbol).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked out from the description in the manual, by a separate program.
    #[test]
    fn these_days_have_these_fleets_for_ever() {
        for (date, fleet) in [
            ("2026-12-25", "Carrier:D8:H Battleship:C4:V Cruiser:D4:V Submarine:A8:V Destroyer:E9:H"),
            ("2028-02-29", "Carrier:A5:V Battleship:G3:H Cruiser:D1:V Submarine:G5:H Destroyer:C3:V"),
            ("2050-01-01", "Carrier:E4:H Battleship:D3:H Cruiser:A4:V Submarine:H6:V Destroyer:C7:H"),
        ] {
            assert_eq!(crate::formats::tokens::write_fleet(&fleet_of(date.parse().unwrap())), fleet);
        }
    }
}
